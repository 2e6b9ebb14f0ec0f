//! A guess at which nodes lie upstream of which, even inside a cycle: a pickaxe needs sticks and
//! melts to iron, but no amount of sticks makes iron.
//!
//! Nodes are *seeded* one by one. Each seed's layer is what it then lets moves make. So no layer can
//! be made from the earlier ones alone. Seeding again, in another order within each layer, splits the
//! layers further.

use super::net::Net;
use crate::model::NONE;
use crate::plan::graph::{MoveNo, NodeNo};

const PASSES: u64 = 200;

/// By node: its layer, which is higher upstream. `users` has the moves that take from each.
pub(super) fn layers(net: &Net, users: &[Vec<MoveNo>]) -> Vec<u32> {
    let mut inputs = vec![0u32; net.changes.len()];
    users.iter().flatten().for_each(|&step| inputs[step as usize] += 1);
    let (mut layers, mut seeds) = (vec![0; net.nodes], Vec::from_iter(0..net.nodes as NodeNo));
    for pass in 0..PASSES {
        seeds.sort_by_cached_key(|&node| (layers[node as usize], shuffled(node, pass)));
        layers.fill(NONE);
        let (mut waits, mut made) = (inputs.clone(), Vec::new());
        for (layer, &seed) in (0..).zip(&seeds) {
            made.push(seed);
            while let Some(node) = made.pop() {
                if layers[node as usize] != NONE {
                    continue;
                }
                layers[node as usize] = layer;
                for &step in &users[node as usize] {
                    waits[step as usize] -= 1;
                    if waits[step as usize] == 0 {
                        made.extend(net.outputs(step));
                    }
                }
            }
        }
    }
    layers
}

/// The same on every machine, so that the loops are.
fn shuffled(node: NodeNo, pass: u64) -> u32 {
    twox_hash::XxHash3_64::oneshot_with_seed(pass, &node.to_le_bytes()) as u32
}
