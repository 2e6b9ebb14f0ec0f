//! A click on a recipe in the game's recipe book: the moves between a grid and an inventory.

use super::place::place;
use super::slots::SlotsCopy;
use super::transfer::{Place, Transfer};
use crate::book::{QueryError, Recipe};
use crate::can_make::solver::largest;
use crate::matching::reference;
use crate::rules::Process;
use crate::store::{Layout, NONE, Views, members_for};
use crate::value::{CellSet, Grid, IngredientNo, Portions, RecipeNo, Slot, Stack, Value, Window};

/// What a click on a recipe does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Arrangement {
    /// To be made in order.
    pub transfers: Vec<Transfer>,
    /// How many crafts the grid is then filled for. With 0 it is empty, for a ghost of the recipe.
    pub times: u32,
    /// With 0, the cells of that ghost that cannot be filled.
    pub missing: CellSet,
}

/// Whether the game's recipe book leaves it alone.
fn is_left_alone(stack: &Stack) -> bool {
    let has_any = |value: &Value| match value.get("levels").unwrap_or(value) {
        Value::Map(map) => !map.is_empty(),
        Value::List(list) => !list.is_empty(),
        _ => false,
    };
    let data = stack.data();
    data.get("minecraft:custom_name").is_some()
        || data.get("display").and_then(|display| display.get("Name")).is_some()
        || ["minecraft:enchantments", "Enchantments", "ench"]
            .iter()
            .filter_map(|key| data.get(key))
            .any(has_any)
}

/// The recipe's cells in a window of this size, with a pattern in the middle unless it is anchored.
fn centred(views: &Views<'_>, recipe: RecipeNo, window: Window) -> Option<Vec<IngredientNo>> {
    let row = views.model.recipe(recipe);
    let mut cells: Vec<_> = views.model.lay_out(row, window)?.collect();
    if row.layout() == Layout::Shaped && !row.is_anchored() {
        let left = (window.width() - usize::from(row.width)) / 2;
        let top = (window.height() - usize::from(row.height)) / 2;
        cells.rotate_right(top * window.width() + left);
    }
    Some(cells)
}

struct Click<'a> {
    pub views: &'a Views<'a>,
    pub recipe: RecipeNo,
    /// From [`centred`].
    pub cells: &'a [IngredientNo],
}

impl Click<'_> {
    fn process(&self) -> Process<'_> {
        Process::new(&self.views.model, self.recipe)
    }

    /// The slots, with those that are spared empty. A recipe that wears a tool takes a worn one,
    /// and one that asks for data takes what has it.
    fn usable(&self, slots: &[Stack]) -> Vec<Stack> {
        let model = &self.views.model;
        let is_asked_for = |stack: &Stack| {
            let mut members = self
                .cells
                .iter()
                .flat_map(|&cell| members_for(model.members_of(cell), stack.item()));
            members.any(|member| {
                member.test != NONE
                    && model.takes(member, stack)
                    && !model
                        .takes(member, &stack.one().with_damage(0).with_data(Default::default()))
            })
        };
        let usable = |stack: &Stack| {
            let is_worn = stack.damage() > 0 && self.process().wear_of(stack.item()) == 0;
            let is_spared = (is_worn || is_left_alone(stack)) && !is_asked_for(stack);
            if is_spared { Stack::EMPTY } else { stack.clone() }
        };
        slots.iter().map(usable).collect()
    }

    /// Gives nothing if what must leave the grid has no room.
    pub fn arrange<S: Slot>(
        &self,
        grid: Grid<'_, S>,
        slots: &[impl Slot],
        more: u32,
    ) -> Option<Arrangement> {
        let model = &self.views.model;
        let held: Vec<_> = grid.slots().iter().map(Stack::from_slot).collect();
        let copy = SlotsCopy::new(self.views, slots, |item| {
            let may_take = |&cell| members_for(model.members_of(cell), item).next().is_some();
            held.iter().any(|stack| stack.item() == item) || self.cells.iter().any(may_take)
        });
        if !reference::matches(model, model.recipe(self.recipe), grid) {
            return self.refill(&held, copy, more);
        }
        let (before, topped) = self.top_up(grid, &held, &self.usable(&copy.slots), more);
        if topped.times > before || more == 0 {
            return Some(topped);
        }
        // Other kinds of item may go further.
        let refilled = self.refill(&held, copy, before.saturating_add(more));
        Some(refilled.filter(|refilled| refilled.times > before).unwrap_or(topped))
    }

    fn refill(&self, held: &[Stack], mut copy: SlotsCopy<'_>, times: u32) -> Option<Arrangement> {
        let mut transfers = Vec::new();
        for (cell, stack) in held.iter().enumerate() {
            copy.stow(stack, |slot, count| {
                transfers.push(Transfer { from: Place::Cell(cell), to: Place::Slot(slot), count })
            })?;
        }
        let placed = place(self.views, self.recipe, self.cells, &self.usable(&copy.slots), times);
        let moves = placed.moves().iter().filter(|_| placed.times() > 0);
        transfers.extend(moves);
        Some(Arrangement { transfers, times: placed.times(), missing: placed.missing() })
    }

    /// Adds to each cell of a grid that holds the recipe more of what it has. Also tells how many
    /// crafts it was filled for.
    fn top_up<S: Slot>(
        &self,
        grid: Grid<'_, S>,
        held: &[Stack],
        usable: &[Stack],
        more: u32,
    ) -> (u32, Arrangement) {
        let (process, model) = (self.process(), &self.views.model);
        let outcome = process.outcome(grid);
        // Whether an item is a tool may depend on its cell: in one, the result takes its data.
        let lasts = |&(cell, stack): &(usize, &Stack)| {
            let left = process.handed_back(&outcome, cell, stack);
            let for_ever = left.and_then(|left| left.inherits).map(|_| u64::MAX);
            process.lasts(stack.item(), model.uses_left(stack)).or(for_ever)
        };
        let occupied = || held.iter().enumerate().filter(|(_, stack)| !stack.is_empty());
        let consumed = || occupied().filter(|cell| lasts(cell).is_none());
        let life = occupied().filter_map(|cell| lasts(&cell)).min().unwrap_or(u64::MAX);
        // Tools alone serve until one breaks, or else one craft at a time.
        let least = consumed().map(|(_, stack)| stack.count()).min().or(u32::try_from(life).ok());
        let before = life.min(least.unwrap_or(1).into()) as u32;
        let room = consumed()
            .map(|(_, stack)| self.views.max_stack(stack).unwrap_or(0).max(stack.count()))
            .min();
        let most = life.min(room.unwrap_or(1).min(before.saturating_add(more)).into());

        let held_in = usable.iter().enumerate().filter(|(_, stack)| !stack.is_empty());
        let piles =
            Portions::by_pile(held_in.map(|(slot, it)| (it.one(), slot, it.count().into())));
        let fill = |times: u64| {
            let (mut piles, mut transfers) = (piles.clone(), Vec::new());
            for (cell, stack) in consumed() {
                let mut wanted = times.saturating_sub(stack.count().into());
                let pile = piles.get_mut(&stack.one());
                for (slot, count) in pile.map(|pile| pile.take(wanted)).into_iter().flatten() {
                    let (from, to) = (Place::Slot(slot), Place::Cell(cell));
                    transfers.push(Transfer { from, to, count: count as u32 });
                    wanted -= count;
                }
                (wanted == 0).then_some(())?;
            }
            Some(transfers)
        };
        let times = largest(most, |times| fill(times).is_some()).max(before.into());
        (
            before,
            Arrangement {
                transfers: fill(times).unwrap_or_default(),
                times: times as u32,
                missing: CellSet::default(),
            },
        )
    }
}

impl Recipe<'_> {
    /// A click on it in the game's recipe book: the moves that fill the grid for `more` crafts from
    /// the inventory's `slots`. That is 1 for a click, and `u32::MAX` with shift.
    ///
    /// A grid that holds the recipe is topped up. Any other is cleared into the inventory first,
    /// which is refused as [`QueryError::NoRoom`] if that does not fit. A small pattern is centred.
    /// Named, enchanted and worn stacks are spared, unless the recipe asks for just that.
    ///
    /// ```
    /// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
    /// use craftdex::{Grid, Place, Stack};
    ///
    /// let (cells, bag) = ([const { Stack::EMPTY }; 9], [book.stack("block", 5)?]);
    /// let click = book.recipe("nuggets")?.arrange(Grid::new(3, &cells)?, &bag, u32::MAX)?;
    /// assert_eq!((click.times, click.transfers[0].from), (5, Place::Slot(0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn arrange<S: Slot>(
        self,
        grid: Grid<'_, S>,
        slots: &[impl Slot],
        more: u32,
    ) -> Result<Arrangement, QueryError> {
        let (views, recipe) = (self.views(), self.number());
        let window = Window::new(grid.width(), grid.slots().len() / grid.width());
        let cells = window
            .and_then(|window| centred(views, recipe, window))
            .ok_or(QueryError::DoesNotFit)?;
        Click { views, recipe, cells: &cells }.arrange(grid, slots, more).ok_or(QueryError::NoRoom)
    }
}
