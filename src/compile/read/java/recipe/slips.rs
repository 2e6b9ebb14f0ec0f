//! Fields of a vanilla recipe that the game passes over in silence, though their author meant
//! something.

use crate::compile::read::java::reader::Reader;
use crate::compile::read::json::{Node, Object};
use crate::define::Code;
use crate::value::{DEFAULT_NAMESPACE, split_name};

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

/// Those of a recipe with a grid or a single input.
pub(super) fn ingredients(recipe: Object<'_>) -> impl Iterator<Item = Node<'_>> {
    let listed = recipe.get("ingredients").and_then(Node::as_list).into_iter().flatten();
    let keyed = recipe.get("key").and_then(Node::as_object).into_iter().flat_map(Object::fields);
    listed.chain(keyed.map(|field| field.value)).chain(recipe.get("ingredient"))
}

pub(super) fn find(recipe: Object<'_>, reader: &mut Reader<'_>) {
    let result = recipe.get("result").and_then(Node::as_object);
    let fields = || [recipe].into_iter().chain(result).flat_map(Object::fields);
    let has_default = |key: &str| MEANT.iter().any(|(_, meant)| key == *meant);
    let nulls =
        fields().filter(|field| has_default(field.key)).filter_map(|field| field.null_warning());
    nulls.for_each(|problem| reader.warn(problem));
    if recipe
        .get("type")
        .and_then(Node::as_text)
        .is_none_or(|kind| split_name(kind).0 != DEFAULT_NAMESPACE)
    {
        return;
    }
    for field in fields() {
        let plain =
            || field.key.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
        if let Some((_, meant)) =
            MEANT.iter().find(|(key, meant)| field.key != *meant && plain().eq(key.bytes()))
        {
            let message =
                format!("the game ignores the key {:?}; did you mean {meant:?}?", field.key);
            reader.warn(Code::UnknownKey.at(field.key_at, message));
        }
    }
    let mut ignored = |node: Option<Node<'_>>, what: &str| {
        if let Some(node) = node.filter(|node| node.as_number() != Some(1.0)) {
            reader.warn(Code::UnknownKey.at(node.at(), format!("the game ignores {what}")));
        }
    };
    for ingredient in ingredients(recipe).filter_map(Node::as_object) {
        ignored(ingredient.get("count"), "an ingredient's count, and takes one item a cell");
        if !ingredient.fields().any(|field| field.key.ends_with("type")) {
            let data = ["components", "nbt"].iter().find_map(|key| ingredient.get(key));
            ignored(data, "data on a plain ingredient, and takes any such item");
        }
    }
    ignored(result.and_then(|result| result.get("tag")), "\"tag\" in a result");
    if recipe.has("pattern") || recipe.has("ingredients") {
        ignored(recipe.get("count"), "a count beside the result; it goes inside");
    }
}
