//! Writes text in any contestant, decoys included.

use charsetd::detect::model::Contestant;

pub fn encode(contestant: Contestant, text: &str) -> Option<Vec<u8>> {
    match contestant.encoding() {
        Some(encoding) => encoding.encode_all(text),
        None => {
            let table = contestant.table()?;
            text.chars()
                .map(|c| (0..=u8::MAX).find(|&byte| table[usize::from(byte)] == Some(c)))
                .collect()
        }
    }
}

pub fn can_write(contestant: Contestant, c: char) -> bool {
    match contestant.encoding() {
        Some(encoding) => encoding.can_write(c),
        None => contestant.table().is_some_and(|table| table.contains(&Some(c))),
    }
}
