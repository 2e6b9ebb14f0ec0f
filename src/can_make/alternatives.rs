//! The kinds of item that a workshop group chooses among, in the order of their names.
//!
//! An item that is accepted with any aux stands for the aux values that are held, or else for 0.

use super::holdings::Kind;
use super::supply::{Accepts, Supply};
use crate::store::members_for;
use crate::value::{ANY_AUX, IngredientNo};

/// An alternative that is held.
#[derive(Clone, Copy)]
pub(crate) struct Alternative {
    pub kind: Kind,
    /// How many alternatives come before it, held or not.
    pub rank: u32,
    /// What the stacks of this kind are good for.
    pub uses: u64,
    /// The uses without those of tools that are only lent.
    pub spendable: u64,
}

/// Appends the alternatives that are held, in order, and returns how many the group has in all. The
/// cost follows the inventory, and not the size of the ingredient.
pub(super) fn list_held(supply: Supply<'_>, accepts: Accepts, list: &mut Vec<Alternative>) -> u32 {
    let Accepts::Counted(counted) = accepts else { return 0 };
    let Some(row) = supply.views.index.counted.get(counted.position()) else { return 0 };
    let members = supply.views.model.members_of(row.ingredient);
    let name_ranks = row.name_ranks.of(supply.views.index.name_ranks);

    let start = list.len();
    for held in supply.holdings.stacks.iter().filter(|held| supply.is_accepted(held, accepts)) {
        let (item, aux) = held.kind;
        let first = members.partition_point(|member| member.item < item);
        let member =
            first + members_for(members, item).take_while(|member| !member.takes_aux(aux)).count();
        let rank = name_ranks.get(member).copied().unwrap_or_default();
        let uses = supply.uses_of(held);
        list.push(Alternative {
            kind: held.kind,
            rank,
            uses,
            spendable: if supply.is_spendable(held) { uses } else { 0 },
        });
    }
    list[start..].sort_unstable_by_key(|alternative| (alternative.rank, alternative.kind));

    // Stacks of one kind are merged. Several kinds under one member push the later ones back.
    let (mut end, mut extra, mut last_member) = (start, 0, None);
    for next in start..list.len() {
        let alternative = list[next];
        if end > start && list[end - 1].kind == alternative.kind {
            let known = &mut list[end - 1];
            known.uses = known.uses.saturating_add(alternative.uses);
            known.spendable = known.spendable.saturating_add(alternative.spendable);
        } else {
            extra += u32::from(last_member.replace(alternative.rank) == Some(alternative.rank));
            list[end] = Alternative {
                rank: alternative.rank.saturating_add(extra).min(u32::MAX - 1),
                ..alternative
            };
            end += 1;
        }
    }
    list.truncate(end);
    members.len() as u32 + extra
}

/// The first alternative of an ingredient that lasts a craft, held or not.
pub(crate) fn first(supply: Supply<'_>, ingredient: IngredientNo) -> Option<Kind> {
    let views = supply.views;
    let members = views.model.members_of(ingredient).iter();
    let members = members.filter(|member| supply.crafts_of_new(member.item) > 0);
    let first_name = members.min_by_key(|member| views.item_name(member.item))?;
    let item = first_name.item;
    let held = supply.holdings.stacks.iter().filter(|held| held.kind.0 == item);
    let lowest_held = held.map(|held| held.kind.1).min().unwrap_or(0);
    let own = members_for(views.model.members_of(ingredient), item);
    let aux = own
        .map(|member| if member.aux == ANY_AUX { lowest_held } else { member.aux as u16 })
        .min()?;
    Some((item, aux))
}
