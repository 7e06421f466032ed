//! What a browser knows about a page besides its bytes.

use crate::encoding::Encoding;

/// The inputs of the sniffing algorithm. The default is the neutral environment: none of them,
/// and a prescan of 1024 bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Environment {
    /// The encoding that the user insists on.
    pub user_override: Option<Encoding>,
    /// The value of the `Content-Type` header, such as `text/html; charset=big5`.
    pub content_type: Option<String>,
    /// The encoding of the same-origin document that embeds this one. UTF-16 is not inherited.
    pub parent: Option<Encoding>,
    /// The encoding that the page had on the last visit.
    pub cached: Option<Encoding>,
    /// The encoding that the user wants when nothing else says.
    pub default: Option<Encoding>,
    /// The user's locale, such as `zh-TW` or `ru_RU.UTF-8`.
    pub locale: Option<String>,
    /// How many bytes the prescan looks at.
    pub prescan_depth: usize,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            user_override: None,
            content_type: None,
            parent: None,
            cached: None,
            default: None,
            locale: None,
            prescan_depth: 1024,
        }
    }
}

impl Environment {
    /// The encoding that the `Content-Type` header names, if browsers know it.
    ///
    /// ```
    /// # use charsetd::{encoding::Encoding, sniff::Environment};
    /// let content_type = Some(r#"text/html; note="a;charset=gbk"; Charset="Big5""#.into());
    /// let environment = Environment { content_type, ..Environment::default() };
    /// assert_eq!(environment.transport(), Some(Encoding::BIG5));
    /// ```
    pub fn transport(&self) -> Option<Encoding> {
        let (_media_type, mut rest) = self.content_type.as_deref()?.split_once(';')?;
        loop {
            let (name, after_name) = rest.split_at(rest.find([';', '='])?);
            let (value, after_value) = parameter_value(after_name);
            if name.trim_ascii_start().eq_ignore_ascii_case("charset") && !value.is_empty() {
                return Encoding::for_web_label(value.as_bytes());
            }
            rest = after_value.split_once(';')?.1;
        }
    }

    /// The legacy encoding that the standard suggests for the locale. It lists only those that
    /// differ from windows-1252.
    pub fn locale_default(&self) -> Option<Encoding> {
        let locale = self.locale.as_deref()?.to_ascii_lowercase();
        let mut subtags = locale.split(['-', '_', '.', '@']);
        Some(match subtags.next()? {
            "ba" | "be" | "bg" | "kk" | "ky" | "mk" => Encoding::WINDOWS_1251,
            "ru" | "sah" | "sr" | "tg" | "tt" | "uk" => Encoding::WINDOWS_1251,
            "cs" | "hr" | "sk" => Encoding::WINDOWS_1250,
            "hu" | "pl" | "sl" => Encoding::ISO_8859_2,
            "el" => Encoding::ISO_8859_7,
            "az" | "ku" | "tr" => Encoding::WINDOWS_1254,
            "he" => Encoding::WINDOWS_1255,
            "ar" | "fa" => Encoding::WINDOWS_1256,
            "et" | "lt" | "lv" => Encoding::WINDOWS_1257,
            "vi" => Encoding::WINDOWS_1258,
            "th" => Encoding::WINDOWS_874,
            "ja" => Encoding::SHIFT_JIS,
            "ko" => Encoding::EUC_KR,
            "zh" => match subtags.next() {
                Some("hant" | "tw" | "hk" | "mo") => Encoding::BIG5,
                _ => Encoding::GBK,
            },
            _ => return None,
        })
    }
}

/// Reads `=value` or `="value"`, as the MIME Sniffing standard does, and returns what follows too.
fn parameter_value(after_name: &str) -> (String, &str) {
    let Some(quoted) = after_name.strip_prefix("=\"") else {
        let (value, rest) = after_name.split_at(after_name.find(';').unwrap_or(after_name.len()));
        return (value.strip_prefix('=').unwrap_or_default().trim_ascii_end().into(), rest);
    };
    let (mut value, mut chars) = (String::new(), quoted.chars());
    while let Some(c) = chars.next().filter(|&c| c != '"') {
        value.push(if c == '\\' { chars.next().unwrap_or(c) } else { c });
    }
    (value, chars.as_str())
}
