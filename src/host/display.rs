//! What a server tells its clients about recipes and stations.

use std::time::Duration;

use crate::book::{Ingredient, Recipe, RecipeKind, RecipeSet, Station};
use crate::define::{Origin, Rule};
use crate::value::{ItemId, Stack, Value, Window};

/// How a client draws a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DisplayKind {
    /// The slots are the rows of a pattern of this size.
    Shaped(Window),
    /// The slots lie anywhere.
    Shapeless,
    /// The one slot is cooked.
    Furnace,
    /// The one slot is cut, and the player picks the result.
    Stonecutter,
    /// The slots are the template, the base and the addition.
    Smithing,
}

/// A grid recipe as a recipe book shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecipeDisplay<'a> {
    /// How it is drawn.
    pub kind: DisplayKind,
    /// Each has its [`tag`](Ingredient::tag), if it is one, and its members.
    pub slots: Vec<Option<Ingredient<'a>>>,
    /// What these slots make, of the first items that will do.
    pub result: Stack,
    /// Where it is made.
    pub station: &'a str,
    /// A pack's `group`: recipes with the same one share a button. It is empty for none.
    pub group: &'a str,
    /// A pack's `category`, which is `misc` by default. Any other recipe has its
    /// [tab](Recipe::group).
    pub category: &'a str,
    /// How long it cooks.
    pub time: Duration,
    /// The experience of one craft, in millionths of a point.
    pub xp_millionths: u32,
}

impl<'a> Recipe<'a> {
    /// All that a client's recipe book is sent. A workshop recipe or a computed one has nothing to
    /// draw, and nor has one that no item can fill.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// let shown = book.recipe("hoe")?.to_display().expect("a grid");
    /// assert_eq!(shown.slots[0].and_then(|slot| slot.tag()).as_deref(), Some("wood"));
    /// assert_eq!((shown.result, shown.station), (book.stack("hoe", 1)?, "crafting"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_display(self) -> Option<RecipeDisplay<'a>> {
        let (size, station) = (self.size()?, self.views().model.station(self.row().station));
        let kind = match (self.rule(), self.cells().len()) {
            (Some(Rule::SmithingTransform | Rule::SmithingTrim), _) => DisplayKind::Smithing,
            (_, 1) if station.cooking_time().is_some() => DisplayKind::Furnace,
            (_, 1) if station.player_picks() => DisplayKind::Stonecutter,
            _ if self.kind() == RecipeKind::Shaped => DisplayKind::Shaped(size),
            _ => DisplayKind::Shapeless,
        };
        let text = |key| self.meta().get(key).and_then(Value::as_text);
        let usual = if Origin::ALL[usize::from(self.row().origin)].is_pack() {
            "misc"
        } else {
            self.group()
        };
        Some(RecipeDisplay {
            kind,
            slots: self.cells().collect(),
            result: self.example_result()?,
            station: self.station(),
            group: text("group").unwrap_or_default(),
            category: text("category").unwrap_or(usual),
            time: self.time(),
            xp_millionths: self.xp_millionths(),
        })
    }

    /// What its smallest grid gives.
    pub(crate) fn example_result(self) -> Option<Stack> {
        let process = self.process();
        let picks = process.example_picks()?;
        self.rule().and_then(|_| process.result_of(&picks)).or_else(|| self.result())
    }
}

impl Station {
    /// The items that some recipe here names as an input, by number. A client needs them to tell
    /// where a shift-click goes.
    pub fn inputs(&self) -> Vec<ItemId> {
        inputs_of(&self.recipes(), None)
    }

    /// Those for one cell of a row: the template, base and addition of a smithing table, or the
    /// bottle and the reagent of a brewing stand.
    pub fn inputs_at(&self, cell: usize) -> Vec<ItemId> {
        inputs_of(&self.recipes(), Some(cell))
    }
}

pub(crate) fn inputs_of(recipes: &RecipeSet, cell: Option<usize>) -> Vec<ItemId> {
    let runs = |recipe: Recipe<'_>| -> Vec<_> {
        match cell {
            Some(cell) => {
                recipe.cells().nth(cell).flatten().into_iter().map(Ingredient::run).collect()
            }
            None => {
                let groups = recipe.requires().into_iter().map(|group| group.ingredient);
                groups.chain(recipe.roles().map(|(_, role)| role)).map(Ingredient::run).collect()
            }
        }
    };
    // A large tag is gone through once, however many recipes use it.
    let distinct: ahash::AHashSet<_> = recipes.iter().flat_map(runs).collect();
    let members = distinct.into_iter().flat_map(|run| run.of(recipes.book().views().model.members));
    let mut items: Vec<_> = members.map(|member| member.item).collect();
    items.sort_unstable();
    items.dedup();
    items
}
