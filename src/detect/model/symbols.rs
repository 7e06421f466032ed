//! What a character that is not a letter costs, given its neighbours.
//!
//! The training text is nearly all letters, so these costs are set by judgement and shared by all
//! languages. They are in nats: 5 is about once in 150 words, and 10 once in 22,000.

/// Stands in decoded text for bytes that are not a character.
pub const MALFORMED: char = '\u{FFFF}';

/// What stands beside a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbour {
    /// A Latin letter.
    Latin,
    /// A letter of another alphabet.
    Alphabetic,
    /// A Chinese character, kana or hangul.
    EastAsian,
    /// An ASCII digit.
    Digit,
    /// A space, ASCII punctuation, or the edge of the text.
    Gap,
    /// Any other character.
    Symbol(char),
}

/// Where a symbol likes to stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Apostrophe,
    Opening,
    /// Opens in some languages and closes in others.
    Quote,
    Dash,
    Closing,
    Space,
    SoftHyphen,
    Currency,
    BeforeNumber,
    UnitPrefix,
    Degree,
    Ordinal,
    Power,
    AfterNumber,
    Sign,
    /// Punctuation of a script other than Latin.
    Native,
    /// Digits and full-width letters, which come in runs.
    Numeral,
    Drawing,
    /// Unlikely wherever it stands.
    Stray,
}

use Role::*;

#[rustfmt::skip]
fn describe(symbol: char) -> (f32, Role) {
    match symbol {
        '0'..='9' => (2.5, Stray),
        '\0'..='\x7F' => (4.5, Stray),
        '’' => (4.0, Apostrophe),
        '´' => (8.5, Apostrophe),
        '‘' => (7.0, Quote),
        '“' | '”' | '«' | '»' => (5.5, Quote),
        '„' | '¿' => (6.5, Opening),
        '¡' => (7.5, Opening),
        '‚' => (10.5, Opening),
        '‹' | '›' => (11.0, Quote),
        '–' => (5.5, Dash),
        '—' => (6.5, Dash),
        '―' | '‐' | '‑' | '−' => (9.0, Dash),
        '…' => (6.5, Closing),
        '®' | '™' => (8.5, Closing),
        '\u{A0}' => (6.5, Space),
        '\u{2002}'..='\u{200F}' | '\u{202A}'..='\u{202F}' | '\u{FEFF}' => (8.5, Space),
        '\u{AD}' => (9.0, SoftHyphen),
        '€' | '£' => (5.5, Currency),
        '¥' | '¢' | '₪' | '₫' | '฿' => (9.5, Currency),
        '¤' | 'ƒ' | '₧' | '₯' => (12.5, Currency),
        '§' | '©' | '№' => (6.5, BeforeNumber),
        '±' => (8.5, BeforeNumber),
        'µ' => (8.5, UnitPrefix),
        '°' => (6.0, Degree),
        'º' | 'ª' => (7.5, Ordinal),
        '²' => (8.0, Power),
        '³' => (9.5, Power),
        '¹' => (11.0, Power),
        '½' => (8.5, AfterNumber),
        '¼' | '¾' | '‰' => (10.0, AfterNumber),
        '•' => (7.0, Sign),
        '·' | '×' => (8.5, Sign),
        '÷' | '¶' | '†' | '■' | '≤' | '≥' | '∙' => (11.0, Sign),
        '¦' | '¬' | '‡' | '≈' | '≠' | '√' | '∞' => (12.0, Sign),
        '¨' | '¯' | '¸' | 'ˆ'..='˝' | '΄' | '΅' | 'ͺ' | '‗' | '⌐' | '⌠' | '⌡' => (14.0, Sign),
        '，' | '。' | '、' => (2.0, Native),
        '،' | '「' | '」' | '（' | '）' | '：' | '！' | '？' | '\u{3000}' | '・' => (4.0, Native),
        '؟' | '؛' | '；' | '《' | '》' | '『' | '』' | '【' | '】' | '～' | '〜' => (5.5, Native),
        '־' | '׳' | '״' | '｡'..='･' | '．' | '／' | '－' | '％' | '〈' | '〉' | '‧' => (7.0, Native),
        '０'..='９' => (5.5, Numeral),
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '٠'..='٩' | '۰'..='۹' => (8.0, Numeral),
        '๐'..='๙' => (9.5, Numeral),
        '\u{3001}'..='\u{303F}' | '！'..='｠' | '￠'..='￦' | '︰'..='﹫' => (9.0, Native),
        '①'..='⑩' | '※' | '★' | '☆' | '○' | '●' | '◎' | '◆' | '◇' | '□' | '△' | '▲' | '▼' | '→'
        | '♪' | '℃' | '㈱' | '㈜' | 'Ⅰ'..='Ⅴ' => (9.0, Sign),
        '│' | '║' | '─' | '═' => (8.0, Drawing),
        '\u{2500}'..='\u{259F}' => (10.5, Drawing),
        '\u{E000}'..='\u{F8FF}' => (13.0, Stray),
        '\u{FFFD}' | '\u{1F000}'..='\u{1FAFF}' => (10.0, Stray),
        MALFORMED => (15.0, Stray),
        '\u{80}'..='\u{9F}' => (20.0, Stray),
        '\u{10000}'.. => (17.0, Stray),
        _ => (13.0, Sign),
    }
}

/// The extra cost of a letter, a digit, a gap and another symbol: first to the left, then to the
/// right. Last comes the cost of letters on both sides.
#[rustfmt::skip]
fn habits(role: Role) -> ([f32; 4], [f32; 4], f32) {
    match role {
        Apostrophe =>   ([0.0, 3.0, 5.5, 3.0], [0.0, 1.0, 1.0, 3.0], 0.0),
        Opening =>      ([6.0, 5.0, 0.0, 2.0], [0.0, 2.0, 2.5, 2.0], 0.0),
        Quote =>        ([0.5, 2.0, 0.5, 2.0], [0.5, 2.0, 0.5, 2.0], 5.0),
        Dash =>         ([2.0, 1.5, 0.0, 2.0], [2.0, 1.5, 0.0, 2.0], 0.0),
        Closing =>      ([0.0, 2.0, 1.5, 1.5], [3.5, 3.5, 0.0, 1.5], 0.0),
        Space =>        ([1.0, 0.0, 0.5, 1.0], [1.0, 1.0, 0.5, 1.0], 0.0),
        SoftHyphen =>   ([0.0, 4.0, 4.0, 4.0], [0.0, 4.0, 4.0, 4.0], 0.0),
        Currency =>     ([4.5, 0.5, 0.0, 2.0], [5.0, 0.0, 0.0, 2.0], 2.0),
        BeforeNumber => ([5.0, 2.5, 0.0, 2.0], [4.0, 0.5, 0.0, 2.0], 2.0),
        UnitPrefix =>   ([5.0, 0.5, 0.0, 3.0], [0.0, 4.0, 2.5, 3.0], 0.0),
        Degree =>       ([2.0, 0.0, 2.0, 3.0], [1.0, 1.5, 0.0, 3.0], 5.0),
        Ordinal =>      ([1.5, 0.0, 4.5, 3.0], [3.5, 1.5, 0.0, 3.0], 3.0),
        Power =>        ([1.0, 1.5, 3.0, 3.0], [5.0, 3.0, 0.0, 3.0], 2.0),
        AfterNumber =>  ([5.0, 0.0, 1.0, 3.0], [4.0, 4.0, 0.0, 3.0], 2.0),
        Sign =>         ([3.0, 1.0, 0.0, 2.0], [2.5, 1.0, 0.0, 2.0], 2.0),
        Numeral =>      ([3.0, 3.0, 0.0, 0.0], [3.0, 3.0, 0.0, 0.0], 0.0),
        Drawing =>      ([3.0, 1.0, 0.0, 3.0], [3.0, 1.0, 0.0, 0.0], 1.0),
        Native | Stray => ([0.0; 4], [0.0; 4], 0.0),
    }
}

/// The cost of `symbol` when nothing is known of its neighbours.
pub fn cost_alone(symbol: char) -> f32 {
    describe(symbol).0
}

/// The cost of `symbol` between two neighbours.
pub fn cost(left: Neighbour, symbol: char, right: Neighbour) -> f32 {
    const REPEATED: f32 = 1.0;
    const CONTINUED: f32 = 2.5;
    const OUT_OF_SCRIPT: f32 = 4.0;
    const LOOSE_END: f32 = 4.0;
    let (base, role) = describe(symbol);
    if let Neighbour::Symbol(previous) = left {
        match role {
            Stray | Opening | Quote | Apostrophe => {}
            // No one rules a line with these.
            Currency | BeforeNumber | AfterNumber | UnitPrefix if previous == symbol => {
                return CONTINUED;
            }
            _ if previous == symbol && (role != Drawing || joins(symbol, symbol)) => {
                return REPEATED;
            }
            Drawing if joins(previous, symbol) => return CONTINUED,
            Numeral if describe(previous).1 == Numeral => return CONTINUED,
            _ => {}
        }
    }
    let column = |neighbour| match neighbour {
        Neighbour::Latin | Neighbour::Alphabetic => 0,
        Neighbour::Digit => 1,
        Neighbour::Gap | Neighbour::EastAsian => 2,
        Neighbour::Symbol(_) => 3,
    };
    let is_western = |side| matches!(side, Neighbour::Latin | Neighbour::Digit | Neighbour::Gap);
    let (before, after, inside) = habits(role);
    let mut cost = base + before[column(left)] + after[column(right)];
    if column(left) == 0 && column(right) == 0 {
        cost += inside;
    }
    if role == Native && is_western(left) && is_western(right) {
        cost += OUT_OF_SCRIPT;
    }
    let is_plain = |side| is_western(side) || side == Neighbour::Alphabetic;
    if role == Drawing && !is_upright(symbol) && is_plain(left) && is_plain(right) {
        cost += LOOSE_END;
    }
    cost
}

/// The most that `word` costs, if it is a unit or a sign that goes with numbers. Tables are full of
/// these, and prose has too few to teach them.
pub fn cost_of_unit(left: Neighbour, word: &str) -> Option<f32> {
    let follows_number = left == Neighbour::Digit;
    let cost = match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        // These come before their number.
        "Nº" | "nº" | "N°" | "n°" => return Some(7.0),
        "Ø" => return Some(9.0),
        "°C" | "°F" | "℃" => 5.0,
        "円" | "元" | "원" if follows_number => 5.0,
        "Kč" | "zł" | "m²" | "m³" => 6.5,
        "µm" | "µg" | "µs" | "µl" | "µL" | "µF" | "µA" | "µV" | "µM" | "µS" | "µmol" => {
            7.5
        }
        "Ω" | "kΩ" | "MΩ" | "mm²" | "cm²" | "km²" | "cm³" | "°N" | "°S" | "°E" | "°W" => {
            8.0
        }
        _ => return None,
    };
    Some(cost + f32::from(!follows_number))
}

/// Whether `symbol` has no business in the middle of a word.
pub fn breaks_words(symbol: char) -> bool {
    match describe(symbol).1 {
        Apostrophe | Dash | Closing | Space | SoftHyphen | Native | Numeral | UnitPrefix => false,
        Drawing => !is_upright(symbol),
        // Typists' apostrophe, Catalan's point, and what parts the items of a list.
        _ => !symbol.is_ascii() && !matches!(symbol, '‘' | '·' | '•' | '×' | '¦'),
    }
}

/// Whether a drawing character parts columns, and so needs no other beside it.
fn is_upright(symbol: char) -> bool {
    matches!(symbol, '│' | '║' | '┃')
}

/// Whether two drawing characters fit side by side: a line that leaves one enters the other.
fn joins(left: char, right: char) -> bool {
    const LINES: [(&str, &str); 4] = [
        ("─┌└├┬┴┼╓╙╟╥╨╫", "─┐┘┤┬┴┼╖╜╢╥╨╫"),
        ("═╔╚╠╦╩╬╒╘╞╤╧╪", "═╗╝╣╦╩╬╕╛╡╤╧╪"),
        ("━┏┗┣┳┻╋┝┯┷┿", "━┓┛┫┳┻╋┥┯┷┿"),
        ("█▀▄▌▐░▒▓", "█▀▄▌▐░▒▓"),
    ];
    [left, right].iter().all(|c| matches!(c, '\u{2500}'..='\u{259F}'))
        && LINES
            .iter()
            .any(|(leaving, entering)| leaving.contains(left) && entering.contains(right))
}
