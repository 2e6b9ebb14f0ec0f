//! Puts balanced counts in an order in which they can be played. Balance alone does not show that
//! there is one: a cycle needs a seed, and a tool must be there.

mod fire;
mod repeat;

use smallvec::SmallVec;

use self::fire::Playthrough;
use crate::plan::cycles::components;
use crate::plan::exact::{Budget, Exact};
use crate::plan::graph::{Action, Column, Draw, PlaceNo};
use crate::plan::search::program::Program;
use crate::plan::steps::Step;

/// How many rounds a cycle may take, where one that is repeated counts once.
const MOST_ROUNDS: usize = 128;
/// How many of a cycle's crafts are tried as its first.
const MOST_STARTS: usize = 4;

/// Why counts could not be played.
pub(super) enum Stuck {
    /// The columns of a cycle's crafts, or of one craft, and how many of each were left.
    Cycle(Vec<(Column, i128)>),
    /// A place lacks this much, as the end of a fuel or of a tool went to waste.
    Wasted(PlaceNo, i128),
}

/// How the crafts of a cycle take turns.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    /// As many as can be made, which gives the fewest steps.
    Bulk,
    /// One each, so that no craft takes all of the cycle's seed at once.
    Single,
    /// One each, and rounds repeat only if they have all of the crafts. Otherwise the craft that
    /// fills bottles may fill the last, which the craft that empties them needs.
    Together,
}

pub(super) fn arrange(
    program: &Program<'_>,
    counts: &[i128],
    budget: &mut Budget,
) -> Exact<Result<Vec<Step>, Stuck>> {
    budget.spend(counts.len())?;
    let mut table = Playthrough::new(program, counts);
    let (crafts, ends) = in_dependent_order(program, counts, &table);
    for (start, end) in std::iter::once(&0).chain(&ends).zip(&ends) {
        if let Err(stuck) = play(&mut table, &crafts[*start..*end], budget)? {
            return Ok(Err(stuck));
        }
    }
    if let Some(stuck) = wasted_uses(program, &table) {
        return Ok(Err(stuck));
    }
    Ok(Ok(table.steps))
}

/// The columns of the crafts, each after those that it needs something from, and where each cycle
/// or lone craft ends among them.
fn in_dependent_order(
    program: &Program<'_>,
    counts: &[i128],
    table: &Playthrough<'_>,
) -> (Vec<Column>, Vec<usize>) {
    let (scope, moves) = (program.scope, program.scope.moves.len());
    let is_craft = |&column: &Column| {
        column.position() < moves && counts[column] > 0 && program.get(column).recipe().is_some()
    };
    // The vertices are the moves, and then the places. One that keeps a good counts as giving it,
    // so that it comes before any that uses the good up.
    let (mut edges, vertex) = (Vec::with_capacity(32), |place: PlaceNo| moves + place.position());
    let all_crafts = || Column::up_to(moves).filter(is_craft);
    for craft in all_crafts() {
        let own = craft.position();
        let mut pools: SmallVec<[_; 8]> = program
            .task
            .takes(program.get(craft))
            .iter()
            .map(|&(node, _)| scope.source(node))
            .collect();
        while let Some(pool) = pools.pop() {
            for maker in scope
                .makers(pool)
                .filter(|&maker| table.may_use(pool, maker))
                .map(|maker| program.get(maker))
            {
                let source = scope.source(maker.takes[0].0);
                if matches!(maker.action, Action::Burn) {
                    pools.push(source);
                    continue;
                }
                edges.push((own, vertex(source)));
                edges.extend(
                    (program.draw(pool) == Some(Draw::Keep)).then_some((vertex(source), own)),
                );
                edges.extend(program.given(&maker.gives[1..]).map(|(left, _)| (vertex(left), own)));
            }
        }
        edges.extend(program.given(&program.get(craft).gives).map(|(made, _)| (vertex(made), own)));
    }
    edges.sort_unstable();
    let from = |vertex: usize| {
        let rest = &edges[edges.partition_point(|edge| edge.0 < vertex)..];
        rest.iter().take_while(move |edge| edge.0 == vertex).map(|edge| edge.1)
    };
    let (mut crafts, mut ends) = (Vec::new(), Vec::new());
    components(moves + scope.nodes.len(), all_crafts().map(Column::position), from, |found| {
        crafts.extend(found.iter().rev().copied().map(Column::new).filter(is_craft));
        ends.extend((ends.last().unwrap_or(&0) < &crafts.len()).then_some(crafts.len()));
    });
    (crafts, ends)
}

/// Makes all of these crafts, if one of a few ways does.
fn play(
    table: &mut Playthrough<'_>,
    crafts: &[Column],
    budget: &mut Budget,
) -> Exact<Result<(), Stuck>> {
    let (before, mut stuck) = (table.mark(), None);
    let paces = [Pace::Bulk, Pace::Single, Pace::Together];
    for pace in paces.into_iter().filter(|&pace| pace != Pace::Together || crafts.len() > 1) {
        let at_once = if pace == Pace::Bulk { i128::MAX } else { 1 };
        for start in 0..crafts.len().min(MOST_STARTS) {
            let mut rounds = Vec::new();
            for _ in 0..MOST_ROUNDS {
                let round = table.mark();
                for &craft in crafts[start..].iter().chain(&crafts[..start]) {
                    budget.spend(32)?;
                    table.fire(craft, at_once)?;
                }
                if crafts.iter().all(|&craft| table.is_done(craft)) {
                    return Ok(Ok(()));
                } else if table.mark() == round {
                    break;
                }
                rounds.push(round);
                let together = if pace == Pace::Together { crafts } else { &[] };
                table.repeat_latest(&mut rounds, together, budget)?;
            }
            if crafts.iter().all(|&craft| table.is_done(craft)) {
                return Ok(Ok(()));
            }
            // An order that only ran out of fuel is the nearest to working.
            stuck = match (stuck, table.why_stuck(crafts)) {
                (Some(Stuck::Cycle(_)), wasted @ Stuck::Wasted(..)) => Some(wasted),
                (first, latest) => first.or(Some(latest)),
            };
            table.go_back(before);
        }
    }
    Ok(stuck.map_or(Ok(()), Err))
}

/// The counts pool all uses of a kind of tool, but each tool's last few may serve no craft.
fn wasted_uses(program: &Program<'_>, table: &Playthrough<'_>) -> Option<Stuck> {
    table.worn().into_iter().find_map(|(place, (worn, tools))| {
        let lacking = tools * program.units[place] - worn - table.spare(place);
        (lacking > 0).then_some(Stuck::Wasted(place, lacking))
    })
}
