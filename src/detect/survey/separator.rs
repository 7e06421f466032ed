//! Finds a byte above 127 that parts the fields of a table.

/// The bytes that exports choose because text seldom has them: `þ§¦¬¶¤` in windows-1252.
const CHOSEN: [u8; 6] = [0xFE, 0xA7, 0xA6, 0xAC, 0xB6, EURO];
/// The last of them is this in ISO-8859-15.
const EURO: u8 = 0xA4;
/// Where one of these parts the fields, another byte on every line is a sign such as `º`.
const ORDINARY: [u8; 4] = *b";,\t|";
/// The most lines that are looked at.
const MOST_LINES: usize = 8;

/// The one of them that each of the first lines of `head` has equally often, and more than once.
pub fn find(head: &[u8]) -> Option<u8> {
    // What follows the last line end may have been cut short.
    let whole = &head[..memchr::memrchr2(b'\n', b'\r', head)?];
    let lines = whole.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
    let mut rows = lines.take(MOST_LINES);
    let first = rows.next()?;
    let is_steady = |byte: u8, least: usize| {
        let count = bytecount::count(first, byte);
        count >= least && rows.clone().all(|row| bytecount::count(row, byte) == count)
    };
    let byte = CHOSEN.into_iter().find(|&byte| is_steady(byte, 2))?;
    // A word that every line of a log repeats has the same neighbours each time.
    let neighbours = |line: &[u8]| memchr::memchr(byte, line).map(|at| beside(line, at));
    let varies = rows.clone().any(|row| neighbours(row) != neighbours(first));
    let places = || memchr::memchr_iter(byte, first);
    let is_spaced = places().any(|at| beside(first, at)[1] == Some(b' '));
    let touches_digit = |at| beside(first, at).iter().flatten().any(u8::is_ascii_digit);
    let is_price = byte == EURO && places().all(touches_digit);
    let has_rival = ORDINARY.into_iter().any(|ordinary| is_steady(ordinary, places().count()));
    (varies && !is_spaced && !is_price && !has_rival).then_some(byte)
}

fn beside(line: &[u8], at: usize) -> [Option<u8>; 2] {
    [at.wrapping_sub(1), at + 1].map(|place| line.get(place).copied())
}

/// Whether a person would choose `c` to part fields.
pub fn is_customary(c: char) -> bool {
    CHOSEN.map(char::from).contains(&c)
}
