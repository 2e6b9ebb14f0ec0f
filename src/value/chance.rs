//! How likely something is, as an exact fraction.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A fraction above 0 and up to 1, in its lowest terms. It displays as a percentage.
///
/// A book states a chance as a number. One of up to nine decimals means just that, and a longer one
/// the simplest fraction that rounds to it.
///
/// ```
/// use craftdex::Chance;
///
/// let third = Chance::new(1.0 / 3.0).expect("a chance");
/// assert_eq!((third.numerator(), third.denominator()), (1, 3));
/// assert_eq!(Chance::new(0.125).expect("a chance").to_string(), "12.5%");
/// assert_eq!(Chance::new(1.5), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "f64"))]
#[serde(into = "f64")]
pub struct Chance {
    numerator: u32,
    denominator: u32,
}

impl Chance {
    /// Every time.
    pub const CERTAIN: Self = Self { numerator: 1, denominator: 1 };

    /// Gives nothing for a number outside the range, or for one so fine that no fraction of 32-bit
    /// numbers rounds to it.
    pub fn new(chance: f64) -> Option<Self> {
        const BILLION: u32 = 1_000_000_000;
        let is_it = |near: &Self| near.get() == chance;
        let decimal = Self::of_fraction((chance * f64::from(BILLION)).round() as u32, BILLION);
        decimal.filter(is_it).or_else(|| convergents(chance).find(is_it))
    }

    pub(crate) fn of_fraction(numerator: u32, denominator: u32) -> Option<Self> {
        (1..=denominator).contains(&numerator).then(|| {
            let common = num_integer::gcd(numerator, denominator);
            Self { numerator: numerator / common, denominator: denominator / common }
        })
    }

    /// The top of the fraction.
    pub fn numerator(self) -> u32 {
        self.numerator
    }

    /// The bottom of the fraction.
    pub fn denominator(self) -> u32 {
        self.denominator
    }

    /// The nearest floating-point number.
    pub fn get(self) -> f64 {
        f64::from(self.numerator) / f64::from(self.denominator)
    }

    /// Whether it is 1.
    pub fn is_certain(&self) -> bool {
        *self == Self::CERTAIN
    }
}

/// The ever closer fractions that the continued fraction of `chance` gives.
fn convergents(chance: f64) -> impl Iterator<Item = Chance> {
    // Scaling by a power of two is exact, and leaves a whole number for any chance of use.
    const SCALE: u128 = 1 << 96;
    let (mut above, mut below) = (SCALE, (chance * SCALE as f64) as u128);
    let (mut older, mut newer) = ([1u32, 0], [0u32, 1]);
    std::iter::from_fn(move || {
        let term = u32::try_from(above.checked_div(below)?).ok()?;
        (above, below) = (below, above % below);
        let next = |part: usize| newer[part].checked_mul(term)?.checked_add(older[part]);
        (older, newer) = (newer, [next(0)?, next(1)?]);
        Chance::of_fraction(newer[0], newer[1])
    })
}

impl Default for Chance {
    fn default() -> Self {
        Self::CERTAIN
    }
}

impl From<Chance> for f64 {
    fn from(chance: Chance) -> Self {
        chance.get()
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = f64::from(self.numerator) * 100.0 / f64::from(self.denominator);
        write!(f, "{}%", percent as f32)
    }
}

/// A chance as an author states it, which the compiler has yet to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub(crate) struct StatedChance(u64);

impl StatedChance {
    pub fn checked(self) -> Option<Chance> {
        Chance::new(self.into())
    }
}

impl Default for StatedChance {
    fn default() -> Self {
        1.0.into()
    }
}

impl From<f64> for StatedChance {
    fn from(chance: f64) -> Self {
        Self(chance.to_bits())
    }
}

impl From<StatedChance> for f64 {
    fn from(chance: StatedChance) -> Self {
        Self::from_bits(chance.0)
    }
}
