//! Takes a book apart into small linear programs, from upstream down.
//!
//! A *family* is a set of nodes that no move gives to without taking from it, such as all that is
//! made of diamond and can be made back. If it has prices under which no move gains, even with all
//! other inputs free, then no move that takes from it is part of a loop. Those moves are dropped, and
//! that makes families of the next nodes. If not, it needs some of those inputs as members.
//!
//! They are found as Gabow's method finds cycles, but an edge is followed only where it is needed.

use super::layers::layers;
use super::market::Nodes;
use super::net::Net;
use crate::model::NONE;
use crate::plan::exact::Exact;
use crate::plan::graph::{MoveNo, NodeNo};

/// A move that a family cannot pay for without this input.
pub(super) type Lack = (MoveNo, NodeNo);

/// Shows each family with its moves to `settle`, which tells what it lacks. If that is nothing, the
/// family is done with.
pub(super) fn each_family(
    net: &Net,
    moves: &[MoveNo],
    mut settle: impl FnMut(Nodes, Vec<MoveNo>) -> Exact<Vec<Lack>>,
) -> Exact<()> {
    let (mut users, mut makers) = (vec![Vec::new(); net.nodes], vec![Vec::new(); net.nodes]);
    for &step in moves {
        net.inputs(step).for_each(|node| users[node as usize].push(step));
        net.outputs(step).for_each(|node| makers[node as usize].push(step));
    }
    let layers = layers(net, &users);
    let mut roots =
        Vec::from_iter((0..net.nodes as NodeNo).filter(|&node| !users[node as usize].is_empty()));
    roots.sort_by_key(|&node| layers[node as usize]);

    let mut is_dropped = vec![false; net.changes.len()];
    // By node: its position on the path, once it has been there.
    let mut positions = vec![NONE; net.nodes];
    // Moves for which the family needs some input, or a certain one.
    let (mut path, mut open) = (Vec::<NodeNo>::new(), Vec::<(MoveNo, Option<NodeNo>)>::new());
    // Where each family on the path starts in those two.
    let mut starts = Vec::<(u32, usize)>::new();
    loop {
        let next = match starts.last() {
            None => match roots.pop() {
                Some(root) if positions[root as usize] == NONE => Some(root),
                Some(_) => None,
                None => return Ok(()),
            },
            Some(&(start, first)) if open.len() > first => {
                let (step, needed) = open[open.len() - 1];
                let inputs =
                    || net.inputs(step).filter(|&node| needed.is_none_or(|needed| needed == node));
                let is_member = |node: NodeNo| (start..NONE).contains(&positions[node as usize]);
                let is_met = is_dropped[step as usize] || inputs().any(is_member);
                open.pop_if(|_| is_met);
                inputs().filter(|_| !is_met).max_by_key(|&node| layers[node as usize])
            }
            Some(&(start, _)) => {
                let members = &path[start as usize..];
                let own = members.iter().flat_map(|&node| &users[node as usize]).copied();
                let mut own: Vec<_> = own.filter(|&step| !is_dropped[step as usize]).collect();
                own.sort_unstable();
                own.dedup();
                let lacks = settle(members.iter().copied().collect(), own)?;
                if lacks.is_empty() {
                    let done = path.drain(start as usize..).flat_map(|node| &users[node as usize]);
                    done.for_each(|&step| is_dropped[step as usize] = true);
                    starts.pop();
                }
                open.extend(lacks.into_iter().map(|(step, node)| (step, Some(node))));
                None
            }
        };
        match next.map(|node| (node, positions[node as usize])) {
            Some((node, NONE)) => {
                positions[node as usize] = path.len() as u32;
                starts.push((path.len() as u32, open.len()));
                path.push(node);
                open.extend(makers[node as usize].iter().map(|&step| (step, None)));
            }
            Some((_, position)) => while starts.pop_if(|start| start.0 > position).is_some() {},
            None => {}
        }
    }
}
