//! Fields of a vanilla recipe that the game passes over in silence, though their author meant something.

use crate::model::diagnostic::Problem;
use crate::model::draft::{DEFAULT_NAMESPACE, split_name};
use crate::source::json::{Node, Object};

/// A key in lower case without `_`, and the key that the game reads.
const MEANT: [(&str, &str); 8] = [
    ("count", "count"),
    ("amount", "count"),
    ("quantity", "count"),
    ("components", "components"),
    ("cookingtime", "cookingtime"),
    ("cooktime", "cookingtime"),
    ("experience", "experience"),
    ("xp", "experience"),
];

pub(super) fn find(recipe: Object<'_>, warnings: &mut Vec<Problem>) {
    if recipe.get("type").and_then(Node::as_text).is_none_or(|kind| split_name(kind).0 != DEFAULT_NAMESPACE) {
        return;
    }
    let result = recipe.get("result").and_then(Node::as_object);
    for field in [recipe].into_iter().chain(result).flat_map(Object::fields) {
        let plain = || field.key.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
        if let Some((_, meant)) = MEANT.iter().find(|(key, meant)| field.key != *meant && plain().eq(key.bytes())) {
            let message = format!("the game ignores the key {:?}; did you mean {meant:?}?", field.key);
            warnings.push(Problem::new("unknown-key", field.key_at, message));
        }
    }
    let listed = recipe.get("ingredients").and_then(Node::as_list).into_iter().flatten();
    let keyed = recipe.get("key").and_then(Node::as_object).into_iter().flat_map(Object::fields);
    let ingredients = listed.chain(keyed.map(|field| field.value)).chain(recipe.get("ingredient"));
    let counts = ingredients.filter_map(|ingredient| ingredient.as_object()?.get("count"));
    warnings.extend(counts.filter(|count| count.as_number() != Some(1.0)).map(|count| {
        Problem::new("unknown-key", count.at(), "the game ignores an ingredient's count, and takes one item a cell")
    }));
}
