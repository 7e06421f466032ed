//! Mappings small enough for AVX-512's registers, where it looks up 64 keys at once.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::collections::BTreeSet;
use std::mem::transmute;

use super::cursor::Cursor;
use super::layout::Layout;
use super::table::Table;
use super::vectors::{BLOCK, Block};

/// The first, second and third output byte of each of 64 keys, or zero where it has none.
type Places = [__m512i; 3];

pub(super) enum Shortcut {
    /// A single-byte encoding, either way: the planes for each place in the output.
    Page([Vec<Plane>; 3]),
    FromUtf16,
}

/// One output byte for each of the 128 keys that share their high nine bits, the `tag`.
#[repr(C, align(64))]
pub(super) struct Plane {
    bytes: [u8; 128],
    tag: u8,
}

/// Stands for all the tags that are too great for a byte. No plane has it.
const NO_TAG: u8 = u8::MAX;

impl Shortcut {
    pub fn of(table: &Table) -> Option<Self> {
        match (table.input, table.output) {
            (Layout::Utf16(_), _) => Some(Self::FromUtf16),
            (Layout::SingleByte, _) => Some(Self::page(table, [0, 1].into())),
            (_, Layout::SingleByte) => {
                // The decoder only says where to look. The bytes are the encoder's.
                let characters = table.encoding.single_byte_table()?.iter().flatten();
                let tags = characters.filter_map(|&c| u8::try_from(u32::from(c) >> 7).ok());
                Some(Self::page(table, tags.filter(|&tag| tag != NO_TAG).collect()))
            }
            _ => None,
        }
    }

    fn page(table: &Table, tags: BTreeSet<u8>) -> Self {
        let mut places = <[Vec<Plane>; 3]>::default();
        for tag in tags {
            let entry = |low| table.learn(u16::from(tag) << 7 | low as u16);
            let entries: [_; 128] = std::array::from_fn(entry);
            for (place, planes) in places.iter_mut().enumerate() {
                let bytes = entries.map(|entry| entry.map_or(0, |e| e.padded_bytes()[place]));
                planes.extend((bytes != [0; 128]).then_some(Plane { bytes, tag }));
            }
        }
        Self::Page(places)
    }

    /// Appends the bytes of a leading part of `keys`, and returns its length. It ends before any
    /// 64 that hold a key with no entry, or with NUL's.
    #[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,bmi2,popcnt")]
    pub fn look_up(&self, keys: &[u16], output: &mut Vec<u8>) -> usize {
        let mut out = Cursor::new(output, keys.len() * 3 + BLOCK);
        // SAFETY: a vector is a block. There is room for three bytes a key, and one block more.
        let mut put = |bytes, len| unsafe { out.put(transmute::<__m512i, Block>(bytes), len) };
        for (number, group) in keys.chunks(BLOCK).enumerate() {
            let present = _bzhi_u64(u64::MAX, group.len() as u32);
            let load = |skip: usize| {
                let start = group.as_ptr().wrapping_add(skip).cast();
                // SAFETY: the mask keeps the load within `group`.
                unsafe { _mm512_maskz_loadu_epi16((present >> skip) as u32, start) }
            };
            let keys = [load(0), load(BLOCK / 2)];
            let places = match self {
                Self::Page(planes) => from_planes(planes, keys),
                Self::FromUtf16 => utf8(keys),
            };
            if _mm512_test_epi8_mask(places[0], places[0]) != present {
                return number * BLOCK;
            }
            if _mm512_test_epi8_mask(places[1], places[1]) == 0 {
                put(places[0], group.len());
                continue;
            }
            for quarter in 0..4 {
                let bytes = interleave(places, quarter);
                let belong = _mm512_test_epi8_mask(bytes, bytes);
                put(_mm512_maskz_compress_epi8(belong, bytes), belong.count_ones() as usize);
            }
        }
        keys.len()
    }
}

#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn from_planes(places: &[Vec<Plane>; 3], keys: [__m512i; 2]) -> Places {
    let tag =
        |keys| _mm512_min_epu16(_mm512_srli_epi16::<7>(keys), _mm512_set1_epi16(NO_TAG.into()));
    let (lows, tags) = (low_bytes(keys[0], keys[1]), low_bytes(tag(keys[0]), tag(keys[1])));
    let place = |planes: &[Plane]| {
        let mut bytes = _mm512_setzero_si512();
        for plane in planes {
            // SAFETY: any 128 bytes are two valid vectors.
            let [front, back] = unsafe { transmute::<[u8; 128], [__m512i; 2]>(plane.bytes) };
            let here = _mm512_cmpeq_epi8_mask(tags, _mm512_set1_epi8(plane.tag.cast_signed()));
            bytes = _mm512_mask_mov_epi8(bytes, here, _mm512_permutex2var_epi8(front, lows, back));
        }
        bytes
    };
    [place(&places[0]), place(&places[1]), place(&places[2])]
}

/// The UTF-8 of each code point. A surrogate gets no first byte.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn utf8(points: [__m512i; 2]) -> Places {
    let each = |value| _mm512_set1_epi16(value);
    let mark = |bits, marker| _mm512_or_si512(_mm512_and_si512(bits, each(0x3F)), each(marker));
    let half = |points| {
        let (middle, top) = (_mm512_srli_epi16::<6>(points), _mm512_srli_epi16::<12>(points));
        let two = _mm512_cmpge_epu16_mask(points, each(0x80));
        let three = _mm512_cmpge_epu16_mask(points, each(0x800));
        let sound = _mm512_cmpneq_epu16_mask(_mm512_srli_epi16::<11>(points), each(0x1B));
        let short = _mm512_mask_mov_epi16(points, two, mark(middle, 0xC0));
        [
            _mm512_maskz_mov_epi16(sound, _mm512_mask_mov_epi16(short, three, mark(top, 0xE0))),
            _mm512_maskz_mov_epi16(two, mark(_mm512_mask_mov_epi16(points, three, middle), 0x80)),
            _mm512_maskz_mov_epi16(three, mark(points, 0x80)),
        ]
    };
    let (front, back) = (half(points[0]), half(points[1]));
    [low_bytes(front[0], back[0]), low_bytes(front[1], back[1]), low_bytes(front[2], back[2])]
}

/// The low byte of each 16-bit lane of two vectors.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn low_bytes(front: __m512i, back: __m512i) -> __m512i {
    _mm512_permutex2var_epi8(front, _mm512_add_epi8(COUNTING, COUNTING), back)
}

/// For each of a quarter's 16 keys, its three bytes and a zero.
#[inline]
#[target_feature(enable = "avx512bw,avx512vbmi")]
fn interleave([first, second, third]: Places, quarter: i8) -> __m512i {
    let lane = _mm512_and_si512(_mm512_srli_epi16::<2>(COUNTING), _mm512_set1_epi8(0x0F));
    let key = _mm512_add_epi8(lane, _mm512_set1_epi8(16 * quarter));
    // An index of 64 or more picks from the second vector.
    let index = _mm512_add_epi8(key, _mm512_set1_epi32(64 << 8));
    let two = _mm512_maskz_permutex2var_epi8(0x3333_3333_3333_3333, first, index, second);
    _mm512_mask_permutexvar_epi8(two, 0x4444_4444_4444_4444, key, third)
}

/// The bytes 0 to 63.
const COUNTING: __m512i = {
    let (mut bytes, mut at) = ([0; BLOCK], 0);
    while at < BLOCK {
        bytes[at] = at as u8;
        at += 1;
    }
    // SAFETY: any block is a valid vector.
    unsafe { transmute::<Block, __m512i>(bytes) }
};
