//! The usual way to each item. Players choose one recipe for an item and keep to it, and so does a
//! plan. An optimiser would find every exploit of a modpack instead.

mod choose;
mod effort;

use std::sync::OnceLock;

use ahash::AHashSet;

use self::choose::Chooser;
pub(super) use self::effort::is_at_machine;
use self::effort::{Effort, Judge};
use super::graph::{ChanceCounting, Graph, MoveNo, NodeNo};
use super::options::PlanOptions;
use super::task::Task;
use crate::store::Views;
use crate::value::RecipeNo;

#[derive(Clone, Copy)]
pub(super) struct Way {
    /// The move that makes the node. With `NONE` a good is gathered, and a pool cannot be filled.
    pub step: MoveNo,
    /// It is higher than that of any node that the way needs.
    pub rank: u32,
    /// The lower, the less trouble the node is.
    pub score: f32,
    /// Whether it needs the seed of a cycle.
    pub needs_seed: bool,
    /// Whether the book or the caller has named its recipe.
    pub is_preferred: bool,
}

/// The way to a node that a request has added.
const NO_WAY: Way = Way {
    step: MoveNo::NONE,
    rank: u32::MAX,
    score: f32::INFINITY,
    needs_seed: true,
    is_preferred: false,
};

pub(super) struct Ways {
    by_node: Vec<Way>,
    efforts: Vec<Option<Effort>>,
    /// By node. Only the nodes that a stock comes near ever need theirs.
    choices: Vec<OnceLock<Choices>>,
}

/// The moves of the book that make one node, in the order in which a player would try them.
struct Choices {
    moves: Box<[MoveNo]>,
    /// How many of them are [fair](Judge::is_fair). Those come first.
    fair: u32,
    /// How many makers the book gives the node, with the feeds that leave it as a remainder.
    makers: u32,
    /// See [`Ways::bulk`].
    bulk: u64,
}

/// What an archive keeps: by node, the move that makes it.
pub(crate) fn for_archive(views: &Views<'_>) -> Vec<MoveNo> {
    let graph = Graph::new(views, ChanceCounting::Certain, &views.model.fuels);
    choose(views, &graph, &PlanOptions::new()).ways
}

fn choose<'a>(views: &'a Views<'a>, graph: &'a Graph, options: &'a PlanOptions) -> Chooser<'a> {
    let ways = vec![MoveNo::NONE; graph.nodes().len()];
    let mut chooser = Chooser::new(Judge::new(views, graph, options), ways);
    chooser.choose();
    views.model.preferred.iter().for_each(|&recipe| _ = chooser.prefer(recipe));
    chooser
}

impl Ways {
    /// `preferred` come on top of the book's own.
    pub fn new(
        views: &Views<'_>,
        graph: &Graph,
        options: &PlanOptions,
        preferred: &[RecipeNo],
    ) -> Self {
        let mut chooser = choose(views, graph, options);
        preferred.iter().for_each(|&recipe| _ = chooser.prefer(recipe));
        Self::of(chooser, preferred).expect("no way that was chosen needs its own node")
    }

    /// The archive's ways. Gives nothing unless they fit the graph, which they need not if the
    /// archive is an older one, or if the host has bound its own tests to the book.
    pub fn stored(views: &Views<'_>, graph: &Graph) -> Option<Self> {
        let ways: Vec<MoveNo> = views.usual_ways();
        let options = PlanOptions::new();
        let fits = |(node, step): (NodeNo, &MoveNo)| {
            let is_move = step.position() < graph.moves().len();
            !step.is_some() || (is_move && graph.get(*step).makes(node) > 0)
        };
        let is_sound = ways.len() == graph.nodes().len() && graph.nodes().zip(&ways).all(fits);
        Self::of(Chooser::new(Judge::new(views, graph, &options), is_sound.then_some(ways)?), &[])
    }

    fn of(mut chooser: Chooser<'_>, preferred: &[RecipeNo]) -> Option<Self> {
        let order = chooser.order()?;
        chooser.judge_all(&order);
        let Chooser { judge, ways, .. } = chooser;
        let preferred: AHashSet<_> = judge.views.model.preferred.iter().chain(preferred).collect();
        let mut by_node = vec![NO_WAY; ways.len()];
        for (rank, node) in (0..).zip(order) {
            if let Some(effort) = &judge.efforts[node] {
                let (step, needs_seed) = (ways[node], effort.needs_seed);
                let recipe = step.is_some().then(|| judge.graph.get(step).recipe()).flatten();
                let is_preferred = recipe.is_some_and(|recipe| preferred.contains(&recipe));
                by_node[node] = Way {
                    step,
                    rank,
                    score: judge.score(node, step, effort),
                    needs_seed,
                    is_preferred,
                };
            }
        }
        let choices = ways.iter().map(|_| OnceLock::new()).collect();
        Some(Self { by_node, efforts: judge.efforts.into_owned(), choices })
    }

    #[inline]
    pub fn to(&self, node: NodeNo) -> Way {
        self.by_node.get(node.position()).copied().unwrap_or(NO_WAY)
    }

    /// Whether the way to a node needs no machine, nor do the ways to its ingredients. It does not
    /// hold for a node that a request has added.
    #[inline]
    pub fn is_by_hand(&self, node: NodeNo) -> bool {
        self.efforts
            .get(node.position())
            .and_then(Option::as_ref)
            .is_some_and(|it| it.machines == 0)
    }

    /// The moves to try for a node: those of the book, with the usual way first, and those that the
    /// request has added. Unless it `may_waste`, they are only the fair ones.
    #[inline]
    pub fn choices<'a>(
        &'a self,
        task: Task<'a>,
        node: NodeNo,
        may_waste: bool,
    ) -> [&'a [MoveNo]; 2] {
        let makers = &task.graph.node(node).makers;
        let Some(own) = self.choices.get(node.position()) else { return [&[], makers] };
        let own = own.get_or_init(|| self.sort_choices(task, node));
        let moves = if may_waste { &own.moves } else { &own.moves[..own.fair as usize] };
        [moves, &makers[own.makers as usize..]]
    }

    /// The largest batch of the fair recipes that make more at once than the usual way does, at its
    /// station; or 0. A player who wants fewer keeps to the usual way, though it takes more crafts.
    #[inline]
    pub fn bulk(&self, task: Task<'_>, node: NodeNo) -> u64 {
        let own = self.choices.get(node.position());
        own.map_or(0, |own| own.get_or_init(|| self.sort_choices(task, node)).bulk)
    }

    #[cold]
    fn sort_choices(&self, task: Task<'_>, node: NodeNo) -> Choices {
        // All requests share the outcome, so nothing of this one may go into it.
        let (graph, options, usual) =
            (&task.graph.of_book(), &PlanOptions::new(), self.to(node).step);
        let judge =
            Judge { views: task.book.views(), graph, options, efforts: (&self.efforts).into() };
        let makers = &graph.node(node).makers;
        let rated = |(position, &maker): (usize, &MoveNo)| {
            let step = graph.get(maker);
            let is_fair =
                maker == usual || step.recipe().is_none() || judge.is_fair(node, step, usual);
            let score = match judge.is_for_fire(node) {
                true => position as f32,
                false => {
                    judge.of_move(node, step).map_or(f32::MAX, |it| judge.score(node, maker, &it))
                }
            };
            (!is_fair, maker != usual, score.to_bits(), maker)
        };
        let real =
            makers.iter().enumerate().filter(|(_, maker)| graph.get(**maker).makes(node) > 0);
        let mut rated: Vec<_> = real.map(rated).collect();
        rated.sort_unstable();
        let fair = rated.partition_point(|it| !it.0) as u32;
        let moves: Box<[_]> = rated.iter().map(|it| it.3).collect();
        let bulk = usual.is_some().then(|| graph.get(usual)).and_then(|usual| {
            let others = moves[..fair as usize].iter().map(|&maker| graph.get(maker));
            let alike = others.filter(|step| judge.station(step) == judge.station(usual));
            alike.map(|step| step.makes(node)).filter(|&batch| batch > usual.makes(node)).max()
        });
        Choices { moves, fair, makers: makers.len() as u32, bulk: bulk.unwrap_or(0) }
    }
}
