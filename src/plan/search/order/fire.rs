//! What is at hand while counts are played, and the making of one step.

use std::collections::BTreeMap;

use ahash::{AHashMap, RandomState};
use smallvec::SmallVec;

use super::Stuck;
use crate::book::Recipe;
use crate::plan::exact::{Exact, ceil, floor, mul};
use crate::plan::graph::{Action, Column, Draw, PlaceNo};
use crate::plan::search::program::Program;
use crate::plan::steps::{Crafts, Step};
use crate::plan::tools;
use crate::plan::tools::Toolbox;
use crate::rules::Pick;
use crate::value::Lot;

/// A *counter* is how many of a move are left, or comes after those and is the level of a place.
pub(super) struct Playthrough<'a> {
    program: &'a Program<'a>,
    pub counters: Vec<i128>,
    pub steps: Vec<Step>,
    /// Every change of a counter, in order.
    pub log: Vec<(usize, i128)>,
}

/// A moment of the play: the lengths of the steps and of the log.
pub(super) type Checkpoint = (usize, usize);

/// Counters, and how much a step needs of each for every craft, and just once.
#[derive(Clone, Default)]
struct Needs(SmallVec<[(usize, [i128; 2]); 12]>);

const EACH: usize = 0;
const ONCE: usize = 1;

impl Needs {
    fn add(&mut self, counter: usize, how: usize, amount: i128) {
        let position =
            self.0.iter().position(|(known, _)| *known == counter).unwrap_or_else(|| {
                self.0.push((counter, [0, 0]));
                self.0.len() - 1
            });
        self.0[position].1[how] += amount;
    }

    fn of(&self, counter: usize, times: i128) -> i128 {
        self.0
            .iter()
            .find(|(known, _)| *known == counter)
            .map_or(0, |(_, need)| need[EACH] * times + need[ONCE])
    }
}

/// Feeds, and how many units each gives.
type Drawn = SmallVec<[(Column, i128); 2]>;

type ByPool = SmallVec<[(PlaceNo, Drawn); 4]>;

impl<'a> Playthrough<'a> {
    pub fn new(program: &'a Program<'a>, counts: &[i128]) -> Self {
        let levels =
            PlaceNo::up_to(program.scope.nodes.len()).map(|place| program.stock_level(place));
        let counters = counts.iter().copied().chain(levels).collect();
        Self { program, counters, steps: Vec::new(), log: Vec::with_capacity(32) }
    }

    fn counter(&self, place: PlaceNo) -> usize {
        self.program.scope.moves.len() + place.position()
    }

    pub fn left(&self, column: Column) -> i128 {
        self.counters[column]
    }

    /// A place's level, beyond what the aim needs of it.
    pub fn spare(&self, place: PlaceNo) -> i128 {
        let aimed = self
            .program
            .task
            .aim
            .holds
            .iter()
            .filter(|(node, _)| *node == self.program.scope.nodes[place]);
        self.counters[self.counter(place)]
            - aimed.map(|&(_, items)| i128::from(items) * self.program.units[place]).sum::<i128>()
    }

    pub fn may_use(&self, place: PlaceNo, maker: Column) -> bool {
        self.program.is_implied(place) || self.left(maker) > 0
    }

    pub fn mark(&self) -> Checkpoint {
        (self.steps.len(), self.log.len())
    }

    pub fn go_back(&mut self, (steps, log): Checkpoint) {
        self.steps.truncate(steps);
        self.log.drain(log..).for_each(|(counter, change)| self.counters[counter] -= change);
    }

    pub fn change(&mut self, counter: usize, change: i128) {
        self.counters[counter] += change;
        self.log.push((counter, change));
    }

    /// Adds up to `units` of a pool to the needs of `times` crafts, and tells how many it lacked.
    fn draw(
        &self,
        pool: PlaceNo,
        mut units: i128,
        (how, times): (usize, i128),
        needs: &mut Needs,
        drawn: &mut Drawn,
    ) -> i128 {
        let is_counted = !self.program.is_implied(pool);
        for feed in self.program.scope.makers(pool).filter(|&feed| self.may_use(pool, feed)) {
            let (good, level) = self.program.fed(self.program.get(feed));
            let free = |counter: usize| self.counters[counter] - needs.of(counter, times);
            let allowed = if is_counted { free(feed.position()).min(units) } else { units };
            let taken = floor(free(self.counter(good)), level).min(allowed);
            if taken > 0 {
                needs.add(self.counter(good), how, taken * level);
                is_counted.then(|| needs.add(feed.position(), how, taken));
                drawn.push((feed, taken));
                units -= taken;
            }
            if units == 0 {
                break;
            }
        }
        units
    }

    /// Adds fuel for `times` crafts to their needs, and tells how many ticks it lacked.
    fn stoke(
        &self,
        (heat, ticks): (PlaceNo, i128),
        times: i128,
        needs: &mut Needs,
        drawn: &mut Drawn,
    ) -> Exact<i128> {
        let mut lacking = mul(ticks, times)?;
        for burn in self.program.scope.makers(heat).filter(|&burn| self.left(burn) > 0) {
            let fuels = self.program.get(burn).takes[0].0;
            let lasts = i128::from(self.program.get(burn).gives[0].1);
            let wanted = ceil(lacking, lasts).min(self.left(burn));
            if wanted > 0 {
                let burnt = wanted
                    - self.draw(
                        self.program.scope.source(fuels),
                        wanted,
                        (ONCE, times),
                        needs,
                        drawn,
                    );
                needs.add(burn.position(), ONCE, burnt);
                lacking -= burnt * lasts;
            }
        }
        Ok(lacking)
    }

    fn heat(&self, craft: Column) -> Option<(PlaceNo, i128)> {
        let step = self.program.get(craft);
        let cooks = step.cooks() && self.program.task.options.counts_fuel;
        step.takes
            .last()
            .filter(|_| cooks)
            .map(|&(heat, ticks)| (self.program.scope.source(heat), ticks.into()))
    }

    /// What one craft needs, and by pool the feeds that give it. Tools come last, from what is
    /// left.
    fn choose(&self, craft: Column) -> Option<(Needs, ByPool)> {
        let (mut needs, mut chosen) = (Needs::default(), SmallVec::new());
        needs.add(craft.position(), EACH, 1);
        for how in [EACH, ONCE] {
            for &(node, units) in self.program.get(craft).takes(false) {
                let (pool, mut drawn) = (self.program.scope.source(node), Drawn::new());
                if (self.program.draw(pool) == Some(Draw::Keep)) == (how == ONCE) {
                    (self.draw(pool, units.into(), (how, 1), &mut needs, &mut drawn) == 0)
                        .then_some(())?;
                    chosen.push((pool, drawn));
                }
            }
        }
        Some((needs, chosen))
    }

    /// Makes up to `at_once` of a craft, as one step, if any can be made. All that the step takes
    /// is there before it starts.
    pub fn fire(&mut self, craft: Column, at_once: i128) -> Exact<()> {
        let Some((inputs, chosen)) = self.choose(craft).filter(|_| self.left(craft) > 0) else {
            return Ok(());
        };
        let allowed = inputs.0.iter().filter(|(_, need)| need[EACH] > 0);
        let mut times = allowed
            .map(|&(counter, need)| floor(self.counters[counter] - need[ONCE], need[EACH]))
            .fold(at_once, i128::min);
        let (mut needs, mut fuel) = (inputs.clone(), Drawn::new());
        while let Some(heat) = self.heat(craft)
            && let lacking @ 1.. = self.stoke(heat, times, &mut needs, &mut fuel)?
        {
            // Halving covers a fuel that is also an input, of which fewer crafts leave more.
            times = (times - ceil(lacking, heat.1)).max(times / 2);
            if times == 0 {
                return Ok(());
            }
            (needs, fuel) = (inputs.clone(), Drawn::new());
        }
        for &(counter, need) in &needs.0 {
            self.change(counter, -(need[EACH] * times + need[ONCE]));
        }
        let program = self.program;
        for (pool, drawn) in &chosen {
            for &(feed, units) in drawn {
                if program.draw(*pool) == Some(Draw::Keep) {
                    let (good, level) = program.fed(program.get(feed));
                    self.change(self.counter(good), units * level);
                }
                for (left, level) in program.given(&program.get(feed).gives[1..]) {
                    self.change(self.counter(left), mul(level * units, times)?);
                }
            }
        }
        for &(feed, burnt) in &fuel {
            for (left, level) in program.given(&program.get(feed).gives[1..]) {
                self.change(self.counter(left), mul(level, burnt)?);
            }
        }
        for (made, level) in program.given(&program.get(craft).gives) {
            self.change(self.counter(made), mul(level, times)?);
        }
        let step = self.step(craft, times, chosen, &fuel);
        self.steps.extend(step.map(Step::Craft));
        Ok(())
    }

    fn step(&self, craft: Column, times: i128, mut chosen: ByPool, fuel: &Drawn) -> Option<Crafts> {
        let (program, graph) = (self.program, self.program.task.graph);
        let Action::Craft { recipe, inputs, .. } = &program.get(craft).action else { return None };
        let mut picks = Vec::with_capacity(inputs.len());
        for (input, &(node, units)) in inputs.iter().enumerate() {
            let (_, drawn) =
                chosen.iter_mut().find(|(pool, _)| program.scope.nodes[*pool] == node)?;
            let mut wanted = i128::from(units);
            for (feed, left) in drawn.iter_mut().filter(|(_, left)| *left > 0) {
                let (taken, (good, bundle)) = (wanted.min(*left), program.get(*feed).takes[0]);
                (wanted, *left) = (wanted - taken, *left - taken);
                let stack = graph.good(good)?.clone().with_count(taken as u32 * bundle as u32);
                picks.extend((taken > 0).then_some(Pick { input, stack }));
            }
        }
        let lot = |&(feed, count): &(Column, i128)| {
            Some(Lot::new(graph.good(program.get(feed).takes[0].0)?, count as u64))
        };
        let (book, fuel) = (program.task.book, fuel.iter().map(lot).collect::<Option<_>>()?);
        Some(Crafts::new(book, Recipe::new(book.views(), *recipe), times as u64, picks, fuel))
    }

    /// Whether all of a craft has been made, with all fuel whose remainder the counts may rely on.
    pub fn is_done(&self, craft: Column) -> bool {
        let is_owed = |burn| self.left(burn) > 0 && self.program.burns_for_remainder(burn);
        self.left(craft) == 0
            && self
                .heat(craft)
                .is_none_or(|(heat, _)| !self.program.scope.makers(heat).any(is_owed))
    }

    /// Why none of these crafts can be made now.
    pub fn why_stuck(&self, crafts: &[Column]) -> Stuck {
        let is_out_of_fuel = |&craft: &Column| {
            let (heat, ticks) = self.heat(craft)?;
            let burns = self.program.scope.makers(heat);
            let left: i128 = burns
                .map(|burn| self.left(burn) * i128::from(self.program.get(burn).gives[0].1))
                .sum();
            let lacking = ticks.saturating_mul(self.left(craft)) - left;
            (lacking > 0).then_some(Stuck::Wasted(heat, lacking))
        };
        crafts.iter().find_map(is_out_of_fuel).unwrap_or_else(|| {
            Stuck::Cycle(crafts.iter().map(|&craft| (craft, self.left(craft))).collect())
        })
    }

    /// By the place of each tool: the wear that the steps give it, and how many they begin to wear.
    pub fn worn(&self) -> BTreeMap<PlaceNo, (i128, i128)> {
        let (program, mut worn) = (self.program, BTreeMap::new());
        let model = &program.task.book.views().model;
        let mut toolbox = Toolbox::with_hasher(RandomState::with_seeds(0, 0, 0, 0));
        if !model.has_wear || tools::wear(model, &self.steps, &mut toolbox).is_none() {
            return worn;
        }
        let places: AHashMap<_, _> = PlaceNo::up_to(program.units.len())
            .filter(|&place| program.units[place] > 1)
            .filter_map(|place| Some((program.task.graph.good(program.scope.nodes[place])?, place)))
            .collect();
        for (crafts, times) in Step::flatten(&self.steps) {
            for (tool, wear) in crafts.wears() {
                if let Some((&place, used)) = places.get(&tool.stack).zip(toolbox.get(&tool.stack))
                {
                    let (total, _) = worn.entry(place).or_insert((0, used.taken as i128));
                    *total += i128::from(wear) * i128::from(times);
                }
            }
        }
        worn
    }
}
