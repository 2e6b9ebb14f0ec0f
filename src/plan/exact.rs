//! Whole-number arithmetic that gives up rather than round, and the budget that bounds a search.

use std::ops::Neg;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, Gcd};

/// A number grew too large, or the budget is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GaveUp;

pub(crate) type Exact<T> = Result<T, GaveUp>;

/// Counts work and not time, so that answers repeat. A unit is about one multiplication.
pub(crate) struct Budget(pub u64);

impl Budget {
    #[inline]
    pub fn spend(&mut self, units: usize) -> Exact<()> {
        self.0 = self.0.saturating_sub(units as u64);
        if self.0 > 0 { Ok(()) } else { Err(GaveUp) }
    }
}

/// Nearly all numbers fit one word, and the processor is many times faster with those.
#[inline]
fn small(a: i128, b: i128) -> Option<(i64, i64)> {
    i64::try_from(a).ok().zip(i64::try_from(b).ok())
}

/// Products stay a bit short of the type's range, so that adding two or negating one is safe.
#[inline]
pub(crate) fn mul(a: i128, b: i128) -> Exact<i128> {
    let product = match small(a, b) {
        Some((a, b)) => i128::from(a) * i128::from(b),
        None => a.checked_mul(b).ok_or(GaveUp)?,
    };
    if product.unsigned_abs() < 1 << 126 { Ok(product) } else { Err(GaveUp) }
}

/// Rounds down. The divisor is above 0.
#[inline]
pub(crate) fn floor(a: i128, divisor: i128) -> i128 {
    match small(a, divisor) {
        Some((a, 1)) => a.into(),
        Some((a, divisor)) => a.div_euclid(divisor).into(),
        None => a.div_euclid(divisor),
    }
}

#[inline]
pub(crate) fn ceil(a: i128, divisor: i128) -> i128 {
    -floor(-a, divisor)
}

#[inline]
pub(crate) fn rest(a: i128, divisor: i128) -> i128 {
    match small(a, divisor) {
        Some((_, 1)) => 0,
        Some((a, divisor)) => a.rem_euclid(divisor).into(),
        None => a.rem_euclid(divisor),
    }
}

/// `b` is above 0.
#[inline]
pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    // One division first, as the binary algorithm is slow on numbers of unlike size.
    let a = rest(a, b);
    if a == 0 {
        return b;
    }
    small(a, b).map_or_else(|| num_integer::gcd(a, b), |(a, b)| num_integer::gcd(a, b).into())
}

/// What the simplex method counts in.
pub(crate) trait Integer: Clone + Default + Ord + From<i128> + Neg<Output = Self> {
    const ZERO: Self;
    const ONE: Self;

    fn plus(self, other: Self) -> Exact<Self>;
    fn times(&self, other: &Self) -> Exact<Self>;
    /// The divisor is above 0, and leaves no rest.
    fn over(&self, divisor: &Self) -> Self;
    /// `other` is above 0.
    fn gcd(&self, other: &Self) -> Self;
    /// The units of a budget that one step with such a number costs.
    fn effort(&self) -> usize;
}

/// For plans, where speed counts.
impl Integer for i128 {
    const ZERO: Self = 0;
    const ONE: Self = 1;

    #[inline]
    fn plus(self, other: Self) -> Exact<Self> {
        self.checked_add(other).filter(|sum| sum.unsigned_abs() < 1 << 126).ok_or(GaveUp)
    }

    #[inline]
    fn times(&self, other: &Self) -> Exact<Self> {
        mul(*self, *other)
    }

    #[inline]
    fn over(&self, divisor: &Self) -> Self {
        floor(*self, *divisor)
    }

    #[inline]
    fn gcd(&self, other: &Self) -> Self {
        gcd(*self, *other)
    }

    fn effort(&self) -> usize {
        1
    }
}

/// For prices. The chances along a modpack's chains of machines multiply to hundreds of bits.
impl Integer for IBig {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn plus(self, other: Self) -> Exact<Self> {
        Ok(self + other)
    }

    fn times(&self, other: &Self) -> Exact<Self> {
        Ok(self * other)
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn gcd(&self, other: &Self) -> Self {
        Gcd::gcd(self, other).into()
    }

    fn effort(&self) -> usize {
        let words = 2 + self.bit_len() / 64;
        words * words
    }
}
