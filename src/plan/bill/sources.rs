//! Which goods a bill may hold.

use crate::plan::graph::PlaceNo;
use ahash::AHashSet;

use crate::plan::cycles::components;
use crate::plan::graph::NodeNo;
use crate::plan::program::Rank;
use crate::plan::reach::Reach;
use crate::plan::scope::Scope;
use crate::plan::task::Task;

/// Places, from which every good in scope can be made. They are the raw items, and then what cannot
/// be made from anything before it: an item without a recipe, or the members of a cycle that
/// nothing leads into.
pub(super) fn gatherable(task: Task<'_>, scope: &Scope, reach: &mut Reach) -> Vec<(PlaceNo, Rank)> {
    let (graph, model) = (task.graph, &task.book.views().model);
    let also_raw: AHashSet<_> = task.options.raw.iter().copied().collect();
    // A stack of the stock's own, such as a worn tool, is nothing that one could go and find.
    let can_gather = |node: NodeNo| {
        let is_found = graph.is_books_own(node) || task.held(node) == 0;
        graph.good(node).filter(|_| is_found && !graph.node(node).is_valuable)
    };
    let mut gatherable = Vec::new();
    reach.start(graph);
    for (place, &node) in PlaceNo::up_to(scope.nodes.len()).zip(scope.nodes.iter()) {
        let Some(stack) = can_gather(node) else { continue };
        let is_raw = stack.is_plain()
            && (model.is_raw(stack.item(), stack.aux()) || also_raw.contains(&stack.item()));
        if is_raw || scope.makers(place).len() == 0 {
            gatherable.push((place, if is_raw { Rank::Raw } else { Rank::Unusual }));
            reach.add(node);
        }
    }
    let spread = |reach: &mut Reach| {
        reach.spread(graph, task.options.counts_fuel, |number, _| scope.moves.has(number))
    };
    spread(reach);

    let is_unreached: Vec<bool> = scope.nodes.iter().map(|&node| !reach.has(node)).collect();
    let needs = |place| {
        let taken = scope
            .makers(PlaceNo::new(place))
            .flat_map(move |maker| task.takes(scope.get(task, maker)));
        taken.map(|&(node, _)| scope.source(node).position()).filter(|&place| is_unreached[place])
    };
    let unreached = (0..scope.nodes.len()).filter(|&place| is_unreached[place]);
    components(scope.nodes.len(), unreached, needs, |cycle| {
        let is_seed = |&place: &PlaceNo| {
            !reach.has(scope.nodes[place]) && can_gather(scope.nodes[place]).is_some()
        };
        for place in cycle.iter().copied().map(PlaceNo::new).filter(is_seed).collect::<Vec<_>>() {
            gatherable.push((place, Rank::Unusual));
            reach.add(scope.nodes[place]);
        }
        spread(reach);
    });
    gatherable
}
