//! What a job or an instant craft takes and gives.

use std::borrow::Cow;
use std::time::Duration;

use super::inventory::Inventory;
use super::inventory::catalog::translate;
use crate::book::{Book, Recipe};
use crate::plan::{Crafts, Step, time_of};
use crate::rules::{Pick, Rolls, Winnings};
use crate::value::{Piles, RecipeNo, Stack};

/// The part of a job that depends on the book.
pub(super) struct Work {
    /// Of the crafter's book, unless its terms have a stand-in.
    pub recipe: RecipeNo,
    /// In the order of the inputs.
    pub picks: Vec<Pick>,
    /// What the whole batch burns. A plan has its fuel in its steps.
    pub fuel: Vec<Stack>,
    /// Those of a plan, which has no picks and is named after its last recipe.
    pub steps: Vec<Step>,
    /// Those that are certain.
    pub outputs: Vec<Stack>,
    /// The outputs and all that rolls can add, with the inventory's item numbers.
    pub delivery: Vec<Stack>,
    pub terms: JobTerms,
}

/// What says how a job ends.
pub(super) enum JobTerms {
    /// Its recipe, as the book has it.
    Current,
    /// Its save, which an earlier release wrote. Today's recipe would take or give something else.
    Saved {
        has_chances: bool,
        /// A book of just its recipe, if the crafter's no longer has that.
        stand_in: Option<Book>,
    },
}

impl Work {
    pub fn recipe<'a>(&'a self, book: &'a Book) -> Recipe<'a> {
        match &self.terms {
            JobTerms::Saved { stand_in: Some(own), .. } => Recipe::new(own.views(), self.recipe),
            _ => Recipe::new(book.views(), self.recipe),
        }
    }

    fn may_roll(&self, book: &Book) -> bool {
        match self.terms {
            JobTerms::Saved { has_chances, .. } => has_chances,
            JobTerms::Current => !self.steps.is_empty() || self.recipe(book).has_chances(),
        }
    }

    /// It has been seen to be short enough to count.
    pub fn time(&self, times: u32, book: &Book) -> Duration {
        match &self.steps[..] {
            [] => self.recipe(book).time().saturating_mul(times),
            steps => time_of(steps).unwrap_or(Duration::MAX),
        }
    }

    /// Without `rolls`, the most that they can add.
    pub fn winnings(&self, times: u32, book: &Book, rolls: Option<&mut Rolls>) -> Winnings {
        if !self.may_roll(book) {
            return Winnings::default();
        } else if !self.steps.is_empty() {
            return winnings(&self.steps, rolls);
        }
        let recipe = self.recipe(book);
        let luck = rolls.map(|rolls| rolls.draw(recipe.name(), times));
        recipe.process().winnings(times, &self.picks, luck)
    }

    /// Rolls, and gives all that goes into the inventory. Call it only once the
    /// [`delivery`](Self::delivery) is known to fit, so that no roll can be declined.
    pub fn roll(
        &self,
        times: u32,
        book: &Book,
        inventory: &Inventory,
        rolls: &mut Rolls,
    ) -> (Winnings, Cow<'_, [Stack]>) {
        if !self.may_roll(book) {
            return (Winnings::default(), self.delivery[..].into());
        }
        let winnings = self.winnings(times, book, Some(rolls));
        let made = self.outputs.iter().chain(winnings.all());
        let delivery = made.filter_map(|stack| translate(stack, book, inventory.book())).collect();
        (winnings, delivery)
    }
}

/// The crafts that have chances. `check_gambles` has seen that they are few enough.
pub(super) fn gambles(steps: &[Step]) -> impl Iterator<Item = (&Crafts, u32)> {
    let gambles = Step::flatten(steps).filter(|(crafts, _)| crafts.recipe().has_chances());
    gambles.map(|(crafts, times)| (crafts, times.try_into().unwrap_or(u32::MAX)))
}

/// What rolls add to the steps, which count on none of it. Without `rolls`, the most that they can.
pub(super) fn winnings(steps: &[Step], mut rolls: Option<&mut Rolls>) -> Winnings {
    let (mut won, mut spared) = (Piles::default(), Piles::default());
    for (crafts, times) in gambles(steps) {
        let for_all = |Pick { input, stack }: &Pick| Pick {
            input: *input,
            stack: stack.clone().with_count(stack.count().saturating_mul(times)),
        };
        let (recipe, picks) = (crafts.recipe(), Vec::from_iter(crafts.picks.iter().map(for_all)));
        let luck = rolls.as_mut().map(|rolls| rolls.draw(recipe.name(), times));
        let more = recipe.process().without_reuse().winnings(times, &picks, luck);
        more.won.into_iter().for_each(|stack| won.add(stack));
        more.spared.into_iter().for_each(|stack| spared.add(stack));
    }
    Winnings { won: won.into_stacks(), spared: spared.into_stacks() }
}
