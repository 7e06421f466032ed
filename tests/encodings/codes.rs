//! Lists of the codes and characters that the other tests run through.

use charsetd::encoding::Encoding;

pub const MULTI_BYTE: [Encoding; 9] = [
    Encoding::GB2312,
    Encoding::GBK,
    Encoding::GB18030,
    Encoding::BIG5,
    Encoding::CP950,
    Encoding::BIG5_HKSCS,
    Encoding::SHIFT_JIS,
    Encoding::EUC_JP,
    Encoding::EUC_KR,
];

/// Every byte sequence that could be one code, valid or not, but for gb18030's four-byte ones.
pub fn candidates(encoding: Encoding) -> Vec<Vec<u8>> {
    let pairs = || (0..=u16::MAX).map(|pair| pair.to_be_bytes().to_vec());
    let mut codes: Vec<_> = (0..=u8::MAX).map(|byte| vec![byte]).collect();
    match encoding {
        Encoding::UTF_16LE | Encoding::UTF_16BE => codes.extend(pairs()),
        Encoding::UTF_32LE => codes.extend(pairs().map(|pair| [pair, vec![0, 0]].concat())),
        Encoding::UTF_32BE => codes.extend(pairs().map(|pair| [vec![0, 0], pair].concat())),
        _ if MULTI_BYTE.contains(&encoding) => {
            let leads = |pair: &Vec<u8>| read(encoding, &pair[..1]).is_none();
            codes.extend(pairs().skip(0x8000).filter(leads));
        }
        _ => {}
    }
    if encoding == Encoding::EUC_JP {
        codes.extend(pairs().skip(0xA100).map(|pair| [vec![0x8F], pair].concat()));
    }
    codes
}

/// What the reference decoder reads.
pub fn read(encoding: Encoding, bytes: &[u8]) -> Option<String> {
    let mut text = String::new();
    let decoded = encoding.reference_decoder().decode(bytes, true, &mut text);
    decoded.malformed.is_none().then_some(text)
}

/// Every valid code with its text.
pub fn repertoire(encoding: Encoding) -> Vec<(Vec<u8>, String)> {
    let with_text = |code: Vec<u8>| read(encoding, &code).map(|text| (code, text));
    candidates(encoding).into_iter().filter_map(with_text).collect()
}

/// The planes in which legacy encodings have characters.
pub fn characters() -> impl Iterator<Item = char> {
    '\0'..='\u{2FFFF}'
}
