//! Makes a book's graph, and adds the goods that a request brings.

use ahash::AHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Action, ChanceCounting, Draw, Flows, Graph, MoveNo, NodeKind, NodeNo};
use crate::can_make::holdings::{Holdings, Kind};
use crate::define::Rule;
use crate::rules::{Input, Process, asks_for, remainder_of};
use crate::store::model::MemberRow;
use crate::store::{Layout, RecipeRow, Views, members_for};
use crate::value::{ANY_AUX, Chance, CountedNo, IngredientNo, ItemId, RecipeNo, Stack};

/// The most goods that a chain of results which keep their data is followed through, from one good.
const MOST_INHERITED: usize = 256;

/// What tells one pool of an ingredient from another.
#[derive(Clone, Copy, PartialEq, Eq)]
struct PoolKey {
    draw: Draw,
    /// How many items make one unit: more than 1 where a group does not mix.
    bundle: u32,
    remainders: Remainders,
    /// Whether its crafts consume nothing else, and it takes some item that has durability.
    melts: bool,

    /// A good with data or damage that this accepts would change the result. It has a craft of its
    /// own, and feeds no pool.
    carrier: IngredientNo,
}

/// Which of its goods' remainders a pool counts on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Remainders {
    None,
    /// A roll may spare the good, so only one that is its own remainder is sure to come back.
    OwnOnly,
    All,
}

#[derive(Clone)]
pub(super) struct Builder {
    outlook: ChanceCounting,
    /// By counted ingredient.
    pools: Vec<SmallVec<[(PoolKey, NodeNo); 1]>>,
    /// A pool for each time that fuels burn for, the preferred first.
    fuels: Vec<(u32, NodeNo)>,
    /// By counted ingredient: the crafts whose result may take the data of what it accepts.
    heirs: AHashMap<CountedNo, Vec<MoveNo>>,
    /// By item: its goods that are not plain.
    by_item: AHashMap<ItemId, Vec<NodeNo>>,
    /// Goods that feed nothing yet.
    waiting: Vec<NodeNo>,
}

impl Builder {
    /// It is the item's latest, or is forgotten together with those.
    pub fn forget_variant(&mut self, stack: &Stack) {
        self.by_item.get_mut(&stack.item()).map(Vec::pop);
    }
}

fn add(flows: &mut Flows, node: NodeNo, amount: u64) -> Option<()> {
    match flows.iter_mut().find(|(known, _)| *known == node) {
        Some((_, total)) => *total = total.checked_add(amount)?,
        None => flows.push((node, amount)),
    }
    Some(())
}

impl Graph {
    pub fn new(views: &Views<'_>, outlook: ChanceCounting) -> Self {
        let model = &views.model;
        let builder = Builder {
            outlook,
            pools: vec![SmallVec::new(); views.index.counted.len()],
            fuels: Vec::new(),
            heirs: AHashMap::new(),
            by_item: AHashMap::new(),
            waiting: Vec::new(),
        };
        let mut graph = Self {
            nodes: Vec::new(),
            moves: Vec::new(),
            needs: Vec::new(),
            unmodelled: Vec::new(),
            variants: AHashMap::new(),
            builder,
            own: (0, 0),
            before_aim: (usize::MAX, usize::MAX),
        };
        for item in model.items {
            graph.add_node(NodeKind::Good(Stack::new(item.number, 1)));
        }
        if outlook == ChanceCounting::Certain {
            model.fuels.iter().for_each(|fuel| _ = graph.add_fuel(views, fuel));
        }
        // Dyeing makes no other kind of item, and has no end of colours.
        let is_planned = |row: &RecipeRow| {
            row.layout() != Layout::Computed
                && !model.station(row.station).is_retired()
                && model.special_of(row).is_none_or(|special| special.rule() != Rule::Dye)
        };
        for (recipe, row) in model.numbered_recipes().filter(|(_, row)| is_planned(row)) {
            if graph.add_recipe(views, recipe).is_none() {
                let outputs = model.outputs_of(row).iter();
                graph.unmodelled.extend(
                    outputs.filter_map(|output| views.index.position(output.item).map(NodeNo::new)),
                );
            }
        }
        // What an ingredient asks for is a good, so that it can be gathered.
        let members = views.index.counted.iter().flat_map(|row| model.members_of(row.ingredient));
        for member in members.filter(|member| !member.is_plain()) {
            graph.intern(views, &model.example(member), false);
        }
        // Plain goods come first in every pool, and so are used first.
        let variants = std::mem::take(&mut graph.builder.waiting);
        let mut holdings = Holdings::default();
        NodeNo::up_to(model.items.len())
            .chain(variants)
            .for_each(|good| graph.connect(views, good, &mut holdings));
        graph.own = (graph.nodes.len(), graph.moves.len());
        graph
    }

    /// Plain fuels are fed here and not in [`connect`](Self::connect), to keep the book's order.
    fn add_fuel(&mut self, views: &Views<'_>, fuel: &MemberRow) -> Option<()> {
        let (good, ticks) = (views.index.position(fuel.item)?, views.item(fuel.item)?.fuel_ticks);
        let known = self.builder.fuels.iter().find(|(own, _)| *own == ticks).map(|&(_, pool)| pool);
        let pool = known.unwrap_or_else(|| {
            let pool = self.add_node(NodeKind::Pool(Draw::Consume));
            self.builder.fuels.push((ticks, pool));
            pool
        });
        let is_fed = !self.node(NodeNo::new(good)).users.is_empty();
        if fuel.takes_aux(0) && !is_fed {
            self.add_move(Action::Feed, smallvec![(NodeNo::new(good), 1)], smallvec![(pool, 1)]);
        }
        Some(())
    }

    /// The valuable good that equals a stack, if the request has brought one.
    pub fn valuable(&self, stack: &Stack) -> Option<NodeNo> {
        self.variants.get(&(stack.one(), true)).copied()
    }

    /// The good of a stack, which is added if it is new. Gives nothing for an unknown item. A plain
    /// stack is never valuable.
    #[inline]
    pub fn good_of(
        &mut self,
        views: &Views<'_>,
        stack: &Stack,
        is_valuable: bool,
    ) -> Option<NodeNo> {
        let good = self.intern(views, stack, is_valuable)?;
        if let Some(new) = self.builder.waiting.pop() {
            self.connect(views, new, &mut Holdings::default());
        }
        Some(good)
    }

    /// The goods of one kind, whatever their data and damage, plain first.
    pub fn goods_of_kind(&self, views: &Views<'_>, (item, aux): Kind) -> SmallVec<[NodeNo; 4]> {
        let plain = views.index.position(item).map(NodeNo::new);
        let all =
            plain.into_iter().chain(self.builder.by_item.get(&item).into_iter().flatten().copied());
        all.filter(|&good| self.good(good).is_some_and(|stack| stack.aux() == aux)).collect()
    }

    #[inline]
    fn intern(&mut self, views: &Views<'_>, stack: &Stack, is_valuable: bool) -> Option<NodeNo> {
        let position = views.index.position(stack.item())?;
        if stack.aux() == 0 && stack.is_plain() {
            return Some(NodeNo::new(position));
        }
        let key = (stack.one(), is_valuable && !stack.is_plain());
        if let Some(&known) = self.variants.get(&key) {
            return Some(known);
        }
        let good = self.add_node(NodeKind::Good(key.0.clone()));
        self.nodes[good].is_valuable = key.1;
        self.variants.insert(key, good);
        self.builder.by_item.entry(stack.item()).or_default().push(good);
        self.builder.waiting.push(good);
        Some(good)
    }

    /// Feeds a good, and those that come of it, into every pool that accepts them.
    fn connect(&mut self, views: &Views<'_>, good: NodeNo, holdings: &mut Holdings) {
        let (mut next, mut done) = (Some(good), 0);
        while let Some(good) = next {
            let Some(stack) = self.good(good).cloned() else { return };
            holdings.clear();
            let held = holdings.push(views, &stack, 1);
            for &counted in holdings.feeds(views, &held) {
                for (terms, pool) in self.builder.pools[counted].clone() {
                    self.feed(views, (good, &stack), counted, (terms, pool));
                }
                let heirs = self
                    .builder
                    .heirs
                    .get(&counted)
                    .filter(|_| !stack.is_plain() && done < MOST_INHERITED);
                for craft in heirs.cloned().unwrap_or_default() {
                    self.add_heir(views, craft, (good, &stack));
                }
            }
            if good.position() >= views.model.items.len() {
                self.feed_fire(views, (good, &stack));
            }
            (next, done) = (self.builder.waiting.pop(), done + 1);
        }
    }

    fn feed_fire(&mut self, views: &Views<'_>, (good, stack): (NodeNo, &Stack)) -> Option<()> {
        views.model.fuel_rank(stack).filter(|_| !self.node(good).is_valuable)?;
        let ticks = views.model.fuel_ticks(views.item(stack.item())?, stack);
        let &(_, pool) = self.builder.fuels.iter().filter(|(own, _)| *own <= ticks).max()?;
        self.add_move(Action::Feed, smallvec![(good, 1)], smallvec![(pool, 1)]);
        Some(())
    }

    fn feed(
        &mut self,
        views: &Views<'_>,
        (good, stack): (NodeNo, &Stack),
        counted: CountedNo,
        (terms, pool): (PoolKey, NodeNo),
    ) {
        let model = &views.model;
        if !stack.is_plain() && model.accepts(terms.carrier, stack) {
            return;
        }
        let left = remainder_of(model, 0, stack).map(|left| left.to_stack(&[stack]));
        let comes_back = terms.remainders != Remainders::None && left.as_ref() == Some(stack);
        let is_destroyed = terms.draw == Draw::Consume && !comes_back;
        if is_destroyed
            && self.node(good).is_valuable
            && !asks_for(model, views.index.counted[counted].ingredient, stack)
        {
            return;
        }
        let left = match left {
            _ if comes_back => Some(good),
            Some(left) if terms.remainders == Remainders::All => self.intern(views, &left, false),
            _ => None,
        };
        let mut gives: Flows = smallvec![(pool, 1)];
        gives.extend(left.map(|left| (left, terms.bundle.into())));
        self.add_move(Action::Feed, smallvec![(good, terms.bundle.into())], gives);
        if let Some(feed) = self.moves.last_mut()
            && terms.melts
            && is_destroyed
            && model.has_durability(stack.item())
        {
            feed.melts = stack.item();
        }
    }

    /// The pool of an input, and how many units of it a craft takes.
    fn pool(
        &mut self,
        views: &Views<'_>,
        process: Process<'_>,
        counted: CountedNo,
        input: &Input,
    ) -> (NodeNo, u32) {
        let members = views.model.members_of(input.ingredient);
        let carries = |member: &MemberRow| {
            members_for(views.model.members_of(process.carrier()), member.item).next().is_some()
        };
        let may_carry = process.inherits() && members.iter().any(carries);
        let is_one_kind = matches!(members, [only] if only.aux != ANY_AUX);
        let draw = match input {
            Input { wear: 1.., .. } => Draw::Wear(input.wear),
            Input { is_kept: true, .. } => Draw::Keep,
            _ => Draw::Consume,
        };
        let is_counted_on =
            input.chance.is_certain() || self.builder.outlook == ChanceCounting::Mean;
        let is_taken_over = may_carry && views.model.special_of(process.row()).is_some();
        let terms = PoolKey {
            draw,
            bundle: if input.mixes || is_one_kind { 1 } else { input.quantity },
            remainders: match draw == Draw::Consume && process.gives_remainders() && !is_taken_over
            {
                false => Remainders::None,
                true if is_counted_on => Remainders::All,
                true if views.model.has_own_remainders => Remainders::OwnOnly,
                true => Remainders::None,
            },
            melts: self.builder.outlook == ChanceCounting::Certain
                && draw == Draw::Consume
                && process.only_consumes(input.ingredient)
                && members.iter().any(|member| views.model.has_durability(member.item)),
            carrier: if may_carry { process.carrier() } else { IngredientNo::NONE },
        };
        let known = self.builder.pools[counted]
            .iter()
            .find(|(own, _)| *own == terms)
            .map(|&(_, pool)| pool);
        let pool = known.unwrap_or_else(|| {
            let pool = self.add_node(NodeKind::Pool(draw));
            self.builder.pools[counted].push((terms, pool));
            pool
        });
        if may_carry {
            let heirs = self.builder.heirs.entry(counted).or_default();
            let craft = MoveNo::new(self.moves.len());
            heirs.extend((heirs.last() != Some(&craft)).then_some(craft));
        }
        (pool, input.quantity / terms.bundle)
    }

    /// Gives nothing for a recipe that moves cannot stand for.
    fn add_recipe(&mut self, views: &Views<'_>, recipe: RecipeNo) -> Option<()> {
        let (model, process) = (&views.model, Process::new(&views.model, recipe));
        if self.builder.outlook == ChanceCounting::Certain && wears_two_alike(views, process) {
            return None;
        }
        // All means are made whole by taking this many crafts at once.
        let chances = process
            .inputs()
            .map(|input| input.chance)
            .chain(process.outputs().map(|output| output.chance));
        let is_mean = self.builder.outlook == ChanceCounting::Mean && process.has_chances();
        let mut denominators =
            chances.filter(|_| is_mean).map(|chance| u64::from(chance.denominator()));
        let scale = denominators.try_fold(1u64, |scale, next| {
            scale.checked_mul(next / num_integer::gcd(scale, next))
        })?;
        let mean = |amount: u32, chance: Chance| {
            let crafts = if is_mean {
                scale / u64::from(chance.denominator()) * u64::from(chance.numerator())
            } else {
                1
            };
            crafts.checked_mul(amount.into())
        };
        let mut gives = Flows::new();
        for (position, output) in process
            .outputs()
            .enumerate()
            .filter(|(_, output)| is_mean || output.chance.is_certain())
        {
            let ruled = (position == 0 && model.special_of(process.row()).is_some())
                .then(|| process.result_of(&process.example_picks()?));
            let stack = ruled.flatten().unwrap_or(output.stack);
            add(
                &mut gives,
                self.intern(views, &stack, false)?,
                mean(stack.count(), output.chance)?,
            )?;
        }
        let counted =
            process.inputs().map(|input| views.index.counted_of(model, recipe, input.ingredient));
        let amounts =
            process.inputs().map(|input| mean(input.quantity, input.chance).map(u128::from));
        // Nothing may fail once a pool has been told of this craft.
        amounts.sum::<Option<u128>>().filter(|&total| total <= u64::MAX.into())?;
        let counted: SmallVec<[_; 9]> = counted.collect::<Option<_>>()?;
        let (mut takes, mut inputs) = (Flows::new(), Vec::with_capacity(counted.len()));
        for (input, counted) in process.inputs().zip(counted) {
            let (pool, units) = self.pool(views, process, counted, &input);
            add(&mut takes, pool, mean(units, input.chance)?)?;
            inputs.push((pool, units));
        }
        let fire = process.fire().filter(|_| self.builder.outlook == ChanceCounting::Certain);
        let heat = fire.map(|fire| (self.add_node(NodeKind::Heat), fire));
        takes.extend(heat.map(|(heat, fire)| (heat, fire.ticks)));
        self.add_move(
            Action::Craft { recipe, inputs: inputs.into(), cooks: heat.is_some(), scale },
            takes,
            gives,
        );
        if let Some((heat, fire)) = heat {
            let lasting = self
                .builder
                .fuels
                .iter()
                .map(|&(ticks, pool)| (pool, u64::from(ticks / fire.speed)));
            for (fuels, ticks) in lasting.filter(|&(_, ticks)| ticks > 0).collect::<Vec<_>>() {
                self.add_move(Action::Burn, smallvec![(fuels, 1)], smallvec![(heat, ticks)]);
            }
        }
        Some(())
    }

    /// Adds a copy of a craft in which this good fills one cell, and gives the result its data.
    fn add_heir(
        &mut self,
        views: &Views<'_>,
        craft: MoveNo,
        (good, stack): (NodeNo, &Stack),
    ) -> Option<()> {
        let mut copy = self.get(craft).clone();
        let Action::Craft { recipe, inputs, scale, .. } = &mut copy.action else { return None };
        let process = Process::new(&views.model, *recipe);
        views.model.accepts(process.carrier(), stack).then_some(())?;
        let cell =
            process.inputs().position(|input| views.model.accepts(input.ingredient, stack))?;
        let is_valuable = self.node(good).is_valuable;
        (!is_valuable || process.passes_data_on(cell, stack)).then_some(())?;
        let mut picks = process.example_picks()?;
        picks.get_mut(cell)?.stack = stack.clone();
        let result = process.result_of(&picks)?;
        copy.gives.first_mut()?.0 = self.intern(views, &result, is_valuable)?;

        let only = self.add_node(NodeKind::Pool(Draw::Consume));
        self.add_move(Action::Feed, smallvec![(good, 1)], smallvec![(only, 1)]);
        let usual = std::mem::replace(&mut inputs[cell].0, only);
        copy.takes
            .iter_mut()
            .filter(|(pool, _)| *pool == usual)
            .for_each(|(_, units)| *units -= *scale);
        copy.takes.retain(|(_, units)| *units > 0);
        copy.takes.insert(0, (only, *scale));
        self.add_move(copy.action, copy.takes, copy.gives);
        Some(())
    }
}

/// A plan counts a tool's uses, and that cannot tell that one craft needs two tools at once.
fn wears_two_alike(views: &Views<'_>, process: Process<'_>) -> bool {
    let tools =
        || process.inputs().filter(|input| views.model.has_wear && input.wear > 0).enumerate();
    let share_an_item = |one: &Input, other: &Input| {
        let others = views.model.members_of(other.ingredient);
        views
            .model
            .members_of(one.ingredient)
            .iter()
            .any(|own| members_for(others, own.item).next().is_some())
    };
    tools().any(|(position, tool)| {
        tool.quantity > 1
            || tools().take(position).any(|(_, earlier)| share_an_item(&tool, &earlier))
    })
}
