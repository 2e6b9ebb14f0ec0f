//! Finds the author's tag that has made two of the base's recipes conflict.

use super::conflicts::found::Conflict;
use super::policy::CheckPolicy;
use crate::book::{Book, Item};
use crate::compile::Compiled;
use crate::define::FileName;

/// An item that an author's file has added to a tag.
pub(crate) struct Widening<'a> {
    pub item: &'a str,
    /// Without the `#`.
    pub tag: &'a str,
    pub file: &'a FileName,
}

fn has_member(book: &Book, tag: &str, item: &str) -> bool {
    let (Ok(mut members), Ok(item)) = (book.tag(tag), book.item(item)) else { return false };
    members.any(|member| member.item() == item.id())
}

/// The recipes' own tag is preferred to one that it may include.
pub(crate) fn widening<'a>(
    compiled: &'a Compiled,
    policy: &CheckPolicy,
    conflict: &Conflict<'_>,
) -> Option<Widening<'a>> {
    let (book, base) = (compiled.book(), policy.base_book.as_ref()?);
    let is_new = |tag: &str, item| has_member(book, tag, item) && !has_member(base, tag, item);
    let groups = [conflict.winner, conflict.loser].into_iter().flat_map(|it| it.requires());
    let items = conflict.grid.iter().filter_map(|it| book.item_by_id(it.item())).map(Item::name);
    groups.filter_map(|group| group.ingredient.tag()).find_map(|used| {
        let item = items.clone().find(|item| is_new(&used, item))?;
        let own = compiled.tag_files.iter().filter(|(_, file)| !policy.is_base(&file.source));
        let widenings =
            own.map(|(name, file)| Widening { item, tag: name.tag().unwrap_or(&name.text), file });
        widenings.filter(|it| is_new(it.tag, item)).min_by_key(|it| it.tag != used)
    })
}
