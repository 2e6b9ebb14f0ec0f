//! Whether one recipe matches every grid of another.

use super::footprint::{Footprint, PlacedIngredient};
use crate::store::model::MemberRow;
use crate::store::{Model, NONE, members_for};
use crate::value::IngredientNo;

/// The proof for a shapeless winner visits every subset of its distinct ingredients.
const MOST_DISTINCT: usize = 12;

/// The two overlap. Gives nothing where a proof would cost too much.
pub(super) fn covers(model: &Model<'_>, winner: &Footprint, loser: &Footprint) -> Option<bool> {
    let moves_more = winner.anchor.is_some() && loser.anchor.is_none();
    if moves_more || (winner.is_shaped() && !loser.is_shaped() && loser.cells.len() > 1) {
        return Some(false);
    }
    let tests_data = |pattern: &Footprint| {
        pattern
            .cells
            .iter()
            .any(|cell| model.members_of(cell.1).iter().any(|member| member.test != NONE))
    };
    if tests_data(winner) || tests_data(loser) {
        return None;
    }
    if winner.is_shaped() {
        Some(loser.layouts().all(|cells| shaped(model, winner, cells)))
    } else {
        shapeless(model, winner, loser)
    }
}

fn takes(model: &Model<'_>, ingredient: IngredientNo, member: &MemberRow) -> bool {
    members_for(model.members_of(ingredient), member.item).any(|own| own.covers(member))
}

/// A grid escapes a pattern and its mirror image by a cell that each refuses. Unless that can only
/// be one and the same cell, the two cells are chosen independently.
fn shaped(model: &Model<'_>, winner: &Footprint, cells: &[PlacedIngredient]) -> bool {
    let layouts: Vec<_> = winner.layouts_like(cells).collect();
    // Whether the cell can hold something that all of these layouts refuse.
    let escapes = |layouts: &[&[PlacedIngredient]], at: usize| {
        model
            .members_of(cells[at].1)
            .iter()
            .any(|member| !layouts.iter().any(|layout| takes(model, layout[at].1, member)))
    };
    let gaps: Vec<Vec<usize>> = layouts
        .iter()
        .map(|&layout| (0..cells.len()).filter(|&at| escapes(&[layout], at)).collect())
        .collect();
    match &gaps[..] {
        _ if gaps.iter().any(Vec::is_empty) => true,
        [one, other] if one == other && one.len() == 1 => !escapes(&layouts, one[0]),
        _ => false,
    }
}

/// By Hall's theorem, a grid escapes when some set of the winner's ingredients is all that suits
/// more cells than the set has places.
fn shapeless(model: &Model<'_>, winner: &Footprint, loser: &Footprint) -> Option<bool> {
    let mut distinct: Vec<(IngredientNo, usize)> = Vec::new();
    for &(_, ingredient) in &winner.cells {
        match distinct
            .iter_mut()
            .find(|(known, _)| model.members_of(*known) == model.members_of(ingredient))
        {
            Some((_, places)) => *places += 1,
            None => distinct.push((ingredient, 1)),
        }
    }
    (distinct.len() <= MOST_DISTINCT).then_some(())?;
    let in_set = |set: u32| {
        distinct.iter().enumerate().filter(move |(at, _)| set >> at & 1 != 0).map(|(_, each)| each)
    };
    let suited = |member: &MemberRow| {
        (0..distinct.len())
            .filter(|&at| takes(model, distinct[at].0, member))
            .fold(0u32, |set, at| set | 1 << at)
    };
    let choices = |cell: &PlacedIngredient| {
        let mut sets: Vec<u32> = model.members_of(cell.1).iter().map(suited).collect();
        sets.sort_unstable();
        sets.dedup();
        sets
    };
    let cells: Vec<_> = loser.cells.iter().map(choices).collect();
    Some((0..1 << distinct.len()).all(|set: u32| {
        let confined =
            cells.iter().filter(|choices| choices.iter().any(|suited| suited & !set == 0));
        confined.count() <= in_set(set).map(|(_, places)| places).sum()
    }))
}
