//! The part of the graph that can lead to a request's aim.

use super::subset::Subset;
use crate::plan::graph::{Action, Column, Draw, FOR_EVER, Move, MoveNo, NodeNo, PlaceNo};
use crate::plan::task::Task;

use crate::store::model::Span;

/// Nodes and moves are in the order of their distance from the aim.
pub(super) struct Scope {
    pub nodes: Subset<NodeNo>,
    pub moves: Subset<MoveNo>,
    /// By place: the moves that give to it.
    made_by: Vec<Span>,
    makers: Vec<Column>,
}

impl Scope {
    /// With only the moves that `admits` lets in.
    pub fn new(task: Task<'_>, admits: impl FnMut(MoveNo) -> bool) -> Self {
        Self::leading_to(task, task.aim.holds.iter().map(|hold| hold.0), admits)
    }

    /// For these nodes, in place of those that the aim is to hold.
    pub fn leading_to(
        task: Task<'_>,
        nodes: impl Iterator<Item = NodeNo>,
        mut admits: impl FnMut(MoveNo) -> bool,
    ) -> Self {
        let mut scope = Self {
            nodes: Subset::new(task.graph.nodes().len()),
            moves: Subset::new(task.graph.moves().len()),
            made_by: Vec::with_capacity(28),
            makers: Vec::with_capacity(28),
        };
        nodes.for_each(|node| _ = scope.nodes.insert(node));
        for &step in task.aim.crafts.0.iter().filter(|&&step| admits(step)) {
            scope.add(task, step);
        }
        while let Some(&node) = scope.nodes.get(scope.made_by.len()) {
            let start = scope.makers.len() as u32;
            let makers = &task.graph.node(node).makers[..];
            // What is plentiful need not be made, and a pool that it feeds needs no other good.
            let is_free = |feed: &Move| {
                matches!(feed.action, Action::Feed)
                    && feed.makes(node) > 0
                    && task.is_plentiful(feed.takes[0].0)
            };
            let free = makers.iter().copied().find(|&it| is_free(task.graph.get(it)) && admits(it));
            for &maker in makers.iter().filter(|_| !task.is_plentiful(node)) {
                let is_needless = free.is_some_and(|free| free != maker)
                    && task.graph.get(maker).remainder().is_none();
                if is_needless || !admits(maker) {
                    continue;
                }
                let step = task.graph.get(maker);
                if matches!(step.action, Action::Feed) && step.gives[0].0 != node {
                    if step.remainder().is_none() {
                        continue;
                    }
                    // A remainder comes only of a craft that uses the pool.
                    if !scope.add_users(task, step.gives[0].0, &mut admits) {
                        continue;
                    }
                }
                let position = scope.add(task, maker);
                scope.makers.push(position);
            }
            scope.made_by.push(Span { start, len: scope.makers.len() as u32 - start });
        }
        scope
    }

    /// Adds the moves that take from a node, and tells whether there are any. A burn counts only
    /// with a craft that takes its heat.
    fn add_users(
        &mut self,
        task: Task<'_>,
        node: NodeNo,
        admits: &mut impl FnMut(MoveNo) -> bool,
    ) -> bool {
        let mut has_any = false;
        for &user in &task.graph.node(node).users {
            let step = task.graph.get(user);
            let is_burn = matches!(step.action, Action::Burn);
            if admits(user)
                && (!is_burn
                    || (task.options.counts_fuel && self.add_users(task, step.gives[0].0, admits)))
            {
                self.add(task, user);
                has_any = true;
            }
        }
        has_any
    }

    fn add(&mut self, task: Task<'_>, step: MoveNo) -> Column {
        let (position, is_new) = self.moves.insert(step);
        if is_new {
            task.takes(task.graph.get(step))
                .iter()
                .for_each(|&(node, _)| _ = self.nodes.insert(node));
        }
        Column(position)
    }

    #[inline]
    pub fn place(&self, node: NodeNo) -> Option<PlaceNo> {
        self.nodes.position(node).map(PlaceNo::new)
    }

    #[inline]
    pub fn column(&self, step: MoveNo) -> Option<Column> {
        self.moves.position(step).map(Column::new)
    }

    /// The place of a node that one of its moves takes from.
    #[inline]
    pub fn source(&self, node: NodeNo) -> PlaceNo {
        self.place(node).expect("a scope has all that its moves take")
    }

    pub fn makers(
        &self,
        place: PlaceNo,
    ) -> impl ExactSizeIterator<Item = Column> + Clone + use<'_> {
        self.made_by[place].of(&self.makers).iter().copied()
    }

    pub fn get<'a>(&self, task: Task<'a>, column: Column) -> &'a Move {
        task.graph.get(self.moves[column])
    }

    /// By place: what one item counts as. A tool that takes wear is counted in uses, without those
    /// at its end that are too few for any craft here.
    pub fn units(&self, task: Task<'_>) -> Vec<i128> {
        let (model, mut units) = (&task.book.views().model, vec![1; self.nodes.len()]);
        if !model.has_wear {
            return units;
        }
        let mut steps = vec![0; self.nodes.len()];
        for (place, &pool) in PlaceNo::up_to(self.nodes.len()).zip(self.nodes.iter()) {
            let Some(Draw::Wear(wear)) = task.graph.draw(pool) else { continue };
            let feeds = self.makers(place).map(|feed| self.get(task, feed));
            for tool in feeds.filter(|feed| feed.serves != FOR_EVER).map(|feed| feed.takes[0].0) {
                let place = self.source(tool);
                let uses = task.graph.good(tool).map_or(1, |stack| model.uses_left(stack));
                steps[place] = num_integer::gcd(steps[place], wear);
                units[place] = (uses - uses % steps[place]).max(1).into();
            }
        }
        units
    }
}
