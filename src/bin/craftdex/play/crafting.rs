//! The keys that make things. A craft that is refused changes nothing.

use anyhow::{Context, anyhow, bail, ensure};

use craftdex::workshop::{Change, CraftError, InventoryError, Order, Status};
use craftdex::{Grid, RecipeId, Stack};

use super::actions::Done;
use super::app::App;

use super::names::{name_of, recipe_name};

/// How far a craft may go for its ingredients.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    Held,
    Made,
}

impl App {
    /// The selected recipe, if it is unlocked.
    fn wanted(&self) -> anyhow::Result<RecipeId> {
        let id = self.selected_recipe()?;
        ensure!(self.game.knows(self.game.book.resolve(id)?), "it is locked; l learns it");
        Ok(id)
    }

    pub fn toggle_learnt(&mut self) -> Done {
        let key = self.game.book.resolve(self.selected_recipe()?)?.unlock();
        let (key, learnt) = (key.context("this recipe has no lock")?, &mut self.game.learnt);
        let is_new = !learnt.remove(key) && learnt.insert(key.to_owned());
        self.message = format!("{} {key}.", if is_new { "Learnt" } else { "Forgot" });
        self.game.apply_unlocks()?;
        Ok(())
    }

    fn listed<'a>(&self, stacks: impl IntoIterator<Item = (&'a Stack, u64)>) -> String {
        let name = |(stack, count)| format!("{count} {}", name_of(&self.game.book, stack));
        let names: Vec<_> = stacks.into_iter().map(name).collect();
        if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
    }

    fn tell_made(&mut self, stacks: &[Stack]) {
        let made = stacks.iter().filter(|stack| !stack.is_empty());
        self.message =
            format!("Made {}.", self.listed(made.map(|stack| (stack, stack.count().into()))));
    }

    fn order(&self, times: u32, parts: Parts) -> anyhow::Result<Order> {
        let mut order = Order::new(self.wanted()?, times);
        order.deep = parts == Parts::Made;
        Ok(order)
    }

    /// A deep order that lacks something tells what to gather.
    fn refusal(&self, order: &Order, cause: CraftError) -> anyhow::Error {
        match cause {
            CraftError::NotReady(preview) if order.deep && !preview.missing().is_empty() => {
                let missing = preview.missing().iter().map(|lot| (&lot.stack, lot.count));
                anyhow!("gather {}", self.listed(missing))
            }
            CraftError::NotReady(preview)
                if order.deep && preview.status() == Status::TooComplex =>
            {
                anyhow!("it is too complex to plan")
            }
            CraftError::NotReady(preview)
                if order.deep && preview.status() == Status::MissingIngredients =>
            {
                anyhow!("the bag has too little")
            }
            cause => cause.into(),
        }
    }

    pub fn craft(&mut self, times: u32, parts: Parts) -> Done {
        let order = self.order(times, parts)?;
        let made = self.game.workshop.craft(&order).map_err(|cause| self.refusal(&order, cause))?;
        self.tell_made(made.outputs());
        Ok(())
    }

    /// The largest batch whose outputs fit. A larger batch can free a slot, so fitting is not
    /// monotonic.
    pub fn craft_all(&mut self) -> Done {
        const MOST_TRIED: u64 = 4096;
        let id = self.wanted()?;
        let most = self.menu.stock.largest_batch(id)?.min(MOST_TRIED) as u32;
        let workshop = &mut self.game.workshop;
        let is_ready =
            |&times: &u32| workshop.preview(&Order::new(id, times)).is_ok_and(|it| it.is_ready());
        let times = (1..=most).rev().find(is_ready).unwrap_or(1);
        self.craft(times, Parts::Held)
    }

    pub fn queue(&mut self, parts: Parts) -> Done {
        let order = self.order(1, parts)?;
        let job = self.game.workshop.queue(&order).map_err(|cause| self.refusal(&order, cause))?;
        let game = &self.game;
        let is_instant =
            !self.paused && game.workshop.crafters[0].jobs().all(|job| job.total.is_zero());
        let note =
            if is_instant { " It takes no time; pause with p to watch it wait." } else { "" };
        let name = recipe_name(&game.book, game.book.resolve(order.recipe)?);
        self.message = format!("Queued {name} as job {job}.{note}");
        Ok(())
    }

    pub fn craft_grid(&mut self) -> Done {
        let (cells, side) = (self.grid_cells(), self.menu.window.width());
        let found = self
            .menu
            .station()
            .find(Grid::new(side, &cells)?)
            .context("the grid matches no recipe")?;
        ensure!(self.game.knows(found.recipe()), "it is locked");
        ensure!(!found.recipe().needs_fuel(), "it needs fuel; use the furnace");
        // A craft that is refused leaves its roll for the next, which turns out the same.
        let mut rolls = self.game.rolls.clone();
        let craft = found.assemble_rolled(1, &mut rolls);
        let products = std::iter::once(craft.result()).chain(craft.extras());
        let made: Vec<_> = products
            .chain(craft.remainders().map(|(_, left)| left))
            .map(|product| product.to_stack(&cells))
            .collect();
        // What a roll spared must still be in the bag.
        let spared =
            craft.takes().iter().filter(|take| take.count() == 0).map(|take| &cells[take.cell()]);
        let additions = made.iter().chain(spared).cloned().map(Change::Add);
        let changes: Vec<_> = cells.iter().cloned().map(Change::Remove).chain(additions).collect();
        match self.game.workshop.inventory.apply(self.game.workshop.inventory.revision(), &changes)
        {
            Err(InventoryError::NotEnough) => {
                bail!("the bag lacks some of the grid's items; add them with a")
            }
            applied => applied?,
        }
        self.game.rolls = rolls;
        // The sample of a tool wears with it, so that the grid can be crafted again.
        for (cell, left) in
            craft.remainders().filter(|(cell, left)| left.item() == cells[*cell].item())
        {
            self.grid[cell / side * 3 + cell % side] = left.to_stack(&cells);
        }
        self.tell_made(&made);
        Ok(())
    }
}
