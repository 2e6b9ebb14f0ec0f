//! The exact search, for where a walk falls short: an integer program over all moves that lead from
//! the stock to the aim, through cycles and unusual recipes too.

mod branch;
mod order;
mod program;
mod scope;
mod stuck;
mod subset;

use ahash::AHashSet;

pub(super) use self::branch::{SearchResult, Solution, Wanted};
use self::program::Program;
use self::scope::Scope;
use super::exact::{Budget, Exact, GaveUp};
use super::graph::{Move, MoveNo};
use super::reach::Reach;
use super::simplex::{Guide, Sum, Tableau};
use super::steps::Step;
use super::task::Task;
use super::ways::Ways;

/// What share of the budget goes to a search among a few moves.
const SHARE_FOR_FEW: u64 = 16;
/// Up to this many moves, a whole search is as quick as a first look.
const FEW_MOVES: usize = 64;

fn live_scope(task: Task<'_>, reach: &mut Reach) -> Scope {
    let start = task.start();
    Scope::new(task, |step| reach.is_live(&start, step))
}

/// `known` is a solution to improve on.
pub(super) fn search(
    task: Task<'_>,
    reach: &mut Reach,
    known: Option<Solution>,
    wanted: Wanted,
) -> SearchResult {
    let scope = live_scope(task, reach);
    branch::solve(&Program::new(task, &scope), known, wanted, &mut Budget(task.options.budget))
}

/// Finds counts that balance, whole or not, and searches only among the moves that those make.
/// That settles nearly all aims, and branching on a few moves is many times as fast. It also gives
/// those moves.
pub(super) fn first_look(
    task: Task<'_>,
    ways: &Ways,
    reach: &mut Reach,
) -> (SearchResult, Vec<MoveNo>) {
    let scope = live_scope(task, reach);
    let program = Program::new(task, &scope);
    let solve = |program: &Program<'_>| {
        branch::solve(program, None, Wanted::Any, &mut Budget(task.options.budget / SHARE_FOR_FEW))
    };
    let whole = (scope.moves.len() <= FEW_MOVES).then(|| solve(&program));
    if let Some(outcome) = whole.filter(|outcome| outcome.is_final || outcome.best.is_some()) {
        return (outcome, Vec::new());
    }
    let support = match balance(&program) {
        Ok(Some(support)) => support,
        Ok(None) => return (SearchResult { best: None, is_final: true }, Vec::new()),
        Err(latest) => return (SearchResult { best: None, is_final: false }, latest),
    };
    let known = AHashSet::<_>::from_iter(support.iter().copied());
    // Whole crafts need a little more of everything, which any good that is held may give.
    let is_held = |own: &Move| {
        own.recipe().is_none() && own.remainder().is_none() && task.held(own.takes[0].0) > 0
    };
    // A cycle needs its seed and a tool must be there, which the plainest ways see to.
    let is_way = |node, step| ways.to(node).step == step || reach.first_way(node) == Some(step);
    let best = [false, true].into_iter().find_map(|adds_ways| {
        let few = Scope::new(task, |step| {
            let own = task.graph.get(step);
            let is_plain =
                is_held(own) || (adds_ways && own.gives.iter().any(|it| is_way(it.0, step)));
            known.contains(&step) || (is_plain && scope.moves.has(step))
        });
        solve(&Program::new(task, &few)).best
    });
    (SearchResult { best, is_final: false }, support)
}

/// Whether it is proved that no steps reach the aim with average luck. Means get no whole search.
/// `is_short_for_certain` tells whether that is proved for steps that need no luck.
pub(super) fn is_short_on_average(
    task: Task<'_>,
    reach: &mut Reach,
    is_short_for_certain: bool,
) -> bool {
    let scope = live_scope(task, reach);
    let has_chances = scope.moves.iter().any(|&step| task.graph.get(step).scale() > 1);
    (is_short_for_certain && !has_chances)
        || (balance(&Program::new(task, &scope)) == Ok(None) && !may_need_unmodelled(task))
}

/// The moves of some counts that balance, if any do. If that cannot be told, the error has the
/// moves that were being tried.
fn balance(program: &Program<'_>) -> Result<Option<Vec<MoveNo>>, Vec<MoveNo>> {
    let mut budget = Budget(program.task.options.budget);
    let mut tableau = program.tableau().map_err(|GaveUp| Vec::new())?;
    match tableau.optimise(&mut budget) {
        Ok(outcome) => Ok(outcome.ok().map(|()| program.used_by(&tableau))),
        Err(GaveUp) => {
            balance_any_size(program, &mut budget).map_err(|GaveUp| program.used_by(&tableau))
        }
    }
}

/// Its numbers may grow to any size, as they do where a modpack's loops run into each other.
fn balance_any_size(program: &Program<'_>, budget: &mut Budget) -> Exact<Option<Vec<MoveNo>>> {
    budget.spend(0)?;
    let mut tableau = Tableau::new(Guide::default(), program.columns(), program.units.len());
    for Sum { constant, terms } in program.constraints()? {
        let terms = terms.into_iter().map(|(column, factor)| (column, factor.into())).collect();
        tableau.require(Sum { constant: constant.into(), terms })?;
    }
    Ok(tableau.optimise(budget)?.ok().map(|()| program.used_by(&tableau)))
}

/// The shortest round of these moves that loses nothing and gains something, if they have one. What
/// is plentiful does not count either way. The task has no aim.
pub(super) fn round_of_pump(task: Task<'_>, moves: &[MoveNo]) -> Option<Vec<Step>> {
    let known = AHashSet::<_>::from_iter(moves.iter().copied());
    let crafts =
        moves.iter().map(|&step| task.graph.get(step)).filter(|step| step.recipe().is_some());
    let made = crafts.flat_map(|step| &step.gives).map(|gift| gift.0);
    let scope = Scope::leading_to(task, made, |step| known.contains(&step));
    let mut program = Program::new(task, &scope);
    program.is_for_pump = true;
    let budget = &mut Budget(task.options.budget / SHARE_FOR_FEW);
    branch::solve(&program, None, Wanted::Cheapest, budget).best.map(|best| best.steps)
}

/// Whether a recipe that the graph has no moves for might help towards the aim.
pub(super) fn may_need_unmodelled(task: Task<'_>) -> bool {
    let unmodelled = task.graph.unmodelled();
    if task.aim.crafts.1 > 0 && task.aim.crafts.0.is_empty() {
        return true;
    }
    let cone = || Scope::new(task, |step| task.options.allows(task.graph.get(step)));
    (!unmodelled.is_empty())
        .then(cone)
        .is_some_and(|it| unmodelled.iter().any(|&good| it.nodes.has(good)))
}
