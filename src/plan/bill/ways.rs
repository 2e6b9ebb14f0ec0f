//! One cheap way to make each node, such that none needs itself. The prices here only guide a
//! choice, so they may be floats.

use crate::plan::graph::{Column, PlaceNo};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::plan::exact::{Exact, GaveUp, ceil, floor, mul};
use crate::plan::graph::{Action, Draw, MoveNo};
use crate::plan::program::{Program, Rank};

/// By rank.
const PRICES: [f64; 3] = [1e7, 1.0, 1e-3];
/// Of an item of the stock, where that is taken to be endless.
const STOCK_PRICE: f64 = 1e-4;

pub(super) struct Ways {
    /// By place: the column that makes or gathers it, or `NONE`.
    columns: Vec<Column>,
    /// Places, each after all that its way needs.
    order: Vec<PlaceNo>,
}

impl Ways {
    /// Settles the cheapest node next, as Dijkstra's algorithm does.
    pub fn new(program: &Program<'_>, with_stock: bool) -> Self {
        let (task, scope) = (program.task, program.scope);
        let mut ways = Self { columns: vec![Column::NONE; scope.nodes.len()], order: Vec::new() };
        // A price is not negative, so its bits sort as it does.
        let (mut offers, mut prices) = (BinaryHeap::new(), vec![f64::INFINITY; scope.nodes.len()]);
        let mut offer = |offers: &mut BinaryHeap<_>, place: PlaceNo, price: f64, column: Column| {
            if price.min(f64::MAX) < prices[place] {
                prices[place] = price.min(f64::MAX);
                offers.push(Reverse((prices[place].to_bits(), place, column)));
            }
        };
        for (column, &(place, rank)) in
            (scope.moves.len()..).map(Column::new).zip(&program.gatherable)
        {
            offer(&mut offers, place, PRICES[rank as usize], column);
        }
        let held = PlaceNo::up_to(scope.nodes.len())
            .filter(|&place| with_stock && program.stock_level(place) > 0);
        held.for_each(|place| offer(&mut offers, place, STOCK_PRICE, Column::NONE));

        // By move: how many of its sources are not settled, and the price of those that are.
        let start = |column| {
            let step = program.get(column);
            (
                task.takes(step).len(),
                if step.recipe().is_some() { PRICES[Rank::Craft as usize] } else { 0.0 },
            )
        };
        let mut moves: Vec<_> = Column::up_to(scope.moves.len()).map(start).collect();
        let mut is_settled = vec![false; scope.nodes.len()];
        while let Some(Reverse((price, place, column))) = offers.pop() {
            let node = scope.nodes[place];
            if std::mem::replace(&mut is_settled[place], true) {
                continue;
            }
            ways.columns[place] = column;
            ways.order.push(place);
            for column in task.graph.node(node).users.iter().filter_map(|user| scope.column(*user))
            {
                let (step, (waits, total)) = (program.get(column), &mut moves[column]);
                let Some(&(_, amount)) = task.takes(step).iter().find(|taken| taken.0 == node)
                else {
                    continue;
                };
                (*waits, *total) = (*waits - 1, *total + f64::from_bits(price) * amount as f64);
                // A remainder is no way to make something, as it needs a craft to leave it.
                let count = if matches!(step.action, Action::Feed) { 1 } else { step.gives.len() };
                for &(made, amount) in step.gives[..count].iter().filter(|_| *waits == 0) {
                    scope
                        .place(made)
                        .into_iter()
                        .for_each(|made| offer(&mut offers, made, *total / amount as f64, column));
                }
            }
        }
        ways
    }

    pub fn best(&self, program: &Program<'_>, place: PlaceNo) -> Option<MoveNo> {
        program.scope.moves.get(self.columns[place].position()).copied()
    }

    /// By column: counts that reach the aim by these ways alone. They use the stock where they pass
    /// it, and count on no by-product.
    pub fn counts(&self, program: &Program<'_>) -> Exact<Vec<i128>> {
        let (task, scope) = (program.task, program.scope);
        let mut counts = vec![0; program.columns()];
        let mut lacking: Vec<i128> =
            PlaceNo::up_to(scope.nodes.len()).map(|place| -program.stock_level(place)).collect();
        let mut make = |column: Column, times: i128, lacking: &mut [i128]| {
            counts[column] = mul(counts[column], 1)? + times;
            let Some(step) = (column.position() < scope.moves.len()).then(|| program.get(column))
            else {
                return Ok(());
            };
            if matches!(step.action, Action::Feed) {
                let (good, level) = program.fed(step);
                lacking[good] = mul(lacking[good], 1)? + mul(level, times)?;
                return Ok(());
            }
            for &(node, amount) in task.takes(step) {
                let place = scope.source(node);
                lacking[place] = match program.draw(place) {
                    Some(Draw::Keep) => lacking[place].max(amount.into()),
                    _ => mul(lacking[place], 1)? + mul(amount.into(), times)?,
                };
            }
            Ok(())
        };
        for &(node, amount) in &task.aim.holds {
            lacking[scope.source(node)] += i128::from(amount) * program.units[scope.source(node)];
        }
        if let Some(craft) = task.aim.crafts.0.iter().find_map(|craft| scope.column(*craft)) {
            make(craft, task.aim.crafts.1.into(), &mut lacking)?;
        }
        for &place in self.order.iter().rev() {
            // A pool takes first whatever members the stock has to spare.
            for feed in scope.makers(place).filter(|_| program.draw(place).is_some()) {
                let (good, level) = program.fed(program.get(feed));
                let units = floor(-lacking[good], level).min(lacking[place]);
                if units > 0 && program.stock_level(good) > 0 {
                    make(feed, units, &mut lacking)?;
                    lacking[place] -= units;
                }
            }
            if lacking[place] > 0 {
                let column = self.columns[place];
                let gives = (column.position() < scope.moves.len())
                    .then(|| program.given(&program.get(column).gives));
                let each = gives
                    .into_iter()
                    .flatten()
                    .find(|&(made, _)| made == place)
                    .map_or(program.units[place], |(_, level)| level);
                make(column, ceil(lacking[place], each), &mut lacking)?;
                lacking[place] = 0;
            }
        }
        let is_met = lacking.iter().all(|&level| level <= 0)
            && counts.iter().all(|&count| count <= i64::MAX.into());
        if is_met { Ok(counts) } else { Err(GaveUp) }
    }
}
