//! The recipe menu: its filters, and the rows that pass them.

use craftdex::workshop::Inventory;
use craftdex::{Book, CanMake, Recipe, RecipeId, RecipeKind, RecipeSet, Station, Stock, Window};

use super::names::short;
use crate::books;

pub struct Menu {
    pub tabs: Vec<String>,
    pub tab: usize,
    /// `crafting` first, and then every other station that has a grid and is no furnace.
    stations: Vec<Station>,
    station: usize,
    pub window: Window,
    pub craftable_only: bool,
    /// While there is one, the rows come from every tab.
    pub search: String,
    pub rows: Vec<RecipeId>,
    pub selected: usize,
    /// How many recipes of each tab can be made.
    pub lit: Vec<usize>,
    pub list: CanMake,
    pub stock: Stock,
    offered: RecipeSet,
}

impl Menu {
    pub fn new(book: &Book, bag: &Inventory) -> anyhow::Result<Self> {
        let used: std::collections::BTreeSet<_> =
            book.recipes().filter(|recipe| recipe.size().is_some()).map(Recipe::station).collect();
        let stations =
            book.stations().map(|name| book.station(name)).collect::<Result<Vec<_>, _>>()?;
        let is_offered = |(position, station): &(usize, Station)| {
            *position == 0 || (used.contains(station.name()) && station.cooking_time().is_none())
        };
        let mut menu = Self {
            tabs: books::groups(book).into_iter().map(str::to_owned).collect(),
            tab: 0,
            stations: stations
                .into_iter()
                .enumerate()
                .filter(is_offered)
                .map(|(_, station)| station)
                .collect(),
            station: 0,
            window: Window::TABLE,
            craftable_only: false,
            search: String::new(),
            rows: Vec::new(),
            selected: 0,
            lit: Vec::new(),
            list: CanMake::new(book),
            stock: Stock::new(book),
            offered: book.menu(Window::TABLE),
        };
        menu.tab = menu
            .tabs
            .iter()
            .position(|tab| menu.offered.iter().any(|recipe| recipe.group() == tab))
            .unwrap_or(0);
        menu.refresh(bag)?;
        Ok(menu)
    }

    pub fn station(&self) -> &Station {
        &self.stations[self.station]
    }

    pub fn has_other_stations(&self) -> bool {
        self.stations.len() > 1
    }

    pub fn current(&self) -> Option<RecipeId> {
        self.rows.get(self.selected).copied()
    }

    pub fn switch_window(&mut self) {
        self.window = if self.window == Window::TABLE { Window::INVENTORY } else { Window::TABLE };
        self.offer();
    }

    pub fn switch_station(&mut self) {
        self.station = (self.station + 1) % self.stations.len();
        self.offer();
    }

    pub fn switch_tab(&mut self, step: isize) {
        self.tab = (self.tab + self.tabs.len()).saturating_add_signed(step) % self.tabs.len();
        self.search.clear();
        self.forget_selection();
    }

    pub fn forget_selection(&mut self) {
        self.rows.clear();
        self.selected = 0;
    }

    fn offer(&mut self) {
        let (book, name) = (self.station().book(), self.station().name());
        let is_offered =
            |recipe: Recipe<'_>| recipe.station() == name && recipe.kind() != RecipeKind::Computed;
        self.offered =
            if self.station == 0 { book.menu(self.window) } else { book.select(is_offered) };
    }

    /// Lists again, and stays on the selected recipe if it is still there. A search selects the
    /// recipe that it names in full.
    pub fn refresh(&mut self, bag: &Inventory) -> anyhow::Result<()> {
        self.stock.fill(bag.available_slots()).list(&self.offered, &mut self.list)?;
        let (book, current) = (self.offered.book(), self.current());
        let words: Vec<String> = self.search.split_whitespace().map(str::to_lowercase).collect();
        let is_shown = |recipe: &Recipe<'_>| {
            if words.is_empty() {
                return recipe.group() == self.tabs[self.tab];
            }
            let label = recipe
                .result()
                .and_then(|stack| book.item_by_id(stack.item()))
                .map_or("", |item| item.label());
            let text = format!("{} {}", short(recipe.name()), short(label)).to_lowercase();
            words.iter().all(|word| text.contains(word))
        };
        let among = if self.craftable_only { self.list.craftable() } else { &self.offered };
        self.rows = among.iter().filter(is_shown).map(Recipe::id).collect();
        let is_named = |recipe: &Recipe<'_>| short(recipe.name()) == self.search;
        let wanted = current.or_else(|| self.offered.iter().find(is_named).map(Recipe::id));
        let position = self.rows.iter().position(|&row| Some(row) == wanted);
        self.selected = position.unwrap_or(self.selected.min(self.rows.len().saturating_sub(1)));
        self.lit = self
            .tabs
            .iter()
            .map(|tab| self.list.craftable().iter().filter(|recipe| recipe.group() == tab).count())
            .collect();
        Ok(())
    }
}
