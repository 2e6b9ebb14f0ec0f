//! The items that a player gathers.

use std::collections::BTreeSet;

use super::items::Items;
use super::runs::Runs;
use super::tags::Tags;
use crate::compile::report::Report;
use crate::define::{Base, Code, File, Name};
use crate::store::model::MemberRow;

/// What the sources' lists come to. An item's own word beats them.
pub(super) fn resolve(
    base: &Base,
    items: &Items<'_>,
    tags: &Tags<'_>,
    runs: &Runs,
    report: &mut Report,
) -> Vec<MemberRow> {
    let members = |name: &Name| members_named(name, items, tags, runs);
    let mut raw = BTreeSet::new();
    for list in &base.raw {
        if list.replace {
            raw.clear();
        }
        // A bundled list has no place, and names items that a book may well lack.
        let removed = list.remove.iter().filter(|name| name.at.0.is_some());
        for name in list.values.iter().chain(removed).filter(|name| members(name).is_none()) {
            warn_of_unknown("raw", name, &list.file, items, report);
        }
        raw.extend(list.values.iter().chain(&list.optional).filter_map(members).flatten());
        list.remove.iter().filter_map(members).flatten().for_each(|member| _ = raw.remove(&member));
    }
    for (member, is_raw) in items.stated_raw() {
        _ = if is_raw { raw.insert(member) } else { raw.remove(&member) };
    }
    raw.into_iter().collect()
}

/// What an item or a tag in one of the book's lists stands for, if the book has it.
pub(super) fn members_named(
    name: &Name,
    items: &Items<'_>,
    tags: &Tags<'_>,
    runs: &Runs,
) -> Option<Vec<MemberRow>> {
    match name.tag() {
        Some(tag) => tags.members(tag).map(|run| runs.get(run).to_vec()),
        None => items.member(&name.text).map(|member| vec![member]),
    }
}

pub(super) fn warn_of_unknown(
    key: &str,
    name: &Name,
    file: &File,
    items: &Items<'_>,
    report: &mut Report,
) {
    let hint = items.hint(&name.text);
    let message = format!("{key:?} names {:?}, which the book lacks{hint}", name.text);
    report.warn(file, Code::UnknownItem.at(name.at, message));
}
