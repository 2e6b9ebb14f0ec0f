//! A click on a recipe in the game's recipe book: the moves between a grid and an inventory.

use ahash::AHashMap;

use super::place::place;
use super::shelf::Shelf;
use super::solver::largest;
use crate::archive::Views;
use crate::matching::reference;
use crate::model::{Layout, NONE, members_for};
use crate::process::Process;
use crate::value::{CellSet, Grid, IngredientNo, RecipeNo, Slot, Stack, Value, Window};

/// Where a host keeps a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A position among the inventory's slots that were given.
    Slot(usize),
    /// A cell of the grid, row by row from 0.
    Cell(usize),
}

/// Items that go to a place that is empty or holds the same, within its stack size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Transfer {
    /// Where they are.
    pub from: Place,
    /// Where they go.
    pub to: Place,
    /// How many.
    pub count: u32,
}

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
fn is_cherished(stack: &Stack) -> bool {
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
pub(crate) fn centred(
    views: &Views<'_>,
    recipe: RecipeNo,
    window: Window,
) -> Option<Vec<IngredientNo>> {
    let row = views.model.recipe(recipe);
    let mut cells: Vec<_> = views.model.lay_out(row, window)?.collect();
    if row.layout() == Layout::Shaped && !row.is_anchored() {
        let (left, top) = (
            (window.width() - usize::from(row.width)) / 2,
            (window.height() - usize::from(row.height)) / 2,
        );
        cells.rotate_right(top * window.width() + left);
    }
    Some(cells)
}

pub(crate) struct Click<'a> {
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
            let is_spared = (is_worn || is_cherished(stack)) && !is_asked_for(stack);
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
        let (model, shelf) = (&self.views.model, Shelf::new(self.views, slots));
        let held: Vec<_> = grid.slots().iter().map(Stack::from_slot).collect();
        if !reference::matches(model, model.recipe(self.recipe), grid) {
            return self.refill(&held, shelf, more);
        }
        let (before, topped) = self.top_up(&held, &self.usable(&shelf.slots), more);
        if topped.times > before || more == 0 {
            return Some(topped);
        }
        // Other kinds of item may go further.
        let refilled = self.refill(&held, shelf, before.saturating_add(more));
        Some(refilled.filter(|refilled| refilled.times > before).unwrap_or(topped))
    }

    fn refill(&self, held: &[Stack], mut shelf: Shelf<'_>, times: u32) -> Option<Arrangement> {
        let mut transfers = Vec::new();
        for (cell, stack) in held.iter().enumerate() {
            shelf.stow(stack, |slot, count| {
                transfers.push(Transfer { from: Place::Cell(cell), to: Place::Slot(slot), count })
            })?;
        }
        let placed = place(self.views, self.recipe, self.cells, &self.usable(&shelf.slots), times);
        let moves = placed.moves().iter().filter(|_| placed.times() > 0);
        transfers.extend(moves.map(|step| Transfer {
            from: Place::Slot(step.slot),
            to: Place::Cell(step.cell),
            count: step.count,
        }));
        Some(Arrangement { transfers, times: placed.times(), missing: placed.missing() })
    }

    /// Adds to each cell of a grid that holds the recipe more of what it has. Also tells how many
    /// crafts it was filled for.
    fn top_up(&self, held: &[Stack], usable: &[Stack], more: u32) -> (u32, Arrangement) {
        let (process, model) = (self.process(), &self.views.model);
        let lasts = |stack: &Stack| {
            process
                .lasts(stack.item(), model.uses_left(stack))
                .or(process.is_tool(stack).then_some(u64::MAX))
        };
        let consumed = || {
            held.iter().enumerate().filter(|(_, stack)| !stack.is_empty() && lasts(stack).is_none())
        };
        let life = held.iter().filter_map(lasts).min().unwrap_or(u64::MAX);
        // Tools alone serve until one breaks, or else one craft at a time.
        let least = consumed().map(|(_, stack)| stack.count()).min().or(u32::try_from(life).ok());
        let before = life.min(least.unwrap_or(1).into()) as u32;
        let room = consumed()
            .map(|(_, stack)| self.views.max_stack(stack).unwrap_or(0).max(stack.count()))
            .min();
        let most = life.min(room.unwrap_or(1).min(before.saturating_add(more)).into());

        // By pile: each slot and its count, the lowest last.
        let mut piles = AHashMap::<Stack, Vec<(usize, u32)>>::new();
        for (slot, stack) in usable.iter().enumerate().rev().filter(|(_, stack)| !stack.is_empty())
        {
            piles.entry(stack.one()).or_default().push((slot, stack.count()));
        }
        let fill = |times: u64| {
            let (mut piles, mut transfers) = (piles.clone(), Vec::new());
            for (cell, stack) in consumed() {
                let mut wanted = (times as u32).saturating_sub(stack.count());
                while wanted > 0 {
                    let pile = piles.get_mut(&stack.one())?;
                    let (slot, there) = pile.pop()?;
                    let count = there.min(wanted);
                    transfers.push(Transfer {
                        from: Place::Slot(slot),
                        to: Place::Cell(cell),
                        count,
                    });
                    pile.extend((there > count).then(|| (slot, there - count)));
                    wanted -= count;
                }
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
