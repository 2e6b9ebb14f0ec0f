//! Warnings about a pack that loads, and does not do what its author meant.

use ahash::AHashSet;

use super::items::Items;
use super::runs::Runs;
use super::tags::Tags;
use crate::define::{Base, RecipeDef};
use crate::diag::{Problem, Report};
use crate::model::{Member, members_for};
use crate::value::split_name;

/// An author who adds planks to the block tag expects them to work in recipes too.
pub(super) fn block_tags(
    base: &Base,
    tags: &Tags<'_>,
    used: &AHashSet<String>,
    items: &Items<'_>,
    runs: &Runs,
    report: &mut Report,
) {
    if base.block_tags.is_empty() {
        return;
    }
    let used = tags.included_by(used);
    let defs = base.block_tags.iter().filter(|def| !def.is_games_own);
    for def in defs.filter(|def| used.contains(def.id.text.as_str())) {
        let members = runs.get(tags.members(&def.id.text).unwrap_or_default());
        for name in def.values.iter().chain(&def.optional).filter(|name| name.tag().is_none()) {
            let is_missing = match items.member(&name.text) {
                Some(member) => members_for(members, member.item).next().is_none(),
                // These blocks are placed from another item.
                None if name.text.contains("wall_") || name.text.contains("potted_") => false,
                None => items.exists(&name.text),
            };
            if is_missing {
                let message = format!(
                    "{:?} is in the block tag #{}, but not in the item tag of that name, which is \
                     the one that recipes use",
                    name.text, def.id.text
                );
                report.warn(&def.file, Problem::new("block-tag-only", name.at, message));
            }
        }
    }
}

/// A recipe that turns one full bucket into another gives the player a second bucket, since the
/// first one's comes back empty. Only its name tells that a result is in a bucket.
pub(super) fn doubled_bucket<'a>(
    def: &RecipeDef,
    cells: impl Iterator<Item = &'a [Member]> + Clone,
    items: &Items<'_>,
) -> Option<Problem> {
    let result = def.outputs.first()?;
    result.item.text.ends_with("_bucket").then_some(())?;
    let is_bucket = |name: &str| split_name(name).1 == "bucket";
    let returns_one = |member: &Member| items.remainder(member.item).is_some_and(is_bucket);
    let is_empty_one = |member: &Member| is_bucket(&items.def(member.item).id.text);
    let takes_empty = cells.clone().any(|members| members.len() == 1 && is_empty_one(&members[0]));
    let is_doubled = !takes_empty && cells.flatten().any(returns_one);
    let message = || {
        format!(
            "this hands back an empty bucket although {:?} is in one too, so each craft makes \
             a bucket from nothing",
            result.item.text
        )
    };
    is_doubled.then(|| Problem::new("extra-bucket", result.item.at, message()))
}
