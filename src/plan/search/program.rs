//! A scope as an integer program: the stock, and what is made, less what is used, reaches the aim.

use std::collections::{BTreeMap, BTreeSet};

use super::scope::Scope;
use crate::plan::exact::{Exact, Integer, mul};
use crate::plan::graph::{Action, Column, Draw, FOR_EVER, Move, MoveNo, NodeNo, PlaceNo};
use crate::plan::simplex::{Costs, Sum, Tableau, Total};
use crate::plan::task::Task;

pub(super) struct Program<'a> {
    pub task: Task<'a>,
    pub scope: &'a Scope,

    /// By place. Amounts of a good are *levels*: its items times its unit.
    pub units: Vec<i128>,
    /// How much wear makes one level. It is 1, except in [`whole_crafts`](Self::whole_crafts).
    wear_per_level: u32,
    /// Whether it asks for moves that lose nothing and gain something, instead of for the aim.
    pub is_for_pump: bool,
}

/// So many of each good stand ready while the round of a pump is put in order.
const SEEDS: u64 = 1 << 40;

impl<'a> Program<'a> {
    pub fn new(task: Task<'a>, scope: &'a Scope) -> Self {
        Self { task, scope, units: scope.units(task), wear_per_level: 1, is_for_pump: false }
    }

    pub fn columns(&self) -> usize {
        self.scope.moves.len()
    }

    pub fn get(&self, column: Column) -> &'a Move {
        self.scope.get(self.task, column)
    }

    pub fn draw(&self, place: PlaceNo) -> Option<Draw> {
        self.task.graph.draw(self.scope.nodes[place])
    }

    pub fn stock_level(&self, place: PlaceNo) -> i128 {
        let node = self.scope.nodes[place];
        let is_seed = self.is_for_pump && self.task.graph.good(node).is_some();
        i128::from(if is_seed { SEEDS } else { self.task.held(node) }) * self.units[place]
    }

    /// Whether the feeds of a pool need no columns, since there is nothing to choose or to count.
    pub fn is_implied(&self, pool: PlaceNo) -> bool {
        self.draw(pool).is_some_and(|draw| draw == Draw::Keep || self.scope.makers(pool).len() == 1)
    }

    /// The place of a feed's good, and the level of it that one unit of the pool needs.
    pub fn fed(&self, feed: &Move) -> (PlaceNo, i128) {
        let (place, items) = (self.scope.source(feed.takes[0].0), i128::from(feed.takes[0].1));
        match self.task.graph.draw(feed.gives[0].0) {
            Some(Draw::Wear(wear)) if feed.serves != FOR_EVER => {
                (place, (wear / self.wear_per_level).into())
            }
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

    fn is_craft(&self, column: Column) -> bool {
        self.get(column).recipe().is_some()
    }

    /// The moves that a tableau makes some of, with the feeds that those imply.
    pub fn used_by<C: Costs>(&self, tableau: &Tableau<C>) -> Vec<MoveNo> {
        let used = tableau.rows().iter().filter(|row| row.sum.constant > C::Number::ZERO);
        let used = used.map(|row| Column(row.basic)).filter(|it| it.position() < self.columns());
        let with_feeds = |column| {
            let pools = self.task.takes(self.get(column)).iter().map(|it| self.scope.source(it.0));
            let feeds =
                pools.filter(|&pool| self.is_implied(pool)).flat_map(|it| self.scope.makers(it));
            feeds.chain([column])
        };
        used.flat_map(with_feeds).map(|column| self.scope.moves[column]).collect()
    }

    /// How many crafts these counts are.
    pub fn crafts(&self, counts: &[i128]) -> i128 {
        let crafts = Column::up_to(counts.len()).filter(|&column| self.is_craft(column));
        crafts.fold(0, |total, column| total.saturating_add(counts[column]))
    }

    /// By place: its level at the end, beyond what the aim needs.
    pub fn surpluses(&self) -> Exact<Vec<Sum>> {
        let start = |place| Sum {
            constant: if self.is_for_pump { 0 } else { self.stock_level(place) },
            terms: Vec::new(),
        };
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
            for feed in self.scope.makers(pool).filter(|&feed| self.get(feed).serves != FOR_EVER) {
                wears.entry(self.fed(self.get(feed)).0).or_default().insert(wear);
            }
        }
        let mut tools_by_wear = BTreeMap::<u32, Vec<PlaceNo>>::new();
        for (&tool, own) in wears.iter().filter(|(_, own)| own.len() > 1) {
            own.range(2..).for_each(|&wear| tools_by_wear.entry(wear).or_default().push(tool));
        }
        let mut sums = Vec::new();
        for (wear, mut tools) in tools_by_wear {
            let mut units = self.units.clone();
            tools.iter().for_each(|&tool| units[tool] /= i128::from(wear));

            tools.retain(|&tool| !self.task.is_plentiful(self.scope.nodes[tool]));
            let coarse = Self { units, wear_per_level: wear, ..*self }.surpluses()?;
            sums.extend(tools.iter().map(|&tool| coarse[tool].clone()));
        }
        Ok(sums)
    }

    /// Whether it is a burn of which some fuel leaves a good that is in scope.
    pub fn burns_for_remainder(&self, column: Column) -> bool {
        let (burn, scope) = (self.get(column), self.scope);
        let leaves = |feed| self.get(feed).remainder().is_some_and(|it| scope.place(it).is_some());
        matches!(burn.action, Action::Burn)
            && scope.makers(scope.source(burn.takes[0].0)).any(leaves)
    }

    /// What must be at least 0 so that no fuel is burnt for its remainder alone. A fire takes the
    /// most if it is lit for each craft.
    fn burns_only_to_cook(&self, column: Column) -> Sum {
        let (heat, lasts) = self.get(column).gives[0];
        let allowed = |&craft: &MoveNo| {
            let &(_, ticks) = self.task.graph.get(craft).takes.last()?;
            Some((self.scope.column(craft)?.0, ticks.div_ceil(lasts).into()))
        };
        let crafts = self.task.graph.node(heat).users.iter().filter_map(allowed);
        Sum { constant: 0, terms: crafts.chain([(column.0, -1)]).collect() }
    }

    pub fn tableau(&self) -> Exact<Tableau> {
        let costs = Total::new(Column::up_to(self.columns()).map(|it| self.is_craft(it)).collect());
        let mut tableau = Tableau::new(costs, self.columns(), self.units.len());
        self.constraints()?.into_iter().try_for_each(|sum| tableau.require(sum).map(drop))?;
        Ok(tableau)
    }

    /// What must be at least 0.
    pub fn constraints(&self) -> Exact<Vec<Sum>> {
        let (mut sums, mut gains) = (Vec::new(), Sum { constant: -1, terms: Vec::new() });
        let (crafts, times) = &self.task.aim.crafts;
        if *times > 0 {
            let columns = crafts.iter().filter_map(|craft| self.scope.column(*craft));
            sums.push(Sum {
                constant: -i128::from(*times),
                terms: columns.map(|column| (column.0, 1)).collect(),
            });
        }
        for (place, sum) in PlaceNo::up_to(self.units.len()).zip(self.surpluses()?) {
            let node = self.scope.nodes[place];
            if self.task.is_plentiful(node) {
                continue;
            }
            if self.is_for_pump && self.task.graph.good(node).is_some() {
                gains.terms.extend(&sum.terms);
            }
            // A remainder comes back only of what is really used.
            let mut feeds = self
                .scope
                .makers(place)
                .filter(|_| self.draw(place).is_some() && !self.is_implied(place));
            if feeds.any(|feed| {
                self.get(feed).remainder().is_some_and(|left| self.scope.place(left).is_some())
            }) {
                let terms = sum.terms.iter().map(|&(column, level)| (column, -level)).collect();
                sums.push(Sum { constant: -sum.constant, terms });
            }
            if sum.constant < 0 || sum.terms.iter().any(|&(_, level)| level < 0) {
                sums.push(sum);
            }
        }
        let burns = Column::up_to(self.columns()).filter(|&it| self.burns_for_remainder(it));
        sums.extend(burns.map(|burn| self.burns_only_to_cook(burn)));
        sums.extend(self.whole_crafts()?.into_iter().chain(self.is_for_pump.then_some(gains)));
        // A move of means is several crafts, and need not be made a whole number of times.
        Ok(sums
            .into_iter()
            .map(if self.task.is_average { Sum::sorted } else { Sum::tightened })
            .collect())
    }
}
