//! `plan`: the steps to a goal, or what to gather.

use serde::Deserialize;

use super::amounts::amounts;
use super::cells::Counts;
use super::error::RequestError;
use super::json::QueryField;
use super::plan_answer::{PlanAnswer, PlanCrafts, PlanRepeat, PlanStep};
use super::resolve::Resolved;
use super::tree;
use super::tree::StartingStock;
use crate::book::{Book, Member, RecipeSet};
use crate::plan::{PlanOptions, Planner, Step};
use crate::value::{ItemId, Stack};

/// Asks how to come to hold some items.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PlanRequest {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    query: QueryField,
    /// What is to be held at the end.
    pub goal: Counts,
    /// What is held now.
    #[serde(default)]
    pub stock: Counts,
    /// Only these stations. By default, all.
    #[serde(default)]
    pub stations: Vec<String>,
    /// Only the recipes that have no `unlock` name, or one of these. By default, all.
    #[serde(rename = "unlockNames")]
    pub unlock_names: Option<Vec<String>>,
    /// Items that count as raw besides the book's own.
    #[serde(default)]
    pub raw: Vec<String>,
    /// Recipes not to use.
    #[serde(default)]
    pub forbid: Vec<String>,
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

    fn options(&self, book: &Book) -> Result<PlanOptions, RequestError> {
        let options = PlanOptions::new().fuel(self.fuel.unwrap_or(true));
        let options = items_called(book, &self.raw)?.into_iter().fold(options, PlanOptions::raw);
        let options =
            items_called(book, &self.protect)?.into_iter().fold(options, PlanOptions::protect);
        let options =
            items_called(book, &self.spend)?.into_iter().fold(options, PlanOptions::spend);
        if self.stations.is_empty() && self.forbid.is_empty() && self.unlock_names.is_none() {
            return Ok(options);
        }
        let mut among =
            if self.stations.is_empty() { book.select(|_| true) } else { RecipeSet::new(book) };
        for name in &self.stations {
            among.union(&book.station(name)?.recipes())?;
        }
        for name in &self.forbid {
            among.remove(book.recipe(name)?)?;
        }
        if let Some(unlocked) = &self.unlock_names {
            let unlocked: ahash::AHashSet<_> = unlocked.iter().map(String::as_str).collect();
            among.intersect(
                &book.select(|recipe| {
                    recipe.unlock().is_none_or(|unlock| unlocked.contains(unlock))
                }),
            )?;
        }
        Ok(options.among(among))
    }
}

/// Each name is an item's, or a `#tag`.
pub(super) fn items_called(book: &Book, names: &[String]) -> Result<Vec<ItemId>, RequestError> {
    let mut items = Vec::new();
    for name in names {
        match name.starts_with('#') {
            true => items.extend(book.tag(name)?.map(Member::item)),
            false => items.push(book.stack_called(name, 1)?.item()),
        }
    }
    Ok(items)
}

fn named_steps<'a>(book: &'a Book, steps: &[Step]) -> Vec<PlanStep<'a>> {
    let named = |step: &Step| match step {
        Step::Repeat { times, steps } => {
            PlanStep::Repeat(PlanRepeat { times: *times, steps: named_steps(book, steps) })
        }
        Step::Craft(crafts) => PlanStep::Craft(PlanCrafts {
            recipe: book.views().model.str(crafts.recipe().row().name),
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
        }),
    };
    steps.iter().map(named).collect()
}

pub(super) fn answer<'a>(
    book: &'a Book,
    planner: &mut Planner,
    request: &PlanRequest,
    held: &Resolved,
) -> Result<PlanAnswer<'a>, RequestError> {
    let goal = request.goal.0.iter().map(|(name, count)| book.stack_called(name, *count));
    let (goal, options) = (goal.collect::<Result<Vec<Stack>, _>>()?, request.options(book)?);
    let plan = match request.max {
        true => planner.most(&goal, &held.stacks, &options)?,
        false => planner.plan(&goal, &held.stacks, &options)?,
    };
    let mut answer = PlanAnswer {
        status: plan.status(),
        steps: named_steps(book, plan.steps()),
        optimal: plan.is_optimal(),
        missing: amounts(book, plan.missing()),
        leftovers: amounts(book, plan.leftovers()),
        goal: amounts(book, plan.goal()),
        crafts: plan.crafts(),
        seconds: plan.time().as_secs_f64(),
        tree: None,
        unknown: held.unknown_names(),
    };
    if request.tree {
        let held = StartingStock {
            stock: &held.stacks,
            protected: &items_called(book, &request.protect)?,
        };
        answer.tree = Some(tree::of(book, &answer, held));
    }
    Ok(answer)
}
