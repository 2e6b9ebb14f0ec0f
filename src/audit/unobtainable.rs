//! What a player can never come by.

use ahash::AHashSet;

use crate::book::{Book, Item};
use crate::plan::graph::{ChanceCounting, Graph, NodeNo};
use crate::plan::reach::Reach;
use crate::store::Layout;
use crate::value::Stack;

/// The items that are not [raw](crate::Item::is_raw), and that no amount of those can make. It
/// takes any chance to come up, and any computed recipe to be possible.
pub fn unobtainable(book: &Book) -> Vec<Item<'_>> {
    let (views, mut reach) = (book.views(), Reach::default());
    let graph = Graph::new(views, ChanceCounting::Mean);
    reach.start(&graph);
    let computed = views.model.recipes.iter().filter(|row| row.layout() == Layout::Computed);
    let results: AHashSet<_> =
        computed.flat_map(|row| views.model.outputs_of(row)).map(|output| output.item).collect();
    let is_given = |stack: &Stack| {
        views.model.is_raw(stack.item(), stack.aux()) || results.contains(&stack.item())
    };
    let given =
        NodeNo::up_to(graph.nodes.len()).filter(|&node| graph.good(node).is_some_and(is_given));
    given.chain(graph.unmodelled.iter().copied()).for_each(|good| reach.add(good));
    reach.spread(&graph, false, |_, _| true);
    let reached: AHashSet<_> =
        reach.found.iter().filter_map(|&node| graph.good(node)).map(Stack::item).collect();
    book.items().filter(|item| !reached.contains(&item.id())).collect()
}
