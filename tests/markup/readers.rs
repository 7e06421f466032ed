//! The files' own readers see the same text before and after a conversion.

use std::os::unix::fs::MetadataExt;
use std::process::Command;

use crate::common::{Ran, Scratch, encoded};

/// An encoding, and a text that it can write.
const TEXTS: [(&str, &str); 8] = [
    ("windows-1252", "Déjà vu à Genève, 5 €"),
    ("iso-8859-2", "Zażółć gęślą jaźń"),
    ("windows-1251", "Съешь ещё этих булок"),
    ("big5", "本公司將於下週一進行系統維護"),
    ("gbk", "本公司将于下周一进行系统维护"),
    ("shift_jis", "会議の資料を送ります"),
    ("euc-kr", "다음 주 회의 자료"),
    ("iso-2022-jp", "お世話になっております"),
];

/// Texts that need another name for their encoding outside a browser.
const OTHER_NAMES: [(&str, &str); 6] = [
    ("shift_jis", "①髙橋～"),
    ("euc-kr", "똠방각하"),
    ("big5", "這裏€5"),
    ("windows-874", "สวัสดี…"),
    ("windows-1250", "Žluťoučký kůň"),
    ("ibm850", "Grüße"),
];

fn run(scratch: &Scratch, program: &str, args: &str) -> Ran {
    let mut command = Command::new(program);
    command
        .args(args.split_whitespace())
        .current_dir(scratch.root())
        .env("PYTHONIOENCODING", "utf-8");
    Ran::from(command.output().unwrap_or_else(|error| panic!("{program}: {error}"))).exits(0)
}

/// `form` holds `@@` for an encoding's name and `$$` for a text. `read` must get that text from a
/// file converted from UTF-8 to each encoding, and from that file converted back.
fn agree(name: &str, form: &str, texts: &[(&str, &str)], read: impl Fn(&Scratch, &str) -> Vec<u8>) {
    for &(encoding, text) in texts {
        let scratch = Scratch::new();
        scratch.write(name, form.replace("@@", "utf-8").replace("$$", text));
        let expected = String::from_utf8(read(&scratch, name)).unwrap();
        assert!(expected.contains(text), "{expected}");
        for (from, to) in [("utf-8", encoding), (encoding, "utf-8")] {
            scratch
                .run(&format!("convert {name} --in-place --no-backup -f {from} -t {to}"))
                .exits(0);
            assert_eq!(String::from_utf8_lossy(&read(&scratch, name)), expected, "{from} to {to}");
        }
    }
}

#[test]
#[ignore = "needs xmllint"]
fn an_xml_parser_agrees() {
    let texts = [&TEXTS[..], &OTHER_NAMES, &[("utf-16be", "Köln"), ("us-ascii", "Köln")]].concat();
    for declaration in ["<?xml version='1.0' encoding='@@'?>", "<?xml version='1.0'?>", ""] {
        let form = format!("{declaration}<a b='$$😀'>$$😀</a>");
        agree("a.xml", &form, &texts, |scratch, name| {
            run(scratch, "xmllint", &format!("--c14n {name}")).stdout
        });
    }
}

#[test]
#[ignore = "needs gettext"]
fn gettext_agrees() {
    let form = "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=@@\\n\"\n\nmsgid \"a\"\nmsgstr \"$$\"\n";
    // gettext takes no encoding that shifts.
    agree("a.po", form, &[&TEXTS[..7], &OTHER_NAMES].concat(), |scratch, name| {
        assert_eq!(run(scratch, "msgfmt", &format!("{name} -o a.mo")).stderr, "");
        run(scratch, "msgunfmt", "a.mo -o back.po");
        let catalogue =
            String::from_utf8(run(scratch, "msgconv", "--to-code=UTF-8 back.po").stdout).unwrap();
        catalogue.split_once("msgid \"a\"").unwrap().1.into()
    });
}

#[test]
#[ignore = "needs python3"]
fn python_agrees() {
    let texts =
        [&TEXTS[..], &OTHER_NAMES, &[("x-mac-cyrillic", "Привет"), ("ibm858", "5 €")]].concat();
    for form in ["# coding: @@\nprint('$$')\n", "#!/usr/bin/python3\r\nprint('$$')\r\n"] {
        agree("a.py", form, &texts, |scratch, name| {
            run(scratch, "python3", &format!("-S {name}")).stdout
        });
    }
}

/// Shows each page in a frame, and then writes out its title, its text and an attribute.
const VIEWER: &str = "<!doctype html><meta charset=macintosh><pre></pre><script>onload = () =>
    document.querySelector('pre').textContent = [...document.querySelectorAll('iframe')]
    .map(frame => frame.contentDocument)
    .map(page => [page.title, page.body.innerText, page.querySelector('p').title].join('|')).join('\\n')
    </script>";

#[test]
#[ignore = "needs chromium"]
fn chromium_agrees() {
    let scratch = Scratch::new();
    let (mut viewer, mut expected) = (VIEWER.to_owned(), Vec::new());
    let mut show = |name: &str, text: &str| {
        viewer += &format!("<iframe src={name}></iframe>");
        expected.push(format!("{text}|{text} 😀|{text}"));
    };
    for (encoding, text) in TEXTS {
        let page = |meta: &str, emoji| {
            format!(
                "<!doctype html><html><head>{meta}<title>{text}</title></head><p title='{text}'>{text} {emoji}"
            )
        };
        let meta =
            format!("<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset={encoding}'>");
        scratch.write(format!("{encoding}.html"), encoded(&page(&meta, "&#x1F600;"), encoding));
        scratch.write(format!("bare-{encoding}.html"), format!("\u{FEFF}{}", page("", "😀")));
        for (name, flags) in [
            (format!("{encoding}.html"), format!("-f {encoding} --references decode")),
            (format!("bare-{encoding}.html"), format!("-t {encoding}")),
        ] {
            scratch.run(&format!("convert {name} -o out-{name} {flags}")).exits(0);
            show(&name, text);
            show(&format!("out-{name}"), text);
        }
    }
    let viewer = scratch.write("viewer.html", viewer);
    // Chromium refuses to start as root with its sandbox on.
    let sandbox = if viewer.metadata().unwrap().uid() == 0 { "--no-sandbox" } else { "" };
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                 --disable-background-networking --disable-component-update \
                 --user-data-dir=profile --allow-file-access-from-files --dump-dom";
    let shown =
        run(&scratch, "chromium", &format!("{flags} {sandbox} file://{}", viewer.display()));
    let dom = String::from_utf8(shown.stdout).unwrap();
    let lines = dom.split_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0.lines();
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}
