//! The outputs that a grid hands back, and the cells that they come back in.

use super::Process;
use super::special::RuleResult;
use crate::value::{Grid, Product, Slot};

/// Some of one output, as the remainder of a cell.
pub(crate) struct Returned {
    pub cell: usize,
    /// Its position among the recipe's outputs.
    pub output: usize,
    pub product: Product,
}

impl Process<'_> {
    /// For one craft, in the order of the cells. A recipe does not say which ingredient leaves an
    /// output. So three buckets go one each to the first item that fills three cells, and otherwise
    /// all to the first cell that has no remainder. An output that finds no cell stays an extra.
    pub fn returned<S: Slot>(self, outcome: &RuleResult, grid: Grid<'_, S>) -> Vec<Returned> {
        let mut returned = Vec::new();
        if !self.model.odds_of(self.row).any(|odds| odds.is_remainder()) {
            return returned;
        }
        let is_free = |&(cell, slot): &(usize, &S)| {
            self.wear_of(slot.item()) == 0 && self.handed_back(outcome, cell, slot).is_none()
        };
        let mut free: Vec<_> =
            grid.occupied().filter(is_free).map(|(cell, slot)| (cell, slot.item())).collect();
        let outputs = self.model.outputs_of(self.row).iter().zip(self.model.odds_of(self.row));
        for (output, (row, _)) in outputs.enumerate().filter(|(_, (_, odds))| odds.is_remainder()) {
            let cells_of = |item| free.iter().filter(|other| other.1 == item).count();
            let leaver = free.iter().find(|it| cells_of(it.1) == row.count as usize).map(|it| it.1);
            let (cells, each): (Vec<_>, _) = match leaver {
                Some(item) => (free.extract_if(.., |it| it.1 == item).collect(), 1),
                None => (free.drain(..free.len().min(1)).collect(), row.count),
            };
            let product = self.model.product(row).with_count(each);
            let place = |(cell, _)| Returned { cell, output, product: product.clone() };
            returned.extend(cells.into_iter().map(place));
        }
        returned.sort_by_key(|it| it.cell);
        returned
    }
}
