//! A book with recipes added and removed, without compiling it again.

mod layer;
mod set;
mod sieve;
mod small_book;
mod station;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, OnceLock};

use ahash::AHashMap;

use self::layer::Layer;
pub use self::set::PatchedSet;
use self::small_book::Defaults;
pub use self::station::PatchedStation;
use super::compiled::CompileError;
use super::compiler::Compiler;
use crate::book::error::NameKind;
use crate::book::{Book, Recipe, RecipeId, UnknownName};
use crate::define::{BookBuilder, MAX_ALL_STATIONS, RecipeDef};
use crate::limits::MAX_MEMBERS;
use crate::store::model::MemberRow;
use crate::value::{Slot, Window, full_name};

/// No smaller archive can be over a limit on members or recipes.
const MOST_BYTES: usize = MAX_MEMBERS * size_of::<MemberRow>();

/// A book and changes to its recipes, such as plugins make. It answers as a compile of the book and
/// then each change would, and a change costs a small part of that.
///
/// The added recipes are a few small books of their own, with the same item numbers. They may name
/// any item and tag of the book, and no new one. For a workshop, a planner or a conflict check,
/// [`compile`](Self::compile) it.
///
/// ```
/// # let book = craftdex::Book::open("tests/fixtures/sampler-1.cdx")?;
/// use craftdex::define::RecipeDef;
/// use craftdex::{Grid, PatchedBook};
///
/// let mut live = PatchedBook::new(&book);
/// live.add(RecipeDef::shapeless("crush", ["rock"]).result(("gravel", 2)))?;
/// live.remove("nuggets")?;
///
/// let table = live.station("crafting")?;
/// let [rock, block] = ["rock", "block"].map(|name| [book.item(name).unwrap().id()]);
/// assert_eq!(table.find(Grid::new(1, &rock)?).expect("crush").result().count(), 2);
/// assert!(table.find(Grid::new(1, &block)?).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PatchedBook {
    whole: Layer,
    /// By position in book order. One that replaces a recipe has its position.
    added: BTreeMap<usize, Arc<RecipeDef>>,
    /// Of all that were ever added: their bytes when compiled alone, and the stations that the book
    /// lacks. Within their limits the recipes also compile together.
    bytes: usize,
    new_stations: BTreeSet<String>,
    positions: AHashMap<String, usize>,
    /// Added recipes as they were last compiled, and the positions of those that have come since.
    settled: Vec<Layer>,
    unsettled: BTreeSet<usize>,
    /// The latest of those, compiled by itself.
    latest: Option<(usize, Book)>,
    /// Both together, from when they are next needed.
    current: OnceLock<Vec<Layer>>,
    defaults: Arc<OnceLock<Defaults>>,
}

impl PatchedBook {
    /// With no changes. If added recipes will need the host's rules, [bind](Book::bind) the book
    /// first.
    pub fn new(book: &Book) -> Self {
        Self {
            whole: Layer::whole(book),
            added: BTreeMap::new(),
            bytes: 0,
            new_stations: BTreeSet::new(),
            positions: AHashMap::new(),
            settled: Vec::new(),
            unsettled: BTreeSet::new(),
            latest: None,
            current: OnceLock::new(),
            defaults: Arc::default(),
        }
    }

    /// The book without the changes. It has all the items and tags.
    pub fn book(&self) -> &Book {
        self.whole.book()
    }

    fn own(&self, name: &str) -> Option<Recipe<'_>> {
        self.book().recipe(name).ok().filter(|&recipe| !self.whole.gone.contains(recipe))
    }

    /// The name and the position of the recipe that a name stands for.
    fn locate(&self, name: &str) -> Option<(String, usize)> {
        let added = |name: &str| Some((name.to_owned(), *self.positions.get(name)?));
        let own = || self.own(name).map(|recipe| (recipe.name().to_owned(), recipe.index()));
        added(name)
            .or_else(own)
            .or_else(|| added(&full_name(name, self.book().views().model.is_namespaced())))
    }

    fn compile_layer<'a>(
        &self,
        recipes: impl Iterator<Item = &'a RecipeDef>,
    ) -> Result<Book, CompileError> {
        small_book::compile(
            self.book(),
            self.defaults.get().unwrap_or(&Defaults::default()),
            recipes,
        )
    }

    /// Adds a recipe after all others, or in place of the one with its id. If that is refused,
    /// nothing has changed. Some thousands can be added before it must be compiled.
    pub fn add(&mut self, mut recipe: RecipeDef) -> Result<(), CompileError> {
        let next = self
            .added
            .last_key_value()
            .map_or(0, |(last, _)| last + 1)
            .max(self.book().recipes().len());
        let (name, position) =
            self.locate(&recipe.id.text).unwrap_or_else(|| (recipe.id.text.to_string(), next));
        recipe.id.text = name.as_str().into();
        if Defaults::are_needed_by(&recipe) {
            self.defaults.get_or_init(|| Defaults::of(self.book()));
        }
        let alone = self.compile_layer([&recipe].into_iter())?;
        let station = Some(recipe.station_name()).filter(|&name| {
            self.book().station(name).is_err() && !self.new_stations.contains(name)
        });
        let stations =
            self.book().stations().len() + self.new_stations.len() + usize::from(station.is_some());
        if stations > MAX_ALL_STATIONS || self.bytes + alone.as_bytes().len() > MOST_BYTES {
            return Err(small_book::too_many(&name));
        }
        self.bytes += alone.as_bytes().len();
        self.new_stations.extend(station.map(str::to_owned));
        self.take_out(position);
        self.added.insert(position, Arc::new(recipe));
        self.positions.insert(name, position);
        self.unsettled.insert(position);
        self.latest = Some((position, alone));
        Ok(())
    }

    /// [Adds](Self::add) a recipe from its [JSON](Compiler::recipe_json).
    #[cfg(feature = "readers")]
    pub fn add_json(&mut self, id: &str, json: &str) -> Result<(), CompileError> {
        let mut report = super::report::Report::new(true);
        let recipe = super::read::loose::read_one(id, json, self.book().game(), &mut report);
        self.add(recipe.ok_or_else(|| CompileError(Box::new(report)))?)
    }

    /// Removes a recipe, whether it is the book's or was added.
    pub fn remove(&mut self, name: &str) -> Result<(), UnknownName> {
        let (name, position) = self.locate(name).ok_or_else(|| self.unknown(name))?;
        self.positions.remove(&name);
        self.take_out(position);
        Ok(())
    }

    fn take_out(&mut self, position: usize) {
        if let Some(current) = self.current.take() {
            (self.settled, self.unsettled) = (current, BTreeSet::new());
        }
        self.settled.iter_mut().chain([&mut self.whole]).for_each(|layer| layer.take_out(position));
        self.added.remove(&position);
        self.unsettled.remove(&position);
    }

    fn unknown(&self, name: &str) -> UnknownName {
        UnknownName::new(self.book(), NameKind::Recipe, name)
    }

    /// The whole book first.
    fn layers(&self) -> impl Iterator<Item = &Layer> + Clone {
        [&self.whole].into_iter().chain(self.current.get_or_init(|| self.settle()))
    }

    /// New recipes are compiled together with each layer that is not much larger. So there are few
    /// layers, and a recipe is compiled only a few times, however often a matcher is taken.
    fn settle(&self) -> Vec<Layer> {
        let (mut layers, mut positions) = (self.settled.clone(), self.unsettled.clone());
        while let Some(layer) = layers.pop_if(|it| it.book().recipes().len() < 2 * positions.len())
        {
            positions.extend(layer.recipes().map(|(position, _)| position));
        }
        let positions = Vec::from_iter(positions);
        let book = match &self.latest {
            _ if positions.is_empty() => return layers,
            Some((position, alone)) if positions == [*position] => alone.clone(),
            _ => self
                .compile_layer(positions.iter().map(|position| &*self.added[position]))
                .expect("each recipe has compiled by itself"),
        };
        layers.push(Layer::added(&book, positions));
        layers
    }

    /// The recipe with this id.
    pub fn recipe(&self, name: &str) -> Result<Recipe<'_>, UnknownName> {
        let found = self.locate(name).and_then(|(_, position)| {
            self.whole.at(position).or_else(|| self.layers().find_map(|layer| layer.at(position)))
        });
        found.ok_or_else(|| self.unknown(name))
    }

    /// The recipe that an id stands for, unless a change has come between.
    pub fn resolve(&self, id: RecipeId) -> Option<Recipe<'_>> {
        self.layers().find_map(|it| it.book().resolve(id).ok().filter(|_| !it.gone.contains(id)))
    }

    /// Every recipe, in book order.
    pub fn recipes(&self) -> impl Iterator<Item = Recipe<'_>> {
        let mut all = Vec::from_iter(self.layers().flat_map(Layer::recipes));
        all.sort_by_key(|&(position, _)| position);
        all.into_iter().map(|(_, recipe)| recipe)
    }

    /// The recipes for which `wanted` holds, as a filter for can-make.
    pub fn select(&self, wanted: impl FnMut(Recipe<'_>) -> bool) -> PatchedSet {
        PatchedSet::new(self, wanted)
    }

    /// The recipes that a [menu](Book::menu) of this window offers.
    pub fn menu(&self, window: Window) -> PatchedSet {
        self.select(|recipe| recipe.is_in_menu(window))
    }

    /// The recipes that an item [unlocks](Book::recipes_unlocked_by). A recipe that replaces one
    /// has its unlocks.
    pub fn recipes_unlocked_by(&self, slot: &impl Slot) -> Vec<Recipe<'_>> {
        let own = self.book().recipes_unlocked_by(slot).into_iter();
        own.filter_map(|recipe| self.recipe(recipe.name()).ok()).collect()
    }

    /// The matcher for one station as it is now. It does not see later changes.
    pub fn station(&self, name: &str) -> Result<PatchedStation, UnknownName> {
        PatchedStation::new(self, name)
    }

    /// One book with all the changes, bound as the first was.
    pub fn compile(&self) -> Result<Book, CompileError> {
        let removed =
            self.whole.gone.iter().filter(|recipe| !self.added.contains_key(&recipe.index()));
        let changes =
            removed.fold(BookBuilder::new(), |changes, recipe| changes.remove(recipe.name()));
        let changes =
            self.added.values().fold(changes, |changes, recipe| changes.recipe((**recipe).clone()));
        let book = Compiler::new().book(self.book()).builder(changes).compile()?.into_book();
        Ok(book.reopened(&self.book().views().model.host, None))
    }
}

impl fmt::Debug for PatchedBook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let added = Vec::from_iter(self.added.values().map(|recipe| &recipe.id.text));
        f.debug_struct("PatchedBook")
            .field("book", self.book())
            .field("gone", &self.whole.gone)
            .field("added", &added)
            .finish()
    }
}
