//! `plan`: the steps to a goal, or what to gather.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::amounts::amounts;
use super::cells::Counts;
use super::error::RequestError;
use super::json::QueryField;
use super::plan_answer::{PlanAnswer, PlanCrafts, PlanRepeat, PlanStep};
use super::resolve::within;
use super::tree;
use super::tree::StartingStock;
use crate::book::{Book, Item, Member, Recipe, RecipeSet};
use crate::limits::MAX_PLANNED;
use crate::plan::{Goal, KeptStock, Plan, PlanOptions, Planner, Reason, Step, Why};
use crate::value::{ItemId, Stack, hint};

/// Asks how to come to hold some items.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanRequest {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    query: QueryField,
    /// What is to be held at the end: items, or `#tags` for any mix of their members.
    pub goal: Counts,
    /// What is held now.
    #[serde(default)]
    pub stock: Counts,
    /// Only these stations. By default, all.
    #[serde(default)]
    pub stations: Vec<String>,
    /// The `unlock` names and recipe ids that the player has earned. With this, a locked recipe
    /// needs one of them, or an item that unlocks it in the stock or among its ingredients. By
    /// default none is locked.
    #[serde(rename = "unlockNames")]
    pub unlock_names: Option<Vec<String>>,
    /// Items and `#tags` that count as raw besides the book's own.
    #[serde(default)]
    pub raw: Vec<String>,
    /// Recipes and stations not to use, or `@mod` for all of a mod's.
    #[serde(default)]
    pub forbid: Vec<String>,
    /// Recipes that are the usual way to their results.
    #[serde(default)]
    pub prefer: Vec<String>,
    /// Items and `#tags` to burn, in this order, instead of the book's `fuels`.
    #[serde(default)]
    pub fuels: Vec<String>,
    /// Whether chances count at their mean.
    #[serde(default)]
    pub average: bool,
    /// Whether to search for the fewest crafts from the stock, instead of following the usual ways.
    #[serde(default)]
    pub fewest: bool,
    /// Items of the stock not to spend.
    #[serde(default)]
    pub protect: Vec<String>,
    /// Items that may be melted down, and consumed whatever their damage or data.
    #[serde(default)]
    pub spend: Vec<String>,
    /// Whether cooking needs fuel, as it does by default.
    pub fuel: Option<bool>,
    /// Whether to make as many times the goal as the stock allows.
    #[serde(default)]
    pub max: bool,
    /// Whether to give the plan as a tree too.
    #[serde(default)]
    pub tree: bool,
}

impl PlanRequest {
    /// From nothing, with every recipe.
    pub fn new(goal: impl IntoIterator<Item = (impl Into<String>, u32)>) -> Self {
        Self { goal: goal.into_iter().collect(), ..Self::default() }
    }

    /// Its goal, for a [`Planner`].
    pub fn goals(&self, book: &Book) -> Result<Vec<Goal>, RequestError> {
        self.goal.iter().map(|goal| goal_called(book, goal)).collect()
    }

    /// Its options, for a [`Planner`]. They allow no recipe that `chosen` lacks.
    pub fn options(
        &self,
        book: &Book,
        chosen: Option<&RecipeSet>,
    ) -> Result<PlanOptions, RequestError> {
        let options = PlanOptions::new().fuel(self.fuel.unwrap_or(true));
        let mut options = options.average(self.average).fewest(self.fewest);
        for name in &self.prefer {
            options = options.prefer(book.recipe(name)?);
        }
        for name in &self.fuels {
            options = fuels_called(book, name)?.into_iter().fold(options, PlanOptions::burn);
        }
        let options = items_called(book, &self.raw)?.into_iter().fold(options, PlanOptions::raw);
        let options =
            items_called(book, &self.protect)?.into_iter().fold(options, PlanOptions::protect);
        let options =
            items_called(book, &self.spend)?.into_iter().fold(options, PlanOptions::spend);
        if self.stations.is_empty() && self.forbid.is_empty() && self.unlock_names.is_none() {
            return Ok(chosen.cloned().into_iter().fold(options, PlanOptions::among));
        }
        let mut among =
            if self.stations.is_empty() { book.select(|_| true) } else { RecipeSet::new(book) };
        for name in &self.stations {
            among.union(&book.station(name)?.recipes())?;
        }
        chosen.map(|chosen| among.intersect(chosen)).transpose()?;
        for name in &self.forbid {
            among.subtract(&recipes_called(book, name)?)?;
        }
        if let Some(is_unlocked) = self.unlock_test(book) {
            among.intersect(&book.select(is_unlocked))?;
        }
        Ok(options.among(among))
    }

    /// Gives nothing if no recipe is locked.
    fn unlock_test(&self, book: &Book) -> Option<impl Fn(Recipe<'_>) -> bool + use<'_>> {
        let (names, held) = (self.unlock_names.as_ref()?, self.stock.iter());
        let held = held.filter(|(_, count)| *count > 0);
        let held = Vec::from_iter(held.filter_map(|(name, _)| book.stack_called(name, 1).ok()));
        Some(book.unlock_test_for_plans(names, &held))
    }

    /// A planner knows only that a recipe is ruled out, and not that a lock has done that.
    fn reasons(&self, book: &Book, plan: &Plan) -> Vec<Reason> {
        let mut reasons = plan.reasons().to_vec();
        let Some(is_unlocked) = self.unlock_test(book) else { return reasons };
        for reason in reasons.iter_mut().filter(|reason| reason.why == Why::Forbidden) {
            let recipe = reason.recipe.as_ref().and_then(|name| book.recipe(name).ok());
            if recipe.is_some_and(|recipe| !is_unlocked(recipe)) {
                reason.why = Why::Locked;
            }
        }
        reasons
    }
}

/// One of the item, or of each member of a `#tag`.
fn kinds_called(book: &Book, name: &str) -> Result<Vec<Stack>, RequestError> {
    if !name.starts_with('#') {
        return Ok(vec![book.stack_called(name, 1)?]);
    }
    let one = |member: Member<'_>| Stack::new(member.item(), 1).with_aux(member.aux().unwrap_or(0));
    Ok(book.tag(name)?.map(one).collect())
}

/// Each name is an item's, or a `#tag`.
pub(super) fn items_called(book: &Book, names: &[String]) -> Result<Vec<ItemId>, RequestError> {
    let mut items = Vec::new();
    for name in names {
        items.extend(kinds_called(book, name)?.iter().map(Stack::item));
    }
    Ok(items)
}

fn fuels_called(book: &Book, name: &str) -> Result<Vec<ItemId>, RequestError> {
    let items = kinds_called(book, name)?.into_iter().filter_map(|one| book.item_by_id(one.item()));
    let fuels: Vec<_> = items.filter(|item| item.fuel_ticks() > 0).map(Item::id).collect();
    let refusal = || RequestError::new(format!("{name:?} does not burn"));
    (!fuels.is_empty()).then_some(fuels).ok_or_else(refusal)
}

/// A recipe, all of a station's, or with `@mod` those that a mod adds or that need its stations.
fn recipes_called(book: &Book, name: &str) -> Result<RecipeSet, RequestError> {
    if let Some(id) = name.strip_prefix('@') {
        let is_its =
            |name: &str| name.split_once(':').is_some_and(|(namespace, _)| namespace == id);
        let recipes = book.select(|recipe| is_its(recipe.name()) || is_its(recipe.station()));
        let mods = book.recipes().filter_map(|recipe| Some(recipe.name().split_once(':')?.0));
        let refusal = || {
            RequestError::new(format!(
                "no recipe is of the mod {id:?}{}",
                hint(id, BTreeSet::from_iter(mods))
            ))
        };
        return (!recipes.is_empty()).then_some(recipes).ok_or_else(refusal);
    }
    match (book.recipe(name), book.station(name)) {
        (Ok(recipe), _) => Ok(book.select(|other| other == recipe)),
        (_, Ok(station)) => Ok(station.recipes()),
        (Err(no_recipe), Err(no_station)) => {
            Err(RequestError::new(format!("{no_recipe} (and {no_station})")))
        }
    }
}

fn goal_called(book: &Book, (name, count): (&str, u64)) -> Result<Goal, RequestError> {
    let kinds = kinds_called(book, name)?;
    if kinds.is_empty() {
        return Err(RequestError::new(format!("the tag {name:?} has no members")));
    }
    Ok(Goal::any_of(kinds, within(name, count, MAX_PLANNED)?))
}

fn named_steps<'a>(book: &'a Book, steps: &[Step], is_average: bool) -> Vec<PlanStep<'a>> {
    let named = |step: &Step| match step {
        Step::Repeat { times, steps } => PlanStep::Repeat(PlanRepeat {
            times: *times,
            steps: named_steps(book, steps, is_average),
        }),
        Step::Craft(crafts) => PlanStep::Craft(PlanCrafts {
            recipe: book.views().model.str(crafts.recipe().row().name),
            station: book.views().model.station_name(crafts.recipe().row().station),
            times: crafts.times(),
            takes: amounts(book, &crafts.takes()),
            fuel: amounts(book, crafts.fuel()),
            keeps: amounts(book, &crafts.keeps()),
            wears: crafts
                .wears()
                .iter()
                .map(|(tool, wear)| (book.kind_name(&tool.stack), u64::from(*wear)))
                .collect(),
            makes: amounts(book, &crafts.makes()),
            wins: amounts(
                book,
                is_average.then(|| crafts.wins_on_average()).iter().flatten().flatten(),
            ),
        }),
    };
    steps.iter().map(named).collect()
}

pub(super) fn answer<'a>(
    book: &'a Book,
    planner: &mut Planner,
    request: &PlanRequest,
    stock: &KeptStock,
) -> Result<PlanAnswer<'a>, RequestError> {
    let (goal, options) = (request.goals(book)?, request.options(book, None)?);
    let plan = match request.max {
        true => planner.most(&goal, stock, &options)?,
        false => planner.plan(&goal, stock, &options)?,
    };
    let names = plan.missing().iter().map(|lot| book.kind_name(&lot.stack));
    let mut answer = PlanAnswer {
        status: plan.status(),
        steps: named_steps(book, plan.steps(), request.average),
        optimal: plan.is_optimal(),
        certain: plan.is_certain(),
        may_be_more: plan.may_be_more(),
        missing: amounts(book, plan.missing()),
        reasons: names.zip(request.reasons(book, &plan)).collect(),
        leftovers: amounts(book, plan.leftovers()),
        goal: amounts(book, plan.goal()),
        crafts: plan.crafts(),
        seconds: plan.time().as_secs_f64(),
        tree: None,
        unknown: Vec::new(),
        unseen: book.unseen(),
    };
    if request.tree {
        let held = StartingStock { stock, protected: &items_called(book, &request.protect)? };
        answer.tree = Some(tree::of(book, &answer, held));
    }
    Ok(answer)
}
