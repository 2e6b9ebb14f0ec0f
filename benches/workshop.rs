//! Previews, instant crafts in a small and a large book, and one tick of many crafters.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use craftdex::Book;
use craftdex::define::{BookBuilder, GroupDef, RecipeDef};
use craftdex::workshop::{AllUnlocked, Crafter, Inventory, TICK};
use criterion::{Criterion, criterion_group, criterion_main};

const CRAFTERS: usize = 100_000;

/// `forge` and `melt` undo each other, among other recipes that use the same fuel and have items of
/// their own.
fn book(recipes: usize) -> Book {
    let others = (2..recipes).map(|number| {
        let groups = [GroupDef::new(2, format!("part{number}")), GroupDef::new(1, "#fuel")];
        RecipeDef::workshop(format!("other{number}"), groups).result(format!("part{}", number + 1))
    });
    let forge = RecipeDef::workshop("forge", [GroupDef::new(1, "ore"), GroupDef::new(1, "#fuel")]);
    let forge = forge.result("ingot").time(Duration::from_secs(86_400));
    let melt =
        RecipeDef::workshop("melt", [GroupDef::new(1, "ingot")]).result("ore").result("coal");
    let source = BookBuilder::new().tag("fuel", ["charcoal", "coal"]);
    kit::build(others.chain([forge, melt]).fold(source, BookBuilder::recipe))
}

fn stocked(book: &Book, slots: usize) -> (Inventory, Crafter) {
    let mut bag = Inventory::new(book, slots).unwrap();
    ["ore", "coal"].iter().for_each(|name| bag.add(&book.stack(name, 40).unwrap()).unwrap());
    let crafter = Crafter::new(book, &bag).unwrap();
    (bag, crafter)
}

fn crafts(criterion: &mut Criterion) {
    for recipes in [100, 100_000] {
        let book = LazyCell::new(|| book(recipes));
        let mut group = support::group(criterion, &format!("workshop/recipes-{recipes}"), 2);
        group.bench_function("preview", |bencher| {
            let (bag, crafter) = stocked(&book, 36);
            bencher.iter(|| {
                [1, 8].map(|quantity| {
                    crafter.preview(&bag, black_box("forge"), quantity, &AllUnlocked)
                })
            });
        });
        group.bench_function("craft", |bencher| {
            let (mut bag, mut crafter) = stocked(&book, 36);
            bencher.iter(|| {
                ["forge", "melt"].map(|recipe| {
                    crafter.craft(&mut bag, black_box(recipe), 1, &AllUnlocked).unwrap();
                    crafter.next_event()
                })
            });
        });
    }
}

fn ticks(criterion: &mut Criterion) {
    let (book, mut group) = (book(100), support::group(criterion, "workshop/tick", CRAFTERS));
    for jobs in [1, 32] {
        let busy = |_| {
            let (mut bag, mut crafter) = stocked(&book, 3);
            for _ in 0..jobs {
                crafter.queue(&mut bag, "forge", 1, &AllUnlocked).unwrap();
            }
            (bag, crafter)
        };
        let mut players: Option<Vec<_>> = None;
        group.bench_function(format!("jobs-{jobs}"), |bencher| {
            let players = players.get_or_insert_with(|| (0..CRAFTERS).map(busy).collect());
            bencher.iter(|| {
                players
                    .iter_mut()
                    .for_each(|(bag, crafter)| crafter.update(bag, black_box(TICK)).unwrap())
            });
            assert_eq!(players[0].1.jobs().len(), jobs, "no job may end while it is timed");
        });
    }
}

criterion_group!(benches, crafts, ticks);
criterion_main!(benches);
