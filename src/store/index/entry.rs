//! The slots of the perfect hash, which check a grid of up to 3x3 without a branch.

use bytemuck::{Pod, Zeroable};

use super::keys::SHAPE_BITS;
use crate::store::model::{MemberRow, NONE};
use crate::value::{ANY_AUX, ItemId, RecipeNo};

/// A grid of up to four different items, and the recipe that wins it. Each item has a *lane*.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct HashEntry {
    /// An item's number, its aux above that, and `ANY_AUX_BIT`. An unused lane has `NONE`.
    pub codes: [u32; 4],
    /// For each lane, its cells with the grid moved to the top left. For a shapeless recipe, their
    /// number times `ONE_CELL`.
    pub want: [u16; 4],
    pub recipe: RecipeNo,
    /// How many cells are occupied. It is more than any grid has when only the key's list can
    /// tell.
    pub count: u8,
    /// 1 for a shapeless recipe.
    pub is_loose: u8,
    /// The low bits of the key.
    pub check: u16,
}

impl HashEntry {
    pub const VACANT: Self = Self {
        codes: [NONE; 4],
        want: [0; 4],
        recipe: RecipeNo(0),
        count: u8::MAX,
        is_loose: 0,
        check: 0,
    };
    /// What a lane counts cells in, clear of their bits.
    pub const ONE_CELL: u16 = 1 << SHAPE_BITS;
    pub const CELL_BITS: u16 = Self::ONE_CELL - 1;
    /// Every item's number fits in the bits below this.
    pub const AUX_SHIFT: u32 = 22;
    /// A code holds the aux values below this.
    pub const AUX_LIMIT: u32 = 1 << 9;
    pub const ITEM_BITS: u32 = (1 << Self::AUX_SHIFT) - 1;
    const ANY_AUX_BIT: u32 = 1 << 31;

    pub(super) fn code_of(member: &MemberRow) -> Option<u32> {
        match member.aux {
            ANY_AUX => Some(member.item.get() | Self::ANY_AUX_BIT),
            aux => (aux < Self::AUX_LIMIT).then(|| member.item.get() | aux << Self::AUX_SHIFT),
        }
    }

    /// Whether some stack has both codes.
    pub(super) fn may_share(a: u32, b: u32) -> bool {
        a == b || ((a ^ b) & Self::ITEM_BITS == 0 && (a | b) & Self::ANY_AUX_BIT != 0)
    }

    #[inline]
    pub fn is_vacant(&self) -> bool {
        self.count == Self::VACANT.count
    }

    pub(super) fn items(&self) -> impl Iterator<Item = ItemId> {
        self.codes
            .iter()
            .filter(|&&code| code != NONE)
            .map(|code| ItemId::new(code & Self::ITEM_BITS))
    }
}
