//! The schema of the model section. It is frozen: a change here needs a new format version and a
//! migration from this one.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use rend::u32_le;

use super::member::MemberRow;
use super::tables::{NONE, Span, duration_of, tables, words_of};
use crate::define::Rule;
use crate::value::{IngredientNo, ItemId, StationNo, Window};

/// The items that a pinning book does not pin have numbers above this.
pub(crate) const FIRST_UNPINNED: u32 = crate::limits::MAX_PINNED_NUMBER + 1;

tables! {
    /// The model: everything that a book says, with every name resolved.
    ModelTables, StoredModel, ArchivedModel, ModelColumns {
        /// Exactly one row.
        book: BookRow as u32_le,
        /// Sorted by number.
        items: ItemRow as u32_le,
        /// Sorted by name.
        tags: TagRow as u32_le,
        stations: Span as u32_le,
        /// The names of menu tabs.
        tabs: Span as u32_le,
        /// In book order.
        recipes: RecipeRow as u32_le,
        /// Ingredients, or `NONE` for an empty cell or an unfilled role.
        cells: IngredientNo as u32_le,
        groups: GroupRow as u32_le,
        outputs: OutputRow as u32_le,
        specials: SpecialRow as u32_le,
        ingredients: IngredientRow as u32_le,
        /// Each run is sorted.
        members: MemberRow as u32_le,
        /// JSON texts of item data. The first is empty.
        data: Span as u32_le,
        /// JSON texts of data tests.
        tests: Span as u32_le,
        /// UTF-8.
        text: u8 as u8,
    }
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BookRow {
    pub id: Span,
    pub version: u32,
    pub catalog_id: Span,
    pub catalog_version: u32,
    pub search_limit: u32,
    pub dialect: u32,
    pub namespaced: u32,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ItemRow {
    pub number: ItemId,
    pub name: Span,
    /// Empty when the item has none.
    pub label: Span,
    pub max_stack: u32,
    pub weight: u32,
    pub max_damage: u32,
    /// It may be empty.
    pub remainder: ItemId,
    pub remainder_aux: u32,
    pub fuel_ticks: u32,
    /// `NONE` for an item that is not worn.
    pub armour_slot: u32,
    pub traits: u32,
    pub meta: u32,
}

impl ItemRow {
    /// Whether using it up hands it back as it was.
    #[inline]
    pub fn is_own_remainder(&self) -> bool {
        (self.remainder == self.number) & (self.remainder_aux == 0)
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TagRow {
    pub name: Span,
    pub members: Span,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct IngredientRow {
    /// Ingredients and tags with equal members share one run.
    pub members: Span,
    /// The JSON text of the ingredient as it was written.
    pub definition: Span,
}

/// How a recipe's ingredients are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `width * height` cells.
    Shaped,
    /// One cell an ingredient.
    Shapeless,
    /// Groups.
    Workshop,
    /// No fixed ingredients: only the special rule knows.
    Computed,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct RecipeRow {
    pub name: Span,
    /// In `groups` for a workshop recipe, else in `cells`.
    pub inputs: Span,
    pub outputs: Span,
    pub layout: u8,
    pub width: u8,
    pub height: u8,
    pub flags: u8,
    pub station: StationNo,
    pub origin: u16,
    pub tab: u32,
    pub priority: i32,
    /// A row of `specials`, or `NONE`.
    pub special: u32,
    /// `NONE`, `KEEP_FIRST` or an ingredient.
    pub keep: IngredientNo,

    pub nanos: [u32; 2],
    pub xp_millionths: u32,
    pub unlock: Span,
    pub meta: u32,
}

impl RecipeRow {
    pub const MIRROR: u8 = 1;
    pub const ANCHORED: u8 = 2;
    pub const KEEP_FIRST: IngredientNo = IngredientNo(NONE - 1);

    #[inline]
    pub fn layout(&self) -> Layout {
        match self.layout {
            0 => Layout::Shaped,
            1 => Layout::Shapeless,
            2 => Layout::Workshop,
            _ => Layout::Computed,
        }
    }

    pub fn mirrors(&self) -> bool {
        self.flags & Self::MIRROR != 0
    }

    pub fn is_anchored(&self) -> bool {
        self.flags & Self::ANCHORED != 0
    }

    pub fn time(&self) -> Duration {
        duration_of(self.nanos)
    }

    pub fn set_time(&mut self, time: Duration) {
        self.nanos = words_of(time);
    }

    /// The size in which a menu shows it. Shapeless ingredients run in rows of three, or fill a
    /// square.
    pub fn window(&self) -> Option<Window> {
        let count = self.inputs.len as usize;
        let width = if count <= 9 { count.min(3) } else { (count - 1).isqrt() + 1 };
        match self.layout() {
            Layout::Shaped => Window::new(self.width.into(), self.height.into()),
            Layout::Shapeless => Window::new(width, count.div_ceil(width)),
            Layout::Workshop | Layout::Computed => None,
        }
    }

    /// Whether its fixed ingredients can be laid out in a window. A workshop recipe needs none.
    pub fn fits(&self, width: usize, height: usize) -> bool {
        match self.layout() {
            Layout::Shaped => {
                usize::from(self.width) <= width && usize::from(self.height) <= height
            }
            Layout::Shapeless => self.inputs.len as usize <= width.saturating_mul(height),
            Layout::Workshop => true,
            Layout::Computed => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GroupRow {
    pub ingredient: IngredientNo,
    pub quantity: u32,
    pub flags: u32,
}

impl GroupRow {
    pub const MIX: u32 = 1;
    pub const KEEP: u32 = 2;

    pub fn mixes(&self) -> bool {
        self.flags & Self::MIX != 0
    }

    pub fn is_kept(&self) -> bool {
        self.flags & Self::KEEP != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OutputRow {
    pub item: ItemId,
    pub aux: u32,
    pub count: u32,
    pub damage: u32,
    pub data: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpecialRow {
    pub rule: u32,
    /// In `cells`, in the order of [`Rule::roles`].
    pub roles: Span,
    pub options: u32,
    /// 1 when the rule matches only grids whose items fill the recipe's cells.
    pub fixed: u32,
}

impl SpecialRow {
    pub fn rule(&self) -> Rule {
        Rule::ALL[self.rule as usize]
    }
}
