//! On a tiny book, the planner agrees with a breadth-first search of all that can be crafted. Its
//! plans replay, a crafter carries them out, and its prices prove that no loop is left.

use std::collections::BTreeSet;
use std::time::Duration;

use craftdex::plan::{Loops, Plan, PlanOptions, PlanStatus, Planner};
use craftdex::workshop::{AllUnlocked, Crafter, Inventory, WorkshopSave};
use craftdex::{Book, Stack};
use serde_json::json;

use crate::kit::dice::Dice;
use crate::kit::plans::{assert_replays, held, of_lots, of_stacks};
use crate::kit::{from_files, prices};

const ITEMS: [&str; 6] = ["a", "b", "c", "d", "e", "saw"];
/// `e` leaves `d`, and `saw` is only ever worn.
const FULL: usize = 4;
const SAW: usize = 5;
const SAW_USES: u32 = 3;
const MOST_STATES: usize = 3000;

/// By item. A saw counts as its uses.
type State = [u32; 6];

struct Group {
    items: Vec<usize>,
    quantity: u32,
    mixes: bool,
    is_kept: bool,
}

struct Rule {
    groups: Vec<Group>,
    wears: bool,
    outputs: Vec<(usize, u32)>,
}

/// What one run came to.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub status: PlanStatus,
    pub crafts: u64,
    pub has_bill: bool,
    pub loops: usize,
}

fn rule(dice: &mut impl Dice) -> Rule {
    let groups = (0..dice.within(1..=2)).map(|position| Group {
        items: BTreeSet::from_iter((0..dice.pick(&[1, 1, 2])).map(|_| dice.below(SAW)))
            .into_iter()
            .collect(),
        quantity: dice.pick(&[1, 1, 2, 3]),
        mixes: !dice.one_in(3),
        is_kept: position > 0 && dice.one_in(4),
    });
    let groups = groups.collect();
    let outputs =
        (0..dice.pick(&[1, 1, 2])).map(|_| (dice.below(ITEMS.len()), dice.pick(&[1, 1, 2, 4])));
    Rule { groups, outputs: outputs.collect(), wears: dice.one_in(6) }
}

fn book_of(rules: &[Rule]) -> Book {
    let recipe = |(position, rule): (usize, &Rule)| {
        let group = |group: &Group| {
            let items: Vec<_> = group.items.iter().map(|&item| ITEMS[item]).collect();
            json!({"items": items, "quantity": group.quantity, "mix": group.mixes, "keep": group.is_kept})
        };
        let saw = rule.wears.then(|| json!({"items": "saw", "wear": 1}));
        let outputs =
            rule.outputs.iter().map(|&(item, count)| json!({"item": ITEMS[item], "count": count}));
        json!({"id": format!("r{position}"), "seconds": 1, "outputs": Vec::from_iter(outputs),
            "ingredients": Vec::from_iter(rule.groups.iter().map(group).chain(saw))})
    };
    let items = json!(["a", "b", "c", "d", {"id": "e", "remainder": "d"}, {"id": "saw", "maxDamage": SAW_USES}]);
    let recipes: Vec<_> = rules.iter().enumerate().map(recipe).collect();
    from_files(&[
        &json!({"format": "craftdex-book-1", "items": items, "recipes": recipes}).to_string()
    ])
}

fn units(item: usize, count: u32) -> u32 {
    if item == SAW { count * SAW_USES } else { count }
}

/// Every state that one craft can lead to.
fn after(rule: &Rule, state: State) -> Vec<State> {
    // What is still free, and what comes back.
    let mut ways = vec![(state, [0; 6])];
    for group in &rule.groups {
        let (first, last) = (group.items[0], group.items[group.items.len() - 1]);
        let take = |(mut free, mut back): (State, State), of_first: u32| {
            for (item, count) in [(first, of_first), (last, group.quantity - of_first)] {
                free[item] = free[item].checked_sub(count)?;
                match item {
                    _ if group.is_kept => back[item] += count,
                    FULL => back[FULL - 1] += count,
                    _ => {}
                }
            }
            Some((free, back))
        };
        let splits =
            (0..=group.quantity).filter(|split| group.mixes || split % group.quantity == 0);
        ways = ways
            .iter()
            .flat_map(|&way| splits.clone().filter_map(move |split| take(way, split)))
            .collect();
    }
    let finish = |(free, back): (State, State)| {
        let mut next: State = std::array::from_fn(|item| free[item] + back[item]);
        next[SAW] = next[SAW].checked_sub(rule.wears.into())?;
        rule.outputs.iter().for_each(|&(item, count)| next[item] += units(item, count));
        Some(next)
    };
    ways.into_iter().filter_map(finish).collect()
}

/// The fewest crafts, or else the number that there must be more than, if the search was cut short.
fn search(rules: &[Rule], stock: State, goal: State) -> Result<u64, Option<u64>> {
    let (mut seen, mut level) = (BTreeSet::from([stock]), vec![stock]);
    for crafts in 0.. {
        if level.iter().any(|state| state.iter().zip(goal).all(|(held, wanted)| *held >= wanted)) {
            return Ok(crafts);
        } else if level.is_empty() || seen.len() > MOST_STATES {
            return Err((!level.is_empty()).then_some(crafts));
        }
        let next =
            level.iter().flat_map(|&state| rules.iter().flat_map(move |rule| after(rule, state)));
        level = next.filter(|&state| seen.insert(state)).collect();
    }
    unreachable!("the states are counted")
}

pub fn check(dice: &mut impl Dice) -> Tally {
    let rules: Vec<_> = (0..dice.within(1..=7)).map(|_| rule(dice)).collect();
    let (book, mut goal) = (book_of(&rules), [0; 6]);
    let stock: State = std::array::from_fn(|_| dice.pick(&[0, 0, 1, 2, 3, 6]));
    (0..dice.within(1..=2)).for_each(|_| goal[dice.below(SAW)] += dice.count(1..=9));
    let stacks = |state: State| {
        Vec::from_iter(
            ITEMS.iter().zip(state).map(|(name, count)| book.stack(name, count).unwrap()),
        )
    };

    let plan = Planner::new(&book).plan(&stacks(goal), stacks(stock), &PlanOptions::new()).unwrap();
    let (status, crafts) = (plan.status(), plan.crafts());
    let is_right = match (
        search(&rules, std::array::from_fn(|item| units(item, stock[item])), goal),
        status,
    ) {
        (Ok(fewest), PlanStatus::Ready) => {
            crafts == fewest || (crafts > fewest && !plan.is_optimal())
        }
        (Err(more_than), PlanStatus::Ready) => more_than.is_some_and(|least| crafts > least),
        (found, PlanStatus::MissingIngredients) => found.is_err(),
        _ => true,
    };
    assert!(is_right, "{}\n{stock:?} to {goal:?}: {plan:?}", book.to_book_file().unwrap());
    if !plan.steps().is_empty() {
        assert_replays(&book, &stacks(stock), &plan);
        carry_out(dice, &book, &stacks(stock), &plan);
    }

    let loops = Loops::of_book(&book);
    prices::assert_proved(&book, &loops);
    assert!(loops.found.iter().all(|found| !found.gain.is_empty()), "{loops:?}");
    Tally { status, crafts, has_bill: !plan.missing().is_empty(), loops: loops.found.len() }
}

fn carry_out(dice: &mut impl Dice, book: &Book, stock: &[Stack], plan: &Plan) {
    let mut bag = Inventory::new(book, 400).unwrap();
    let gathered = of_lots(plan.missing()).map(|(one, count)| one.with_count(count as u32));
    stock.iter().cloned().chain(gathered).for_each(|stack| bag.add(&stack).unwrap());
    let (mut crafter, before) = (Crafter::new(book, &bag).unwrap(), bag.slots().to_vec());
    let job = crafter.queue_plan(&mut bag, plan, &AllUnlocked).unwrap();
    crafter.update(&mut bag, plan.time() - Duration::from_millis(1)).unwrap();

    let save: WorkshopSave =
        serde_json::from_value(json!(WorkshopSave::capture(&bag, [&crafter]).unwrap())).unwrap();
    let (mut bag, mut crafters) = save.restore(book).unwrap();
    assert_eq!((bag.slots(), crafters[0].steps_of(job)), (&before[..], Some(plan.steps())));
    if dice.one_in(2) {
        crafters[0].cancel(job).unwrap();
        assert!(bag.available_slots().eq(before));
        crafters[0].craft_plan(&mut bag, plan, &AllUnlocked).unwrap();
    }
    crafters[0].update(&mut bag, Duration::from_millis(1)).unwrap();
    let promised = held(book, of_lots(plan.goal()).chain(of_lots(plan.leftovers())));
    assert_eq!(held(book, of_stacks(bag.slots())), promised, "{plan:?}");
}
