//! The recipe menu: its filters, and the rows that pass them.

use craftdex::{CanMake, Recipe, RecipeId, RecipeKind, RecipeSet, Station, Stock, Window};

use super::game::Session;
use super::names::short;
use crate::books;

pub struct Menu {
    /// Those of this page that have recipes.
    pub tabs: Vec<String>,
    pub tab: usize,
    /// The first is the book's menu, with its grid at `crafting`. Each other is one station's.
    pages: Vec<Station>,
    page: usize,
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
    pub fn new(game: &Session) -> anyhow::Result<Self> {
        let (book, table) = (&game.book, game.book.station("crafting")?);
        let others = game.stations.iter().filter(|station| station.name() != table.name());
        let mut menu = Self {
            tabs: Vec::new(),
            tab: 0,
            pages: std::iter::once(&table).chain(others).cloned().collect(),
            page: 0,
            window: Window::TABLE,
            craftable_only: false,
            search: String::new(),
            rows: Vec::new(),
            selected: 0,
            lit: Vec::new(),
            list: CanMake::new(book),
            stock: Stock::new(book),
            offered: RecipeSet::new(book),
        };
        menu.offer();
        if menu.offered.is_empty() {
            menu.switch_station();
        }
        menu.refresh(game)?;
        Ok(menu)
    }

    pub fn is_first_page(&self) -> bool {
        self.page == 0
    }

    pub fn station(&self) -> &Station {
        &self.pages[self.page]
    }

    pub fn has_other_stations(&self) -> bool {
        self.pages.len() > 1
    }

    pub fn current(&self) -> Option<RecipeId> {
        self.rows.get(self.selected).copied()
    }

    pub fn switch_window(&mut self) {
        self.window = if self.window == Window::TABLE { Window::INVENTORY } else { Window::TABLE };
        self.offer();
    }

    pub fn switch_station(&mut self) {
        self.page = (self.page + 1) % self.pages.len();
        self.offer();
    }

    pub fn switch_tab(&mut self, step: isize) {
        let tabs = self.tabs.len().max(1);
        self.tab = (self.tab + tabs).saturating_add_signed(step) % tabs;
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
        let offered = if self.page == 0 { book.menu(self.window) } else { book.select(is_offered) };
        let used: std::collections::BTreeSet<_> = offered.iter().map(Recipe::group).collect();
        let tabs: Vec<_> = books::groups(book)
            .into_iter()
            .filter(|tab| used.contains(tab))
            .map(str::to_owned)
            .collect();
        self.tab = tabs.iter().position(|tab| Some(tab) == self.tabs.get(self.tab)).unwrap_or(0);
        (self.tabs, self.offered) = (tabs, offered);
    }

    /// Lists again, and stays on the selected recipe if it is still there. A search selects the
    /// recipe that it names in full.
    pub fn refresh(&mut self, game: &Session) -> anyhow::Result<()> {
        let known = game.book.select(|recipe| self.offered.contains(recipe) && game.knows(recipe));
        self.stock.fill(game.workshop.inventory.available_slots()).list(&known, &mut self.list)?;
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
