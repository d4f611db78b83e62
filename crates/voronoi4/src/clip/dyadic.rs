//! Exact sums and products of `f64`s.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_traits::{Float, ToPrimitive, Zero};

/// `mantissa · 2^exponent`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dyadic {
    mantissa: BigInt,
    exponent: i64,
}

impl From<f64> for Dyadic {
    fn from(value: f64) -> Self {
        let (mantissa, exponent, sign) = value.integer_decode();
        if mantissa == 0 {
            return Self::default();
        }
        let zeros = mantissa.trailing_zeros();
        Self {
            mantissa: BigInt::from(mantissa >> zeros) * sign,
            exponent: i64::from(exponent) + i64::from(zeros),
        }
    }
}

impl Dyadic {
    /// How it compares with zero.
    pub fn sign(&self) -> Ordering {
        self.mantissa.cmp(&BigInt::ZERO)
    }

    /// The quotient, cut to 53 bits. Equal quotients give equal bits.
    pub fn over(&self, divisor: &Self) -> f64 {
        if divisor.mantissa.is_zero() {
            return f64::NAN;
        }
        let shift = (divisor.mantissa.bits() + 64).saturating_sub(self.mantissa.bits());
        let quotient = (self.mantissa.magnitude() << shift) / divisor.mantissa.magnitude();
        let excess = quotient.bits().saturating_sub(53);
        let exponent = self.exponent - divisor.exponent - shift as i64 + excess as i64;
        let size = libm::scalbn((quotient >> excess).to_f64().unwrap_or(f64::NAN), exponent as i32);
        if self.sign() == divisor.sign() { size } else { -size }
    }

    fn aligned(&self, other: &Self, join: impl Fn(BigInt, BigInt) -> BigInt) -> Self {
        let exponent = self.exponent.min(other.exponent);
        let [a, b] = [self, other].map(|x| &x.mantissa << (x.exponent - exponent));
        Self { mantissa: join(a, b), exponent }
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;
    fn add(self, other: Self) -> Dyadic {
        self.aligned(other, BigInt::add)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;
    fn sub(self, other: Self) -> Dyadic {
        self.aligned(other, BigInt::sub)
    }
}

impl Mul for &Dyadic {
    type Output = Dyadic;
    fn mul(self, other: Self) -> Dyadic {
        Dyadic { mantissa: &self.mantissa * &other.mantissa, exponent: self.exponent.add(other.exponent) }
    }
}

/// The sum of products, over the shorter of the two.
pub(crate) fn dot(a: &[Dyadic], b: &[Dyadic]) -> Dyadic {
    a.iter().zip(b).fold(Dyadic::default(), |sum, (a, b)| &sum + &(a * b))
}

/// The cross product of the first three entries.
pub(crate) fn cross(a: &[Dyadic], b: &[Dyadic]) -> [Dyadic; 3] {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| &(&a[i] * &b[j]) - &(&a[j] * &b[i]))
}
