//! What a caller may say about how to plan.

use crate::book::RecipeSet;
use crate::value::ItemId;

/// The rules for a plan. By default every recipe at every station counts, and so does fuel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct PlanOptions {
    pub(super) among: Option<RecipeSet>,
    pub(super) raw: Vec<ItemId>,
    pub(super) protected: Vec<ItemId>,
    pub(super) spent: Vec<ItemId>,
    /// The items that are spent, and those that the recipe which was asked for melts down.
    pub(super) melted: Vec<ItemId>,
    pub(super) counts_fuel: bool,
    pub(super) wants_bill: bool,
    pub(super) budget: u64,
}

impl PlanOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self {
            among: None,
            raw: Vec::new(),
            protected: Vec::new(),
            spent: Vec::new(),
            melted: Vec::new(),
            counts_fuel: true,
            wants_bill: true,
            budget: 4_000_000,
        }
    }

    /// Uses only these recipes. [Combine](RecipeSet::intersect) the chosen stations' with those
    /// that are unlocked, and take out those that are forbidden.
    pub fn among(self, recipes: RecipeSet) -> Self {
        Self { among: Some(recipes), ..self }
    }

    /// Counts an item as [raw](crate::Item::is_raw), besides the book's own.
    pub fn raw(mut self, item: impl Into<ItemId>) -> Self {
        self.raw.push(item.into());
        self
    }

    /// Leaves alone what the stock has of an item. More of it may still be made or gathered.
    pub fn protect(mut self, item: impl Into<ItemId>) -> Self {
        self.protected.push(item.into());
        self
    }

    /// Lets a plan melt an item down, and consume it whatever its damage or data.
    ///
    /// By default a plan consumes no held stack that has damage or data, unless the ingredient asks
    /// for that data or the result keeps it. Nor does it use a recipe whose only consumed input has
    /// durability, such as melting a pickaxe for a nugget.
    pub fn spend(mut self, item: impl Into<ItemId>) -> Self {
        let item = item.into();
        self.spent.push(item);
        self.melted.push(item);
        self
    }

    /// Whether cooking needs fuel, which is one of the book's `fuels`. In a book where nothing
    /// burns, it never does. A crafter refuses a plan that cooks without the fuel for it.
    pub fn fuel(self, counts_fuel: bool) -> Self {
        Self { counts_fuel, ..self }
    }

    /// Whether a shortage comes with what to gather. That takes longer than the verdict.
    pub fn bill(self, wants_bill: bool) -> Self {
        Self { wants_bill, ..self }
    }

    /// How much work one search may do: 4,000,000 by default, which is some tens of milliseconds.
    /// It counts work and not time, so the same request always gets the same answer.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }
}

impl Default for PlanOptions {
    fn default() -> Self {
        Self::new()
    }
}
