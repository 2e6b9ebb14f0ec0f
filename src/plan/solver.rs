//! A graph with its usual ways, and the memory that plans on it reuse.

use std::sync::Arc;

use ahash::{AHashMap, RandomState};
use indexmap::IndexSet;

use super::attempts::{Attempts, Found, OwnWays, Verdict};
use super::goal::Goal;
use super::graph::{ChanceCounting, Draw, Graph, GraphSize, NodeKind, NodeNo};
use super::options::PlanOptions;
use super::reach::{Reach, Start};
use super::stock::KeptStock;
use super::task::{Aim, Task};
use super::walk::WalkMemory;
use super::ways::Ways;
use crate::book::{Book, QueryError};
use crate::rules::Process;
use crate::store::Model;
use crate::store::model::MemberRow;
use crate::value::{ItemId, RecipeNo, Stack};

/// What depends only on the book, and on which fuels and chances count.
#[derive(Clone)]
struct Basis {
    graph: Graph,
    ways: Arc<Ways>,
}

impl Basis {
    fn new(book: &Book, counting: ChanceCounting, fuels: &[MemberRow]) -> Self {
        let views = book.views();
        let is_usual = counting == ChanceCounting::Certain && fuels.is_empty();
        let graph =
            Graph::new(views, counting, if fuels.is_empty() { &views.model.fuels } else { fuels });
        let stored = is_usual.then(|| Ways::stored(views, &graph)).flatten();
        let ways = stored.unwrap_or_else(|| Ways::new(views, &graph, &PlanOptions::new(), &[]));
        Self { graph, ways: Arc::new(ways) }
    }
}

#[derive(Clone)]
pub(super) struct Solver {
    basis: Basis,
    /// The caller's, if they are not the book's.
    pub fuels: Vec<MemberRow>,
    is_average: bool,
    own_ways: OwnWays,
    /// The stock's piles that the graph has got, each with its position, and the items that could
    /// be spent then.
    connected: (Vec<(usize, Stack)>, Vec<ItemId>),
    variants: AHashMap<NodeNo, usize>,
    size_with_stock: GraphSize,
    /// Whether the last goal brought goods of its own.
    had_own_goods: bool,
    walks: WalkMemory,
    reach: Reach,
    /// The plain items and the options that the reach started from, if it may serve again.
    reached_from: Option<(Vec<ItemId>, PlanOptions)>,
}

/// What stays the same for all goals of one call.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub book: &'a Book,
    pub stock: &'a KeptStock,
    pub options: &'a PlanOptions,
}

/// What a caller asks for.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    Goal(&'a [Goal]),
    /// So many crafts of a recipe.
    Recipe(RecipeNo, u32),
}

impl<'a> Target<'a> {
    pub fn goal(self) -> &'a [Goal] {
        if let Self::Goal(goal) = self { goal } else { &[] }
    }

    /// The items that it takes in the end.
    fn wanted(self, model: &'a Model<'a>) -> impl Iterator<Item = ItemId> {
        let recipe = if let Self::Recipe(recipe, _) = self { Some(recipe) } else { None };
        let inputs = recipe.into_iter().flat_map(|recipe| Process::new(model, recipe).inputs());
        let taken = inputs.flat_map(|input| model.members_of(input.ingredient)).map(|it| it.item);
        self.goal().iter().flat_map(|goal| &goal.kinds).map(Stack::item).chain(taken)
    }
}

impl Solver {
    pub fn new(book: &Book, is_average: bool, fuels: &[MemberRow]) -> Self {
        let counting = if is_average { ChanceCounting::Average } else { ChanceCounting::Certain };
        let new = || Basis::new(book, counting, fuels);
        let is_shared = !is_average && fuels.is_empty();
        let basis = if is_shared { book.views().for_planners(new).clone() } else { new() };
        Self::on(basis, is_average, fuels)
    }

    fn on(basis: Basis, is_average: bool, fuels: &[MemberRow]) -> Self {
        let (own_ways, connected, variants, size_with_stock, walks, reach) = Default::default();
        let fuels = fuels.to_vec();
        Self {
            basis,
            fuels,
            is_average,
            own_ways,
            connected,
            variants,
            size_with_stock,
            walks,
            reach,
            reached_from: None,
            had_own_goods: false,
        }
    }

    /// Another solver on the same graph and ways as these attempts, for another stock.
    pub fn beside(attempts: &Attempts<'_>) -> Self {
        let Task { graph, options, is_average, .. } = attempts.task;
        let basis = Basis { graph: graph.of_book(), ways: attempts.usual_ways.clone() };
        Self { own_ways: attempts.own_ways.clone(), ..Self::on(basis, is_average, &options.fuels) }
    }

    /// Takes the stock, and looks for steps from it without a whole search.
    pub fn find(&mut self, setting: Setting<'_>, target: Target<'_>) -> Option<Found> {
        self.take_stock(setting);
        let aim = self.aim_at(setting, target).ok()?;
        match self.attempts(setting, target.goal(), &aim).walk_and_look() {
            (Verdict::Ready(found), _) => Some(found),
            _ => None,
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.basis.graph
    }

    /// Gives the graph a good for each pile of the stock that is not plain.
    pub fn take_stock(&mut self, setting: Setting<'_>) {
        self.take_stock_for(setting, None);
    }

    /// If only one target will be asked for, the valuables that cannot serve it are left out.
    pub fn take_stock_for(&mut self, setting: Setting<'_>, target: Option<Target<'_>>) {
        let (Setting { book, stock, options }, graph) = (setting, &mut self.basis.graph);
        let is_valuable = |one: &Stack| !one.is_plain() && !options.spent.contains(&one.item());
        let may_serve = |one: &Stack, target: Target<'_>| {
            let views = book.views();
            !is_valuable(one) || graph.may_serve(views, one.item(), target.wanted(&views.model))
        };
        let piles = stock.piles.variants.keys().enumerate();
        let piles =
            Vec::from_iter(piles.filter(|it| target.is_none_or(|target| may_serve(it.1, target))));
        let connected = self.connected.0.iter().map(|(position, one)| (*position, one));
        let has_same_variants =
            piles.iter().copied().eq(connected) && options.spent == self.connected.1;
        self.reached_from.take_if(|(items, known)| {
            !(has_same_variants
                && known == options
                && stock.piles.plain_items().eq(items.iter().copied()))
        });
        if self.reached_from.is_none() {
            self.reach.clear();
        }
        if has_same_variants {
            return;
        }
        graph.shrink_to(GraphSize::default());
        self.variants.clear();
        for &(position, one) in &piles {
            let good = graph.good_of(book.views(), one, is_valuable(one));
            self.variants.extend(good.map(|good| (good, position)));
        }
        let piles = piles.into_iter().map(|(position, one)| (position, one.clone()));
        self.connected = (piles.collect(), options.spent.clone());
        self.size_with_stock = graph.size();
    }

    /// Keeps what the reach has found for the next plan, whose stock mostly differs only in counts.
    pub fn keep_reach(&mut self, Setting { stock, options, .. }: Setting<'_>) {
        if self.reached_from.is_none() && self.reach.is_worth_keeping() {
            self.reached_from = Some((stock.piles.plain_items().collect(), options.clone()));
        }
    }

    /// Fails if the book lacks one of the items.
    pub fn aim_at(&mut self, setting: Setting<'_>, target: Target<'_>) -> Result<Aim, QueryError> {
        let (views, graph, mut aim) = (setting.book.views(), &mut self.basis.graph, Aim::default());
        graph.shrink_to(self.size_with_stock);
        let goals = target.goal();
        if let Target::Recipe(recipe, times) = target {
            aim.crafts = (graph.crafts_of(recipe), times.into());
        }
        for one in goals.iter().flat_map(|goal| &goal.kinds) {
            graph.good_of(views, one, false).ok_or(QueryError::OtherBook)?;
        }
        // A goal's own goods leave the graph again, so the reach must forget them.
        let has_own_goods = graph.size() != self.size_with_stock;
        if std::mem::replace(&mut self.had_own_goods, has_own_goods) || has_own_goods {
            self.reach.start_again();
        }
        // By good: what is protected still counts towards a goal, but only once.
        let mut counted = AHashMap::<NodeNo, u64>::with_hasher(self.variants.hasher().clone());
        for goal in goals {
            let (mut goods, mut lacking) = (self.goods_for(setting.book, goal), goal.count);
            goods.dedup();
            for &good in goods.iter().filter(|_| !setting.options.protected.is_empty()) {
                let (task, counted) =
                    (self.task(setting, &[], &aim), counted.entry(good).or_default());
                let more = (task.owned(good) - task.held(good) - *counted).min(lacking);
                (lacking, *counted) = (lacking - more, *counted + more);
            }
            let graph = &mut self.basis.graph;
            let node = match goods[..] {
                _ if lacking == 0 => continue,
                [only] => only,
                _ => graph.add_node(NodeKind::Pool(Draw::Consume)),
            };
            goods.iter().filter(|&&good| good != node).for_each(|&good| graph.add_feed(good, node));
            aim.holds.push((node, lacking));
        }
        aim.holds.sort_by_key(|hold| hold.0);
        aim.holds.dedup_by(|next, first| {
            first.1 = first.1.saturating_add(if first.0 == next.0 { next.1 } else { 0 });
            first.0 == next.0
        });
        Ok(aim)
    }

    fn goods_for(&self, book: &Book, goal: &Goal) -> smallvec::SmallVec<[NodeNo; 4]> {
        let graph = self.graph();
        let of_kind = |one: &Stack| graph.goods_of_kind(book.views(), (one.item(), one.aux()));
        match &goal.kinds[..] {
            [only] if only.is_plain() => of_kind(only),
            kinds => {
                let is_accepted =
                    |one: &Stack, good| one.is_plain() || graph.good(good) == Some(one);
                let goods =
                    |one| of_kind(one).into_iter().filter(move |&good| is_accepted(one, good));
                kinds.iter().flat_map(goods).collect()
            }
        }
    }

    /// Takes a stock that has plenty of all that is in it, and gives one of each good that it has
    /// or can make.
    pub fn take_plenty(&mut self, setting: Setting<'_>) -> Vec<Stack> {
        self.take_stock(setting);
        self.reach.clear();
        let aim = Aim::default();
        let Attempts { task, reach, .. } = self.attempts(setting, &[], &aim);
        let start = Start { counts_remainders: false, ..task.start() };
        let goods = task.graph.nodes().filter_map(|node| Some((node, task.graph.good(node)?)));
        goods.filter(|&(node, _)| reach.has(&start, node)).map(|(_, one)| one.clone()).collect()
    }

    /// One of each kind of item that a move could make from the stock if amounts were no matter,
    /// with how many the stock has. What is made from another comes after it, as a rule.
    pub fn within_reach(&mut self, setting: Setting<'_>) -> Vec<(Stack, u64)> {
        let aim = Aim::default();
        let attempts = self.attempts(setting, &[], &aim);
        let (task, start) = (attempts.task, attempts.task.start());
        let mut is_made = |good| {
            task.graph.node(good).makers.iter().any(|&it| attempts.reach.is_live(&start, it))
        };
        let mut goods: Vec<_> =
            task.graph.nodes().filter(|&it| task.graph.good(it).is_some() && is_made(it)).collect();
        goods.sort_by_key(|&good| attempts.ways().to(good).rank);
        let kinds =
            goods.iter().filter_map(|&good| task.graph.good(good)).map(|it| (it.item(), it.aux()));
        let with_count = |(item, aux)| {
            let goods = task.graph.goods_of_kind(setting.book.views(), (item, aux));
            let held =
                goods.iter().fold(0u64, |total, &good| total.saturating_add(task.owned(good)));
            (Stack::new(item, 1).with_aux(aux), held)
        };
        IndexSet::<_, RandomState>::from_iter(kinds).into_iter().map(with_count).collect()
    }

    /// Notes that the stock is too little for even one of a kind, which settles all that needs it.
    pub fn rule_out(&mut self, setting: Setting<'_>, one: &Stack) {
        let graph = &mut self.basis.graph;
        graph.shrink_to(self.size_with_stock);

        self.reached_from = None;
        for good in graph.goods_of_kind(setting.book.views(), (one.item(), one.aux())) {
            self.reach.rule_out(good);
        }
    }

    fn task<'a>(&'a self, setting: Setting<'a>, goal: &'a [Goal], aim: &'a Aim) -> Task<'a> {
        let Setting { book, stock, options } = setting;
        let (graph, variants, is_average) = (self.graph(), &self.variants, self.is_average);
        Task { book, graph, options, stock, variants, goal, aim, is_average }
    }

    pub fn attempts<'a>(
        &'a mut self,
        setting: Setting<'a>,
        goal: &'a [Goal],
        aim: &'a Aim,
    ) -> Attempts<'a> {
        let Setting { book, stock, options } = setting;
        let (graph, variants, is_average) = (&self.basis.graph, &self.variants, self.is_average);
        let task = Task { book, graph, options, stock, variants, goal, aim, is_average };
        Attempts::new(task, &self.basis.ways, &mut self.own_ways, &mut self.walks, &mut self.reach)
    }
}
