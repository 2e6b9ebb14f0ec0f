//! What to gather when the stock is short, and the steps after that.
//!
//! With gathering, every recipe that leads to the aim is possible, and in a modpack those are
//! thousands. So a first bill comes from the cheapest way to make each node by itself. The search
//! then improves on it: among all recipes if they are few, and otherwise among the most promising.

mod sources;
mod ways;

use self::ways::Ways;
use super::exact::Budget;
use super::graph::{MoveNo, NodeNo};
use super::order;
use super::program::{Program, Rank};
use super::reach::Reach;
use super::scope::Scope;
use super::search::{SearchResult, Solution, Wanted, solve};
use super::task::Task;

/// The most moves among which the cheapest bill is searched for.
const MOST_SEARCHED: usize = 600;

/// `from_stock` has what can be reached without gathering, and `spare` is scratch.
pub(super) fn find(
    task: Task<'_>,
    cone: &Scope,
    from_stock: &Reach,
    spare: &mut Reach,
) -> SearchResult {
    let whole = Program::new(task, cone, sources::gatherable(task, cone, spare));
    let usual = Ways::new(&whole, false);
    let share = |part: u64| Budget(task.options.budget / part);
    let mut best = first_bill(&whole, &usual);
    if cone.moves.len() <= MOST_SEARCHED {
        let outcome = solve(&whole, best, Wanted::Cheapest, &mut share(8));
        if outcome.is_final {
            return outcome;
        }
        best = outcome.best;
    }
    // A seed's cheapest way is to gather it, though its cycle can make all but the first.
    let was_gathered = |node: &NodeNo| {
        best.iter().flat_map(|known| &known.plan.gathered).any(|(good, _)| good == node)
    };
    let unusual = whole.gatherable.iter().filter(|(_, rank)| *rank == Rank::Unusual);
    let seeds = Vec::from_iter(unusual.map(|&(place, _)| cone.nodes[place]).filter(was_gathered));
    let thrifty = (!task.stock.is_empty()).then(|| Ways::new(&whole, true));
    // With all that the stock can do by itself, if that is not too much.
    for is_wide in [true, false] {
        let admits = |node: Option<NodeNo>, step: MoveNo| {
            let is_best = |ways: &Ways| {
                node.and_then(|node| cone.place(node))
                    .is_some_and(|place| ways.best(&whole, place) == Some(step))
            };
            let is_aim =
                node.is_none() && task.aim.crafts.0.contains(&step) && cone.moves.has(step);
            is_aim
                || (node.is_some_and(|node| seeds.contains(&node)) && cone.moves.has(step))
                || is_best(&usual)
                || thrifty.as_ref().is_some_and(is_best)
                || (is_wide && from_stock.is_live(step))
        };
        let Some(scope) = Scope::new(task, 2 * MOST_SEARCHED, admits) else { continue };
        let gatherable = whole
            .gatherable
            .iter()
            .filter_map(|&(place, rank)| Some((scope.place(cone.nodes[place])?, rank)));
        let before = best.as_ref().map(|known| known.cost);
        let outcome = solve(
            &Program::new(task, &scope, gatherable.collect()),
            best,
            Wanted::Cheapest,
            &mut share(8),
        );
        best = outcome.best;
        if outcome.is_final || thrifty.is_none() || best.as_ref().map(|known| known.cost) != before
        {
            break;
        }
    }
    SearchResult { best, is_final: false }
}

/// Its cost follows the size of the scope, so it needs no budget.
fn first_bill(program: &Program<'_>, ways: &Ways) -> Option<Solution> {
    let counts = ways.counts(program).ok()?;
    let plan = order::arrange(program, &counts, &mut Budget(u64::MAX)).ok()?.ok()?;
    Some(Solution { plan, cost: program.cost(&counts) })
}
