//! Names as the screen shows them, where room is short.

use craftdex::{Book, Stack};

use crate::text::with_aux;

pub fn short(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}

pub fn name_of(book: &Book, stack: &Stack) -> String {
    let label = book.item_by_id(stack.item()).map_or("?", |item| short(item.label()));
    with_aux(label, stack.aux())
}

/// A recipe, an item or an ingredient without its namespace and folders.
pub fn leaf(name: &str) -> String {
    let is_compound = name.starts_with(['[', '(']);
    let path = name
        .split_once(':')
        .filter(|_| !is_compound)
        .map_or(name.trim_start_matches('#'), |(_, path)| path);
    if name.starts_with('#') {
        return format!("#{path}");
    }
    path.rsplit('/').next().unwrap_or(path).replace("minecraft:", "")
}
