//! Finds a byte above 127 that parts the fields of a table.

/// The bytes that exports choose because text seldom has them: `þ§¦¬¶¤` in windows-1252.
const CHOSEN: [u8; 6] = [0xFE, 0xA7, 0xA6, 0xAC, 0xB6, 0xA4];
/// The fewest rows under the first that make a table, and the most lines that are looked at.
const FEWEST_ROWS: usize = 2;
const MOST_LINES: usize = 8;

/// The one of them that each of the first lines of `head` has equally often.
pub fn find(head: &[u8]) -> Option<u8> {
    // What follows the last line end may have been cut short.
    let whole = &head[..memchr::memrchr2(b'\n', b'\r', head)?];
    let lines = whole.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
    let mut lines = lines.take(MOST_LINES);
    let first = lines.next()?;
    CHOSEN.into_iter().find(|&byte| {
        let count = bytecount::count(first, byte);
        // A word that every line of a log repeats has the same letters around it each time.
        let surroundings = |line: &[u8]| {
            let at = memchr::memchr(byte, line)?;
            Some([at.wrapping_sub(1), at + 1].map(|beside| line.get(beside).copied()))
        };
        count > 0
            && lines.clone().all(|line| bytecount::count(line, byte) == count)
            && lines.clone().filter(|line| surroundings(line) != surroundings(first)).count()
                >= FEWEST_ROWS
    })
}

/// Whether a person would choose `c` to part fields.
pub fn is_customary(c: char) -> bool {
    CHOSEN.map(char::from).contains(&c)
}
