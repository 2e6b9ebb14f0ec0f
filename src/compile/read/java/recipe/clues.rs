//! What a recipe file gives away about the version that it was written for.

use super::ingredient::NAMES;
use super::stack::{COOKED, CRAFTED, CUT, Forms, ResultSpelling, TRANSMUTED};
use super::types::VanillaType;
use super::{slips, types};
use crate::compile::read::java::game::Era;
use crate::compile::read::java::target::Target;
use crate::compile::read::json::{Node, Object};
use crate::define::Rule;
use crate::value::{DEFAULT_NAMESPACE, split_name};

/// The keys of ingredients that are in no grid.
const ROLES: [&str; 5] = ["template", "base", "addition", "input", "material"];

/// A mod's type spells as it likes, and so gives no clues.
#[derive(Default)]
pub(in crate::compile::read::java) struct Clues {
    /// The versions that have its type.
    pub type_era: Option<Era>,
    /// Whether its ingredients are names, and not objects.
    has_names: Option<bool>,
    result: Option<(&'static Forms, ResultSpelling)>,
    /// The items that it names, as they are written.
    pub items: Vec<String>,
}

impl Clues {
    pub fn of(recipe: Object<'_>) -> Self {
        let kind = recipe.get("type").and_then(Node::as_text).map(split_name);
        let own = kind.filter(|&(namespace, _)| namespace == DEFAULT_NAMESPACE);
        let Some((era, reading)) = own.and_then(|(_, name)| types::named(name)) else {
            return Self::default();
        };
        let roles = ROLES.iter().filter_map(|role| recipe.get(role));
        let roles = roles.filter(|_| matches!(reading, VanillaType::Special(..)));
        let members: Vec<_> = slips::ingredients(recipe)
            .chain(roles)
            .flat_map(|node| node.as_list().map_or_else(|| vec![node], Iterator::collect))
            .collect();
        let is_name = |node: &Node<'_>| match node.as_object() {
            Some(object) if object.fields().any(|field| field.key.ends_with("type")) => None,
            Some(_) => Some(false),
            None => node.as_text().map(|_| true),
        };
        let forms = match reading {
            VanillaType::Cooking(_) => COOKED,
            VanillaType::Stonecutting => CUT,
            VanillaType::Special(Rule::Transmute, _) => TRANSMUTED,
            _ => CRAFTED,
        };
        let item = |node: Node<'_>| {
            let inner = node.as_object().and_then(|object| object.get("item").or(object.get("id")));
            inner.unwrap_or(node).as_text().map(str::to_owned)
        };
        let result = recipe.get("result").filter(|&result| item(result).is_some());
        Self {
            type_era: Some(era),
            has_names: members.iter().find_map(is_name),
            result: result.map(|result| (forms, ResultSpelling::of(result))),
            items: members.into_iter().chain(result).filter_map(item).collect(),
        }
    }

    /// For a file that only names items, as a tag does.
    pub fn of_items(items: Vec<String>) -> Self {
        Self { items, ..Self::default() }
    }

    /// What the target wants spelt otherwise, and how, if anything.
    pub fn misspelt_for(&self, target: Target) -> Option<(&'static str, &'static str)> {
        match self.has_names.filter(|&has_names| has_names != target.is(NAMES)) {
            Some(true) => {
                Some(("an ingredient", r#"an object, such as {"item": "minecraft:stick"}"#))
            }
            Some(false) => Some(("an ingredient", ResultSpelling::Bare.example())),
            None => {
                let (forms, spelling) = self.result?;
                let is_read = forms.read_by(target).any(|(read, _)| read == spelling);
                let (wanted, _) = forms.read_by(target).next().filter(|_| !is_read)?;
                Some(("a result", wanted.example()))
            }
        }
    }
}
