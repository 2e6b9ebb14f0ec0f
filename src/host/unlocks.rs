//! What makes a player's recipe book show a recipe.

use crate::book::{Book, Member, Recipe};
use crate::store::Views;
use crate::value::{Data, Slot};

impl<'a> Recipe<'a> {
    /// The items of which picking up any one unlocks it in a recipe book, by number.
    pub fn unlocked_by(self) -> impl ExactSizeIterator<Item = Member<'a>> + Clone {
        let whole = self.in_whole_book();
        let members = whole.views().unlocks().members(whole.number());
        members.into_iter().map(move |member| Member::new(whole.views(), member))
    }

    /// The other ways to unlock it, which only the host can watch for. From a pack, each has its
    /// `advancement`, `criterion`, `trigger` and any `conditions`, and `needsOthers` if it is not
    /// enough by itself.
    pub fn unlock_triggers(self) -> impl Iterator<Item = &'a Data> {
        let whole = self.in_whole_book();
        whole.views().unlocks().triggers(whole.number())
    }

    /// A patch's recipe has the unlocks of the one that it replaces.
    fn in_whole_book(self) -> Self {
        let replaced = |whole: &'a Views<'a>| {
            Some(Self::new(whole, whole.index.recipe_named(&whole.model, self.name())?))
        };
        self.views().whole.and_then(replaced).unwrap_or(self)
    }
}

impl Book {
    /// The recipes that picking up this stack [unlocks](Recipe::unlocked_by), in book order. The
    /// first such call builds a table.
    pub fn recipes_unlocked_by(&self, slot: &impl Slot) -> Vec<Recipe<'_>> {
        let views = self.views();
        views
            .unlocks()
            .recipes(slot)
            .into_iter()
            .map(move |recipe| Recipe::new(views, recipe))
            .collect()
    }
}
