//! Finding the first of a set of bytes, as fast as memory is read.

#![allow(unsafe_code)]

/// The place of the first byte outside ASCII that is `wanted`: bit 0 stands for byte 80, and
/// bit 127 for byte FF.
pub fn find_high_byte(bytes: &[u8], wanted: u128) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the instructions were just detected.
        return unsafe { find_avx2(bytes, wanted) };
    }
    find_portably(bytes, wanted)
}

fn find_portably(bytes: &[u8], wanted: u128) -> Option<usize> {
    const STRIDE: usize = 32;
    let is_wanted = |&byte: &u8| u8::from(byte >= 0x80) & (wanted >> (byte & 0x7F)) as u8 != 0;
    let mut strides = bytes.chunks(STRIDE).enumerate().filter(|(_, stride)| !stride.is_ascii());
    strides.find_map(|(index, stride)| Some(index * STRIDE + stride.iter().position(is_wanted)?))
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn find_avx2(bytes: &[u8], wanted: u128) -> Option<usize> {
    use std::arch::x86_64::*;

    let (low, high) = (wanted as i64, (wanted >> 64) as i64);
    let groups = _mm256_set_epi64x(high, low, high, low);
    let bits = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
    let nibble = |vector| _mm256_and_si256(vector, _mm256_set1_epi8(0x0F));
    let (strides, tail) = bytes.as_chunks::<32>();
    for (index, &stride) in strides.iter().enumerate() {
        // SAFETY: any 32 bytes are a valid vector.
        let stride = unsafe { std::mem::transmute::<[u8; 32], __m256i>(stride) };
        // A byte's bits 3 to 6 pick a byte of `wanted`, and its lowest three a bit of that.
        let group = _mm256_shuffle_epi8(groups, nibble(_mm256_srli_epi16::<3>(stride)));
        let bit = _mm256_shuffle_epi8(bits, nibble(stride));
        let is_set = _mm256_cmpeq_epi8(_mm256_and_si256(group, bit), bit);
        let found = _mm256_movemask_epi8(_mm256_and_si256(is_set, stride));
        if found != 0 {
            return Some(32 * index + found.trailing_zeros() as usize);
        }
    }
    Some(bytes.len() - tail.len() + find_portably(tail, wanted)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_byte_among_all_the_others() {
        let bytes: Vec<u8> = (0..=u8::MAX).collect();
        for find in [find_high_byte, find_portably] {
            for start in 0..40 {
                assert_eq!(find(&bytes[start..], 0), None);
                for bit in 0..128 {
                    assert_eq!(find(&bytes[start..], 1 << bit), Some(128 + bit - start));
                    assert_eq!(find(&bytes[start..], u128::MAX << bit), Some(128 + bit - start));
                }
            }
        }
    }
}
