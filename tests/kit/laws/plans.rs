//! On a tiny book, the planner agrees with a breadth-first search of all that can be crafted. Its
//! plans replay, a crafter carries them out, and its prices prove that no loop is left.

use std::collections::BTreeSet;
use std::time::Duration;

use craftdex::plan::{Goal, Loops, Plan, PlanOptions, PlanStatus, Planner, Step};
use craftdex::workshop::{AllUnlocked, Crafter, Inventory, WorkshopSave};
use craftdex::{Book, Data, Stack};
use serde_json::json;

use crate::kit::dice::Dice;
use crate::kit::plans::{assert_complete, assert_replays, held, of_lots, of_stacks};
use crate::kit::{from_files, prices};

const ITEMS: [&str; 6] = ["a", "b", "c", "d", "e", "saw"];
/// `b` burns too, but it is not among the book's fuels.
const FUEL: usize = 2;
/// `e` leaves `d`, and `saw` is only ever worn.
const FULL: usize = 4;
const SAW: usize = 5;
const SAW_USES: u32 = 3;
const MOST_STATES: usize = 3000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// The plain items before the saw.
    items: [u32; SAW],
    /// How many saws have 1, 2 and 3 uses left.
    saws: [u32; SAW_USES as usize],
    /// How many more crafts the burning fuel lasts.
    fire: u32,
}

struct IngredientGroup {
    items: Vec<usize>,
    quantity: u32,
    mixes: bool,
    is_kept: bool,
}

enum Rule {
    Workshop { groups: Vec<IngredientGroup>, wear: u32, outputs: Vec<(usize, u32)> },
    Cooking { input: usize, output: usize },
}

struct World {
    rules: Vec<Rule>,
    /// How many crafts one fuel cooks.
    fuel_lasts: u32,
    /// Whether the fuel leaves `b`. It then lasts one craft, so that wasting it gains nothing.
    fuel_leaves: bool,
    /// The items with data, which may serve as kept tools and must never be used up.
    marked: [u32; SAW],
}

/// What one run came to.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub status: PlanStatus,
    pub crafts: u64,
    pub has_bill: bool,
    pub burns: bool,
    pub wears: bool,
    pub loops: usize,
}

fn rule(dice: &mut impl Dice) -> Rule {
    if dice.one_in(5) {
        return Rule::Cooking { input: dice.below(SAW), output: dice.below(SAW) };
    }
    let groups = (0..dice.within(1..=2)).map(|position| IngredientGroup {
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
    Rule::Workshop {
        groups,
        outputs: outputs.collect(),
        wear: dice.pick(&[0, 0, 0, 0, 1, 2, 2, 3]),
    }
}

impl Rule {
    fn to_json(&self) -> serde_json::Value {
        let group = |group: &IngredientGroup| {
            let items: Vec<_> = group.items.iter().map(|&item| ITEMS[item]).collect();
            json!({"items": items, "quantity": group.quantity, "mix": group.mixes, "keep": group.is_kept})
        };
        match self {
            &Self::Cooking { input, output } => {
                json!({"station": "smelting", "shapeless": [ITEMS[input]], "result": ITEMS[output], "seconds": 1})
            }
            Self::Workshop { groups, wear, outputs } => {
                let saw = (*wear > 0).then(|| json!({"items": "saw", "wear": wear}));
                let outputs = outputs
                    .iter()
                    .map(|&(item, count)| json!({"item": ITEMS[item], "count": count}));
                json!({"seconds": 1, "outputs": Vec::from_iter(outputs),
                    "ingredients": Vec::from_iter(groups.iter().map(group).chain(saw))})
            }
        }
    }
}

impl State {
    fn with(mut self, item: usize, count: u32) -> Self {
        *self.items.get_mut(item).unwrap_or(&mut self.saws[SAW_USES as usize - 1]) += count;
        self
    }

    fn without(mut self, item: usize) -> Option<Self> {
        self.items[item] = self.items[item].checked_sub(1)?;
        Some(self)
    }

    /// One for each saw that has the uses.
    fn worn_by(self, wear: u32) -> Vec<Self> {
        let wear_one = |uses: u32| {
            let mut next = self;
            next.saws[uses as usize - 1] = next.saws[uses as usize - 1].checked_sub(1)?;
            if uses > wear {
                next.saws[(uses - wear) as usize - 1] += 1;
            }
            Some(next)
        };
        if wear == 0 { vec![self] } else { (wear..=SAW_USES).filter_map(wear_one).collect() }
    }

    fn stacks(self, book: &Book) -> Vec<Stack> {
        let items =
            ITEMS.iter().zip(self.items).map(|(name, count)| book.stack(name, count).unwrap());
        let saws =
            self.saws.into_iter().zip(1..).map(|(count, uses)| {
                book.stack("saw", count).unwrap().with_damage(SAW_USES - uses)
            });
        items.chain(saws).filter(|stack| !stack.is_empty()).collect()
    }
}

impl World {
    fn book(&self) -> Book {
        let recipe = |(position, rule): (usize, &Rule)| {
            let mut recipe = rule.to_json();
            recipe["id"] = format!("r{position}").into();
            recipe
        };
        let mut fuel = json!({"id": "c", "fuelTicks": 20 * self.fuel_lasts});
        if self.fuel_leaves {
            fuel["remainder"] = ITEMS[FUEL - 1].into();
        }
        let items = json!(["a", {"id": "b", "fuelTicks": 200}, fuel,
            "d", {"id": "e", "remainder": "d"}, {"id": "saw", "maxDamage": SAW_USES}]);
        let recipes: Vec<_> = self.rules.iter().enumerate().map(recipe).collect();
        let file = json!({"format": "craftdex-book-1", "items": items, "fuels": ["c"], "recipes": recipes});
        from_files(&[&file.to_string()])
    }

    fn marked_stacks(&self, book: &Book) -> Vec<Stack> {
        let plain = State { items: self.marked, ..State::default() }.stacks(book);
        plain.into_iter().map(|stack| stack.with_data(Data::new().with("mark", 1))).collect()
    }

    /// Every state that one craft can lead to.
    fn after(&self, rule: &Rule, state: State, fuel_lasts: u32) -> Vec<State> {
        let (groups, wear, outputs) = match rule {
            &Rule::Cooking { input, output } => {
                let relit = || state.without(FUEL).map(|lit| State { fire: fuel_lasts, ..lit });
                let cooked = (if state.fire > 0 { Some(state) } else { relit() })
                    .and_then(|lit| State { fire: lit.fire - 1, ..lit }.without(input));
                let left = u32::from(self.fuel_leaves);
                return Vec::from_iter(cooked.map(|it| it.with(output, 1).with(FUEL - 1, left)));
            }
            Rule::Workshop { groups, wear, outputs } => (groups, *wear, outputs),
        };
        // What is still free, and what comes back.
        let mut ways = vec![(state, [0; SAW])];
        for group in groups {
            let (first, last) = (group.items[0], group.items[group.items.len() - 1]);
            let take = |(mut free, mut back): (State, [u32; SAW]), of_first: u32| {
                let mut counts = [0; SAW];
                counts[first] += of_first;
                counts[last] += group.quantity - of_first;
                for (item, count) in counts.into_iter().enumerate() {
                    let count =
                        if group.is_kept { count.saturating_sub(self.marked[item]) } else { count };
                    free.items[item] = free.items[item].checked_sub(count)?;
                    match item {
                        _ if group.is_kept => back[item] += count,
                        FULL => back[FULL - 1] += count,
                        FUEL if self.fuel_leaves => back[FUEL - 1] += count,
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
        let finish = |(free, back): (State, [u32; SAW])| {
            let gained = back.into_iter().enumerate().chain(outputs.iter().copied());
            let gain = move |worn| {
                gained.clone().fold(worn, |next: State, (item, count)| next.with(item, count))
            };
            free.worn_by(wear).into_iter().map(gain)
        };
        ways.into_iter().flat_map(finish).collect()
    }

    /// The fewest crafts, or else the number that there must be more than, if the search was cut
    /// short.
    fn search(&self, stock: State, goal: State, fuel_lasts: u32) -> Result<u64, Option<u64>> {
        let (mut seen, mut level) = (BTreeSet::from([stock]), vec![stock]);
        let is_goal = |state: &State| {
            state.items.iter().zip(goal.items).all(|(held, wanted)| *held >= wanted)
        };
        for crafts in 0.. {
            if level.iter().any(is_goal) {
                return Ok(crafts);
            } else if level.is_empty() || seen.len() > MOST_STATES {
                return Err((!level.is_empty()).then_some(crafts));
            }
            let next = level.iter().flat_map(|&state| {
                self.rules.iter().flat_map(move |rule| self.after(rule, state, fuel_lasts))
            });
            level = next.filter(|&state| seen.insert(state)).collect();
        }
        unreachable!("the states are counted")
    }

    /// A plan lights its fuel anew for each step. So it does no better than a fire that is never
    /// wasted, and no worse than one that is lit for each craft.
    fn agrees_with(&self, plan: &Plan, stock: State, goal: State) -> bool {
        let [best, worst] = [self.fuel_lasts, 1].map(|lasts| self.search(stock, goal, lasts));
        let crafts = plan.crafts();
        match plan.status() {
            PlanStatus::Ready => {
                let is_possible = match best {
                    Ok(fewest) => crafts >= fewest,
                    Err(more_than) => more_than.is_some_and(|least| crafts > least),
                };
                is_possible && !(plan.is_optimal() && worst.is_ok_and(|fewest| crafts > fewest))
            }
            PlanStatus::MissingIngredients => worst.is_err(),
            _ => true,
        }
    }
}

pub fn check(dice: &mut impl Dice) -> Tally {
    let goal = (0..dice.within(1..=2))
        .fold(State::default(), |goal, _| goal.with(dice.below(SAW), dice.count(1..=9)));
    let rules = (0..dice.within(1..=7)).map(|_| rule(dice)).collect();
    let (fuel_lasts, fuel_leaves) = dice.pick(&[(1, false), (1, true), (3, false)]);
    let world = World {
        rules,
        fuel_lasts,
        fuel_leaves,
        // One that is wanted would count toward the goal.
        marked: goal.items.map(|wanted| if wanted == 0 { dice.pick(&[0, 0, 2]) } else { 0 }),
    };
    let stock = State {
        items: std::array::from_fn(|_| dice.pick(&[0, 0, 1, 2, 3, 6])),
        saws: [dice.pick(&[0, 0, 1]), dice.pick(&[0, 0, 1]), dice.pick(&[0, 1, 2, 3])],
        fire: 0,
    };
    let book = world.book();
    let (marked, wanted) = (world.marked_stacks(&book), goal.stacks(&book));
    let stacks = [stock.stacks(&book), marked.clone()].concat();

    let (mut planner, options) = (Planner::new(&book), PlanOptions::new().fewest(dice.one_in(4)));
    let plan = planner.plan(&wanted, &stacks, &options).unwrap();
    let case = || format!("{}\n{stacks:?} to {goal:?}: {plan:?}", book.to_book_file().unwrap());
    assert!(world.agrees_with(&plan, stock, goal), "{}", case());
    assert_complete(&mut planner, &stacks, &wanted, &plan);
    let loops = Loops::of_book(&book);
    if dice.one_in(8) {
        // The search for loops leaves fuel out, and so misses one that gains by what a fuel leaves.
        let may_loop = !loops.found.is_empty() || fuel_leaves;
        assert_most_and_reachable_agree(&mut planner, &stacks, &wanted[0], may_loop);
    }
    let runs = || Step::flatten(plan.steps()).map(|(run, _)| run);
    let fuel = book.item(ITEMS[FUEL]).unwrap().id();
    assert!(runs().flat_map(|run| run.fuel()).all(|lot| lot.stack.item() == fuel), "{}", case());
    if !plan.steps().is_empty() {
        assert_replays(&book, &stacks, &plan);
        let left = carry_out(dice, &book, &stacks, &plan);
        assert!(marked.iter().all(|stack| left.slots().contains(stack)), "{}", case());
    }

    prices::assert_proved(&book, &loops);
    assert!(loops.found.iter().all(|found| !found.gain.is_empty()), "{loops:?}");
    Tally {
        status: plan.status(),
        crafts: plan.crafts(),
        has_bill: !plan.missing().is_empty(),
        burns: runs().any(|run| !run.fuel().is_empty()),
        wears: runs().any(|run| run.wears().iter().any(|(_, wear)| *wear > 1)),
        loops: loops.found.len(),
    }
}

fn assert_most_and_reachable_agree(
    planner: &mut Planner,
    stock: &[Stack],
    item: &Stack,
    may_loop: bool,
) {
    let options = PlanOptions::new().budget(100_000);
    let most = planner.most(&[Goal::new(item, 1)], stock, &options).unwrap();
    let times = if most.is_ready() { most.goal()[0].count } else { 0 };
    let reachable = planner.reachable(stock, &options).unwrap();
    let mut status =
        |count| planner.plan(&[Goal::new(item, count)], stock, &options).unwrap().status();
    // A loop that gains for ever is left out, or else the search runs out of tries on it.
    let is_endless = most.may_be_more()
        && (times > 1 << 20
            || (may_loop && (times > 32 || status(1 << 20) != PlanStatus::MissingIngredients)));
    let mut is_ready = |count| status(count) == PlanStatus::Ready;
    assert!(is_endless || !(1..=4).any(|more| is_ready(times + more)), "{most:?}");
    let held =
        stock.iter().filter(|own| own.item() == item.item()).map(|own| u64::from(own.count()));
    let one = item.clone().with_count(1);
    assert!(reachable.items.contains(&one) || !is_ready(held.sum::<u64>() + 1), "{reachable:?}");
}

fn carry_out(dice: &mut impl Dice, book: &Book, stock: &[Stack], plan: &Plan) -> Inventory {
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
    bag
}
