//! Plans, bills and loops on real books. Goals differ a thousandfold in time, so it prints
//! percentiles instead of a mean.

#[path = "../tests/kit/mod.rs"]
mod kit;
mod support;

use std::hint::black_box;
use std::time::Instant;

use craftdex::plan::{Loops, PlanOptions, Planner};
use craftdex::{CanMake, Stack, Stock, Window};

use self::kit::plans::{Case, cases};
use self::support::depth_first::Tree;

/// The µs of each input, in rising order: its median over some passes through them all.
fn times<T, U>(inputs: &[T], passes: usize, mut run: impl FnMut(&T) -> U) -> Vec<f64> {
    let mut all = vec![Vec::new(); inputs.len()];
    for _ in 0..passes {
        for (input, own) in inputs.iter().zip(&mut all) {
            let start = Instant::now();
            black_box(run(input));
            own.push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    all.iter_mut().for_each(|own| own.sort_by(f64::total_cmp));
    let mut medians: Vec<_> = all.iter().map(|own| own[passes / 2]).collect();
    medians.sort_by(f64::total_cmp);
    medians
}

fn report(name: &str, times: &[f64]) {
    let [median, high, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    println!("  {name:<14} median {median:>9.1} µs   99th {high:>9.1} µs   most {most:>9.1} µs");
}

fn goals(name: &str) {
    let (book, cases) = cases(name);
    let (mut planner, bills) = (Planner::new(&book), PlanOptions::new().fuel(false));
    let verdicts = bills.clone().bill(false);
    println!("{name}: {} goals", cases.len());
    report("new", &times(&[()], 9, |()| Planner::new(&book)));
    report("plan", &times(&cases, 9, |case| planner.plan(&case.goal, &case.stock, &verdicts)));
    report("with-bill", &times(&cases, 3, |case| planner.plan(&case.goal, &case.stock, &bills)));
    for count in [1, 1_000_000] {
        let from_nothing = |case: &Case| {
            planner.plan(&[case.goal[0].clone().with_count(count)], &case.stock[..0], &bills)
        };
        report(&format!("bill-{count}"), &times(&cases, 3, from_nothing));
    }
    report("most", &times(&cases, 1, |case| planner.most(&case.goal, &case.stock, &verdicts)));
    report("reachable", &times(&cases[..40], 1, |case| planner.reachable(&case.stock, &verdicts)));

    let (menu, mut stock, mut list) =
        (book.menu(Window::TABLE), Stock::new(&book), CanMake::new(&book));
    report("can-make", &times(&cases, 9, |case| stock.fill(&case.stock).list(&menu, &mut list)));
    let tree = Tree::new(&book);
    let mut walk = tree.walk();
    report("depth-first", &times(&cases, 3, |case| walk.is_possible(&case.goal, &case.stock)));

    let possible = || cases.iter().filter(|case| case.is_possible);
    let ours = possible()
        .filter(|case| !planner.plan(&case.goal, &case.stock, &verdicts).unwrap().is_ready());
    let theirs = possible().filter(|case| !walk.is_possible(&case.goal, &case.stock));
    println!(
        "  of {} possible goals, plan refuses {} and depth-first {}",
        possible().count(),
        ours.count(),
        theirs.count()
    );
}

fn whole_stack() {
    let book = kit::packs::modded();
    let (mut planner, options) = (Planner::new(&book), PlanOptions::new());
    let items: Vec<_> = book.items().map(|item| [Stack::new(item.id(), 1)]).collect();
    let mut bills = 0;
    println!("stack: {} items", items.len());
    report(
        "bill",
        &times(&items, 1, |goal| {
            bills += usize::from(
                !planner.plan(goal, &goal[..0], &options).unwrap().missing().is_empty(),
            );
        }),
    );
    println!("  {bills} have a bill");
    report("loops", &times(&[()], 3, |()| assert!(Loops::of_book(&book).is_complete)));
}

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    if !kit::packs::are_there() {
        return println!("the benchmarks of plans need CRAFTDEX_PACKS");
    }
    ["vanilla", "modded"].into_iter().filter(|name| name.contains(&filter)).for_each(goals);
    if "stack".contains(&filter) {
        whole_stack();
    }
}
