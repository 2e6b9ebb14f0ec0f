//! What a key does to the bag, the grid and the furnace. An action that is refused changes nothing.

use anyhow::{Context, bail};

use craftdex::workshop::{Change, Furnace};
use craftdex::{Grid, RecipeId, Stack, Station, UnknownName};

use super::app::App;
use super::names::name_of;

pub type Done = anyhow::Result<()>;

impl App {
    pub fn selected_recipe(&self) -> anyhow::Result<RecipeId> {
        self.menu.current().context("no recipe is selected")
    }

    /// The selected slot, and its items that are free.
    fn selected_stack(&self) -> anyhow::Result<(usize, Stack)> {
        let (slot, _) = self.occupied().nth(self.bag_row).context("the bag is empty")?;
        let free = self
            .game
            .workshop
            .inventory
            .available_slots()
            .nth(slot)
            .filter(|stack| !stack.is_empty());
        Ok((slot, free.context("these items are set aside or equipped")?))
    }

    pub fn cancel(&mut self) -> Done {
        let job = self.game.workshop.crafters[0]
            .jobs()
            .nth(self.job_row)
            .context("the queue is empty")?
            .id;
        self.game.workshop.crafters[0].cancel(job)?;
        self.message = format!("Cancelled job {job}. Its items are free again.");
        Ok(())
    }

    /// A name or a label, and then perhaps a count and a damage. An unfinished name means its first
    /// completion.
    fn typed_stack(&self, typed: &str) -> anyhow::Result<Stack> {
        let all: Vec<_> = typed.split_whitespace().collect();
        let is_label = |&count: &usize| self.game.book.labelled(&all[..count].join(" ")).len() > 0;
        let (name, words) =
            all.split_at((2..=all.len()).rfind(is_label).unwrap_or(all.len().min(1)));
        anyhow::ensure!(!name.is_empty(), "no item was named");
        let number = |at: usize| {
            words
                .get(at)
                .map(|word| word.parse().ok().with_context(|| format!("{word:?} is not a number")))
                .transpose()
        };
        let (name, count, damage) = (name.join(" "), number(0)?, number(1)?);
        let completed = |unknown: UnknownName| match self.completions().first() {
            Some(name) if !unknown.is_ambiguous() => self.game.book.stack(name, 1),
            _ => Err(unknown),
        };
        Ok(self
            .game
            .book
            .stack_called(&name, 1)
            .or_else(completed)?
            .with_damage(damage.unwrap_or(0))
            .with_count(count.unwrap_or(1)))
    }

    pub fn add_typed(&mut self, typed: &str) -> Done {
        let stack = self.typed_stack(typed)?;
        anyhow::ensure!(!stack.is_empty(), "the count must be at least 1");
        self.game.workshop.inventory.add(&stack)?;
        self.message = format!("Added {} {}.", stack.count(), name_of(&self.game.book, &stack));
        Ok(())
    }

    pub fn put_typed(&mut self, typed: &str) -> Done {
        self.grid[self.cell] = self.typed_stack(typed)?.with_count(1);
        Ok(())
    }

    pub fn put_selected(&mut self) -> Done {
        self.grid[self.cell] = self.selected_stack()?.1.with_count(1);
        Ok(())
    }

    /// Lays the selected recipe out in the free grid, with the bag's items where it has them.
    pub fn place_recipe(&mut self) -> Done {
        let (recipe, window) = (self.game.book.resolve(self.selected_recipe()?)?, self.menu.window);
        let placed = recipe.place(
            window,
            &self.game.workshop.inventory.available_slots().collect::<Vec<_>>(),
            1,
        )?;
        self.grid = Default::default();
        for (at, (held, wanted)) in
            placed.cells().iter().zip(recipe.cells_in(window).into_iter().flatten()).enumerate()
        {
            let example = wanted
                .filter(|_| held.is_empty())
                .and_then(|ingredient| ingredient.members().next());
            self.grid[at / window.width() * 3 + at % window.width()] =
                example.map_or_else(|| held.clone(), |member| member.example());
        }
        Ok(())
    }

    pub fn discard(&mut self) -> Done {
        let (slot, stack) = self.selected_stack()?;
        self.game.workshop.inventory.take(slot, stack.count())?;
        self.message =
            format!("Threw away {} {}.", stack.count(), name_of(&self.game.book, &stack));
        Ok(())
    }

    pub fn toggle_equipped(&mut self) -> Done {
        let (slot, _) = self.occupied().nth(self.bag_row).context("the bag is empty")?;
        Ok(self
            .game
            .workshop
            .inventory
            .set_equipped(slot, !self.game.workshop.inventory.is_equipped(slot))?)
    }

    /// Moves the selected stack into the furnace's input, or else its fuel slot.
    pub fn stoke(&mut self, is_input: bool) -> Done {
        let (slot, stack) = self.selected_stack()?;
        let (name, one) = (name_of(&self.game.book, &stack), std::slice::from_ref(&stack));
        if is_input {
            self.pick_oven(Grid::new(1, one)?)
                .with_context(|| format!("{name} cannot be cooked"))?;
        }
        if !is_input
            && self.game.book.item_by_id(stack.item()).is_some_and(|item| item.fuel_ticks() == 0)
        {
            bail!("{name} does not burn");
        }
        let insert = if is_input { Furnace::insert_input } else { Furnace::insert_fuel };
        let moved = stack.count() - insert(&mut self.game.furnace, stack.clone()).count();
        anyhow::ensure!(moved > 0, "that slot of the furnace is taken");
        self.game.workshop.inventory.take(slot, moved)?;
        self.message = format!("Put {moved} {name} in the furnace.");
        Ok(())
    }

    /// An idle furnace becomes a station that cooks this input, and the menu's if that does.
    fn pick_oven(&mut self, input: Grid<'_, Stack>) -> Done {
        let (game, own) = (&self.game, self.game.furnace.station());
        let is_idle = game.furnace.state().input.is_empty() && !game.furnace.is_lit();
        let others = [self.menu.station(), own].into_iter().chain(game.ovens()).filter(|_| is_idle);
        let cooks = |oven: &&Station| {
            oven.cooking_time().is_some()
                && oven.find(input).is_some_and(|found| game.knows(found.recipe()))
        };
        let oven = others
            .chain([own])
            .find(cooks)
            .context("no unlocked recipe of this furnace takes it")?;
        self.game.furnace = Furnace::with_state(oven, game.furnace.state().clone())?;
        Ok(())
    }

    /// Empties the selected slot of the furnace into the bag. The output comes with its leftovers
    /// and XP.
    pub fn unload(&mut self) -> Done {
        let (state, is_output) = (self.game.furnace.state(), self.furnace_row == 2);
        let stack = [&state.input, &state.fuel, &state.output][self.furnace_row];
        let stacks: Vec<_> = std::iter::once(stack)
            .chain(state.leftovers.iter().filter(|_| is_output))
            .filter(|stack| !stack.is_empty())
            .collect();
        let first = stacks.first().context("that slot of the furnace is empty")?;
        let message = format!("Took {} {}.", first.count(), name_of(&self.game.book, first));
        self.game.workshop.inventory.apply(
            self.game.workshop.inventory.revision(),
            &stacks.into_iter().cloned().map(Change::Add).collect::<Vec<_>>(),
        )?;
        [Furnace::take_input, Furnace::take_fuel, Furnace::take_output][self.furnace_row](
            &mut self.game.furnace,
            u32::MAX,
        );
        if is_output {
            while self.game.furnace.take_leftover().is_some() {}
            self.game.xp = self.game.xp.saturating_add(self.game.furnace.collect_xp());
        }
        self.message = message;
        Ok(())
    }
}
