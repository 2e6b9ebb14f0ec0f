//! Finds the recipes that compete for a grid.
//!
//! Recipes with equal ingredients in equal places form a class. Two classes can overlap only if every
//! ingredient of one shares an item with some ingredient of the other, so the index's lists of an
//! ingredient's users give a class its few possible rivals.

mod cover;
mod overlap;
mod pattern;

use std::sync::OnceLock;

use ahash::AHashMap;
use rayon::prelude::*;

use self::overlap::Witness;
use self::pattern::Pattern;
use crate::archive::Views;
use crate::model::rows::RecipeRow;
use crate::model::tables::NONE;

/// Where the player picks among all matches, so that no recipe loses.
const PLAYER_PICKS: &str = "stonecutting";

/// A recipe that can lose a grid.
pub(crate) struct Finding {
    pub winner: u32,
    pub loser: u32,
    pub witness: Witness,
    pub same_result: bool,
    pub unreachable: Option<bool>,
}

/// Recipes that match the same grids, best first.
struct Class {
    pattern: Pattern,
    station: u16,
    recipes: Vec<u32>,
    /// The best recipe whose result is not that of the first.
    other_result: Option<u32>,
}

/// Whether a winner's result is the same, its rank and itself, so that the least is the one to report.
type Offer = (bool, u32, u32);

struct Checker<'a> {
    views: &'a Views<'a>,
    /// In the order of their best recipes.
    classes: Vec<Class>,
    /// By recipe: its class or `NONE`, and a key that is equal for all that it could overlap.
    filed: Vec<(u32, u32)>,
    /// By counted ingredient: those that share an item with it, and the number of their users.
    neighbours: Vec<OnceLock<(Vec<u32>, u64)>>,
}

/// One finding for each recipe that can lose, in book order.
pub(crate) fn findings(views: &Views<'_>) -> Vec<Finding> {
    let checker = Checker::new(views);
    let mut findings: Vec<_> =
        (0..checker.classes.len()).into_par_iter().flat_map_iter(|class| checker.losers_in(class)).collect();
    findings.sort_by_key(|finding| finding.loser);
    findings
}

impl<'a> Checker<'a> {
    fn new(views: &'a Views<'a>) -> Self {
        let (model, index) = (&views.model, &views.index);
        let is_checked = |row: &RecipeRow| {
            !model.cells_of(row).is_empty()
                && !model.is_free(row)
                && model.str(model.stations[usize::from(row.station)]) != PLAYER_PICKS
        };
        let mut recipes: Vec<u32> =
            (0..).zip(model.recipes).filter(|(_, row)| is_checked(row)).map(|(recipe, _)| recipe).collect();
        recipes.sort_by_key(|&recipe| index.ranks[recipe as usize]);
        let (mut classes, mut known, mut filed) =
            (Vec::<Class>::new(), AHashMap::new(), vec![(NONE, 0); model.recipes.len()]);
        for recipe in recipes {
            let (row, next) = (model.recipe(recipe), classes.len());
            let class = *known
                .entry((row.station, row.layout, row.width, row.flags, row.special, model.cells_of(row)))
                .or_insert(next);
            if class == next {
                classes.push(Class {
                    pattern: Pattern::of(model, row),
                    station: row.station,
                    recipes: Vec::new(),
                    other_result: None,
                });
            }
            let Class { pattern, station, recipes, other_result } = &mut classes[class];
            filed[recipe as usize] = (class as u32, u32::from(*station) << 16 | pattern.cells.len() as u32);
            recipes.push(recipe);
            *other_result = other_result.or((!same_result(views, recipes[0], recipe)).then_some(recipe));
        }
        Self { views, classes, filed, neighbours: index.counted.iter().map(|_| OnceLock::new()).collect() }
    }

    fn neighbours(&self, counted: u32) -> &(Vec<u32>, u64) {
        let (model, index) = (&self.views.model, &self.views.index);
        self.neighbours[counted as usize].get_or_init(|| {
            let items = model
                .members_of(index.counted[counted as usize].ingredient)
                .iter()
                .filter_map(|member| index.position(member.item));
            let mut sharing: Vec<u32> =
                items.flat_map(|item| index.item_uses[item].all.of(index.uses)).copied().collect();
            sharing.sort_unstable();
            sharing.dedup();
            let users = sharing.iter().map(|&other| u64::from(index.counted[other as usize].users.len)).sum();
            (sharing, users)
        })
    }

    /// The classes that may overlap this one and hold a better recipe than its worst, in order.
    fn rivals(&self, class: &Class) -> Vec<u32> {
        let (index, first) = (&self.views.index, class.recipes[0]);
        let narrowest =
            index.needs_of(first).iter().map(|need| self.neighbours(need.counted)).min_by_key(|(_, users)| *users);
        let users = narrowest
            .into_iter()
            .flat_map(|(sharing, _)| sharing)
            .flat_map(|&counted| index.counted[counted as usize].users.of(index.users));
        let (key, worst) = (self.filed[first as usize].1, self.rank(class.recipes[class.recipes.len() - 1]));
        let alike = users.filter(|user| self.filed[user.recipe as usize].1 == key && self.rank(user.recipe) < worst);
        let mut rivals: Vec<u32> = alike.map(|user| self.filed[user.recipe as usize].0).collect();
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }

    fn rank(&self, recipe: u32) -> u32 {
        self.views.index.ranks[recipe as usize]
    }

    fn losers_in(&self, class: usize) -> Vec<Finding> {
        let (model, class) = (&self.views.model, &self.classes[class]);
        let rivals: Vec<_> =
            self.rivals(class).into_iter().map(|rival| (&self.classes[rival as usize], OnceLock::new())).collect();
        let lose = |&loser: &u32| {
            let mut best: Option<(Offer, &(Witness, Option<bool>))> = None;
            for (rival, overlap) in &rivals {
                let first = rival.recipes[0];
                if self.rank(first)
                    >= best.filter(|((same, ..), _)| !same).map_or(self.rank(loser), |((_, rank, _), _)| rank)
                {
                    break;
                }
                let winners = [Some(first), rival.other_result]
                    .into_iter()
                    .flatten()
                    .filter(|&winner| self.rank(winner) < self.rank(loser));
                let offer =
                    winners.map(|winner| (same_result(self.views, winner, loser), self.rank(winner), winner)).min();
                let compare = || {
                    let witness = overlap::witness(model, &rival.pattern, &class.pattern)?;
                    Some((witness, cover::covers(model, &rival.pattern, &class.pattern)))
                };
                if let Some(offer) = offer.filter(|offer| best.is_none_or(|(best, _)| *offer < best))
                    && let Some(overlap) = overlap.get_or_init(compare)
                {
                    best = Some((offer, overlap));
                }
            }
            let ((same_result, _, winner), (witness, unreachable)) = best?;
            Some(Finding { winner, loser, witness: witness.clone(), same_result, unreachable: *unreachable })
        };
        class.recipes.iter().filter_map(lose).collect()
    }
}

/// Whether a player gets the same items from either recipe.
fn same_result(views: &Views<'_>, a: u32, b: u32) -> bool {
    let model = &views.model;
    let result = |recipe: u32| {
        let row = model.recipe(recipe);
        let rule = model.special_of(row).map(|special| (special.rule, special.options));
        (bytemuck::cast_slice::<_, u32>(model.outputs_of(row)), row.keep, rule)
    };
    result(a) == result(b)
}
