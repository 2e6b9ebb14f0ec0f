//! The tables of the can-make list: from an item to its ingredients, and from those to recipes.

use ahash::AHashMap;

use super::rows::{CountedRow, DemandRow, IndexColumns, IndexTables, ItemUses, NeedRow, UserRow};
use crate::store::model::{GroupRow, MemberRow, Model, RecipeRow, Span, members_for};
use crate::value::{ANY_AUX, CountedNo, IngredientNo, RecipeNo};

impl<'a> IndexColumns<'a> {
    #[inline]
    pub fn needs_of(&self, recipe: RecipeNo) -> &'a [NeedRow] {
        self.demands[recipe].needs.of(self.needs)
    }

    /// The counted ingredient that stands for one of a recipe's own.
    pub fn counted_of(
        &self,
        model: &Model<'_>,
        recipe: RecipeNo,
        ingredient: IngredientNo,
    ) -> Option<CountedNo> {
        let members =
            |ingredient: IngredientNo| Some(model.ingredients.get(ingredient.position())?.members);
        let mut counted = self.needs_of(recipe).iter().map(|need| need.counted);
        counted.find(|&counted| members(self.counted[counted].ingredient) == members(ingredient))
    }
}

/// Returns, by ingredient, the counted ingredient with its members.
pub(super) fn build(model: &Model<'_>, index: &mut IndexTables) -> Vec<CountedNo> {
    let counted = gather_needs(model, index);
    list_uses(model, index);
    file_recipes(model, index);
    rank_names(model, &counted, index);
    counted
}

/// Merges each recipe's ingredients that have the same members.
fn gather_needs(model: &Model<'_>, index: &mut IndexTables) -> Vec<CountedNo> {
    let (mut by_run, mut by_ingredient) =
        (AHashMap::new(), vec![CountedNo::NONE; model.ingredients.len()]);
    let mut overlaps = AHashMap::new();
    for (number, recipe) in model.numbered_recipes() {
        let (start, groups) = (index.needs.len(), model.groups_of(recipe));
        for (ingredient, count) in model
            .filled_cells(recipe)
            .map(|cell| (cell, 1))
            .chain(groups.iter().map(|group| (group.ingredient, group.quantity)))
        {
            let counted = &mut by_ingredient[ingredient];
            if !counted.is_some() {
                *counted =
                    *by_run.entry(model.ingredients[ingredient].members).or_insert_with(|| {
                        index.counted.push(CountedRow { ingredient, ..CountedRow::default() });
                        CountedNo::new(index.counted.len() - 1)
                    });
            }
            match index.needs[start..].iter_mut().find(|need| need.counted == *counted) {
                Some(need) => need.count = need.count.saturating_add(count),
                None => index.needs.push(NeedRow { counted: *counted, count }),
            }
        }
        let needs = &index.needs[start..];
        let mut compete = |a: CountedNo, b: CountedNo| {
            let [left, right] =
                [a, b].map(|counted| model.members_of(index.counted[counted].ingredient));
            if left.len().min(right.len()) <= 2 {
                share_a_stack(left, right)
            } else {
                *overlaps.entry((a, b)).or_insert_with(|| share_a_stack(left, right))
            }
        };
        // Groups that all mix, and that each craft needs anew, are like the cells of a grid.
        let may_exhaust_budget = may_exhaust_budget(model, recipe);
        let total: u64 = groups.iter().map(|group| u64::from(group.quantity)).sum();
        let is_searched = may_exhaust_budget
            || total >= u64::from(u32::MAX)
            || groups.iter().any(|group| !group.mixes() || group.is_kept());
        let decided_by = if is_searched {
            DemandRow::SEARCH
        } else if (0..needs.len())
            .any(|next| needs[..next].iter().any(|need| compete(need.counted, needs[next].counted)))
        {
            DemandRow::FLOW
        } else {
            DemandRow::COUNTS
        };
        if may_exhaust_budget {
            index.always_searched.push(number);
        }
        index.demands.push(DemandRow {
            needs: Span { start: start as u32, len: needs.len() as u32 },
            decided_by,
        });
    }
    by_ingredient
}

/// Lets the search tell how many alternatives come before one that is held, without going through
/// them.
fn rank_names(model: &Model<'_>, counted: &[CountedNo], index: &mut IndexTables) {
    for group in model.groups.iter().filter(|group| !group.mixes()) {
        let members = model.members_of(group.ingredient);
        // A group of a recipe that was refused stays in the table, and is not counted.
        let row = index.counted.get_mut(counted[group.ingredient].position());
        let Some(row) = row.filter(|row| row.name_ranks.len == 0) else { continue };
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_by_cached_key(|&member| model.item_name(members[member].item));
        row.name_ranks = Span::push(&mut index.name_ranks, std::iter::repeat_n(0, members.len()));
        for (rank, member) in (0..).zip(order) {
            index.name_ranks[row.name_ranks.start as usize + member] = rank;
        }
    }
}

fn share_a_stack(left: &[MemberRow], right: &[MemberRow]) -> bool {
    let (few, many) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    few.iter().any(|a| members_for(many, a.item).any(|b| a.common_aux(b).is_some()))
}

fn may_exhaust_budget(model: &Model<'_>, recipe: &RecipeRow) -> bool {
    let limit = u64::from(model.book[0].search_limit);
    let alternatives = |group: &GroupRow| match model.members_of(group.ingredient) {
        members
            if members.len() as u64 > limit
                || members.iter().any(|member| member.aux == ANY_AUX) =>
        {
            u64::MAX
        }
        members => members.len() as u64,
    };
    let unmixed = model.groups_of(recipe).iter().filter(|group| !group.mixes()).map(alternatives);
    let (attempts, allocations) = unmixed.fold((0u64, 1u64), |(attempts, paths), alternatives| {
        let paths = paths.saturating_mul(alternatives);
        (attempts.saturating_add(paths), paths)
    });
    !model.groups_of(recipe).is_empty()
        && attempts.saturating_add(allocations.saturating_mul(2)) > limit
}

fn list_uses(model: &Model<'_>, index: &mut IndexTables) {
    let mut uses = Vec::new();
    for (counted, row) in index.counted.iter().enumerate() {
        for same in model.members_of(row.ingredient).chunk_by(|a, b| a.item == b.item) {
            let position = index.view().position(same[0].item);
            uses.extend(position.map(|position| {
                (position as u32, !same.iter().any(MemberRow::is_plain), CountedNo::new(counted))
            }));
        }
    }
    uses.sort_unstable();
    index.item_uses = vec![ItemUses::default(); model.items.len()];
    for same in uses.chunk_by(|a, b| a.0 == b.0) {
        let all = Span::push(&mut index.uses, same.iter().map(|&(.., counted)| counted));
        index.item_uses[same[0].0 as usize] =
            ItemUses { all, plain: same.partition_point(|&(_, odd, _)| !odd) as u32 };
    }
}

/// An ingredient is as likely to be in a bag as its items are used by recipes.
fn likelihoods(index: &IndexTables) -> Vec<u64> {
    let mut recipes = vec![0u64; index.counted.len()];
    index.needs.iter().for_each(|need| recipes[need.counted] += 1);
    let mut likelihoods = vec![0u64; recipes.len()];
    for uses in index.item_uses.iter().map(|item| item.all.of(&index.uses)) {
        let popularity: u64 = uses.iter().map(|&counted| recipes[counted]).sum();
        uses.iter().for_each(|&counted| likelihoods[counted] += popularity);
    }
    likelihoods
}

fn file_recipes(model: &Model<'_>, index: &mut IndexTables) {
    let likelihoods = likelihoods(index);
    let mut filed = Vec::with_capacity(model.recipes.len());
    let mut users = Vec::with_capacity(index.needs.len());
    for (recipe, demand) in RecipeNo::up_to(model.recipes.len()).zip(&index.demands) {
        let needs = &mut index.needs[demand.needs.range()];
        needs.sort_by_key(|need| likelihoods[need.counted]);
        let enough = match demand.decided_by {
            DemandRow::COUNTS => None,
            DemandRow::FLOW => Some(needs.iter().map(|need| need.count).sum()),
            _ => Some(u32::MAX),
        };
        for (position, need) in needs.iter().enumerate() {
            let next = *needs.get(usize::from(position == 0)).unwrap_or(need);
            let is_whole = u32::from(enough.is_none() && needs.len() <= 2);
            let user = UserRow { recipe, count: need.count, next, is_whole };
            if position == 0 && index.always_searched.binary_search(&recipe).is_err() {
                filed.push((need.counted, user));
            }
            users.push((
                need.counted,
                enough.is_some(),
                UserRow { count: enough.unwrap_or(need.count), ..user },
            ));
        }
    }
    filed.sort_unstable_by_key(|(counted, user)| (*counted, user.recipe));
    for same in filed.chunk_by(|a, b| a.0 == b.0) {
        index.counted[same[0].0].filed =
            Span::push(&mut index.filed, same.iter().map(|(_, user)| *user));
    }
    users.sort_unstable_by_key(|(counted, contested, user)| {
        (*counted, *contested, user.count, user.recipe)
    });
    for same in users.chunk_by(|a, b| a.0 == b.0) {
        let row = &mut index.counted[same[0].0];
        row.users = Span::push(&mut index.users, same.iter().map(|(.., user)| *user));
        row.ample = same.iter().map(|(.., user)| user.count).max().unwrap_or(0);
        row.plain = same.partition_point(|(_, contested, _)| !contested) as u32;
    }
}
