//! A scope as an integer program: the stock, and what is made, less what is used, reaches the aim.

use crate::plan::graph::{Column, PlaceNo};
use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use super::exact::{Exact, mul};
use super::graph::{Action, Draw, Move, NodeNo};
use super::scope::Scope;
use super::simplex::{FREE, Ranked, Sum, Tableau, Variable};
use super::task::Task;

/// What is minimised, most important first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rank {
    /// Gathering an item that is not raw.
    Unusual,
    Raw,
    Craft,
}

/// By [`Rank`].
pub(super) type Cost = [i128; 3];

pub(super) struct Program<'a> {
    pub task: Task<'a>,
    pub scope: &'a Scope,
    pub gatherable: Vec<(PlaceNo, Rank)>,
    /// By place. Amounts of a good are *levels*: its items times its unit.
    pub units: Vec<i128>,
    /// How much wear makes one level. It is 1, except in [`whole_crafts`](Self::whole_crafts).
    wear_per_level: u32,
}

impl<'a> Program<'a> {
    pub fn new(task: Task<'a>, scope: &'a Scope, gatherable: Vec<(PlaceNo, Rank)>) -> Self {
        Self { task, scope, gatherable, units: scope.units(task), wear_per_level: 1 }
    }

    pub fn columns(&self) -> usize {
        self.scope.moves.len() + self.gatherable.len()
    }

    pub fn get(&self, column: Column) -> &'a Move {
        self.scope.get(self.task, column)
    }

    pub fn draw(&self, place: PlaceNo) -> Option<Draw> {
        self.task.graph.draw(self.scope.nodes[place])
    }

    pub fn stock_level(&self, place: PlaceNo) -> i128 {
        i128::from(self.task.held(self.scope.nodes[place])) * self.units[place]
    }

    /// Whether the feeds of a pool need no columns, since there is nothing to choose or to count.
    pub fn is_implied(&self, pool: PlaceNo) -> bool {
        self.draw(pool).is_some_and(|draw| draw == Draw::Keep || self.scope.makers(pool).len() == 1)
    }

    /// The place of a feed's good, and the level of it that one unit of the pool needs.
    pub fn fed(&self, feed: &Move) -> (PlaceNo, i128) {
        let (place, items) = (self.scope.source(feed.takes[0].0), i128::from(feed.takes[0].1));
        match self.task.graph.draw(feed.gives[0].0) {
            Some(Draw::Wear(wear)) => (place, (wear / self.wear_per_level).into()),
            // The last of them may be worn.
            Some(Draw::Keep) => (place, (items - 1) * self.units[place] + 1),
            _ => (place, items * self.units[place]),
        }
    }

    /// The places and levels of those gifts that are in scope.
    pub fn given<'b>(
        &'b self,
        gives: &'b [(NodeNo, u64)],
    ) -> impl Iterator<Item = (PlaceNo, i128)> + 'b {
        gives.iter().filter_map(|&(node, amount)| {
            self.scope.place(node).map(|place| (place, i128::from(amount) * self.units[place]))
        })
    }

    fn take(
        &self,
        (node, amount): (NodeNo, u64),
        change: &mut impl FnMut(PlaceNo, i128),
    ) -> Exact<()> {
        let place = self.scope.source(node);
        match self.scope.makers(place).next().filter(|_| self.is_implied(place)) {
            _ if self.draw(place) == Some(Draw::Keep) => {}
            None => change(place, -mul(amount.into(), self.units[place])?),
            Some(only) => {
                let (good, level) = self.fed(self.get(only));
                change(good, -mul(level, amount.into())?);
                for (left, level) in self.given(&self.get(only).gives[1..]) {
                    change(left, mul(level, amount.into())?);
                }
            }
        }
        Ok(())
    }

    /// Tells how one of a column changes the level of each place. A place may come twice.
    pub fn changes(&self, column: Column, mut change: impl FnMut(PlaceNo, i128)) -> Exact<()> {
        if let Some(gathering) = column.position().checked_sub(self.scope.moves.len()) {
            let (place, _) = self.gatherable[gathering];
            change(place, self.units[place]);
            return Ok(());
        }
        let step = self.get(column);
        if matches!(step.action, Action::Feed) {
            if self.is_implied(self.scope.source(step.gives[0].0)) {
                return Ok(());
            }
            let (good, level) = self.fed(step);
            change(good, -level);
        } else {
            self.task.takes(step).iter().try_for_each(|&taken| self.take(taken, &mut change))?;
        }
        self.given(&step.gives).for_each(|(place, level)| change(place, level));
        Ok(())
    }

    fn rank(&self, column: Column) -> Option<Rank> {
        match column.position().checked_sub(self.scope.moves.len()) {
            Some(gathering) => Some(self.gatherable[gathering].1),
            None => self.get(column).recipe().map(|_| Rank::Craft),
        }
    }

    pub fn cost(&self, counts: &[i128]) -> Cost {
        let mut cost = Cost::default();
        for (column, &count) in
            Column::up_to(counts.len()).zip(counts).filter(|(_, count)| **count > 0)
        {
            self.rank(column)
                .into_iter()
                .for_each(|rank| cost[rank as usize] = cost[rank as usize].saturating_add(count));
        }
        cost
    }

    /// By place: its level at the end, beyond what the aim needs.
    pub fn surpluses(&self) -> Exact<Vec<Sum>> {
        let start = |place| Sum { constant: self.stock_level(place), terms: Vec::new() };
        let mut sums: Vec<Sum> = PlaceNo::up_to(self.scope.nodes.len()).map(start).collect();
        for &held in &self.task.aim.holds {
            self.take(held, &mut |place, level| sums[place].constant += level)?;
        }
        for column in Column::up_to(self.columns()) {
            self.changes(column, |place, level| sums[place].terms.push((column.0, level)))?;
        }
        Ok(sums)
    }

    /// What must be at least 0 for tools that some crafts wear more than others. A saw with 3 uses
    /// serves one craft that wears it by 2, however many uses all saws have together. So for each
    /// such wear, the tools' surplus is counted again in whole crafts of that wear.
    fn whole_crafts(&self) -> Exact<Vec<Sum>> {
        let mut wears = BTreeMap::<PlaceNo, BTreeSet<u32>>::new();
        for pool in
            PlaceNo::up_to(self.units.len()).filter(|_| self.task.book.views().model.has_wear)
        {
            let Some(Draw::Wear(wear)) = self.draw(pool) else { continue };
            for feed in self.scope.makers(pool) {
                wears.entry(self.fed(self.get(feed)).0).or_default().insert(wear);
            }
        }
        let mut tools_by_wear = BTreeMap::<u32, Vec<PlaceNo>>::new();
        for (&tool, own) in wears.iter().filter(|(_, own)| own.len() > 1) {
            own.range(2..).for_each(|&wear| tools_by_wear.entry(wear).or_default().push(tool));
        }
        let mut sums = Vec::new();
        for (wear, tools) in tools_by_wear {
            let mut units = self.units.clone();
            tools.iter().for_each(|&tool| units[tool] /= i128::from(wear));
            let gatherable = self.gatherable.clone();
            let coarse = Self { gatherable, units, wear_per_level: wear, ..*self }.surpluses()?;
            sums.extend(tools.iter().map(|&tool| coarse[tool].clone()));
        }
        Ok(sums)
    }

    /// Also the variables for how much of each rank is gathered.
    pub fn tableau(&self) -> Exact<(Tableau, SmallVec<[Variable; 2]>)> {
        // Without gathering, crafts are the one objective.
        let skipped = if self.gatherable.is_empty() { Rank::Craft as u8 } else { 0 };
        let ranks = Column::up_to(self.columns())
            .map(|column| self.rank(column).map_or(FREE, |rank| rank as u8 - skipped));
        let costs = Ranked::new(ranks.collect(), Cost::default().len() - usize::from(skipped));
        let mut tableau = Tableau::new(costs, self.columns(), self.units.len());
        let (crafts, times) = &self.task.aim.crafts;
        if *times > 0 {
            let columns = crafts.iter().filter_map(|craft| self.scope.column(*craft));
            tableau.require_whole(Sum {
                constant: -i128::from(*times),
                terms: columns.map(|column| (column.0, 1)).collect(),
            })?;
        }
        for (place, sum) in PlaceNo::up_to(self.units.len()).zip(self.surpluses()?) {
            // A remainder comes back only of what is really used.
            let mut feeds = self
                .scope
                .makers(place)
                .filter(|_| self.draw(place).is_some() && !self.is_implied(place));
            if feeds.any(|feed| {
                self.get(feed).remainder().is_some_and(|left| self.scope.place(left).is_some())
            }) {
                let terms = sum.terms.iter().map(|&(column, level)| (column, -level)).collect();
                tableau.require_whole(Sum { constant: -sum.constant, terms })?;
            }
            if sum.constant < 0 || sum.terms.iter().any(|&(_, level)| level < 0) {
                tableau.require_whole(sum)?;
            }
        }
        self.whole_crafts()?
            .into_iter()
            .try_for_each(|sum| tableau.require_whole(sum).map(drop))?;
        let mut totals = SmallVec::new();
        for rank in [Rank::Unusual, Rank::Raw].into_iter().filter(|_| skipped == 0) {
            let columns = Column::up_to(self.columns())
                .skip(self.scope.moves.len())
                .filter(|&column| self.rank(column) == Some(rank));
            totals.push(tableau.require(Sum {
                constant: 0,
                terms: columns.map(|column| (column.0, 1)).collect(),
            })?);
        }
        Ok((tableau, totals))
    }
}
