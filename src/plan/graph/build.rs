//! Makes a book's graph, and adds the goods that a request brings.

use std::sync::{Arc, OnceLock};

use ahash::AHashMap;
use smallvec::{SmallVec, smallvec};

use super::{Action, ChanceCounting, Draw, FOR_EVER, Flows, Graph, MoveNo, NodeKind, NodeNo};
use crate::can_make::holdings::{Holdings, Kind};
use crate::rules::{asks_for, remainder_of};
use crate::store::Views;
use crate::store::model::MemberRow;
use crate::value::{CountedNo, IngredientNo, ItemId, RecipeNo, Stack, UNBREAKABLE};

/// The most goods that a chain of results which keep their data is followed through, from one good.
const MOST_INHERITED: usize = 256;

/// What tells one pool of an ingredient from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PoolKey {
    pub draw: Draw,
    /// How many items make one unit: more than 1 where a group does not mix.
    pub bundle: u32,
    pub remainders: Remainders,
    /// Whether its crafts consume nothing else, and it takes some item that has durability.
    pub melts: bool,

    /// A good with data or damage that this accepts would change the result. It has a craft of its
    /// own, and feeds no pool.
    pub carrier: IngredientNo,
}

/// Which of its goods' remainders a pool counts on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remainders {
    None,
    /// A roll may spare the good, so only one that is its own remainder is sure to come back.
    OwnOnly,
    All,
}

/// What is needed to connect a new good, and to find a recipe's moves.
#[derive(Clone)]
pub(super) struct Wiring {
    pub counting: ChanceCounting,
    /// By counted ingredient.
    pub pools: Vec<SmallVec<[(PoolKey, NodeNo); 1]>>,
    /// By counted ingredient: whether it has a member with durability, if that is known yet.
    pub take_tools: Vec<Option<bool>>,
    /// What may be burnt, the preferred first.
    pub fuels: Vec<MemberRow>,
    /// The pools of those fuels in the same order, each with the ticks that its fuels burn for.
    pub fuel_pools: Vec<(u32, NodeNo)>,
    /// By counted ingredient: the crafts whose result may take the data of what it accepts.
    pub heirs: AHashMap<CountedNo, Vec<MoveNo>>,
    /// By recipe: its craft, or `NONE`.
    pub crafts: Vec<MoveNo>,
    /// The copies of those in which one of the book's own goods passes on its data.
    pub heir_crafts: Vec<MoveNo>,
    /// What the recipes make that it has no moves for.
    pub unmodelled: Vec<NodeNo>,
    /// By item: the recipes that may give it, though no move does.
    pub uncounted: AHashMap<ItemId, Vec<RecipeNo>>,
    /// By the position of an item: its [lineage](Graph::find_lineages).
    pub lineages: OnceLock<Vec<u32>>,
}

impl Graph {
    /// `fuels` are what may be burnt, the preferred first.
    pub fn new(views: &Views<'_>, counting: ChanceCounting, fuels: &[MemberRow]) -> Self {
        Self::of_recipes(views, counting, fuels, RecipeNo::up_to(views.model.recipes.len()))
    }

    pub fn of_recipes(
        views: &Views<'_>,
        counting: ChanceCounting,
        fuels: &[MemberRow],
        recipes: impl IntoIterator<Item = RecipeNo>,
    ) -> Self {
        let model = &views.model;
        let wiring = Arc::new(Wiring {
            counting,
            pools: vec![SmallVec::new(); views.index.counted.len()],
            take_tools: vec![None; views.index.counted.len()],
            fuels: fuels.to_vec(),
            fuel_pools: Vec::new(),
            heirs: AHashMap::new(),
            crafts: vec![MoveNo::NONE; model.recipes.len()],
            heir_crafts: Vec::new(),
            unmodelled: Vec::new(),
            uncounted: AHashMap::new(),
            lineages: OnceLock::new(),
        });
        let (book, request, changed, waiting) = Default::default();
        let mut graph = Self { book, request, changed, wiring, waiting };
        graph.request.nodes.reserve(model.items.len() + 2 * views.index.counted.len());
        graph.request.moves.reserve(2 * model.recipes.len() + views.index.uses.len());
        for item in model.items {
            graph.add_node(NodeKind::Good(Stack::new(item.number, 1)));
        }
        graph.add_fuels(views);
        recipes.into_iter().for_each(|recipe| graph.add_recipe(views, recipe));
        // What an ingredient asks for is a good, so that it can be gathered.
        let members = views.index.counted.iter().flat_map(|row| model.members_of(row.ingredient));
        for member in members.filter(|member| !member.is_plain()) {
            graph.intern(views, &model.example(member), false);
        }
        // Plain goods come first in every pool, and so are used first.
        let variants = std::mem::take(&mut graph.waiting);
        let mut holdings = Holdings::default();
        NodeNo::up_to(model.items.len())
            .chain(variants)
            .for_each(|good| graph.connect(views, good, &mut holdings));
        graph.book = Arc::new(std::mem::take(&mut graph.request));
        graph
    }

    /// Only the graph's making changes the wiring, and nothing shares it by then.
    pub(super) fn wiring_mut(&mut self) -> &mut Wiring {
        Arc::make_mut(&mut self.wiring)
    }

    /// What the recipes make that it has no moves for.
    pub fn unmodelled(&self) -> &[NodeNo] {
        &self.wiring.unmodelled
    }

    /// The recipes that give an item only by chance, or by a rule that moves cannot stand for.
    pub fn uncounted(&self, item: ItemId) -> &[RecipeNo] {
        self.wiring.uncounted.get(&item).map_or(&[], Vec::as_slice)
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
        if let Some(new) = self.waiting.pop() {
            self.connect(views, new, &mut Holdings::default());
        }
        Some(good)
    }

    /// The goods of one kind, whatever their data and damage, plain first.
    pub fn goods_of_kind(&self, views: &Views<'_>, (item, aux): Kind) -> SmallVec<[NodeNo; 4]> {
        let plain = views.index.position(item).map(NodeNo::new);
        let variants = [&*self.book, &self.request].map(|layer| layer.by_item.get(&item));
        let all = plain.into_iter().chain(variants.into_iter().flatten().flatten().copied());
        all.filter(|&good| self.good(good).is_some_and(|stack| stack.aux() == aux)).collect()
    }

    #[inline]
    pub(super) fn intern(
        &mut self,
        views: &Views<'_>,
        stack: &Stack,
        is_valuable: bool,
    ) -> Option<NodeNo> {
        let position = views.index.position(stack.item())?;
        if stack.aux() == 0 && stack.is_plain() {
            return Some(NodeNo::new(position));
        }
        let key = (stack.one(), is_valuable && !stack.is_plain());
        if let Some(&known) = self.book.variants.get(&key).or(self.request.variants.get(&key)) {
            return Some(known);
        }
        let good = self.add_node(NodeKind::Good(key.0.clone()));
        self.node_mut(good).is_valuable = key.1;
        self.request.variants.insert(key, good);
        self.request.by_item.entry(stack.item()).or_default().push(good);
        self.waiting.push(good);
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
                for position in 0..self.wiring.pools[counted].len() {
                    let (terms, pool) = self.wiring.pools[counted][position];
                    self.feed(views, (good, &stack), counted, (terms, pool));
                }
                let heirs = (!stack.is_plain() && done < MOST_INHERITED)
                    .then(|| self.wiring.heirs.get(&counted))
                    .flatten();
                for craft in heirs.cloned().unwrap_or_default() {
                    self.add_heir(views, craft, (good, &stack));
                }
            }
            if good.position() >= views.model.items.len() {
                self.feed_fire(views, (good, &stack));
            }
            (next, done) = (self.waiting.pop(), done + 1);
        }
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
        // To the search, a tool that cannot break is one that every craft hands back.
        let never_breaks = matches!(terms.draw, Draw::Wear(_))
            && self.wiring.counting != ChanceCounting::Mean
            && model.uses_left(stack) == UNBREAKABLE;
        let left = match left {
            _ if comes_back || never_breaks => Some(good),
            Some(left) if terms.remainders == Remainders::All => self.intern(views, &left, false),
            _ => None,
        };
        let mut gives: Flows = smallvec![(pool, 1)];
        gives.extend(left.map(|left| (left, terms.bundle.into())));
        let feed = self.add_move(Action::Feed, &[(good, terms.bundle.into())], gives);
        if terms.melts && is_destroyed && model.has_durability(stack.item()) {
            feed.melts = stack.item();
        }
        feed.serves = match terms.draw {
            Draw::Consume if is_destroyed => 1,
            Draw::Wear(wear) if model.uses_left(stack) != UNBREAKABLE => {
                model.uses_left(stack) / wear
            }
            _ => FOR_EVER,
        };
    }
}
