//! The load conditions of Forge, NeoForge and Fabric.

use super::Loader;
use super::Loader::{Fabric, Forge, NeoForge};
use super::game::{before, since};
use super::reader::Reader;
use super::target::{Applies, FABRIC, FORGE, NEOFORGE, OLD_FORGE};
use crate::compile::read::id::id;
use crate::compile::read::json::{Node, Object, Read};
use crate::define::{Code, Condition};
use crate::value::{DEFAULT_NAMESPACE, hint, split_name};

/// What a key holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum KeyShape {
    List,
    One,
    Either,
}

/// What a loader does about a type of condition that it lacks.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unknown {
    BreaksFile,
    IsFalse,
    FileLoads,
}

const OLD_FABRIC: Applies = Fabric.has(before(1, 20, 5));
const NEW_FABRIC: Applies = Fabric.has(since(1, 20, 5));
const OLD_NEOFORGE: Applies = NeoForge.has(NEOFORGE.era.before(1, 21, 4));
const NEW_NEOFORGE: Applies = NeoForge.has(since(1, 21, 4));

const KEYS: [(&str, Applies, (KeyShape, Unknown)); 5] = [
    ("conditions", OLD_FORGE, (KeyShape::List, Unknown::BreaksFile)),
    ("forge:condition", Forge.has(since(1, 20, 2)), (KeyShape::One, Unknown::IsFalse)),
    ("neoforge:conditions", NEOFORGE, (KeyShape::List, Unknown::BreaksFile)),
    ("fabric:load_conditions", OLD_FABRIC, (KeyShape::List, Unknown::BreaksFile)),
    ("fabric:load_conditions", NEW_FABRIC, (KeyShape::Either, Unknown::FileLoads)),
];
/// No loader has this key, though authors often write it.
const LIKELY_KEY: &str = "forge:conditions";

#[derive(Clone, Copy, PartialEq, Eq)]
enum ConditionTest {
    Is(bool),
    Not,
    And,
    Or,
    Mod,
    AllMods,
    AnyMod,
    Item,
    Items,
    TagEmpty,
    TagsPopulated,
    /// Feature flags under this key.
    Features(&'static str),
    /// It asks about something else than items.
    Undecidable,
}

/// A type is in the namespace of each loader that has it.
const TYPES: [(&str, &[Applies], ConditionTest); 21] = [
    ("and", &[FORGE, NEOFORGE, FABRIC], ConditionTest::And),
    ("or", &[FORGE, NEOFORGE, FABRIC], ConditionTest::Or),
    ("not", &[FORGE, NEOFORGE, FABRIC], ConditionTest::Not),
    ("true", &[FORGE, OLD_NEOFORGE, NEW_FABRIC], ConditionTest::Is(true)),
    ("false", &[FORGE, OLD_NEOFORGE], ConditionTest::Is(false)),
    ("always", &[NEW_NEOFORGE], ConditionTest::Is(true)),
    ("never", &[NEW_NEOFORGE], ConditionTest::Is(false)),
    ("mod_loaded", &[FORGE, NEOFORGE], ConditionTest::Mod),
    ("item_exists", &[FORGE, OLD_NEOFORGE], ConditionTest::Item),
    ("registered", &[NEW_NEOFORGE], ConditionTest::Item),
    ("tag_empty", &[FORGE, NEOFORGE], ConditionTest::TagEmpty),
    ("feature_flags_enabled", &[NEW_NEOFORGE], ConditionTest::Features("flags")),
    ("all_mods_loaded", &[FABRIC], ConditionTest::AllMods),
    ("any_mod_loaded", &[OLD_FABRIC], ConditionTest::AnyMod),
    ("any_mods_loaded", &[NEW_FABRIC], ConditionTest::AnyMod),
    ("tags_populated", &[FABRIC], ConditionTest::TagsPopulated),
    ("item_tags_populated", &[OLD_FABRIC], ConditionTest::TagsPopulated),
    ("block_tags_populated", &[OLD_FABRIC], ConditionTest::Undecidable),
    ("fluid_tags_populated", &[OLD_FABRIC], ConditionTest::Undecidable),
    ("registry_contains", &[FABRIC], ConditionTest::Items),
    ("features_enabled", &[FABRIC], ConditionTest::Features("features")),
];

pub(super) fn is_key(key: &str) -> bool {
    key == LIKELY_KEY || KEYS.iter().any(|known| known.0 == key)
}

/// All the conditions that a file states.
pub(super) fn read_all(object: Object<'_>, reader: &mut Reader<'_>) -> Read<Condition> {
    let stated = reader.keyed(object, &KEYS);
    if stated.is_empty() {
        for key in [LIKELY_KEY, "neoforge:condition", "fabric:conditions", "fabric:load_condition"]
        {
            reader.scoped(object, key, &[]);
        }
    }
    let mut all = Vec::new();
    for (node, scope, (shape, unknown)) in stated {
        let list = match (node.as_list(), shape) {
            (Some(_), KeyShape::One) => return Err(node.expected("one condition")),
            (None, KeyShape::List) => return Err(node.expected("a list of conditions")),
            (Some(list), _) => list.collect(),
            (None, _) => vec![node],
        };
        let mut walk = ConditionReader { reader, owner: scope.loader, unknown, is_void: false };
        let read: Vec<_> = list.into_iter().map(|node| walk.read(node)).collect::<Read<_>>()?;
        all.extend(
            read.into_iter().filter(|condition| !walk.is_void && *condition != Condition::True),
        );
    }
    Ok(if all.is_empty() { Condition::True } else { Condition::All(all) })
}

/// The condition of one of Fabric's overlays.
pub(super) fn read_fabric(node: Node<'_>, reader: &mut Reader<'_>) -> Read<Condition> {
    ConditionReader { reader, owner: Some(Fabric), unknown: Unknown::BreaksFile, is_void: false }
        .read(node)
}

fn not(condition: Condition) -> Condition {
    Condition::Not(Box::new(condition))
}

fn constant(holds: bool) -> Condition {
    if holds { Condition::True } else { not(Condition::True) }
}

/// Reads the conditions under one key.
struct ConditionReader<'a, 'b> {
    reader: &'a mut Reader<'b>,
    owner: Option<Loader>,
    unknown: Unknown,
    /// Whether the loader gives up on all of them.
    is_void: bool,
}

impl ConditionReader<'_, '_> {
    fn read(&mut self, node: Node<'_>) -> Read<Condition> {
        let (object, target) = (node.object()?, self.reader.target);
        let is_fabrics = self.owner == Some(Fabric);
        let kind = object.required(if is_fabrics { "condition" } else { "type" }, Node::text)?;
        let (namespace, name) = split_name(kind);
        let loader = Loader::of_namespace(namespace);
        let known = TYPES.iter().find(|row| row.0 == name);
        let is_owners = |scope: &Applies| scope.loader == self.owner && target.has(*scope);
        let test = match known {
            _ if loader.is_none() && namespace != DEFAULT_NAMESPACE => ConditionTest::Undecidable,
            Some((_, scopes, test)) if loader == self.owner && scopes.iter().any(is_owners) => {
                *test
            }
            _ => return self.lacks(kind, object, known.map(|row| row.2)),
        };
        self.condition(test, kind, object)
    }

    /// `test` is what others mean by a condition of this name.
    fn lacks(
        &mut self,
        kind: &str,
        object: Object<'_>,
        test: Option<ConditionTest>,
    ) -> Read<Condition> {
        let (target, namespace) = (self.reader.target, self.owner.map_or("", Loader::namespace));
        let is_owners = |scope: &Applies| scope.loader == self.owner && target.has(*scope);
        let own = TYPES.iter().filter(|row| row.1.iter().any(is_owners));
        let hint = match own.clone().find(|row| Some(row.2) == test) {
            Some((name, ..)) => format!("; write \"{namespace}:{name}\""),
            None => hint(split_name(kind).1, own.map(|row| row.0)),
        };
        let outcome = match self.unknown {
            Unknown::BreaksFile => "",
            Unknown::IsFalse => ", and takes it as false",
            Unknown::FileLoads => ", and loads the file regardless",
        };
        let message = format!("{target} has no condition {kind:?} under this key{outcome}{hint}");
        let problem = Code::BadCondition.at(object.at, message);
        if self.unknown == Unknown::BreaksFile {
            return Err(problem);
        }
        self.reader.object(problem);
        self.is_void |= self.unknown == Unknown::FileLoads;
        Ok(constant(false))
    }

    fn condition(
        &mut self,
        test: ConditionTest,
        kind: &str,
        object: Object<'_>,
    ) -> Read<Condition> {
        let of_items = object
            .optional("registry", Node::text)?
            .is_none_or(|registry| matches!(registry, "item" | "minecraft:item"));
        let each = |condition: fn(Node<'_>) -> Read<Condition>| {
            object.required("values", |list| list.list_of(condition))
        };
        let is_loaded = |node: Node<'_>| node.string().map(Condition::ModLoaded);
        let exists = |node: Node<'_>| Ok(Condition::ItemExists(id(node)?.text.into()));
        Ok(match test {
            ConditionTest::Is(holds) => constant(holds),
            ConditionTest::Not => not(self.read(object.need("value")?)?),
            ConditionTest::And => {
                Condition::All(object.need("values")?.list_of(|node| self.read(node))?)
            }
            ConditionTest::Or => {
                Condition::Any(object.need("values")?.list_of(|node| self.read(node))?)
            }
            ConditionTest::Mod => object.required("modid", is_loaded)?,
            ConditionTest::AllMods => Condition::All(each(is_loaded)?),
            ConditionTest::AnyMod => Condition::Any(each(is_loaded)?),
            ConditionTest::Item if of_items => object
                .required(if kind.ends_with("registered") { "value" } else { "item" }, exists)?,
            ConditionTest::Items if of_items => Condition::All(each(exists)?),
            ConditionTest::TagEmpty if of_items => {
                Condition::TagEmpty(object.required("tag", id)?.text.into())
            }
            ConditionTest::TagsPopulated if of_items && self.reader.target.is(NEW_FABRIC.era) => {
                Condition::All(each(|node| Ok(Condition::TagDefined(id(node)?.text.into())))?)
            }
            ConditionTest::TagsPopulated if of_items => {
                Condition::All(each(|node| Ok(not(Condition::TagEmpty(id(node)?.text.into()))))?)
            }
            // A world has no experiments unless its maker turns them on.
            ConditionTest::Features(key) => {
                let flags = object.required(key, |list| list.list_of(id))?;
                constant(flags.iter().all(|flag| flag.text == "minecraft:vanilla"))
            }
            _ => {
                let message = format!(
                    "only the game can decide the condition {kind:?}, so it is taken as true"
                );
                self.reader.warn(Code::UnknownCondition.at(object.at, message));
                Condition::True
            }
        })
    }
}
