//! The can-make list of a 3x3 menu: from the index, by a scan, and through a tracker. And what a
//! machine can run on its slots.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::cell::LazyCell;
use std::hint::black_box;
use std::sync::Arc;

use craftdex::{Book, CanMake, ItemId, Recipe, RecipeSet, Slot, Stock, Tracker, Window};
use criterion::{Criterion, criterion_group, criterion_main};
use smallvec::SmallVec;

use self::kit::dice::{Dice, seeded};
use self::support::bits::{Matrix, Numbering, has};

const PLAYERS: usize = 256;
const SLOTS: usize = 36;
/// Each player has this many slot changes to go through, over and over.
const CHANGES: usize = 4 * SLOTS;

#[derive(Clone, Copy)]
struct Held {
    item: ItemId,
    count: u32,
}

impl Slot for Held {
    fn item(&self) -> ItemId {
        self.item
    }

    fn count(&self) -> u32 {
        self.count
    }
}

/// Checks each recipe's ingredients against every slot, and stops at the first shortage. It lets
/// ingredients that overlap count one item twice, which only flatters it.
struct Scan {
    /// A recipe, and where its needs end.
    recipes: Vec<(u32, u32)>,
    /// A set of items, and how many of them.
    needs: Vec<(u32, u32)>,
    numbering: Numbering,
    kinds_by_set: Matrix,
}

impl Scan {
    fn new(menu: &RecipeSet) -> Self {
        let (mut numbering, mut recipes, mut needs) =
            (Numbering::new(menu.book()), Vec::new(), Vec::new());
        for recipe in menu.iter() {
            let groups = recipe.requires().into_iter();
            needs.extend(groups.map(|group| {
                (numbering.set(numbering.accepted_by(group.ingredient)), group.quantity)
            }));
            recipes.push((recipe.index() as u32, needs.len() as u32));
        }
        Self { recipes, needs, kinds_by_set: numbering.kinds_by_set(), numbering }
    }

    fn list(&self, slots: &[Held], list: &mut Vec<u32>) {
        let slots: SmallVec<[_; SLOTS]> =
            slots.iter().map(|slot| (self.numbering.kind(slot), slot.count)).collect();
        let slots = &slots[..];
        let is_met = |&(set, wanted): &(u32, u32)| {
            let (kinds, mut found) = (self.kinds_by_set.row(set), 0);
            slots.iter().filter(|(kind, _)| has(kinds, *kind)).any(|(_, count)| {
                found += count;
                found >= wanted
            })
        };
        list.clear();
        let mut start = 0;
        for &(recipe, end) in &self.recipes {
            if self.needs[start as usize..end as usize].iter().all(is_met) {
                list.push(recipe);
            }
            start = end;
        }
    }
}

struct Server {
    menu: Arc<RecipeSet>,
    scan: Scan,
    inventories: Vec<[Held; SLOTS]>,
    /// A round changes one slot of each player.
    rounds: Vec<[(usize, Held); PLAYERS]>,
}

impl Server {
    fn new(book: &Book) -> Self {
        let (menu, dice) = (Arc::new(book.menu(Window::TABLE)), &mut seeded(5));
        let uses: Vec<_> = menu
            .iter()
            .flat_map(Recipe::requires)
            .filter(|group| group.ingredient.members().len() > 0)
            .collect();
        let mut draw = || {
            let (group, most) = (dice.pick(&uses), dice.pick(&[1..=4, 5..=64]));
            let item = dice.any(group.ingredient.members()).unwrap().item();
            (dice.below(SLOTS), Held { item, count: dice.count(most) })
        };
        let inventories = (0..PLAYERS).map(|_| std::array::from_fn(|_| draw().1)).collect();
        let rounds = (0..CHANGES).map(|_| std::array::from_fn(|_| draw())).collect();
        let server = Self { scan: Scan::new(&menu), inventories, rounds, menu: menu.clone() };
        server.check();
        server
    }

    fn trackers(&self) -> Vec<Tracker> {
        let follow = |slots: &[Held; SLOTS]| {
            let mut tracker = Tracker::new(self.menu.clone());
            slots
                .iter()
                .enumerate()
                .for_each(|(position, slot)| drop(tracker.set_slot(position, slot).unwrap()));
            tracker
        };
        self.inventories.iter().map(follow).collect()
    }

    /// The three agree, but for recipes in which the scan counts an item twice.
    fn check(&self) {
        let mut scanned = Vec::new();
        for (slots, tracker) in self.inventories.iter().zip(self.trackers()) {
            let list = self.menu.can_make(slots);
            assert_eq!(tracker.list(), &list);
            self.scan.list(slots, &mut scanned);
            let competes = |recipe: Recipe<'_>| {
                let takers = |slot| {
                    recipe.requires().iter().filter(|group| group.ingredient.accepts(slot)).count()
                };
                slots.iter().any(|slot| takers(slot) > 1)
            };
            let scanned =
                scanned.iter().map(|&index| self.menu.book().recipe_at(index as usize).unwrap());
            let exact =
                scanned.filter(|&recipe| list.craftable().contains(recipe) || !competes(recipe));
            assert!(exact.eq(list.craftable().iter()));
        }
    }
}

fn lists(criterion: &mut Criterion) {
    for (name, book) in support::books() {
        let server = LazyCell::new(|| Server::new(&book()));
        let mut group = support::group(criterion, &format!("can_make/{name}"), PLAYERS);
        group.bench_function("index", |bencher| {
            let Server { menu, inventories, .. } = &*server;
            let (mut stock, mut list) = (Stock::new(menu.book()), CanMake::new(menu.book()));
            bencher.iter(|| {
                inventories
                    .iter()
                    .for_each(|slots| stock.fill(slots).list(menu, black_box(&mut list)).unwrap())
            });
        });
        group.bench_function("scan", |bencher| {
            let (Server { scan, inventories, .. }, mut list) = (&*server, Vec::new());
            bencher.iter(|| {
                inventories.iter().for_each(|slots| scan.list(slots, black_box(&mut list)))
            });
        });
        let mut trackers = None;
        let mut rounds = (0..CHANGES).cycle();
        group.bench_function("tracker", |bencher| {
            let trackers = trackers.get_or_insert_with(|| server.trackers());
            bencher.iter(|| {
                let changes = trackers.iter_mut().zip(&server.rounds[rounds.next().unwrap()]);
                changes
                    .map(|(tracker, (position, slot))| {
                        tracker.set_slot(*position, slot).unwrap().len()
                    })
                    .sum::<usize>()
            });
        });
    }
}

/// The slots hold a random recipe's ingredients, and half of the time one too few of the first.
fn machines(criterion: &mut Criterion) {
    let book = LazyCell::new(kit::packs::modded);
    let names = ["mekanism:enriching", "modern_industrialization:assembler", "tfc:heating"];
    for name in names.into_iter().filter(|_| kit::packs::are_there()) {
        let machine = LazyCell::new(|| {
            let (station, dice) = (book.station(name).unwrap(), &mut seeded(6));
            let (recipes, mut stock) = (station.recipes(), Stock::new(&book));
            let load = |_| {
                let groups = dice.pick(&Vec::from_iter(recipes.iter())).requires();
                let mut slots: [Held; 12] = std::array::from_fn(|slot| {
                    let member = groups.get(slot).and_then(|group| {
                        Some((dice.any(group.ingredient.members())?, group.quantity))
                    });
                    member.map_or(Held { item: ItemId::EMPTY, count: 0 }, |(member, count)| Held {
                        item: member.item(),
                        count,
                    })
                });
                slots[0].count = slots[0].count.saturating_sub(dice.count(0..=1));
                slots
            };
            let (loads, scan, mut scanned) =
                (Vec::from_iter((0..PLAYERS).map(load)), Scan::new(&recipes), Vec::new());
            for slots in &loads {
                scan.list(slots, &mut scanned);
                assert!(
                    stock
                        .fill(slots)
                        .runnable(&station)
                        .unwrap()
                        .all(|recipe| scanned.contains(&(recipe.index() as u32)))
                );
            }
            (station, scan, loads)
        });
        let mut group = support::group(criterion, &format!("runnable/{name}"), PLAYERS);
        group.bench_function("index", |bencher| {
            let ((station, _, loads), mut stock) = (&*machine, Stock::new(&book));
            bencher.iter(|| {
                loads
                    .iter()
                    .map(|slots| stock.fill(slots).runnable(station).unwrap().len())
                    .sum::<usize>()
            });
        });
        group.bench_function("scan", |bencher| {
            let ((_, scan, loads), mut list) = (&*machine, Vec::new());
            // As a machine would, it looks only at the slots that are filled.
            let filled =
                Vec::from_iter(loads.iter().map(|slots| {
                    Vec::from_iter(slots.iter().copied().filter(|slot| slot.count > 0))
                }));
            bencher.iter(|| filled.iter().for_each(|slots| scan.list(slots, black_box(&mut list))));
        });
    }
}

criterion_group!(benches, lists, machines);
criterion_main!(benches);
