//! Whole numbers in requests. JSON has one kind of number, and many languages write 4 as `4.0`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// Up to here, a float is exactly the number that was written.
const MOST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

pub(super) struct Whole<T>(pub T);

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_any(WholeVisitor(PhantomData)).map(Self)
    }
}

/// For `deserialize_with`, on a field that may be null.
pub(super) fn optional<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    parser: D,
) -> Result<Option<T>, D::Error> {
    Ok(Option::deserialize(parser)?.map(|Whole(number)| number))
}

struct WholeVisitor<T>(PhantomData<T>);

impl<T: TryFrom<u64>> Visitor<'_> for WholeVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", u64::MAX >> (64 - 8 * size_of::<T>()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        number.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        match number.fract() == 0.0 && (0.0..=MOST_EXACT).contains(&number) {
            true => self.visit_u64(number as u64),
            false => Err(E::invalid_value(Unexpected::Float(number), &self)),
        }
    }
}
