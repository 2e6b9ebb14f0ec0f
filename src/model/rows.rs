//! The schema of the model section. It is frozen: a change here needs a new format version and a
//! migration from this one.

use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use rend::u32_le;

use super::rule::Rule;
use super::tables::{NONE, Span, tables};

/// The items that a pinning book does not pin have numbers above this.
pub(crate) const FIRST_UNPINNED: u32 = crate::limits::MAX_PINNED_NUMBER + 1;
/// A [`Member`]'s aux when it accepts every aux.
pub(crate) const ANY_AUX: u32 = 1 << 16;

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
        cells: u32 as u32_le,
        groups: GroupRow as u32_le,
        outputs: OutputRow as u32_le,
        specials: SpecialRow as u32_le,
        ingredients: IngredientRow as u32_le,
        /// Each run is sorted.
        members: Member as u32_le,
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
    pub number: u32,
    pub name: Span,
    /// Empty when the item has none.
    pub label: Span,
    pub max_stack: u32,
    pub weight: u32,
    pub max_damage: u32,
    /// An item number, or 0.
    pub remainder: u32,
    pub remainder_aux: u32,
    pub fuel_ticks: u32,
    /// `NONE` for an item that is not worn.
    pub armour_slot: u32,
    pub traits: u32,
    pub meta: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TagRow {
    pub name: Span,
    pub members: Span,
}

/// One thing that an ingredient accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Member {
    pub item: u32,
    pub aux: u32,
    /// A data test, or `NONE`.
    pub test: u32,
}

impl Member {
    #[inline]
    pub fn takes_aux(&self, aux: u16) -> bool {
        self.aux == ANY_AUX || self.aux == u32::from(aux)
    }

    /// Whether it accepts its item with aux 0, whatever the data.
    pub fn is_plain(&self) -> bool {
        self.takes_aux(0) && self.test == NONE
    }

    /// Whether it accepts every stack of its item.
    pub fn is_whole_item(&self) -> bool {
        self.aux == ANY_AUX && self.test == NONE
    }

    /// The aux that both accept, which may be `ANY_AUX`.
    pub fn common_aux(&self, other: &Member) -> Option<u32> {
        (self.aux == other.aux || self.aux.max(other.aux) == ANY_AUX).then(|| self.aux.min(other.aux))
    }

    /// Whether this accepts every stack that `other` does.
    pub fn covers(&self, other: &Member) -> bool {
        self.item == other.item
            && (self.aux == ANY_AUX || self.aux == other.aux)
            && (self.test == NONE || self.test == other.test)
    }
}

/// The members of a sorted run that are for `item`.
#[inline]
pub(crate) fn members_for(members: &[Member], item: u32) -> impl Iterator<Item = &Member> {
    let first = members.partition_point(|member| member.item < item);
    members[first..].iter().take_while(move |member| member.item == item)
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
    Free,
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
    pub station: u16,
    pub origin: u16,
    pub tab: u32,
    pub priority: i32,
    /// A row of `specials`, or `NONE`.
    pub special: u32,
    /// `NONE`, `KEEP_FIRST` or an ingredient.
    pub keep: u32,
    /// Low word first.
    pub nanos: [u32; 2],
    pub xp_millionths: u32,
    pub unlock: Span,
    pub meta: u32,
}

impl RecipeRow {
    pub const MIRROR: u8 = 1;
    pub const ANCHORED: u8 = 2;
    pub const KEEP_FIRST: u32 = NONE - 1;

    #[inline]
    pub fn layout(&self) -> Layout {
        match self.layout {
            0 => Layout::Shaped,
            1 => Layout::Shapeless,
            2 => Layout::Workshop,
            _ => Layout::Free,
        }
    }

    pub fn mirrors(&self) -> bool {
        self.flags & Self::MIRROR != 0
    }

    pub fn is_anchored(&self) -> bool {
        self.flags & Self::ANCHORED != 0
    }

    pub fn time(&self) -> Duration {
        Duration::from_nanos(u64::from(self.nanos[0]) | u64::from(self.nanos[1]) << 32)
    }

    /// Whether its fixed ingredients can be laid out in a window. A workshop recipe needs none.
    pub fn fits(&self, width: usize, height: usize) -> bool {
        match self.layout() {
            Layout::Shaped => usize::from(self.width) <= width && usize::from(self.height) <= height,
            Layout::Shapeless => self.inputs.len as usize <= width.saturating_mul(height),
            Layout::Workshop => true,
            Layout::Free => false,
        }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GroupRow {
    pub ingredient: u32,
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

    /// How many items a batch of `times` needs.
    pub fn needed(&self, times: u64) -> u64 {
        u64::from(self.quantity).saturating_mul(if self.is_kept() { 1 } else { times })
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct OutputRow {
    pub item: u32,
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

/// The default time of a recipe at a cooking station, or `None` at any other.
pub(crate) fn cooking_time(station: &str) -> Option<Duration> {
    match station {
        "smelting" => Some(Duration::from_secs(10)),
        "blasting" | "smoking" | "campfire" => Some(Duration::from_secs(5)),
        _ => None,
    }
}
