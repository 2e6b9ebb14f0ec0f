//! Flat tables of integers, the form in which both archive sections are built, stored and read.

use std::cell::Cell;
use std::marker::PhantomData;
use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use rkyv::rancor::Fallible;
use rkyv::ser::{Allocator, Writer};
use rkyv::vec::{ArchivedVec, VecResolver};
use rkyv::{Archive, Place, Serialize};

/// In a column of references: nothing.
pub(crate) const NONE: u32 = u32::MAX;

/// A run of rows in another table, or of bytes in the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    /// Appends `rows` to `table`.
    pub fn push<T>(table: &mut Vec<T>, rows: impl IntoIterator<Item = T>) -> Self {
        let start = table.len();
        table.extend(rows);
        Self { start: start as u32, len: (table.len() - start) as u32 }
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        // The end wraps only for a span that a check is about to refuse, and only on a 32-bit
        // target.
        self.start as usize..(self.start as usize).wrapping_add(self.len as usize)
    }

    /// The rows. Opening an archive has checked that they exist.
    #[inline]
    pub fn of<T>(self, table: &[T]) -> &[T] {
        &table[self.range()]
    }

    #[inline]
    pub fn fits(self, len: usize) -> bool {
        u64::from(self.start) + u64::from(self.len) <= len as u64
    }
}

/// A time as nanoseconds in two words, the low one first. Checks have kept it within 64 bits.
pub(super) fn words_of(time: Duration) -> [u32; 2] {
    [time.as_nanos() as u32, (time.as_nanos() >> 32) as u32]
}

pub(super) fn duration_of([low, high]: [u32; 2]) -> Duration {
    Duration::from_nanos(u64::from(low) | u64::from(high) << 32)
}

/// A column on its way into an archive, as words. It frees its rows once they are written, so that
/// a large book is not in memory twice.
pub(crate) struct Outgoing<Row, Word> {
    rows: Cell<Vec<Row>>,
    words: usize,
    word: PhantomData<Word>,
}

impl<Row, Word> From<Vec<Row>> for Outgoing<Row, Word> {
    fn from(rows: Vec<Row>) -> Self {
        let words = size_of_val(&rows[..]) / size_of::<Word>();
        Self { rows: rows.into(), words, word: PhantomData }
    }
}

impl<Row, Word: Archive> Archive for Outgoing<Row, Word> {
    type Archived = ArchivedVec<Word::Archived>;
    type Resolver = VecResolver;

    fn resolve(&self, resolver: VecResolver, out: Place<Self::Archived>) {
        ArchivedVec::resolve_from_len(self.words, resolver, out);
    }
}

impl<Row: Pod, Word: Pod + Serialize<S>, S> Serialize<S> for Outgoing<Row, Word>
where
    S: Fallible + Allocator + Writer + ?Sized,
{
    fn serialize(&self, serializer: &mut S) -> Result<VecResolver, S::Error> {
        let rows = self.rows.take();
        ArchivedVec::serialize_from_slice(bytemuck::cast_slice::<Row, Word>(&rows), serializer)
    }
}

/// Declares the tables of a section three times over: growable while they are built, as rkyv
/// stores them, and borrowed from an archive. A column is stored as words of the given type.
macro_rules! tables {
    ($(#[$doc:meta])* $built:ident, $stored:ident, $archived:ident, $view:ident {
        $($(#[$column_doc:meta])* $column:ident: $row:ty as $word:ty,)*
    }) => {
        $(#[$doc])*
        #[derive(Default)]
        pub(crate) struct $built {
            $($(#[$column_doc])* pub $column: Vec<$row>,)*
        }

        #[derive(rkyv::Archive, rkyv::Serialize)]
        #[rkyv(archived = $archived)]
        pub(crate) struct $stored {
            $($column: $crate::store::model::Outgoing<$row, $word>,)*
        }

        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $view<'a> {
            $($(#[$column_doc])* pub $column: &'a [$row],)*
        }

        impl $built {
            pub fn view(&self) -> $view<'_> {
                $view { $($column: &self.$column,)* }
            }

            pub fn into_stored(self) -> $stored {
                $stored { $($column: self.$column.into(),)* }
            }
        }

        impl<'a> $view<'a> {
            #[cfg(all(test, feature = "readers"))]
            #[allow(dead_code, reason = "tests copy only some sections")]
            pub fn to_tables(self) -> $built {
                $built { $($column: self.$column.to_vec(),)* }
            }

            pub fn byte_len(&self) -> usize {
                0 $(+ size_of_val(self.$column))*
            }

            /// Fails with the name of a column that does not hold whole rows.
            pub fn from_archived(archived: &'a $archived) -> Result<Self, &'static str> {
                Ok(Self {
                    $($column: bytemuck::try_cast_slice(archived.$column.as_slice())
                        .map_err(|_| stringify!($column))?,)*
                })
            }
        }
    };
}
pub(crate) use tables;
