//! Chances and wear, as rows beside those of the frozen model. Each table is a section of the
//! archive, so these layouts are frozen too.

use bytemuck::{Pod, Zeroable};

use super::member::Member;
use super::station::StationRow;
use crate::value::Chance;

/// The tables that have been added since the first release. One that a book needs no row of is
/// empty.
#[derive(Default)]
pub(crate) struct Added {
    /// By station.
    pub stations: Vec<StationRow>,
    /// By ingredient.
    pub usages: Vec<UsageRow>,
    /// By output.
    pub odds: Vec<OddsRow>,
    /// The items that a player gathers, sorted.
    pub raw: Vec<Member>,
}

/// What a craft does to an input. All zeros mean that it is consumed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct UsageRow {
    chance: Fraction,
    pub wear: u32,
}

impl UsageRow {
    pub fn new(chance: Chance, wear: u32) -> Self {
        Self { chance: chance.into(), wear }
    }

    /// Of being consumed.
    #[inline]
    pub fn chance(&self) -> Chance {
        self.chance.into()
    }
}

/// How likely an output is. All zeros mean that it is certain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OddsRow {
    chance: Fraction,
    rolls_each: u32,
}

impl OddsRow {
    pub fn new(chance: Chance, rolls_each: bool) -> Self {
        Self { chance: chance.into(), rolls_each: (rolls_each && !chance.is_certain()).into() }
    }

    #[inline]
    pub fn chance(&self) -> Chance {
        self.chance.into()
    }

    /// Whether each item of the count has a roll of its own.
    pub fn rolls_each(&self) -> bool {
        self.rolls_each != 0
    }
}

/// A numerator and a denominator. Any pair that is no chance reads as certain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
struct Fraction([u32; 2]);

impl From<Chance> for Fraction {
    fn from(chance: Chance) -> Self {
        Self(if chance.is_certain() { [0, 0] } else { [chance.numerator(), chance.denominator()] })
    }
}

impl From<Fraction> for Chance {
    #[inline]
    fn from(Fraction([numerator, denominator]): Fraction) -> Self {
        Self::of_fraction(numerator, denominator).unwrap_or_default()
    }
}
