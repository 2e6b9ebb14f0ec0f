//! Our own book files and catalogs. `docs/book-format.md` describes them.

pub(super) mod catalog;
mod export;
pub(super) mod item;
pub(crate) mod keys;
mod plain;
pub(super) mod recipe;
pub(crate) mod values;
pub(crate) mod write;

use std::sync::Arc;

use self::values::{KeyValue, SearchLimit};
use super::json::{Document, Log, Node, Object, Read, is_comment};
use crate::compile::report::Report;
use crate::define::{
    Base, BookBuilder, Catalog, Code, Deferred, Family, ListedRecipe, Name, RecipeDef, RecipeStore,
    StationDef, TagDef, UnlockDef, UnlockNames,
};
use crate::value::DEFAULT_NAMESPACE;

pub(super) const FORMAT: &str = "craftdex-book-1";

pub(crate) struct BookFile {
    pub book: BookBuilder,
    /// Whether it is a recipe book without `format`, which has no items of its own.
    pub is_plain: bool,
}

/// Fails only when nothing can be made of the file.
pub(super) fn read(document: &Arc<Document>, log: &mut Log<'_>) -> Read<BookFile> {
    let root = Node::root(document);
    let other_kind = |message: &str| Err(Code::Unsupported.at(root.at(), message));
    let Some(book) = root.as_object() else {
        return other_kind("a book file is a JSON object; an item catalog is given with --items");
    };
    // A pack's conditional recipe has `type` and `recipes` too, but none of a plain book's other
    // keys.
    let is_pack_file = book.has("type") && !["id", "version"].iter().any(|key| book.has(key));
    match book.optional("format", Node::text)? {
        Some(FORMAT) => Ok(BookFile { book: read_book(book, document, log), is_plain: false }),
        Some(other) => {
            let message = format!(
                "the format {other:?} is not one that this release reads; it reads {FORMAT:?}"
            );
            Err(book.need("format")?.invalid(message))
        }
        None if book.has("recipes") && book.has("searchLimit") => {
            Ok(BookFile { book: plain::read(book, log), is_plain: true })
        }
        None if book.has("recipes") && !is_pack_file => other_kind(&format!(
            "a book file needs \"format\": {FORMAT:?}; if this is a plain recipe book, \
             \"searchLimit\" is missing"
        )),
        None if book.has("type") => {
            other_kind("this is one file of a data pack; give the pack's folder or ZIP")
        }
        None if book.has("format_version") => {
            other_kind("this is one file of a Bedrock Edition pack; give the pack's folder or ZIP")
        }
        None => other_kind(&format!(
            "a book file needs \"format\": {FORMAT:?}; an item catalog is given with --items"
        )),
    }
}

fn read_book(book: Object<'_>, document: &Arc<Document>, log: &mut Log<'_>) -> BookBuilder {
    log.check_keys(book, keys::BookFile::KEYS);
    let mut unlock_names = UnlockNames::default();
    let unlocks =
        log.each_or_drop(book, "unlocks", |node, log| unlock(node, &mut unlock_names, log));
    let mut base = Base {
        tags: tags(book, log),
        raw: raw_items(book, log).into_iter().collect(),
        fuels: names(book, "fuels", log),
        prefer: names(book, "prefer", log).into_iter().collect(),
        unlocks: unlocks.into_iter().collect(),
        unlock_names: vec![unlock_names],
        id: log.field(book, "id", Node::string),
        version: log.field(book, "version", Node::quantity),
        search_limit: log.field(book, "searchLimit", <Option<SearchLimit>>::parse),
        dialect: log.field(book, "dialect", Node::variant),
        namespaced: default_namespace(book, log),
        catalogs: catalog_edition(book, log).into_iter().collect(),
        items: item::declarations(book, log),
        item_defaults: log.each(book, "itemDefaults", item::defaults),
        rule_defaults: log.each(book, "ruleDefaults", recipe::rule_defaults),
        stations: log.each_or_drop(book, "stations", station),
        ..Base::default()
    };
    log.field_or_drop(book, "defaultGroup", Node::string);
    log.field_or_drop(book, "bedrock", |node| bedrock(node.object()?, &mut base));
    BookBuilder {
        base,
        remove: log.each(book, "remove", |id, _| id.name()),
        recipes: log.each(book, "recipes", |node, log| listed(node, document, log)),
    }
}

/// A stored book may have this key and the next for notes of its own, and must still compile.
fn default_namespace(book: Object<'_>, log: &mut Log<'_>) -> bool {
    let Some(value) = book.get("defaultNamespace") else { return false };
    let is_known = value.as_text() == Some(DEFAULT_NAMESPACE);
    if !is_known {
        let message =
            format!("\"defaultNamespace\" is ignored, as it is not {DEFAULT_NAMESPACE:?}");
        log.warn(Code::UnknownKey.at(value.at(), message));
    }
    is_known
}

fn catalog_edition(book: Object<'_>, log: &mut Log<'_>) -> Option<Catalog> {
    let value = book.get("catalog")?;
    let Some(edition) = value.as_object().filter(|edition| edition.has("id")) else {
        let message = "\"catalog\" is ignored, as it is not an object with an \"id\"";
        log.warn(Code::UnknownKey.at(value.at(), message));
        return None;
    };
    log.check_keys(edition, keys::CatalogEdition::KEYS);
    let (id, version) =
        (log.field(edition, "id", Node::string), log.field(edition, "version", Node::quantity));
    Some(Catalog { id, version, ..Catalog::default() })
}

fn raw_items(book: Object<'_>, log: &mut Log<'_>) -> Option<TagDef> {
    let name = |node: Node<'_>, _: &mut Log<'_>| node.name();
    let Some(object) = book.get("raw")?.as_object() else {
        let values = log.each_or_drop(book, "raw", name);
        return book.get("raw")?.as_list().map(|_| TagDef {
            replace: true,
            values,
            ..TagDef::default()
        });
    };
    log.check_keys(object, keys::Tag::KEYS);
    Some(TagDef {
        replace: log.field_or_drop(object, "replace", Node::flag).unwrap_or(false),
        values: log.each_or_drop(object, "values", name),
        remove: log.each_or_drop(object, "remove", name),
        ..TagDef::default()
    })
}

/// A list under a key that a stored book may use for a note of its own.
fn names(book: Object<'_>, key: &str, log: &mut Log<'_>) -> Option<TagDef> {
    let values = log.each_or_drop(book, key, |node, _| node.name());
    book.get(key)?.as_list().map(|_| TagDef { values, ..TagDef::default() })
}

fn station(node: Node<'_>, log: &mut Log<'_>) -> Read<StationDef> {
    let object = node.object()?;
    let def = StationDef { id: object.required("id", Node::name)?, ..StationDef::default() };
    log.check_keys(object, keys::Station::KEYS);
    let def = keys::Station::read(object, def, log);
    Ok(StationDef { workshop_remainders: def.grid_remainders, ..def })
}

fn unlock(node: Node<'_>, names: &mut UnlockNames, log: &mut Log<'_>) -> Read<(String, UnlockDef)> {
    let object = node.object()?;
    log.check_keys(object, keys::Unlock::KEYS);
    let recipes = object.required("recipes", |list| list.list_of(Node::name))?;
    // A faulty key drops the whole entry, as half of it could replace an earlier, sound one.
    let items = object.optional("items", |list| list.list_of(Node::name))?.unwrap_or_default();
    let triggers =
        object.optional("triggers", |list| list.list_of(Node::data))?.unwrap_or_default();
    let texts = |names: &[Name]| names.iter().map(|name| name.text.to_string()).collect();
    let def = UnlockDef {
        recipes: texts(&recipes),
        items: texts(&items),
        triggers,
        ..UnlockDef::default()
    };
    names.recipes.extend(recipes);
    names.items.extend(items);
    let id = object.optional("id", Node::string)?.or_else(|| def.recipes.first().cloned());
    Ok((id.ok_or_else(|| node.invalid("this needs an \"id\" or a recipe"))?, def))
}

/// What a higher behaviour pack needs to be stacked on an exported book.
fn bedrock(object: Object<'_>, base: &mut Base) -> Read<()> {
    let packs = object.required("packs", |node| node.whole(0, u16::MAX))?;
    let files = object.required("files", Node::object)?.fields();
    let files = files.map(|file| Ok((file.key.to_owned(), file.value.list_of(Node::string)?)));
    (base.bedrock.files, base.bedrock.packs) = (files.collect::<Read<_>>()?, packs);
    // These mark the ids as taken. A book's recipe has its priority with it.
    base.priorities.extend(base.bedrock.files.values().flatten().map(|id| (id.clone(), 0)));
    Ok(())
}

fn tags(book: Object<'_>, log: &mut Log<'_>) -> Vec<TagDef> {
    let fields = log.field(book, "tags", Node::object).into_iter().flat_map(Object::fields);
    let mut tags = Vec::new();
    for field in fields.filter(|field| !is_comment(field.key)) {
        tags.push(tag(Name { text: field.key.into(), at: field.key_at }, field.value, log));
    }
    // Of a key that is given twice, the last one counts.
    tags.reverse();
    tags.sort_by(|a, b| a.id.text.cmp(&b.id.text));
    tags.dedup_by(|a, b| a.id == b.id);
    tags
}

fn tag(id: Name, node: Node<'_>, log: &mut Log<'_>) -> TagDef {
    let Some(object) = node.as_object() else {
        let values = log.ok(node.list_of(Node::name)).unwrap_or_default();
        return TagDef { id, values, ..TagDef::default() };
    };
    log.check_keys(object, keys::Tag::KEYS);
    TagDef {
        id,
        replace: log.field(object, "replace", Node::flag).unwrap_or(false),
        values: log.each(object, "values", |name, _| name.name()),
        remove: log.each(object, "remove", |name, _| name.name()),
        ..TagDef::default()
    }
}

fn listed(node: Node<'_>, document: &Arc<Document>, log: &mut Log<'_>) -> Read<ListedRecipe> {
    let object = node.object()?;
    if !object.has("family") {
        let deferred = Deferred { store: document.clone(), number: node.token() };
        return Ok(ListedRecipe::Deferred(recipe::read(node, log)?.id, deferred));
    }
    log.check_keys(object, keys::Family::KEYS);
    object.need("for")?;
    let cell = |node: Node<'_>| match node.whole(0, u32::MAX) {
        Ok(number) => Ok(Name { text: number.to_string().into(), at: node.at() }),
        Err(_) => node.name(),
    };
    let row = |row: Node<'_>, _: &mut Log<'_>| {
        row.object()?.fields().map(|field| Ok((field.key.to_owned(), cell(field.value)?))).collect()
    };
    let recipes = log.each(object, "family", |node, log| whole_recipe(node, document, log));
    let rows = log.each(object, "for", row);
    Ok(ListedRecipe::Family(Box::new(Family { recipes, rows, at: object.at })))
}

/// A recipe, with what its file says of all its recipes.
fn whole_recipe(node: Node<'_>, document: &Document, log: &mut Log<'_>) -> Read<RecipeDef> {
    let recipe = recipe::read(node, log)?;
    let default = || Some(Node::root(document).as_object()?.get("defaultGroup")?.as_text()?.into());
    Ok(RecipeDef { group: recipe.group.or_else(default), ..recipe })
}

impl RecipeStore for Document {
    fn recipe(&self, token: u32) -> Read<RecipeDef> {
        // Its warnings were told when it was first read.
        let log = &mut Log { file: &self.file, report: &mut Report::muted() };
        whole_recipe(Node::new(self, token), self, log)
    }
}
