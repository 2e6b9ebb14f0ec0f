//! What decides which variable repairs a row.

use std::cmp::Ordering;

use dashu_int::IBig;

use super::row::{Row, Sum, Terms, Variable};
use crate::plan::exact::{Exact, Integer, mul};
use crate::store::NONE;

/// A cost of this rank counts for nothing.
pub(crate) const FREE: u8 = u8::MAX;

pub(crate) trait Costs {
    type Number: Integer;

    /// Of a row's raisers, the first of those that raise it at the least cost.
    fn cheapest(&self, row: &Row<Self::Number>) -> Exact<Option<Variable>>;

    /// Takes in that a row now defines its variable in place of `left`, and tells the work that
    /// this was.
    fn pivot(
        &mut self,
        row: &Row<Self::Number>,
        left: Variable,
        spare: &mut Terms<Self::Number>,
    ) -> Exact<usize>;
}

/// Exact objectives, most important first. Each is its row, plus the columns that still have its
/// rank. So a row holds only what pivots have changed, and stays sparse.
#[derive(Clone)]
pub(crate) struct Ranked {
    objectives: Vec<Row<i128>>,
    ranks: Vec<u8>,
}

impl Ranked {
    /// Each column costs 1 in the objective that its rank names.
    pub fn new(ranks: Vec<u8>, objectives: usize) -> Self {
        Self { objectives: vec![Row::new(NONE, Sum::default()); objectives], ranks }
    }

    /// Of each objective, as a numerator and a denominator.
    pub fn values(&self) -> impl ExactSizeIterator<Item = (i128, i128)> {
        self.objectives.iter().map(|row| (row.sum.constant, row.scale))
    }

    fn has_rank(&self, variable: Variable, rank: usize) -> bool {
        self.ranks.get(variable as usize) == Some(&(rank as u8))
    }

    fn of(&self, variable: Variable, rank: usize) -> i128 {
        let objective = &self.objectives[rank];
        let own = if self.has_rank(variable, rank) { objective.scale } else { 0 };
        own + objective.coefficient(variable).unwrap_or(&0)
    }
}

impl Costs for Ranked {
    type Number = i128;

    fn cheapest(&self, row: &Row<i128>) -> Exact<Option<Variable>> {
        let mut raisers = row.raisers();
        let Some(mut best) = raisers.next() else { return Ok(None) };
        for next in raisers {
            for rank in 0..self.objectives.len() {
                let (own, known) = (self.of(next.0, rank), self.of(best.0, rank));
                match mul(own, best.1)?.cmp(&mul(known, next.1)?) {
                    Ordering::Equal => continue,
                    Ordering::Less => best = next,
                    Ordering::Greater => {}
                }
                break;
            }
        }
        Ok(Some(best.0))
    }

    fn pivot(&mut self, row: &Row<i128>, _: Variable, spare: &mut Terms<i128>) -> Exact<usize> {
        let mut work = 0;
        for rank in 0..self.objectives.len() {
            let factor = self.of(row.basic, rank);
            if factor != 0 || self.has_rank(row.basic, rank) {
                self.objectives[rank].substitute(&factor, row, spare)?;
                work += self.objectives[rank].sum.terms.len();
            }
        }
        self.ranks.get_mut(row.basic as usize).into_iter().for_each(|rank| *rank = FREE);
        Ok(work)
    }
}

/// By variable, for when any values will do. These costs only keep the search from wandering, so
/// they may be floats. An exact objective would have the denominators of all rows at once.
#[derive(Default)]
pub(crate) struct Guide(Vec<f64>);

impl Guide {
    fn of(&self, variable: Variable) -> f64 {
        self.0.get(variable as usize).copied().unwrap_or(1.0)
    }
}

impl Costs for Guide {
    type Number = IBig;

    fn cheapest(&self, row: &Row<IBig>) -> Exact<Option<Variable>> {
        let price = |term: &(Variable, IBig)| (self.of(term.0) / term.1.to_f64().value(), term.0);
        Ok(row
            .raisers()
            .map(price)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, variable)| variable))
    }

    fn pivot(&mut self, row: &Row<IBig>, left: Variable, _: &mut Terms<IBig>) -> Exact<usize> {
        let last = row.sum.terms.last().map_or(row.basic, |term| term.0.max(row.basic));
        self.0.resize(self.0.len().max(last as usize + 1), 1.0);
        let each = self.0[row.basic as usize] / row.scale.to_f64().value();
        self.0[left as usize] = 0.0;
        for (variable, number) in &row.sum.terms {
            let cost = &mut self.0[*variable as usize];
            // None falls to 0, where it would tie with others.
            *cost = (*cost + each * number.to_f64().value()).max(*cost * 1e-9);
        }
        Ok(row.sum.terms.len())
    }
}
