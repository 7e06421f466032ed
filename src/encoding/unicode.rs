//! The reference codecs of UTF-8, UTF-16 and UTF-32.

use super::{Decoded, whatwg};

/// The order of the bytes in a code unit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Little,
    Big,
}

pub(super) fn decode_utf16(order: Order, bytes: &[u8], text: &mut String) -> Decoded {
    match order {
        Order::Little => whatwg::decode(encoding_rs::UTF_16LE, bytes, text),
        Order::Big => whatwg::decode(encoding_rs::UTF_16BE, bytes, text),
    }
}

pub(super) fn encode_utf16(order: Order, text: &str, bytes: &mut Vec<u8>) {
    for unit in text.encode_utf16() {
        bytes.extend_from_slice(&match order {
            Order::Little => unit.to_le_bytes(),
            Order::Big => unit.to_be_bytes(),
        });
    }
}

pub(super) fn decode_utf32(order: Order, bytes: &[u8], text: &mut String) -> Decoded {
    let (units, tail) = bytes.as_chunks();
    for (index, &unit) in units.iter().enumerate() {
        let value = match order {
            Order::Little => u32::from_le_bytes(unit),
            Order::Big => u32::from_be_bytes(unit),
        };
        let Some(c) = char::from_u32(value) else { return Decoded::invalid(4 * index, 4) };
        text.push(c);
    }
    match tail.len() {
        0 => Decoded::sound(bytes.len()),
        len => Decoded::truncated(bytes.len() - len, len),
    }
}

pub(super) fn encode_utf32(order: Order, text: &str, bytes: &mut Vec<u8>) {
    for value in text.chars().map(u32::from) {
        bytes.extend_from_slice(&match order {
            Order::Little => value.to_le_bytes(),
            Order::Big => value.to_be_bytes(),
        });
    }
}
