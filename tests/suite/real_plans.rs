//! Plans and loops in real packs.

use craftdex::plan::{Loops, PlanOptions, PlanStatus, Planner};

use crate::kit::packs;
use crate::kit::plans::{assert_replays, cases};
use crate::kit::prices::assert_proved;
use crate::plans::lots;
use crate::support::*;

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn every_verdict_is_right_and_nearly_every_plan_is_the_shortest() {
    for name in ["vanilla", "modded"] {
        let (book, cases) = cases(name);
        let (mut planner, mut known, mut shortest) = (Planner::new(&book), 0, 0);
        for case in &cases {
            let plan = planner.plan(&case.goal, &case.stock, &PlanOptions::new()).unwrap();
            let verdict =
                if case.is_possible { PlanStatus::Ready } else { PlanStatus::MissingIngredients };
            assert_eq!(
                (plan.status(), plan.missing().is_empty()),
                (verdict, case.is_possible),
                "{:?}",
                case.goal
            );
            assert_replays(&book, &case.stock, &plan);
            if let Some(fewest) = case.fewest_crafts.filter(|_| case.is_possible) {
                assert!(plan.crafts() == fewest || (plan.crafts() > fewest && !plan.is_optimal()));
                (known, shortest) = (known + 1, shortest + usize::from(plan.crafts() == fewest));
            }
        }
        println!("{name}: {} verdicts, {shortest} of {known} shortest", cases.len());
        assert!(known > 200 && shortest * 100 >= known * 97, "{shortest} of {known}");
    }
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn vanilla_has_the_bills_that_players_expect_and_no_loop() {
    let book = packs::vanilla();
    let bills = [
        ("anvil", "coal*4 raw_iron*31"),
        ("piston", "cobblestone*4 oak_log*1 raw_iron*1 redstone*1"),
    ];
    for (goal, expected) in bills {
        let goal = stacks(&book, &format!("minecraft:{goal}"));
        let plan = Planner::new(&book).plan(&goal, stacks(&book, ""), &PlanOptions::new());
        assert_eq!(lots(&book, plan.unwrap().missing()), expected);
    }
    let loops = Loops::of_book(&book);
    assert_proved(&book, &loops);
    assert_eq!(loops.found, []);
}

#[test]
#[ignore = "needs CRAFTDEX_PACKS"]
fn the_known_loops_of_real_packs_are_found() {
    let remade = packs::stack(&["vanilla-26.2", "community-minecraft-remade"]);
    for (sources, known) in
        [(remade, &["honeycomb"][..]), (packs::modded_sources(), &["bone_meal", "barrel"])]
    {
        let compiled = sources.compile().unwrap();
        let (book, loops) = (compiled.book(), Loops::of_compiled(&compiled));
        assert_proved(book, &loops);
        let tell = |found: &craftdex::plan::Loop<'_>| {
            let names: Vec<_> = found.crafts.iter().map(|(recipe, _)| recipe.name()).collect();
            assert!(!found.gain.is_empty() && names.contains(&found.set_aside.name()));
            format!("{} {}\n", lots(book, &found.gain), names.join(" "))
        };
        assert_has(loops.found.iter().map(tell).collect::<String>(), known);
    }
}
