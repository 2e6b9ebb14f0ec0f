//! Random work on one bag and two crafters, beside a naive model of what they should hold.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use craftdex::plan::Lot;
use craftdex::workshop::{
    AllUnlocked, Crafter, EventKind, Inventory, JobId, JobStatus, Preview, Status, WorkshopSave,
};
use craftdex::{Book, ItemId, Recipe, Stack};

use crate::kit::dice::Dice;
use crate::kit::{brute, random, sampler};

const SLOTS: usize = 7;
const RECIPES: [&str; 8] = ["tonic", "smelt", "salve", "gravel", "peg", "soap", "nuggets", "charm"];
const SUPPLIES: [&str; 10] =
    ["herb", "flower", "ore", "coal", "oak", "birch", "oil_jar", "rock", "gem", "block"];

#[derive(Clone, Debug)]
enum Step {
    Add(Stack),
    Remove(usize, u32),
    Equip(usize, bool),
    Swap(usize, usize),
    Move(usize, usize, u32),
    Craft(usize, &'static str, u32),
    Queue(usize, &'static str, u32),
    Update(usize, Duration),
    Cancel(usize, JobId),
    Drop(usize),
}

struct World {
    bag: Inventory,
    crafters: Vec<Crafter>,
}

type Ledger = BTreeMap<ItemId, i64>;

struct ModelJob {
    id: JobId,
    left: Duration,
    plan: Preview,
}

#[derive(Default)]
struct Model {
    ledger: Ledger,
    queues: [VecDeque<ModelJob>; 2],
    completed: usize,
}

/// Returns how many jobs were completed.
pub fn check(dice: &mut impl Dice) -> usize {
    let book = sampler();
    let (mut world, mut model, mut twin) =
        (World::new(&book, dice.pick(&[None, Some(60)])), Model::default(), None);
    for _ in 0..dice.within(1..=160) {
        if dice.one_in(12) {
            let json = serde_json::to_string(&world.save()).unwrap();
            let (bag, crafters) =
                serde_json::from_str::<WorkshopSave>(&json).unwrap().restore(&book).unwrap();
            twin = Some(World { bag, crafters });
        }
        let (step, before) = (Step::random(dice, &book, &world), world.save());
        let plan = match step {
            Step::Craft(at, recipe, times) | Step::Queue(at, recipe, times) => {
                Some(world.checked_preview(at, recipe, times))
            }
            _ => None,
        };
        let held = world.bag.slots().to_vec();
        let done = world.apply(&step);
        if done {
            model.follow(&step, plan, &held, &world)
        } else {
            assert_eq!(world.save(), before, "{step:?} was refused")
        }
        if let Some(twin) = &mut twin {
            assert_eq!(
                (twin.apply(&step), twin.save()),
                (done, world.save()),
                "the reloaded workshop, after {step:?}"
            );
            twin.crafters.iter_mut().for_each(|crafter| while crafter.next_event().is_some() {});
        }
        model.read_events(&mut world);
        model.compare(&world, &step);
    }
    model.completed
}

impl Step {
    fn random(dice: &mut impl Dice, book: &Book, world: &World) -> Self {
        let (crafter, slot) = (dice.below(2), dice.below(SLOTS + 1));
        let has_ingredients = |name: &&str| {
            brute::can_make(
                book.recipe(name).unwrap(),
                &world.bag.available_slots().collect::<Vec<_>>(),
                1,
            )
        };
        let likely: Vec<_> =
            RECIPES.into_iter().filter(has_ingredients).chain([dice.pick(&RECIPES)]).collect();
        match dice.below(20) {
            0..=4 => {
                let stack = book.stack(dice.pick(&SUPPLIES), dice.count(1..=9)).unwrap();
                Self::Add(if dice.one_in(6) { stack.with_data(random::data(dice)) } else { stack })
            }
            5 | 6 => Self::Remove(slot % SLOTS, dice.count(1..=6)),
            7 => Self::Equip(slot, dice.one_in(3)),
            8 => Self::Swap(slot, dice.below(SLOTS)),
            9 => Self::Move(slot, dice.below(SLOTS), dice.count(0..=3)),
            10 | 11 => Self::Craft(crafter, dice.pick(&likely), dice.count(1..=3)),
            12..=15 => Self::Queue(crafter, dice.pick(&likely), dice.count(1..=2)),
            16 | 17 => {
                Self::Update(crafter, Duration::from_millis(dice.pick(&[0, 500, 2000, 9000])))
            }
            18 => Self::Cancel(
                crafter,
                dice.any(world.crafters[crafter].jobs()).map_or(JobId::new(1), |job| job.id),
            ),
            _ => Self::Drop(crafter),
        }
    }
}

impl World {
    fn new(book: &Book, weight_limit: Option<u64>) -> Self {
        let mut bag = Inventory::new(book, SLOTS).unwrap();
        bag.set_weight_limit(weight_limit);
        Self { crafters: (0..2).map(|_| Crafter::new(book, &bag).unwrap()).collect(), bag }
    }

    fn save(&self) -> WorkshopSave {
        WorkshopSave::capture(&self.bag, &self.crafters).unwrap()
    }

    /// Tells whether the step was accepted.
    fn apply(&mut self, step: &Step) -> bool {
        let Self { bag, crafters } = self;
        match *step {
            Step::Add(ref stack) => bag.add(stack).is_ok(),
            Step::Remove(slot, count) => {
                bag.remove(&bag.slots()[slot].clone().with_count(count)).is_ok()
            }
            Step::Equip(slot, on) => bag.set_equipped(slot, on).is_ok(),
            Step::Swap(a, b) => bag.swap(a, b).is_ok(),
            Step::Move(from, to, count) => bag.move_items(from, to, count).is_ok(),
            Step::Craft(at, recipe, times) => {
                crafters[at].craft(bag, recipe, times, &AllUnlocked).is_ok()
            }
            Step::Queue(at, recipe, times) => {
                crafters[at].queue(bag, recipe, times, &AllUnlocked).is_ok()
            }
            Step::Update(at, time) => crafters[at].update(bag, time).is_ok(),
            Step::Cancel(at, job) => crafters[at].cancel(job).is_ok(),
            Step::Drop(at) => Crafter::new(bag.book(), bag).map(|new| crafters[at] = new).is_ok(),
        }
    }

    /// A plan exists exactly when brute force finds the ingredients, and it trades what the recipe
    /// states.
    fn checked_preview(&self, crafter: usize, name: &str, times: u32) -> Preview {
        let (book, plan) =
            (self.bag.book(), self.crafters[crafter].preview(&self.bag, name, times, &AllUnlocked));
        let recipe: Recipe<'_> = book.recipe(name).unwrap();
        let is_planned = matches!(plan.status(), Status::Ready | Status::NoCapacity);
        let mut free: Vec<_> = self.bag.available_slots().collect();
        // Only a job of its own can lend it a tool, and that is sure to be one rock.
        let is_lent =
            name == "gravel" && self.crafters[crafter].jobs().any(|job| job.recipe == recipe);
        free.extend(is_lent.then(|| book.stack("rock", 1).unwrap()));
        // A stack with data may be that tool, and may go into the recipe that keeps its data.
        let (gem, rock) = (book.item("gem").unwrap().id(), book.item("rock").unwrap().id());
        let is_plain = |stack: &Stack| stack.data().is_empty();
        let has_marked_tool = name == "gravel"
            && !is_lent
            && free.iter().any(|it| it.item() == rock && !is_plain(it));
        free.retain(|stack| is_plain(stack) || (name, stack.item()) == ("charm", gem));
        free.extend(has_marked_tool.then(|| Stack::new(rock, 1)));
        assert_eq!(is_planned, brute::can_make(recipe, &free, times.into()));
        if is_planned {
            let consumed = recipe
                .requires()
                .iter()
                .filter(|group| !group.keep)
                .map(|group| u64::from(group.quantity * times))
                .sum::<u64>();
            assert_eq!(plan.ingredients().iter().map(|amount| amount.count).sum::<u64>(), consumed);
            let remainder = |amount: &Lot| {
                Some(
                    book.item_by_id(amount.stack.item())?
                        .remainder()?
                        .with_count(amount.count as u32),
                )
            };
            let made = recipe
                .outputs()
                .map(|output| output.stack)
                .map(|stack| stack.clone().with_count(stack.count() * times));
            assert_eq!(
                ledger_of(plan.outputs()),
                ledger_of(
                    &made
                        .chain(plan.ingredients().iter().filter_map(remainder))
                        .collect::<Vec<_>>()
                )
            );
        }
        plan
    }
}

fn ledger_of(stacks: &[Stack]) -> Ledger {
    let mut ledger = Ledger::new();
    stacks.iter().for_each(|stack| enter(&mut ledger, stack.item(), stack.count().into()));
    ledger
}

fn enter(ledger: &mut Ledger, item: ItemId, change: i64) {
    *ledger.entry(item).or_default() += change;
    ledger.retain(|item, count| *count != 0 && !item.is_empty());
}

impl Model {
    fn trade(&mut self, plan: &Preview) {
        plan.ingredients().iter().for_each(|amount| {
            enter(&mut self.ledger, amount.stack.item(), -(amount.count as i64))
        });
        plan.outputs()
            .iter()
            .for_each(|stack| enter(&mut self.ledger, stack.item(), stack.count().into()));
    }

    /// `held` is what the slots held before the step.
    fn follow(&mut self, step: &Step, plan: Option<Preview>, held: &[Stack], world: &World) {
        match *step {
            Step::Add(ref stack) => enter(&mut self.ledger, stack.item(), stack.count().into()),
            Step::Remove(slot, count) => {
                enter(&mut self.ledger, held[slot].item(), -i64::from(count))
            }
            Step::Craft(..) => self.trade(&plan.filter(Preview::is_ready).unwrap()),
            Step::Queue(at, recipe, times) => {
                let (id, left) = (
                    world.crafters[at].jobs().last().unwrap().id,
                    world.bag.book().recipe(recipe).unwrap().time() * times,
                );
                self.queues[at].push_back(ModelJob { id, left, plan: plan.unwrap() });
            }
            Step::Update(at, mut time) => {
                let waiting = world.crafters[at]
                    .jobs()
                    .find(|job| job.status == JobStatus::WaitingForSpace)
                    .map(|job| job.id);
                for job in &mut self.queues[at] {
                    (job.left, time) =
                        (job.left.saturating_sub(time), time.saturating_sub(job.left));
                    if waiting == Some(job.id) {
                        break;
                    }
                }
            }
            Step::Drop(at) => self.queues[at].clear(),
            Step::Equip(..) | Step::Swap(..) | Step::Move(..) | Step::Cancel(..) => {}
        }
    }

    /// A job leaves the model only by its one last event.
    fn read_events(&mut self, world: &mut World) {
        for (at, crafter) in world.crafters.iter_mut().enumerate() {
            while let Some(event) = crafter.next_event() {
                let Some(id) = event.job else { continue };
                let position =
                    self.queues[at].iter().position(|job| job.id == id).expect("a job ends once");
                if event.kind == EventKind::Completed {
                    let job = self.queues[at]
                        .pop_front()
                        .filter(|job| job.id == id && job.left.is_zero())
                        .expect("the first job's time is up");
                    self.trade(&job.plan);
                    self.completed += 1;
                } else if event.kind == EventKind::Cancelled {
                    self.queues[at].remove(position);
                }
            }
        }
    }

    fn compare(&self, World { bag, crafters }: &World, step: &Step) {
        assert_eq!(ledger_of(bag.slots()), self.ledger, "the ledger after {step:?}");
        let (mut reserved, mut wanted) = (Ledger::new(), Ledger::new());
        for (slot, stack) in bag.slots().iter().enumerate() {
            assert!(
                bag.book()
                    .item_by_id(stack.item())
                    .is_none_or(|item| stack.count() <= item.max_stack())
            );
            assert!(bag.reserved(slot) <= if bag.is_equipped(slot) { 0 } else { stack.count() });
            enter(&mut reserved, stack.item(), bag.reserved(slot).into());
        }
        for queue in &self.queues {
            let consumed = queue.iter().flat_map(|job| job.plan.ingredients());
            let shared_tool = queue.iter().find_map(|job| job.plan.kept().first());
            consumed
                .chain(shared_tool)
                .for_each(|amount| enter(&mut wanted, amount.stack.item(), amount.count as i64));
        }
        assert_eq!(reserved, wanted, "the reservations after {step:?}");
        assert!(bag.weight_limit().is_none_or(|limit| bag.weight() <= limit));
        for (crafter, queue) in crafters.iter().zip(&self.queues) {
            assert!(
                crafter
                    .jobs()
                    .map(|job| (job.id, job.remaining))
                    .eq(queue.iter().map(|job| (job.id, job.left))),
                "the jobs after {step:?}"
            );
        }
    }
}
