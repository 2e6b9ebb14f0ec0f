//! Ingredients as packs write them, in every version and loader.

use super::id::{AIR, id, item_or_tag, prefixed};
use super::stack::{components, nbt};
use crate::define::{Expr, Refusal};
use crate::diag::Problem;
use crate::source::json::{Node, Object, Read};
use crate::value::{Compare, Data, DataTest, full_name, split_name};

const TYPE_KEYS: [&str; 3] = ["fabric:type", "neoforge:ingredient_type", "type"];

/// `[]` and air, which stand for an empty slot where one is allowed.
pub(super) fn is_nothing(node: Node<'_>) -> bool {
    let item = node.as_object().and_then(|object| object.get("item")).unwrap_or(node);
    node.as_list().is_some_and(|mut list| list.next().is_none())
        || item.as_text().is_some_and(|name| full_name(name, true) == AIR)
}

pub(super) fn read(node: Node<'_>) -> Result<Expr, Refusal> {
    if is_nothing(node) {
        return Err(node.invalid("an ingredient cannot be empty or air").into());
    }
    if node.as_list().is_some() {
        return node.list_of(read).map(Expr::Any);
    }
    let Some(object) = node.as_object() else {
        return Ok(Expr::Name(
            node.as_text()
                .ok_or_else(|| node.expected("an ingredient"))
                .and_then(|_| item_or_tag(node))?,
        ));
    };
    match TYPE_KEYS.iter().find_map(|key| object.get(key)) {
        Some(kind) => compound(kind.text()?, object),
        None => Ok(plain(object)?),
    }
}

fn plain(object: Object<'_>) -> Read<Expr> {
    match (object.get("item"), object.get("tag")) {
        (Some(item), None) => id(item).map(Expr::Name),
        (None, Some(tag)) => prefixed("#", tag.text()?, tag.at()).map(Expr::Name),
        _ => Err(Problem::new(
            "bad-value",
            object.at,
            "an ingredient needs either \"item\" or \"tag\"",
        )),
    }
}

fn compound(kind: &str, object: Object<'_>) -> Result<Expr, Refusal> {
    let first_of = |keys: &[&str]| {
        keys.iter().find_map(|key| object.get(key)).map_or_else(|| object.need(keys[0]), Ok)
    };
    let children = || first_of(&["children", "ingredients"])?.list_of(read);
    let tested = |compare: Compare, (data, damage): (Data, Option<u32>)| {
        let base = Box::new(read(first_of(&["items", "item", "base"])?)?);
        let damage = damage.or((compare == Compare::Exact).then_some(0));
        if data.iter().any(|(key, _)| key.starts_with('!')) {
            return Err(Refusal::unsupported("ingredient: it tests for a removed component"));
        }
        Ok(Expr::Tested(base, DataTest { compare, data, damage }))
    };
    let unless_strict = |lax: Compare| {
        object
            .optional("strict", Node::flag)
            .map(|strict| if strict == Some(true) { Compare::Exact } else { lax })
    };
    let tags = || object.get("nbt").map_or_else(|| Ok(Default::default()), nbt);
    match split_name(kind) {
        ("minecraft", "item" | "tag") => Ok(plain(object)?),
        ("forge" | "neoforge" | "fabric", "difference") => Ok(Expr::Except(
            Box::new(read(object.need("base")?)?),
            Box::new(read(object.need("subtracted")?)?),
        )),
        ("forge" | "neoforge", "compound") | ("fabric", "any") => children().map(Expr::Any),
        ("forge" | "neoforge", "intersection") | ("fabric", "all") => children().map(Expr::All),
        ("forge", "nbt") => tested(Compare::Exact, tags()?),
        ("forge", "partial_nbt") => tested(Compare::Contains, tags()?),
        ("neoforge" | "fabric", "nbt") => tested(unless_strict(Compare::Contains)?, tags()?),
        ("neoforge" | "fabric", "components") => {
            tested(unless_strict(Compare::Keys)?, object.required("components", components)?)
        }
        ("fabric", "custom_data") => {
            let (data, damage) = tags()?;
            let data = damage.into_iter().fold(data, |data, damage| data.with("Damage", damage));
            tested(Compare::Contains, (Data::new().with("minecraft:custom_data", data), None))
        }
        _ => Err(Refusal::unsupported(format_args!("ingredient {kind}"))),
    }
}
