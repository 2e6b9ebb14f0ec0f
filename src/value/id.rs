//! The numbers by which tables refer to one another. Each has a type of its own, so that one cannot
//! be passed for another.

use std::fmt;
use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

/// An item's number in a book. 0 is the empty slot.
///
/// A catalog can pin the numbers, so that a server passes its registry ids untranslated.
/// A number that the book does not know matches nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ItemId(u32);

impl ItemId {
    /// The empty slot.
    pub const EMPTY: Self = Self(0);

    /// The item with this number.
    #[inline]
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> u32 {
        self.0
    }

    /// Whether this is the empty slot.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! positions {
    ($($(#[$doc:meta])* $name:ident($word:ty),)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
        #[repr(transparent)]
        pub(crate) struct $name(pub $word);

        #[allow(dead_code, reason = "not every kind needs every method")]
        impl $name {
            /// Nothing. It lies past the end of any table.
            pub const NONE: Self = Self(<$word>::MAX);

            /// The limits keep every table short enough for its positions to fit.
            #[inline]
            pub const fn new(position: usize) -> Self {
                Self(position as $word)
            }

            #[inline]
            pub const fn position(self) -> usize {
                self.0 as usize
            }

            #[inline]
            pub fn is_some(self) -> bool {
                self != Self::NONE
            }

            /// Every position of a table of `len` rows.
            pub fn up_to(
                len: usize,
            ) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator + Clone {
                (0..len).map(Self::new)
            }
        }

        impl From<$name> for usize {
            #[inline]
            fn from(row: $name) -> Self {
                row.position()
            }
        }

        positions!(@index $name, [T]);
        positions!(@index $name, Vec<T>);
    )*};
    (@index $name:ident, $table:ty) => {
        impl<T> Index<$name> for $table {
            type Output = T;

            #[inline]
            fn index(&self, row: $name) -> &T {
                &self[row.position()]
            }
        }

        impl<T> IndexMut<$name> for $table {
            #[inline]
            fn index_mut(&mut self, row: $name) -> &mut T {
                &mut self[row.position()]
            }
        }
    };
}

positions! {
    /// A recipe's position in book order.
    RecipeNo(u32),
    /// An ingredient's position in the model. An empty cell has `NONE`.
    IngredientNo(u32),
    /// The position in the index of a counted ingredient: one for each distinct set of members.
    CountedNo(u32),
    /// A tag's position in the order of the names.
    TagNo(u32),
    /// A station's position in the model.
    StationNo(u16),
/// A node's position in a planner's graph.
NodeNo(u32),
/// A move's position in a planner's graph.
MoveNo(u32),
/// A node's position in the scope of one plan.
PlaceNo(u32),
/// A move's position in the scope of one plan. The columns after those each gather one good.
Column(u32),
}
