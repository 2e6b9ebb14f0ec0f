//! The items that plans and crafters may burn.

use ahash::RandomState;
use indexmap::IndexSet;

use super::items::Items;
use super::raw::{members_named, warn_of_unknown};
use super::runs::Runs;
use super::tags::Tags;
use crate::compile::report::Report;
use crate::define::{Base, Code};
use crate::store::NONE;
use crate::store::model::MemberRow;
use crate::value::ANY_AUX;

/// The preferred first. Without a list they are all that burns and has no durability, with the
/// briefest first, since those waste the least.
pub(super) fn resolve(
    base: &Base,
    items: &Items<'_>,
    tags: &Tags<'_>,
    runs: &Runs,
    report: &mut Report,
) -> Vec<MemberRow> {
    let burns = |member: &MemberRow| items.fuel_ticks(member.item) > 0;
    let Some(list) = &base.fuels else {
        let all = items.ids().map(|item| MemberRow { item, aux: ANY_AUX, test: NONE });
        let mut fuels: Vec<_> =
            all.filter(|it| burns(it) && items.max_damage(it.item) == 0).collect();
        fuels.sort_by_key(|fuel| (items.fuel_ticks(fuel.item), items.name(fuel.item)));
        return fuels;
    };
    for name in &list.values {
        match members_named(name, items, tags, runs) {
            None => warn_of_unknown("fuels", name, &list.file, items, report),
            Some(members) if !members.iter().any(burns) => {
                let message =
                    format!("\"fuels\" names {:?}, which has no \"fuelTicks\"", name.text);
                report.warn(&list.file, Code::BadValue.at(name.at, message));
            }
            Some(_) => {}
        }
    }
    let mut fuels = IndexSet::<_, RandomState>::default();
    for name in list.values.iter().chain(&list.optional) {
        let mut members = members_named(name, items, tags, runs).unwrap_or_default();
        // The ids that items have here follow the order of the sources, which an archive forgets.
        members.sort_by_key(|member| (items.name(member.item), member.aux));
        fuels.extend(members.into_iter().filter(burns));
    }
    fuels.into_iter().collect()
}
