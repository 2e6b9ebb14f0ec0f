//! The rules of special recipes. Items, colours and the data dialect all come from the book.

mod banners;
mod colours;
mod copies;
mod fireworks;
mod host;
mod repair;
mod smithing;
mod transforms;

pub(crate) use self::repair::has_own_durability;
use crate::define::{Dialect, Rule};
use crate::store::model::{Model, RecipeRow, SpecialRow, members_for};
use crate::value::{Data, Grid, IngredientNo, Product, Slot, Value};

/// What a special recipe makes of a grid.
#[derive(Default)]
pub(crate) struct RuleResult {
    pub result: Product,
    /// The cell whose item is only copied from, and stays.
    pub original: Option<usize>,
}

/// Allocates only to read a slot's data.
pub(crate) fn matches<S: Slot>(model: &Model<'_>, recipe: &RecipeRow, grid: Grid<'_, S>) -> bool {
    run(model, recipe, grid, false).is_some()
}

pub(crate) fn assemble<S: Slot>(
    model: &Model<'_>,
    recipe: &RecipeRow,
    grid: Grid<'_, S>,
) -> Option<RuleResult> {
    run(model, recipe, grid, true)
}

/// The ingredient of which every grid of this recipe holds an item, or `NONE` for any that wears.
pub(crate) fn trigger(model: &Model<'_>, special: &SpecialRow) -> IngredientNo {
    special.roles.of(model.cells)[0]
}

/// Whether its grids may hold items that none of its roles has.
pub(crate) fn takes_any_item(model: &Model<'_>, special: &SpecialRow) -> bool {
    special.rule() == Rule::Host && !special.roles.of(model.cells)[1].is_some()
}

/// Whether the rule hands back an item that it only copies from.
pub(crate) fn keeps_an_original(special: &SpecialRow) -> bool {
    matches!(special.rule(), Rule::BannerCopy | Rule::BookCopy)
}

/// Whether a recipe with fixed ingredients matches exactly the grids that fill its cells. A
/// transmute does, unless its input can be its material or is already its result.
pub(crate) fn is_decided_by_cells(model: &Model<'_>, recipe: &RecipeRow) -> bool {
    let Some(special) = model.special_of(recipe) else { return true };
    let (Rule::Transmute, &[input, material], &[first, ..], [output]) = (
        special.rule(),
        special.roles.of(model.cells),
        model.cells_of(recipe),
        model.outputs_of(recipe),
    ) else {
        return false;
    };
    let has = |ingredient, item| members_for(model.members_of(ingredient), item).next().is_some();
    // A long list is not compared, so that many recipes with it do not slow the compile.
    let materials = model.members_of(material);
    materials.len() <= 64
        && !has(first, output.item)
        && materials.iter().all(|member| !has(input, member.item))
}

fn run<S: Slot>(
    model: &Model<'_>,
    recipe: &RecipeRow,
    grid: Grid<'_, S>,
    build: bool,
) -> Option<RuleResult> {
    let special = model.special_of(recipe)?;
    let job = Attempt { model, recipe, special, grid, dialect: model.dialect(), build };
    match special.rule() {
        Rule::Repair => job.repair(),
        Rule::FireworkStar => job.firework_star(),
        Rule::FireworkFade => job.firework_fade(),
        Rule::FireworkRocket => job.firework_rocket(),
        Rule::MapCloning => job.map_cloning(),
        Rule::MapExtending => job.map_extending(),
        Rule::Transmute => job.transmute(),
        Rule::Dye => job.dye(),
        Rule::Imbue => job.imbue(),
        Rule::DecoratedPot => job.decorated_pot(),
        Rule::BannerCopy => job.banner_copy(),
        Rule::BookCopy => job.book_copy(),
        Rule::ShieldDecoration => job.shield_decoration(),
        Rule::Recolor => job.recolor(),
        Rule::Stew => job.stew(),
        Rule::BannerPattern => job.banner_pattern(),
        Rule::SmithingTransform => job.smithing_transform(),
        Rule::SmithingTrim => job.smithing_trim(),
        Rule::Host => job.host(),
    }
}

/// One recipe tried on one grid.
struct Attempt<'a, S> {
    model: &'a Model<'a>,
    recipe: &'a RecipeRow,
    special: &'a SpecialRow,
    grid: Grid<'a, S>,
    dialect: Dialect,
    /// Whether the result is wanted, or only whether there is one.
    build: bool,
}

/// A cell and what it holds.
type Placed<'a, S> = (usize, &'a S);

impl<'a, S: Slot> Attempt<'a, S> {
    /// The rule's ingredients, in the order of [`Rule::roles`].
    fn roles<const N: usize>(&self) -> [IngredientNo; N] {
        let roles = self.special.roles.of(self.model.cells);
        std::array::from_fn(|role| roles.get(role).copied().unwrap_or(IngredientNo::NONE))
    }

    fn is(&self, role: IngredientNo, slot: &S) -> bool {
        self.model.accepts(role, slot)
    }

    fn options(&self) -> &'a Data {
        self.model.data(self.special.options)
    }

    fn item_trait(&self, slot: &impl Slot, name: &str) -> Option<&'a Value> {
        self.model.data(self.model.item(slot.item())?.traits).get(name)
    }

    fn made(&self, result: impl FnOnce() -> Product) -> Option<RuleResult> {
        Some(RuleResult {
            result: if self.build { result() } else { Product::default() },
            original: None,
        })
    }

    /// The result as the book states it.
    fn stated(&self) -> Product {
        self.model
            .outputs_of(self.recipe)
            .first()
            .map(|output| self.model.product(output))
            .unwrap_or_default()
    }

    /// The stated result with the data and wear of `source`, or else a copy of `source`.
    fn transmuted(&self, (cell, source): Placed<'_, S>) -> Product {
        let stated = self.stated();
        if stated.item.is_empty() {
            return Product::copy_of(cell, source);
        }
        let damage = if stated.damage == 0 { source.damage() } else { stated.damage };
        Product { inherits: Some(cell), damage, ..stated }
    }

    /// The slot that is `main` when every other one is `rest`, and how many others there are.
    fn one_among(
        &self,
        main: impl Fn(&S) -> bool,
        rest: impl Fn(&S) -> bool,
    ) -> Option<(Placed<'a, S>, usize)> {
        let mut odd = self.grid.occupied().filter(|(_, slot)| !rest(slot));
        let found = match odd.next() {
            Some(only) => Some(only).filter(|(_, slot)| main(slot) && odd.next().is_none()),
            None => self.grid.occupied().find(|(_, slot)| main(slot)),
        };
        Some((found?, self.grid.occupied().count() - 1)).filter(|(_, others)| *others > 0)
    }

    /// The only two occupied slots.
    fn pair(&self) -> Option<[Placed<'a, S>; 2]> {
        let mut occupied = self.grid.occupied();
        Some([occupied.next()?, occupied.next()?]).filter(|_| occupied.next().is_none())
    }

    /// The 3x3 square, row by row, that holds everything in the grid.
    fn square(&self, (left, top): (usize, usize)) -> Option<[Option<Placed<'a, S>>; 9]> {
        let square: [_; 9] =
            std::array::from_fn(|cell| self.grid.at(left + cell % 3, top + cell / 3));
        (square.iter().flatten().count() == self.grid.occupied().count()).then_some(square)
    }

    /// The slot that is `centre` inside a ring of eight of `ring`.
    fn ringed(&self, centre: IngredientNo, ring: IngredientNo) -> Option<Placed<'a, S>> {
        let square = self.square(self.grid.corner())?;
        let fits = |(cell, placed): (usize, &Option<Placed<'_, S>>)| {
            placed.is_some_and(|(_, slot)| self.is(if cell == 4 { centre } else { ring }, slot))
        };
        square[4].filter(|_| square.iter().enumerate().all(fits))
    }
}

/// A slot's nested map under `key`, or an empty one.
fn map_under(slot: &impl Slot, key: &str) -> Data {
    slot.data_value(key).and_then(|value| value.as_map().cloned()).unwrap_or_default()
}
