//! Our own book files. `docs/book-format.md` describes them.

pub(super) mod item;
pub(super) mod recipe;

use super::json::{Log, Node, Object, Read, is_comment};
use super::{Loaded, plain_book};
use crate::limits::MAX_SEARCH_LIMIT;
use crate::model::define::builder::{BookBuilder, Listed};
use crate::model::define::family::Family;
use crate::model::define::ingredient::Name;
use crate::model::define::tag::TagDef;
use crate::model::diagnostic::Problem;
use crate::model::rule::Dialect;

const FORMAT: &str = "craftdex-book-1";
const KEYS: [&str; 11] = [
    "format",
    "id",
    "version",
    "searchLimit",
    "dialect",
    "items",
    "itemDefaults",
    "ruleDefaults",
    "tags",
    "remove",
    "recipes",
];

pub(super) fn read(root: Node<'_>, log: &mut Log<'_>) -> Read<Loaded> {
    let other_kind = |message: &str| Err(Problem::new("unsupported", root.at(), message));
    let Some(book) = root.as_object() else {
        return other_kind("a book file is a JSON object; an item catalog is given with --items");
    };
    match book.optional("format", Node::text)? {
        Some(FORMAT) => {}
        Some(other) => {
            return Err(book
                .need("format")?
                .invalid(format!("the format {other:?} is not one that this release reads; it reads {FORMAT:?}")));
        }
        None if book.has("recipes") && !book.has("type") => {
            return Ok(Loaded::PlainBook(Box::new(plain_book::read(book, log)), log.file.clone()));
        }
        None if book.has("type") => {
            return other_kind("this is one file of a data pack; give the pack's folder or ZIP");
        }
        None if book.has("format_version") => {
            return other_kind("this is a Bedrock Edition file, which craftdex does not read");
        }
        None => {
            return other_kind(&format!(
                "a book file needs \"format\": {FORMAT:?}; an item catalog is given with --items"
            ));
        }
    }
    log.warn_of_other_keys(book, &KEYS);
    let tags = log
        .field(book, "tags", Node::object)
        .into_iter()
        .flat_map(Object::fields)
        .filter(|field| !is_comment(field.key));
    let mut tags: Vec<_> =
        tags.map(|field| tag(Name { text: field.key.to_owned(), at: field.key_at }, field.value, log)).collect();
    // Of a key that is given twice, the last one counts.
    tags.reverse();
    tags.sort_by(|a, b| a.id.text.cmp(&b.id.text));
    tags.dedup_by(|a, b| a.id == b.id);
    let book = BookBuilder {
        id: log.field(book, "id", Node::string),
        version: log.field(book, "version", Node::quantity),
        search_limit: log.field(book, "searchLimit", |node| node.whole(1, MAX_SEARCH_LIMIT)),
        dialect: log.field(book, "dialect", dialect),
        items: item::declarations(book, log),
        item_defaults: log.each(book, "itemDefaults", item::defaults),
        rule_defaults: log.each(book, "ruleDefaults", recipe::rule_defaults),
        tags,
        remove: log.each(book, "remove", |id, _| id.name()),
        recipes: log.each(book, "recipes", listed),
    };
    Ok(Loaded::Book(Box::new(book), log.file.clone()))
}

fn dialect(node: Node<'_>) -> Read<Dialect> {
    match node.text()? {
        "components" => Ok(Dialect::Components),
        "nbt" => Ok(Dialect::Nbt),
        "legacy" => Ok(Dialect::Legacy),
        _ => Err(node.invalid("expected \"components\", \"nbt\" or \"legacy\"")),
    }
}

fn tag(id: Name, node: Node<'_>, log: &mut Log<'_>) -> TagDef {
    let Some(object) = node.as_object() else {
        return TagDef { id, values: log.ok(node.list_of(Node::name)).unwrap_or_default(), ..TagDef::default() };
    };
    log.warn_of_other_keys(object, &["values", "replace", "remove"]);
    TagDef {
        id,
        replace: log.field(object, "replace", Node::flag).unwrap_or(false),
        values: log.each(object, "values", |name, _| name.name()),
        remove: log.each(object, "remove", |name, _| name.name()),
        ..TagDef::default()
    }
}

fn listed(node: Node<'_>, log: &mut Log<'_>) -> Read<Listed> {
    let object = node.object()?;
    if !object.has("family") {
        return recipe::read(node, log).map(|recipe| Listed::Recipe(Box::new(recipe)));
    }
    log.warn_of_other_keys(object, &["family", "for"]);
    object.need("for")?;
    let cell = |node: Node<'_>| {
        node.whole(0, u32::MAX).map(|number| Name { text: number.to_string(), at: node.at() }).or_else(|_| node.name())
    };
    let row = |row: Node<'_>, _: &mut Log<'_>| {
        row.object()?.fields().map(|field| Ok((field.key.to_owned(), cell(field.value)?))).collect()
    };
    Ok(Listed::Family(Family {
        recipes: log.each(object, "family", recipe::read),
        rows: log.each(object, "for", row),
        at: object.at,
    }))
}
