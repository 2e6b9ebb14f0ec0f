//! Why a plan gathers an item, and does not make it.

use super::graph::{Move, NodeNo};
use super::task::Task;
use super::ways::Ways;
use crate::define::AbsentRecipe;
use crate::rules::Process;
use crate::value::{RecipeNo, Stack};

/// The kind of a [`Reason`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Why {
    /// A player mines it, grows it or gets it from a mob.
    Raw,
    /// No recipe that a plan can count on makes it.
    Unmade,
    /// It is made only from things that are made from it.
    Seed,
    /// It comes only by chance.
    Chance,
    /// The options rule out its recipe.
    Forbidden,
    /// The player has not unlocked its recipe. Only a request with `unlockNames` tells this from
    /// `forbidden`.
    Locked,
    /// Its recipe could not be read.
    Skipped,
    /// A later source has removed its recipe.
    Removed,
}

/// Why an item is to be gathered.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reason {
    /// The kind of reason.
    pub why: Why,
    /// The id of the recipe that this is about.
    pub recipe: Option<String>,
    /// The source that has removed that recipe, or in which it was skipped.
    pub source: Option<String>,
}

/// `ways` are those for the options, where they differ from the book's `usual` ones.
pub(super) fn why_gathered(task: Task<'_>, usual: &Ways, ways: &Ways, stack: &Stack) -> Reason {
    let (views, graph) = (task.book.views(), task.graph);
    let about = |why, recipe: Option<RecipeNo>| Reason {
        why,
        recipe: recipe.map(|recipe| views.model.str(views.model.recipe(recipe).name).to_owned()),
        source: None,
    };
    let good = task.good_like(stack);
    let makers = good.map_or(&[][..], |good| &graph.node(good).makers);
    if task.options.is_raw(views, stack, !makers.is_empty()) {
        return about(Why::Raw, None);
    }
    let crafts =
        makers.iter().map(|&maker| graph.get(maker)).filter(|step| step.recipe().is_some());
    let trouble = |step: &Move| task.takes(step).iter().map(|it| ways.to(it.0).score).sum::<f32>();
    let easiest = |is_allowed: bool| {
        let crafts = crafts.clone().filter(|step| task.options.allows(step) == is_allowed);
        crafts.min_by(|a, b| trouble(a).total_cmp(&trouble(b)))
    };
    let absent = views.absent().making(views.item_name(stack.item()));
    let from_absent = |own: &AbsentRecipe| Reason {
        why: if own.skipped.is_some() { Why::Skipped } else { Why::Removed },
        recipe: Some(own.id.clone()),
        source: Some(own.source.clone()),
    };
    let gamble = best_gamble(task, ways, stack);
    let seeded = easiest(true).filter(|step| trouble(step).is_finite());
    let usual = good.map(|good| usual.to(good).step).filter(|step| step.is_some());
    let forbidden = usual.map(|step| graph.get(step)).filter(|step| !task.options.allows(step));
    forbidden
        .or_else(|| easiest(false))
        .map(|step| about(Why::Forbidden, step.recipe()))
        .or_else(|| absent.clone().find(|own| own.skipped.is_none()).map(from_absent))
        .or_else(|| Some(about(Why::Chance, Some(gamble?))))
        .or_else(|| absent.clone().next().map(from_absent))
        .or_else(|| Some(about(Why::Seed, seeded?.recipe())))
        .unwrap_or_else(|| {
            let mut others = graph.uncounted(stack.item()).iter().copied();
            let uncounted = others.find(|&recipe| task.options.allows_recipe(recipe));
            // A recipe that is allowed and has no way may be one that would melt a tool.
            let recipe = uncounted.or_else(|| easiest(true)?.recipe());
            about(Why::Unmade, recipe.or_else(|| making_with_other_data(task, stack)))
        })
}

/// A recipe that makes the item with other data, as brewing makes potions only from potions.
fn making_with_other_data(task: Task<'_>, stack: &Stack) -> Option<RecipeNo> {
    let goods = task.graph.goods_of_kind(task.book.views(), (stack.item(), stack.aux()));
    let mut makers = goods.iter().flat_map(|&good| &task.graph.node(good).makers);
    makers.find_map(|&maker| task.graph.get(maker).recipe())
}

/// The recipe that gives the item by chance for the least trouble.
fn best_gamble(task: Task<'_>, ways: &Ways, stack: &Stack) -> Option<RecipeNo> {
    let (model, graph) = (&task.book.views().model, task.graph);
    let trouble = |&recipe: &RecipeNo| {
        let outputs =
            Process::new(model, recipe).outputs().filter(|it| it.stack.stacks_with(stack));
        let mean: f64 = outputs.map(|it| f64::from(it.stack.count()) * it.chance.get()).sum();
        let step = graph.get(*graph.crafts_of(recipe).first()?);
        let score = |&(node, _): &(NodeNo, u64)| f64::from(ways.to(node).score);
        let inputs: f64 = task.takes(step).iter().map(score).sum();
        (mean > 0.0 && task.options.allows(step)).then_some((inputs / mean, recipe))
    };
    let gambles = graph.uncounted(stack.item()).iter().filter_map(trouble);
    gambles.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, recipe)| recipe)
}
