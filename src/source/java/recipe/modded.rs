//! A mod's own type. It is its own station, when a grid and one result say all that it does with
//! items.

use super::ingredient::{Ingredients, Spelling};
use super::vanilla::with_cooking;
use super::{META_KEYS, blank, stack};
use crate::define::{Form, Name, RecipeDef, Refusal};
use crate::diag::{Problem, hint};
use crate::source::book_file::recipe::shaped;
use crate::source::java::id::item_or_tag;
use crate::source::java::reader::Reader;
use crate::source::java::{Loader, condition};
use crate::source::json::{Field, Node, Object, Read, is_comment};
use crate::value::{DEFAULT_NAMESPACE, Data, split_name};

const GRID_KEYS: [&str; 9] = [
    "type",
    "pattern",
    "key",
    "ingredients",
    "result",
    "accept_mirrored",
    "acceptMirrored",
    "experience",
    "cookingtime",
];
/// A number under a key with one of these words changes how many items a craft takes or gives.
const AMOUNT_WORDS: [&str; 10] = [
    "count",
    "amount",
    "quantity",
    "chance",
    "probability",
    "odds",
    "multiplier",
    "yield",
    "rolls",
    "bonus",
];
/// Unless the key says that it measures something else.
const OTHER_MEASURES: [&str; 9] =
    ["energy", "power", "time", "tick", "speed", "heat", "mana", "experience", "xp"];

pub(super) fn read(
    kind: &Name,
    object: Object<'_>,
    reader: &mut Reader<'_>,
) -> Result<RecipeDef, Refusal> {
    let unsupported = || Refusal::unsupported(format_args!("type {}", kind.text));
    let (scene, (owner, _)) = (reader.scene, split_name(&kind.text));
    if reader.target.game.is_some() && scene.has_manifests && !scene.is_loaded(owner) {
        let message =
            format!("the recipe type {:?} is of the mod {owner:?}, which is not loaded", kind.text);
        return Err(Problem::new("unknown-type", kind.at, message).into());
    }
    let is_no_mods = Loader::of_namespace(owner).is_some()
        || strsim::osa_distance(owner, DEFAULT_NAMESPACE) <= 1;
    if is_no_mods && reader.target.game.is_some() {
        let hint = hint(owner, [DEFAULT_NAMESPACE]);
        let message = format!("{} has no recipe type {:?}{hint}", reader.target, kind.text);
        return Err(Problem::new("unknown-type", kind.at, message).into());
    }
    let is_other = |key: &str| {
        !(GRID_KEYS.contains(&key)
            || META_KEYS.contains(&key)
            || condition::is_key(key)
            || is_comment(key))
    };
    let others = || object.fields().filter(|field| is_other(field.key));
    let result =
        object.get("result").filter(|&result| stack::is_plain(result)).ok_or_else(unsupported)?;
    if others().any(|field| holds_item(&field) || alters_amounts(&field)) {
        return Err(unsupported());
    }
    let mut ingredients = Ingredients { reader, spelling: Spelling::Any };
    let one_item = |node: Node<'_>| {
        let is_amount =
            |field: Field<'_>| field.value.as_number().is_some() && alters_amounts(&field);
        let is_sized = node.as_object().is_some_and(|sized| sized.fields().any(is_amount));
        let read = if is_sized { Err(unsupported()) } else { ingredients.read(node) };
        read.map_err(|why| if why.problem.is_some() { unsupported() } else { why })
    };
    let form = match (object.has("pattern") && object.has("key"), object.get("ingredients")) {
        (true, None) => shaped(object, one_item)?,
        (false, Some(list)) if list.as_list().is_some_and(|mut list| list.next().is_some()) => {
            Form::Shapeless(list.list_of(one_item)?)
        }
        _ => return Err(unsupported()),
    };
    let mirrors = object
        .optional("accept_mirrored", Node::flag)?
        .or(object.optional("acceptMirrored", Node::flag)?)
        .unwrap_or(true);
    let meta =
        others().map(|field| Ok((field.key, field.value.value()?))).collect::<Read<Data>>()?;
    let def = blank(object, form).station(kind.text.as_str()).mirror(mirrors).meta(meta);
    Ok(with_cooking(def, object)?.result(stack::read_any(result)?))
}

/// Whether `holds` for a field of an object in the value.
fn any_field(node: Node<'_>, holds: fn(&Field<'_>) -> bool) -> bool {
    node.as_list().is_some_and(|mut list| list.any(|each| any_field(each, holds)))
        || node.as_object().is_some_and(|object| object.fields().any(|field| holds(&field)))
}

fn holds_item(field: &Field<'_>) -> bool {
    fn names_one(node: Node<'_>) -> bool {
        node.as_text().is_some_and(|text| text.contains(':') && item_or_tag(node).is_ok())
            || node.as_list().is_some_and(|mut list| list.any(names_one))
    }
    matches!(field.key, "item" | "items" | "tag" | "ingredient")
        || (field.key != "type" && (names_one(field.value) || any_field(field.value, holds_item)))
}

fn alters_amounts(field: &Field<'_>) -> bool {
    let key = field.key.to_ascii_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| key.contains(word));
    // One of each, for certain, is what a grid does anyway.
    let is_amount = has_any(&AMOUNT_WORDS) && field.value.as_number() != Some(1.0);
    !has_any(&OTHER_MEASURES) && (is_amount || any_field(field.value, alters_amounts))
}
