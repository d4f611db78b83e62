use four_math::glam::DVec4;

use crate::Cell;

/// A well-mixed 64-bit hash of a seed and a cell, and the random numbers that follow from it.
///
/// The values are the same on every platform. It is not a cryptographic hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellHash(u64);

/// 2⁶⁴ over the golden ratio: SplitMix64's step.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output function, a bijection in which every input bit reaches every output bit.
#[inline]
fn mix(x: u64) -> u64 {
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

impl CellHash {
    /// Hashes every bit of the seed and of the four coordinates.
    #[must_use]
    #[inline]
    pub fn new(seed: u64, cell: Cell) -> Self {
        let absorb = |state: u64, word: i64| mix(state.wrapping_add(GOLDEN) ^ word as u64);
        // x goes last, so that a loop along a row shares the rest.
        Self([cell.w, cell.z, cell.y, cell.x].into_iter().fold(mix(seed), absorb))
    }

    /// The hash itself.
    #[must_use]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The cell's `index`-th random number, uniform in [0, 1).
    #[must_use]
    #[inline]
    pub fn unit(self, index: u32) -> f64 {
        (self.draw(index) >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// Four random numbers in [0, 1), of 32 bits each. They are made from numbers 0 and 1.
    #[must_use]
    #[inline]
    pub fn unit4(self) -> DVec4 {
        let (first, second) = (self.draw(0), self.draw(1));
        let high = |bits: u64| f64::from((bits >> 32) as u32);
        DVec4::new(high(first), high(first << 32), high(second), high(second << 32)) / (1u64 << 32) as f64
    }

    #[inline]
    fn draw(self, index: u32) -> u64 {
        mix(self.0.wrapping_add(GOLDEN.wrapping_mul(u64::from(index) + 1)))
    }
}

/// A stream of random integers, SplitMix64, that is the same on every platform.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draws(u64);

impl Draws {
    /// The stream that follows from a hash.
    #[must_use]
    pub const fn new(hash: CellHash) -> Self {
        Self(hash.bits())
    }

    /// The next 64 bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    /// The next number below `count`, or 0 if `count` is 0. Each is equally likely to within 2⁻⁶⁴.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }

    /// The next index into a list of this length. It does not depend on the width of `usize`.
    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        // SplitMix64's first two outputs from the state 0.
        let mut draws = Draws::new(CellHash(0));
        for (index, bits) in [(0, 0xe220_a839_7b1d_cdaf_u64), (1, 0x6e78_9e6a_a1b9_65f4)] {
            assert_eq!(CellHash(0).unit(index), (bits >> 11) as f64 / 2f64.powi(53));
            assert_eq!(draws.bits(), bits);
        }
    }
}
