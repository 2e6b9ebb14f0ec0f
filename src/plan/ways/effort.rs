//! How much trouble a way is to a player. The numbers only guide a choice, so they may be floats.

use std::borrow::Cow;

use crate::define::STANDARD_STATIONS;
use crate::plan::graph::{Action, FOR_EVER, Graph, Move, MoveNo, NodeKind, NodeNo};
use crate::plan::options::PlanOptions;
use crate::rules::Process;
use crate::store::{Model, Views};
use crate::value::{DEFAULT_NAMESPACE, RecipeNo, Stack, split_name};

// The parts of a score. Each different item that is made on the way adds 1.
const PER_COST: f32 = 4.0;
const FOR_ANY_MACHINE: f32 = 200.0;
const PER_MACHINE: f32 = 20.0;
const PER_UNKNOWN: f32 = 300.0;
/// A machine must do this much better than the game's own stations.
const MACHINE_FACTOR: f32 = 1.1;
/// Players know the game's recipe for one of its items, so a mod's must do this much better.
const FOREIGN_FACTOR: f32 = 3.0;
/// Between equal ways the earlier station wins, so a furnace comes before a blast furnace.
const PER_STATION: f32 = 1e-4;

/// The cost of an item that is gathered though it is not raw, if it stacks and if it does not.
const UNKNOWN_COSTS: [f32; 2] = [25.0, 200.0];
/// The cost of an item that [nobody finds](Judge::is_unlikely).
const UNLIKELY_COST: f32 = 1e6;
/// The cost of a craft, which keeps a player from a million of them for a small saving.
const CRAFT_COST: f32 = 0.01;
/// What share of its cost a tool that is kept adds to each craft.
const TOOL_SHARE: f32 = 1.0 / 64.0;
/// In a choice among tools, what share counts of all that it takes to get the first one. It is
/// large because most goals are small: nobody builds an anvil to cut one beam.
const FIRST_TOOL_SHARE: f32 = 1.0 / 8.0;
const HIGHEST_COST: f32 = 1e30;
/// Fluids and gases are scored by this amount, as nobody makes a single drop.
const FLUID_AMOUNT: f32 = 100.0;
/// What stacks higher than this is taken for a fluid or a gas.
const LARGEST_ITEM_STACK: u32 = 9_999;

/// The sets are sketches, in which members may share a bit. Only their sizes matter.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    /// Of gathering all that one unit needs.
    pub cost: f32,
    /// The whole cost of the dearest chain of kept tools on the way.
    setup: f32,
    /// The items that are made on the way.
    made: [u64; 4],
    pub machines: u64,
    /// The items that are gathered though they are not raw.
    unknown: u64,
    /// Whether one of those is the seed of a cycle.
    pub needs_seed: bool,
    /// Whether one of those is [unlikely](Judge::is_unlikely) to be found.
    pub is_unlikely: bool,
}

pub(super) struct Judge<'a> {
    pub views: &'a Views<'a>,
    pub graph: &'a Graph,
    pub options: &'a PlanOptions,
    /// By node: that of its way, if it has one yet.
    pub efforts: Cow<'a, [Option<Effort>]>,
}

/// Neighbouring nodes are often needed together, and so get different bits.
fn bit(node: NodeNo) -> u32 {
    node.0.wrapping_mul(0x9E37_79B9) >> 24
}

/// Whether it is a craft at another station than the game's own.
#[inline]
pub(crate) fn is_at_machine(model: &Model<'_>, step: &Move) -> bool {
    step.recipe().map(|recipe| model.recipe(recipe).station.position()).is_some_and(|station| {
        station >= STANDARD_STATIONS.len() || model.station_rows[station].is_machine()
    })
}

impl<'a> Judge<'a> {
    pub fn new(views: &'a Views<'a>, graph: &'a Graph, options: &'a PlanOptions) -> Self {
        Self { views, graph, options, efforts: vec![None; graph.nodes().len()].into() }
    }

    #[inline]
    pub fn effort(&self, node: NodeNo) -> Option<&Effort> {
        self.efforts.get(node.position())?.as_ref()
    }

    pub fn is_raw(&self, node: NodeNo) -> bool {
        let is_made = !self.graph.node(node).makers.is_empty();
        self.graph.good(node).is_some_and(|stack| self.options.is_raw(self.views, stack, is_made))
    }

    fn max_stack(&self, stack: &Stack) -> u32 {
        self.views.item(stack.item()).map_or(1, |row| row.max_stack)
    }

    /// The allowed moves that make a node.
    pub fn makers(
        &self,
        node: NodeNo,
    ) -> impl Iterator<Item = (MoveNo, &'a Move)> + Clone + use<'a> {
        let (graph, options) = (self.graph, self.options);
        let all = graph.node(node).makers.iter().map(|&maker| (maker, graph.get(maker)));
        all.filter(move |(_, step)| step.makes(node) > 0 && options.allows(step))
    }

    pub fn takes(&self, step: &'a Move) -> &'a [(NodeNo, u64)] {
        step.takes(self.options.counts_fuel)
    }

    pub fn is_at_machine(&self, step: &Move) -> bool {
        is_at_machine(&self.views.model, step)
    }

    pub fn station(&self, step: &Move) -> Option<usize> {
        Some(self.views.model.recipe(step.recipe()?).station.position())
    }

    /// Whether a good is a manufactured thing that no move can make: its recipe has an empty tag,
    /// gives it with other data, or cannot be counted on. Nobody finds a drill to melt it down.
    pub fn is_unlikely(&self, node: NodeNo) -> bool {
        let is_made = |good: &NodeNo| !self.graph.node(*good).makers.is_empty();
        let can_be_filled =
            |&maker: &MoveNo| self.graph.get(maker).takes(false).iter().all(|it| is_made(&it.0));
        let makers = &self.graph.node(node).makers;
        let is_craft = |maker: &MoveNo| self.graph.get(*maker).recipe().is_some();
        let Some(stack) = self.graph.good(node) else { return false };
        if makers.iter().any(|it| !is_craft(it) || can_be_filled(it)) || self.is_raw(node) {
            return false;
        }
        let gives_for_certain = |&recipe: &RecipeNo| {
            let mut outputs = Process::new(&self.views.model, recipe).outputs();
            outputs.any(|it| it.stack.item() == stack.item() && it.chance.is_certain())
        };
        self.graph.goods_of_kind(self.views, (stack.item(), stack.aux())).iter().any(is_made)
            || self.graph.uncounted(stack.item()).iter().any(gives_for_certain)
    }

    /// Nothing unless the node is a good.
    pub fn of_gathering(&self, node: NodeNo) -> Option<Effort> {
        let stack = self.graph.good(node)?;
        let max_stack = self.max_stack(stack);
        let amount = if max_stack > LARGEST_ITEM_STACK { FLUID_AMOUNT } else { 1.0 };
        if self.is_raw(node) {
            let cost = self.views.model.cost(stack.item()).unwrap_or(1.0 / amount);
            return Some(Effort { cost, ..Effort::default() });
        }
        let is_unlikely = self.is_unlikely(node);
        let usual = UNKNOWN_COSTS[usize::from(max_stack == 1)] / amount;
        Some(Effort {
            cost: if is_unlikely { UNLIKELY_COST } else { usual },
            unknown: 1 << (bit(node) % u64::BITS),
            needs_seed: self.makers(node).next().is_some(),
            is_unlikely,
            ..Effort::default()
        })
    }

    /// Nothing unless all that the move takes has a way.
    pub fn of_move(&self, node: NodeNo, step: &'a Move) -> Option<Effort> {
        let mut total = Effort::default();
        for &(input, amount) in self.takes(step) {
            let own = self.effort(input)?;
            total.cost += own.cost * amount as f32;
            total.setup = total.setup.max(own.setup);
            total.made = std::array::from_fn(|word| total.made[word] | own.made[word]);
            total.machines |= own.machines;
            total.unknown |= own.unknown;
            total.needs_seed |= own.needs_seed;
            total.is_unlikely |= own.is_unlikely;
        }
        match step.action {
            // Any fuel will do, so fuel makes no way better than another.
            Action::Burn => {
                return Some(Effort { needs_seed: total.needs_seed, ..Effort::default() });
            }
            Action::Feed if step.serves == FOR_EVER => {
                let setup = (total.setup + total.cost).min(HIGHEST_COST);
                return Some(Effort { cost: total.cost * TOOL_SHARE, setup, ..total });
            }
            Action::Feed => {}
            Action::Craft { scale, .. } => {
                total.cost += CRAFT_COST * scale as f32;
                total.made[bit(node) as usize / 64] |= 1 << (bit(node) % 64);
                if let Some(station) = self.station(step).filter(|_| self.is_at_machine(step)) {
                    total.machines |= 1 << (station % 64);
                }
            }
        }
        Some(Effort { cost: (total.cost / step.makes(node) as f32).min(HIGHEST_COST), ..total })
    }

    /// The lower, the better. `step` is `NONE` for gathering.
    pub fn score(&self, node: NodeNo, step: MoveNo, effort: &Effort) -> f32 {
        let way = step.is_some().then(|| self.graph.get(step));
        if self.is_for_fire(node) {
            // The caller or the book has put the fuels in order.
            let mut makers = self.graph.node(node).makers.iter();
            return makers.position(|&maker| maker == step).unwrap_or(0) as f32;
        }
        let good = self.graph.good(node).or_else(|| self.graph.good(way?.takes[0].0));
        let is_fluid = good.is_some_and(|stack| self.max_stack(stack) > LARGEST_ITEM_STACK);
        let tool = way.filter(|way| way.serves > 1).and_then(|way| self.effort(way.takes[0].0));
        let cost = effort.cost + tool.map_or(0.0, |it| FIRST_TOOL_SHARE * (it.cost + it.setup));
        let score = PER_COST * cost * if is_fluid { FLUID_AMOUNT } else { 1.0 }
            + effort.made.iter().map(|word| word.count_ones()).sum::<u32>() as f32
            + if effort.machines == 0 { 0.0 } else { FOR_ANY_MACHINE }
            + PER_MACHINE * effort.machines.count_ones() as f32
            + PER_UNKNOWN * effort.unknown.count_ones() as f32;
        let is_foreign = way.zip(good).is_some_and(|(way, good)| self.is_foreign(way, good));
        let score = if is_foreign { score * FOREIGN_FACTOR } else { score };
        match way.and_then(|way| Some((way, self.station(way)?))) {
            Some((way, _)) if self.is_at_machine(way) => score * MACHINE_FACTOR,
            Some((_, station)) => score * (1.0 + PER_STATION * station as f32),
            None => score,
        }
    }

    /// Whether it is a mod's recipe for one of the game's own items.
    fn is_foreign(&self, step: &Move, made: &Stack) -> bool {
        let (model, is_games) = (&self.views.model, |name| split_name(name).0 == DEFAULT_NAMESPACE);
        model.is_namespaced()
            && step.recipe().is_some_and(|it| !is_games(model.str(model.recipe(it).name)))
            && is_games(self.views.item_name(made.item()))
    }

    pub fn is_for_fire(&self, node: NodeNo) -> bool {
        let own = self.graph.node(node);
        let is_burnt = || {
            own.users
                .first()
                .is_some_and(|&user| matches!(self.graph.get(user).action, Action::Burn))
        };
        matches!(own.holds, NodeKind::Heat)
            || (matches!(own.holds, NodeKind::Pool(_)) && is_burnt())
    }

    /// Whether a player would make the node by this craft rather than go gathering, if its
    /// ingredients were at hand. That is so if it needs no other machine than the usual way, and
    /// wastes little: ingots from a block, but not sticks from stairs.
    pub fn is_fair(&self, node: NodeNo, step: &'a Move, usual: MoveNo) -> bool {
        let is_usual_station =
            usual.is_some() && self.station(self.graph.get(usual)) == self.station(step);
        let Some(made) = self.effort(node) else { return true };
        let is_known = made.unknown == 0;
        // An ore that was taken with Silk Touch has no cost, and is good for nothing else.
        let cost = |&(input, amount): &(NodeNo, u64)| match self.effort(input) {
            Some(own) if is_known && own.unknown != 0 && own.cost <= UNKNOWN_COSTS[0] => 0.0,
            own => own.map_or(0.0, |own| own.cost * amount as f32),
        };
        let each = self.takes(step).iter().map(cost).sum::<f32>() / step.makes(node) as f32;
        (is_usual_station || !self.is_at_machine(step)) && each <= 2.0 * made.cost + 0.5
    }
}
