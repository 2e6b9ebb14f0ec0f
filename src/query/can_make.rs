//! `can-make`: what some items can make.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::cells::{Counts, NamedGrid};
use super::error::RequestError;
use super::json::{QueryField, as_object};
use super::resolve::Resolved;
use crate::book::{Book, CanMake, Recipe, RecipeSet, Stock};
use crate::can_make::solver::Verdict;
use crate::define::STANDARD_TABS;
use crate::plan::{PlanOptions, Planner};
use crate::value::{Stack, Window, is_default};

/// Asks what some items can make.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CanMakeRequest {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    query: QueryField,
    /// What is held.
    #[serde(default)]
    pub stock: Counts,
    /// Only recipes that fit this grid: 3x3 by default, unless a station is named.
    pub window: Option<Window>,
    /// Only this station. By default, the recipes of the crafting menu.
    pub station: Option<String>,
    /// Only this menu tab.
    pub group: Option<String>,
    /// In place of a list, this recipe's grid and the cells that cannot be filled.
    pub recipe: Option<String>,
    /// Whether to list, besides, the items that any number of steps can make, of any `group`.
    #[serde(default)]
    pub deep: bool,
    /// The `unlock` names and recipe ids that the player has earned. With this, a locked recipe
    /// needs one of them, or an item that unlocks it in the stock. By default none is locked.
    #[serde(rename = "unlockNames")]
    pub unlock_names: Option<Vec<String>>,
}

impl CanMakeRequest {
    /// For the default menu.
    pub fn new(stock: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        Self { stock: stock.into_iter().collect(), ..Self::default() }
    }

    fn unlocked(&self, book: &Book, held: &Resolved) -> Option<RecipeSet> {
        self.unlock_names.as_ref().map(|names| book.unlocked(names, &held.stacks))
    }
}

/// What some items can make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CanMakeAnswer<'a> {
    /// Each recipe and its largest batch, in book order.
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, u64>"))]
    pub craftable: Vec<(&'a str, u64)>,
    /// The recipes whose search ran out of budget.
    pub undecided: Vec<&'a str>,
    /// With `deep`: the items that any number of steps can make more of, in the order of their
    /// names. Every station counts, unless the request names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reachable: Option<Vec<String>>,
    /// The items whose search ran out of budget.
    #[serde(rename = "undecidedItems", skip_serializing_if = "Vec::is_empty")]
    pub undecided_items: Vec<String>,
    /// The items that the book lacks. They match nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<String>,
}

impl CanMakeAnswer<'_> {
    pub(super) fn add_reachable(
        &mut self,
        planner: &mut Planner,
        request: &CanMakeRequest,
        held: &Resolved,
    ) -> Result<(), RequestError> {
        let book = planner.book().clone();
        let fits = |recipe: Recipe<'_>| {
            request.window.is_none_or(|window| recipe.size().is_none() || recipe.fits(window))
        };
        let mut among = book.select(|recipe| {
            fits(recipe) && request.station.as_ref().is_none_or(|name| name == recipe.station())
        });
        if let Some(names) = &request.unlock_names {
            among.intersect(&book.select(book.unlock_test_for_plans(names, &held.stacks)))?;
        }
        let found = planner.reachable(&held.stacks, &PlanOptions::new().among(among))?;
        let names = |stacks: &[Stack]| {
            Vec::from_iter(BTreeSet::from_iter(stacks.iter().map(|stack| book.kind_name(stack))))
        };
        (self.reachable, self.undecided_items) =
            (Some(names(&found.items)), names(&found.undecided));
        Ok(())
    }
}

/// How far some items go toward one recipe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CanMakeRecipeAnswer<'a> {
    /// The largest batch.
    pub craftable: u64,
    /// Whether the player has not unlocked it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// Its grid, filled for one craft as far as the items go. A workshop recipe has no rows.
    pub grid: NamedGrid<'a>,
    /// The cells that cannot be filled. For a workshop recipe, ask `preview` what is missing.
    pub missing: Vec<usize>,
    /// The recipe, if its search ran out of budget.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<&'a str>,
    /// The items that the book lacks. They match nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<String>,
}

/// A window, a station and a menu tab.
type MenuFilter = (Option<Window>, Option<String>, Option<String>);

#[derive(Debug)]
pub(super) struct Lister {
    stock: Stock,
    list: CanMake,
    /// The last menu. Making one looks at every recipe, and a stream of requests seldom changes
    /// it.
    menu: Option<(MenuFilter, RecipeSet)>,
}

impl Lister {
    pub fn new(book: &Book) -> Self {
        Self { stock: Stock::new(book), list: CanMake::new(book), menu: None }
    }

    pub fn list<'a>(
        &mut self,
        book: &'a Book,
        request: &CanMakeRequest,
        held: &Resolved,
    ) -> Result<CanMakeAnswer<'a>, RequestError> {
        let filter = (request.window, request.station.clone(), request.group.clone());
        let menu = match self.menu.take() {
            Some((last, menu)) if last == filter => menu,
            _ => menu(book, request)?,
        };
        let (_, menu) = self.menu.insert((filter, menu));
        let allowed = request.unlocked(book, held).map(|it| it.intersected(menu)).transpose()?;
        self.stock.fill(&held.stacks).list(allowed.as_ref().unwrap_or(menu), &mut self.list)?;
        let name = |recipe: Recipe<'_>| book.views().model.str(recipe.row().name);
        let mut craftable = Vec::new();
        for recipe in self.list.craftable() {
            craftable.push((name(recipe), self.stock.largest_batch(recipe)?));
        }
        let undecided = self.list.undecided().map(name).collect();
        Ok(CanMakeAnswer {
            craftable,
            undecided,
            reachable: None,
            undecided_items: Vec::new(),
            unknown: held.unknown_names(),
        })
    }

    pub fn one_recipe<'a>(
        &mut self,
        book: &'a Book,
        recipe: Recipe<'a>,
        request: &CanMakeRequest,
        held: &Resolved,
    ) -> Result<CanMakeRecipeAnswer<'a>, RequestError> {
        let names = request.unlock_names.as_ref();
        let is_locked = names.is_some_and(|names| !book.unlock_test(names, &held.stacks)(recipe));
        let is_undecided = self.stock.fill(&held.stacks).verdict(recipe)? == Verdict::Undecided;
        let mut answer = CanMakeRecipeAnswer {
            craftable: if is_locked { 0 } else { self.stock.largest_batch(recipe)? },
            locked: is_locked,
            grid: NamedGrid::default(),
            missing: Vec::new(),
            undecided: is_undecided.then(|| recipe.name()).into_iter().collect(),
            unknown: held.unknown_names(),
        };
        if let Some(size) = recipe.size() {
            let is_in_menu = book.views().model.station(recipe.row().station).is_in_menu();
            let window = request.window.unwrap_or(if is_in_menu && recipe.fits(Window::TABLE) {
                Window::TABLE
            } else {
                size
            });
            let too_small =
                |_| RequestError::new(format!("{} does not fit a {window} grid", recipe.name()));
            let placement = recipe.place(window, &held.stacks, 1).map_err(too_small)?;
            answer.grid = NamedGrid::of(book, window.width(), placement.cells());
            answer.missing = placement.missing().iter().collect();
        }
        Ok(answer)
    }
}

fn menu(book: &Book, request: &CanMakeRequest) -> Result<RecipeSet, RequestError> {
    let mut menu = match &request.station {
        Some(name) => book.station(name)?.recipes(),
        None => book.menu(request.window.unwrap_or(Window::TABLE)),
    };
    if let Some(window) = request.window {
        menu.intersect(&book.fitting(window))?;
    }
    if let Some(name) = &request.group {
        // A menu shows the standard tabs even when they are empty, so asking for one is no slip.
        let tab = match book.group(name) {
            Err(_) if STANDARD_TABS.contains(&name.as_str()) => RecipeSet::new(book),
            tab => tab?,
        };
        menu.intersect(&tab)?;
    }
    Ok(menu)
}
