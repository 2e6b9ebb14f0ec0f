//! What is on the screen, apart from the game itself, and the passing of time.

use std::collections::VecDeque;
use std::time::Duration;

use craftdex::workshop::{EventKind, JobStatus, TICK};
use craftdex::{Item, Stack};

use super::game::Session;
use super::menu::Menu;
use super::names::{name_of, recipe_name, short};

const EVENTS_KEPT: usize = 16;

/// The pane that takes the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Recipes,
    Grid,
    Bag,
    Queue,
    Furnace,
}

impl Focus {
    pub const ALL: [Self; 5] = [Self::Recipes, Self::Grid, Self::Bag, Self::Queue, Self::Furnace];
}

/// What a line that is being typed is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Search,
    AddToBag,
    PutInGrid,
}

pub struct App {
    pub game: Session,
    pub menu: Menu,

    pub focus: Focus,
    pub prompt: Option<(Prompt, String)>,
    /// The free grid, 3 wide. It holds samples: items leave the bag only when it is crafted.
    pub grid: [Stack; 9],
    pub cell: usize,
    /// Among the bag's occupied slots.
    pub bag_row: usize,
    pub job_row: usize,
    /// Input, fuel or output.
    pub furnace_row: usize,
    /// The latest first.
    pub events: VecDeque<String>,
    pub message: String,
    pub paused: bool,
    pub quit: bool,
    /// Time that has not yet made a whole tick.
    spare: Duration,
    /// Whether the furnace changed when time last passed, or may have been given work since.
    furnace_awake: bool,
}

impl App {
    pub fn new(game: Session) -> anyhow::Result<Self> {
        Ok(Self {
            menu: Menu::new(&game)?,

            game,
            focus: Focus::Recipes,
            prompt: None,
            grid: Default::default(),
            cell: 0,
            bag_row: 0,
            job_row: 0,
            furnace_row: 0,
            events: VecDeque::new(),
            message: "Recipes marked * can be made from the bag.".to_owned(),
            paused: false,
            quit: false,
            spare: Duration::ZERO,
            furnace_awake: true,
        })
    }

    /// Whether the book has any use for a pane.
    pub fn has(&self, pane: Focus) -> bool {
        match pane {
            Focus::Grid => self.game.has_grids,
            Focus::Furnace => {
                self.game.ovens().next().is_some()
                    || *self.game.furnace.state() != Default::default()
            }
            _ => true,
        }
    }

    /// Whether time alone would change anything.
    pub fn is_busy(&self) -> bool {
        !self.paused
            && (self.furnace_awake
                || self.game.workshop.crafters[0]
                    .jobs()
                    .next()
                    .is_some_and(|job| job.status != JobStatus::WaitingForSpace))
    }

    pub fn pass(&mut self, elapsed: Duration) {
        if self.paused {
            return;
        }
        self.spare += elapsed;
        let ticks = (self.spare.as_millis() / TICK.as_millis()) as u32;
        self.spare -= TICK * ticks;
        if ticks > 0 {
            let before = self.game.furnace.state().clone();
            self.game.furnace.advance(ticks.into());
            self.furnace_awake = before != *self.game.furnace.state();
        }
        let revision = self.game.workshop.inventory.revision();
        let updated = self.game.workshop.update(elapsed);
        self.read_events();
        if revision != self.game.workshop.inventory.revision() || updated.is_err() {
            self.settle(updated.map_err(Into::into));
        }
    }

    /// Brings the screen up to date after an action, and shows why if that was refused.
    pub fn settle(&mut self, outcome: anyhow::Result<()>) {
        let retried = if self.paused { Ok(()) } else { self.game.workshop.update(Duration::ZERO) };
        if let Err(cause) =
            outcome.and(retried.map_err(Into::into)).and(self.menu.refresh(&self.game))
        {
            self.message = format!("Cannot: {cause:#}");
        }
        self.read_events();
        self.furnace_awake = true;
        self.bag_row = self.bag_row.min(self.occupied().count().saturating_sub(1));
        self.job_row =
            self.job_row.min(self.game.workshop.crafters[0].jobs().len().saturating_sub(1));
    }

    fn read_events(&mut self) {
        while let Some(event) = self.game.workshop.crafters[0].next_event() {
            let verb = match event.kind {
                EventKind::Queued => "queued",
                EventKind::Cancelled => "cancelled",
                EventKind::WaitingForSpace => "no room for",
                _ if self.game.book.recipe(&event.recipe).is_ok_and(|recipe| {
                    recipe.outputs().all(|output| !output.chance.is_certain())
                }) =>
                {
                    "tried for"
                }
                _ => "made",
            };
            let book = &self.game.book;
            let name = book.recipe(&event.recipe).map(|recipe| recipe_name(book, recipe));
            self.events.push_front(format!(
                "{verb} {} x{}",
                name.unwrap_or_default(),
                event.quantity
            ));
            for won in event.won.iter().filter_map(|won| book.stack(&won.item, won.count).ok()) {
                self.events.push_front(format!("won {} {}", won.count(), name_of(book, &won)));
            }
            self.events.truncate(EVENTS_KEPT);
        }
    }

    /// The bag's slots that hold something.
    pub fn occupied(&self) -> impl Iterator<Item = (usize, &Stack)> {
        self.game
            .workshop
            .inventory
            .slots()
            .iter()
            .enumerate()
            .filter(|(_, stack)| !stack.is_empty())
    }

    /// The part of the free grid that the window shows.
    pub fn grid_cells(&self) -> Vec<Stack> {
        let side = self.menu.window.width();
        self.grid.chunks(3).take(side).flat_map(|row| row[..side].to_vec()).collect()
    }

    /// The names that complete the item being typed: those that start with it, and then the
    /// shortest.
    pub fn completions(&self) -> Vec<&str> {
        let Some((Prompt::AddToBag | Prompt::PutInGrid, typed)) = &self.prompt else {
            return Vec::new();
        };
        let lower = typed.to_lowercase();
        let suits = |item: &Item<'_>| {
            short(item.name()).contains(typed.as_str())
                || short(item.label()).to_lowercase().contains(&lower)
        };
        let items = self.game.book.items().filter(|item| !typed.is_empty() && suits(item));
        let mut names: Vec<_> = items.map(|item| short(item.name())).collect();
        names.sort_by_key(|name| (!name.starts_with(typed.as_str()), name.len()));
        names
    }
}
