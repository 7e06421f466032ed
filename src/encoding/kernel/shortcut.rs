//! Mappings small enough for AVX-512's registers, where it looks up 16 keys at once.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::collections::BTreeSet;

use super::cursor::Cursor;
use super::layout::Layout;
use super::table::{Direction, Entry, Table};
use crate::encoding::unicode::Order;

const LANES: usize = 16;

pub(super) enum Shortcut {
    /// A single-byte encoding, either way.
    Planes(Vec<Plane>),
    ToUtf16(Order),
    FromUtf16,
}

/// One byte of the entry of each of 128 consecutive keys, or zero if there is no such byte.
pub(super) struct Plane {
    /// The keys' high nine bits, in the place of that byte. The other places hold FF.
    tag: u32,
    bytes: [u8; 128],
}

/// Keys whose high nine bits are more than this are in no plane.
const LAST_TAG: u8 = 0xFD;

impl Shortcut {
    pub fn of(table: &Table) -> Option<Self> {
        match (Layout::of(table.encoding)?, table.direction) {
            (Layout::Utf16(order), Direction::Encode) => Some(Self::ToUtf16(order)),
            (Layout::Utf16(_), Direction::Decode) => Some(Self::FromUtf16),
            (Layout::SingleByte, Direction::Decode) => Some(Self::planes(table, [0, 1].into())),
            (Layout::SingleByte, Direction::Encode) => {
                // The decoder only says where to look. The bytes are the encoder's.
                let characters = table.encoding.single_byte_table()?.iter().flatten();
                let tags = characters.filter_map(|&c| u8::try_from(u32::from(c) >> 7).ok());
                Some(Self::planes(table, tags.filter(|&tag| tag <= LAST_TAG).collect()))
            }
            _ => None,
        }
    }

    fn planes(table: &Table, tags: BTreeSet<u8>) -> Self {
        let mut planes = Vec::new();
        for tag in tags {
            let entry = |low| table.learn(u16::from(tag) << 7 | low as u16);
            let entries: [_; 128] = std::array::from_fn(entry);
            for place in 0..Entry::LONGEST {
                let bytes = entries.map(|entry| entry.map_or(0, |e| e.padded_bytes()[place]));
                if bytes != [0; 128] {
                    planes.push(Plane { tag: !(u32::from(!tag) << (8 * place)), bytes });
                }
            }
        }
        Self::Planes(planes)
    }

    /// Appends the bytes of a leading part of `keys`, and returns its length. It ends before any
    /// 16 that hold a surrogate or a key with no bytes but zeros.
    #[inline]
    #[target_feature(enable = "avx512vl,avx512bw,avx512vbmi,avx512vbmi2,bmi2,popcnt")]
    pub fn look_up(&self, keys: &[u16], output: &mut Vec<u8>) -> usize {
        // In UTF-8 and the code pages, the bytes that belong are those that are not zero.
        let nonzero = |bytes| (bytes, _mm512_test_epi8_mask(bytes, bytes));
        match self {
            Self::Planes(planes) => pack(keys, output, |keys| nonzero(from_planes(planes, keys))),
            Self::FromUtf16 => pack(keys, output, |keys| nonzero(utf8(keys))),
            Self::ToUtf16(order) => pack(keys, output, |keys| {
                let swapped = _mm512_shldi_epi16::<8>(keys, keys);
                (if *order == Order::Big { swapped } else { keys }, 0x3333_3333_3333_3333)
            }),
        }
    }
}

/// `map` gives each key's bytes in its 32-bit lane, and a bit for each byte that belongs.
#[inline]
#[target_feature(enable = "avx512vl,avx512bw,avx512vbmi,avx512vbmi2,bmi2,popcnt")]
fn pack(keys: &[u16], output: &mut Vec<u8>, map: impl Fn(__m512i) -> (__m512i, u64)) -> usize {
    let mut out = Cursor::new(output, (keys.len() + LANES) * Entry::LONGEST);
    for (number, group) in keys.chunks(LANES).enumerate() {
        let lanes = _bzhi_u32(u32::MAX, group.len() as u32) as u16;
        // SAFETY: the mask keeps the load within `group`.
        let keys = unsafe { _mm256_maskz_loadu_epi16(lanes, group.as_ptr().cast()) };
        let surrogates =
            _mm256_cmpeq_epi16_mask(_mm256_srli_epi16::<11>(keys), _mm256_set1_epi16(0x1B));
        let (bytes, belong) = map(_mm512_cvtepu16_epi32(keys));
        if surrogates | _mm512_mask_testn_epi32_mask(lanes, bytes, bytes) != 0 {
            return number * LANES;
        }
        let belong = _bzhi_u64(belong, (group.len() * Entry::LONGEST) as u32);
        let packed = _mm512_maskz_compress_epi8(belong, bytes);
        // SAFETY: a vector is 64 bytes, and there is room for an entry for each key and 64 more.
        unsafe {
            out.put::<64>(
                std::mem::transmute::<__m512i, [u8; 64]>(packed),
                belong.count_ones() as usize,
            )
        };
    }
    keys.len()
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn from_planes(planes: &[Plane], keys: __m512i) -> __m512i {
    let firsts = _mm512_set4_epi32(0x0C0C_0C0C, 0x0808_0808, 0x0404_0404, 0);
    let beyond = _mm512_set1_epi32(i32::from(LAST_TAG) + 1);
    // Each of a lane's four bytes gets the key's low bits, and its tag.
    let lows = _mm512_shuffle_epi8(keys, firsts);
    let tags = _mm512_shuffle_epi8(_mm512_min_epu32(_mm512_srli_epi32::<7>(keys), beyond), firsts);
    let mut bytes = _mm512_setzero_si512();
    for plane in planes {
        // SAFETY: any 128 bytes are two valid vectors.
        let [first, second] =
            unsafe { std::mem::transmute::<[u8; 128], [__m512i; 2]>(plane.bytes) };
        let here = _mm512_cmpeq_epi8_mask(tags, _mm512_set1_epi32(plane.tag.cast_signed()));
        bytes = _mm512_mask_mov_epi8(bytes, here, _mm512_permutex2var_epi8(first, lows, second));
    }
    bytes
}

/// Each code point's one, two or three bytes of UTF-8.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn utf8(points: __m512i) -> __m512i {
    let each = _mm512_set1_epi32;
    // The bits from 12, 6 and 0 on, in a byte each. The offsets count within two lanes.
    let fields = _mm512_multishift_epi64_epi8(_mm512_set1_epi64(0x0020_262C_0000_060C), points);
    let three = _mm512_or_si512(_mm512_and_si512(fields, each(0x3F_3F0F)), each(0x80_80E0));
    let two = _mm512_or_si512(_mm512_srli_epi32::<8>(three), each(0xC0));
    let short = _mm512_mask_mov_epi32(points, _mm512_cmpge_epu32_mask(points, each(0x80)), two);
    _mm512_mask_mov_epi32(short, _mm512_cmpge_epu32_mask(points, each(0x800)), three)
}
