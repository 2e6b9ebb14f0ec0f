//! What makes a player's recipe book show a recipe.

use ahash::AHashSet;

use crate::book::{Book, Member, Recipe, RecipeSet};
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

    /// Whether a new player lacks it, because it has an [`unlock`](Self::unlock) name, or items or
    /// triggers that unlock it.
    pub fn starts_locked(self) -> bool {
        self.unlock().is_some()
            || self.unlocked_by().len() > 0
            || self.unlock_triggers().next().is_some()
    }

    /// Whether a player cannot get all of its ingredients without unlocking it.
    fn is_unlocked_by_ingredient(self) -> bool {
        let keys = Vec::from_iter(self.unlocked_by().filter(|key| !key.tests_data()));
        let unlocks = |member: Member<'_>| {
            let rest = &keys[keys.partition_point(|key| key.item() < member.item())..];
            let mut of_item = rest.iter().take_while(|key| key.item() == member.item());
            of_item.any(|key| key.aux().is_none() || key.aux() == member.aux())
        };
        !keys.is_empty()
            && self.requires().iter().any(|group| group.ingredient.members().all(unlocks))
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
    /// The recipes that a player may use, who has earned these `names` and holds these `slots`.
    ///
    /// A recipe that [starts locked](Recipe::starts_locked) needs its `unlock` name or its id
    /// among the names, or an item that unlocks it among the slots.
    pub fn unlocked<S: Slot>(&self, names: &[impl AsRef<str>], slots: &[S]) -> RecipeSet {
        self.select(self.unlock_test(names, slots))
    }

    /// Tells whether a plan may count on a recipe: it is [unlocked](Self::unlocked), or will be by
    /// the time that the player has its ingredients.
    pub(crate) fn unlock_test_for_plans<'a, S: Slot, N: AsRef<str>>(
        &self,
        names: &'a [N],
        slots: &[S],
    ) -> impl Fn(Recipe<'_>) -> bool + use<'a, S, N> {
        let is_unlocked = self.unlock_test(names, slots);
        move |recipe| is_unlocked(recipe) || recipe.is_unlocked_by_ingredient()
    }

    /// Tells whether one recipe is [unlocked](Self::unlocked), without a look at all the others.
    pub(crate) fn unlock_test<'a, S: Slot, N: AsRef<str>>(
        &self,
        names: &'a [N],
        slots: &[S],
    ) -> impl Fn(Recipe<'_>) -> bool + use<'a, S, N> {
        let names: AHashSet<_> = names.iter().map(AsRef::as_ref).collect();
        let by_id = names.iter().filter_map(|name| self.recipe(name).ok());
        let by_item = slots.iter().flat_map(|slot| self.recipes_unlocked_by(slot));
        let earned: AHashSet<_> = by_id.chain(by_item).map(Recipe::id).collect();
        move |recipe| {
            !recipe.starts_locked()
                || earned.contains(&recipe.id())
                || recipe.unlock().is_some_and(|name| names.contains(name))
        }
    }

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
