//! The answer to `plan`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::amounts::amounts;
use crate::book::Book;
use crate::define::Unseen;
use crate::plan::{PlanStatus, Reason};
use crate::rules::left_by_fire;
use crate::value::{Lot, is_default};

/// A plan. Its counts are by item, in the order of the names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlanAnswer<'a> {
    /// Whether the goal can be reached from the stock.
    pub status: PlanStatus,
    /// In order. They work on the stock and what is missing.
    pub steps: Vec<PlanStep<'a>>,
    /// Whether it is proved that no plan has fewer crafts.
    pub optimal: bool,
    /// Whether the steps work whatever the dice say. With `average` they need not.
    pub certain: bool,
    /// With `max`: whether it is not proved that the stock allows no more.
    #[serde(rename = "mayBeMore", skip_serializing_if = "is_default")]
    pub may_be_more: bool,
    /// What to gather.
    pub missing: BTreeMap<String, u64>,
    /// Why each of those is gathered.
    pub reasons: BTreeMap<String, Reason>,
    /// What is held at the end besides the goal.
    pub leftovers: BTreeMap<String, u64>,
    /// The goal, which `max` multiplies. For a tag it has the members that were chosen.
    pub goal: BTreeMap<String, u64>,
    /// How many crafts there are in all.
    pub crafts: u64,
    /// How long they take, one after another.
    pub seconds: f64,
    /// If it was asked for: each goal, and below it what it is made from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<Vec<PlanBranch<'a>>>,
    /// The items of the stock that the book lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<String>,
    /// What the book's sources did not show of the running game's recipes.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub unseen: &'a [Unseen],
}

/// One part of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum PlanStep<'a> {
    /// Crafts of one recipe.
    Craft(PlanCrafts<'a>),
    /// A block that repeats.
    Repeat(PlanRepeat<'a>),
}

/// Steps that are done again and again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlanRepeat<'a> {
    /// How many rounds there are.
    pub times: u64,
    /// One round.
    pub steps: Vec<PlanStep<'a>>,
}

/// A run of equal crafts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlanCrafts<'a> {
    /// The recipe's id.
    pub recipe: &'a str,
    /// Where it is made.
    pub station: &'a str,
    /// How many crafts.
    pub times: u64,
    /// What one craft consumes, or may consume.
    pub takes: BTreeMap<String, u64>,
    /// What is burnt for all of them together.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fuel: BTreeMap<String, u64>,
    /// The tools that it needs and leaves as they are.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub keeps: BTreeMap<String, u64>,
    /// The damage that one craft does to each tool.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub wears: BTreeMap<String, u64>,
    /// What one craft makes and hands back for certain.
    pub makes: BTreeMap<String, u64>,
    /// With `average`: what all of them together give by chance, rounded down.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub wins: BTreeMap<String, u64>,
}

/// One line of a plan's tree. What it is made from follows it, one level deeper.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlanBranch<'a> {
    /// 0 for a goal.
    pub depth: usize,
    /// The item.
    pub item: String,
    /// How many are needed from this source.
    pub count: u64,
    /// What they are needed as.
    pub role: PlanRole,
    /// Where they come from.
    pub source: PlanSource,
    /// The recipe that makes them, if they are made here.
    pub recipe: Option<&'a str>,
    /// How often that is crafted.
    pub times: Option<u64>,
}

/// What a [`PlanBranch`] is needed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PlanRole {
    /// It is to be held at the end.
    Goal,
    /// It is consumed.
    Ingredient,
    /// It is burnt.
    Fuel,
    /// It is kept, or worn.
    Tool,
}

/// Where a [`PlanBranch`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PlanSource {
    /// The stock.
    Held,
    /// What is missing.
    Gathered,
    /// The branch's recipe.
    Made,
    /// Crafts that an earlier line shows.
    MadeAbove,
    /// A later step of a block that repeats.
    EarlierRound,
}

impl PlanCrafts<'_> {
    /// What its fuel leaves, as a lava bucket leaves a bucket, for all of its crafts together.
    pub fn left_by_fuel(&self, book: &Book) -> BTreeMap<String, u64> {
        let left = |(name, &count): (&String, &u64)| {
            Some(Lot::new(&left_by_fire(&book.views().model, &book.stack(name, 1).ok()?)?, count))
        };
        amounts(book, &Vec::from_iter(self.fuel.iter().filter_map(left)))
    }
}
