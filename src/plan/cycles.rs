//! The strongly connected components of a graph, by Gabow's method.
//!
//! petgraph's do not serve here. Its Tarjan recurses, so a long chain of recipes overflows the
//! stack, and its Kosaraju needs every edge stored in both directions.

/// Those that can be reached from `roots`. Each comes after all that it has an edge to.
pub(super) fn components<I: Iterator<Item = usize>>(
    vertices: usize,
    roots: impl IntoIterator<Item = usize>,
    edges: impl Fn(usize) -> I,
    mut found: impl FnMut(&[usize]),
) {
    const NEW: usize = usize::MAX;
    const DONE: usize = NEW - 1;
    // By vertex: its position on the path, if it is there.
    let mut states = vec![NEW; vertices];
    let (mut path, mut starts, mut calls) = (Vec::new(), Vec::new(), Vec::<(usize, I)>::new());
    let mut roots = roots.into_iter();
    loop {
        let next = match calls.last_mut() {
            Some((_, edges)) => edges.next(),
            None => roots.next(),
        };
        match next.map(|vertex| (vertex, states[vertex])) {
            Some((vertex, NEW)) => {
                states[vertex] = path.len();
                starts.push(path.len());
                calls.push((path.len(), edges(vertex)));
                path.push(vertex);
            }
            Some((_, DONE)) => {}
            Some((_, position)) => while starts.pop_if(|start| *start > position).is_some() {},
            None => {
                let Some((position, _)) = calls.pop() else { return };
                if starts.pop_if(|start| *start == position).is_some() {
                    found(&path[position..]);
                    path.drain(position..).for_each(|vertex| states[vertex] = DONE);
                }
            }
        }
    }
}
