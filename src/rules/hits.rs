//! An endless row of rolls, each fixed by a seed, in which any run is counted in logarithmic time.
//!
//! The row is cut into blocks. A block's total of hits is one binomial draw, and a fixed tree of
//! halves splits that total down to single rolls. Every draw is seeded by its place in the tree, so
//! a roll turns out the same in whatever batch it is made.

use std::ops::Range;

use rand_distr::{Binomial, Distribution};
use rand_pcg::Pcg64Mcg;
use twox_hash::XxHash3_64;

use crate::value::Chance;

/// The first rolls are hashed one by one, which is quicker for so few.
const ONE_BY_ONE: u128 = 1024;
/// Blocks double in size up to this, so the tree is shallow for a player who has rolled little.
const LARGEST_BLOCK: u128 = 1 << 32;

#[derive(Clone, Copy)]
pub(super) struct Stream {
    pub seed: u64,
    /// Tells the streams of one seed apart.
    pub number: u64,
    pub chance: Chance,
}

impl Stream {
    /// How many of these rolls come up.
    pub fn hits(self, rolls: Range<u128>) -> u64 {
        if self.chance.is_certain() {
            return (rolls.end - rolls.start) as u64;
        }
        let below =
            (u128::from(self.chance.numerator()) << 64) / u128::from(self.chance.denominator());
        let is_hit = |&roll: &u128| u128::from(self.hash(&[self.number, roll as u64])) < below;
        let mut hits = (rolls.start..rolls.end.min(ONE_BY_ONE)).filter(is_hit).count() as u64;
        let mut next = rolls.start.max(ONE_BY_ONE);
        while next < rolls.end {
            let size = (1 << next.ilog2()).min(LARGEST_BLOCK);
            let block = next / size * size..(next / size + 1) * size;
            let total = binomial(size as u64, self.chance.get(), &mut self.dice(block.start, 0));
            next = block.end;
            hits += self.share(block, total, &rolls);
        }
        hits
    }

    /// How many of the `total` hits of a node of the tree lie among `rolls`.
    fn share(self, node: Range<u128>, total: u64, rolls: &Range<u128>) -> u64 {
        if total == 0 || rolls.end <= node.start || node.end <= rolls.start {
            return 0;
        } else if rolls.start <= node.start && node.end <= rolls.end {
            return total;
        }
        let half = ((node.end - node.start) / 2) as u64;
        let (middle, mut dice) = (node.start + u128::from(half), self.dice(node.start, half));
        let early = split(total, [half, half], &mut dice);
        self.share(node.start..middle, early, rolls)
            + self.share(middle..node.end, total - early, rolls)
    }

    fn hash(self, key: &[u64]) -> u64 {
        XxHash3_64::oneshot_with_seed(self.seed, bytemuck::cast_slice(key))
    }

    fn dice(self, start: u128, half: u64) -> Pcg64Mcg {
        let word =
            |which| self.hash(&[self.number, start as u64, (start >> 64) as u64, half, which]);
        Pcg64Mcg::new(u128::from(word(0)) << 64 | u128::from(word(1)))
    }
}

fn binomial(rolls: u64, chance: f64, dice: &mut Pcg64Mcg) -> u64 {
    Binomial::new(rolls, chance).expect("a chance is between 0 and 1").sample(dice)
}

/// Places `hits` at random on the rolls of two sides, and tells how many fall on the first.
///
/// That is a hypergeometric draw, but `rand_distr`'s takes linear time for a few hits among many
/// rolls. Here each roll is marked with the hits' share as its chance. With too many marks, the
/// hits are placed among the marked rolls; with too few, the rest among the unmarked.
fn split(mut hits: u64, mut sides: [u64; 2], dice: &mut Pcg64Mcg) -> u64 {
    let mut first = 0;
    while hits > 0 {
        let share = hits as f64 / (sides[0] + sides[1]) as f64;
        let marked = sides.map(|rolls| binomial(rolls, share, dice));
        if marked[0] + marked[1] > hits {
            sides = marked;
        } else {
            (first, hits) = (first + marked[0], hits - marked[0] - marked[1]);
            sides = [sides[0] - marked[0], sides[1] - marked[1]];
        }
    }
    first
}
