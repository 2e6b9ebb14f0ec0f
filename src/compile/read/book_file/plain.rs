//! Plain recipe books: files without `format`, which hold only workshop recipes. Their limits are
//! tighter than a book file's, and keys that they do not know are ignored.

use std::ops::RangeInclusive;

use crate::compile::read::json::{Log, Node, Object, Read};
use crate::define::{
    Base, BookBuilder, Code, Expr, Form, GroupDef, ListedRecipe, Name, RecipeDef, StackDef,
};
use crate::limits::{MAX_GROUPS, MAX_OUTPUTS, MAX_SEARCH_LIMIT};

const MAX_RECIPES: usize = 256;
const MAX_ALTERNATIVES: usize = 16;
const MAX_ID_BYTES: usize = 128;

pub(super) fn read(book: Object<'_>, log: &mut Log<'_>) -> BookBuilder {
    log.ok(book.required("recipes", |list| sized(list, 0..=MAX_RECIPES, |_| Ok(()))));
    let base = Base {
        id: log.ok(book.required("id", id)).map(|id| id.text.into()),
        version: log.ok(book.required("version", Node::quantity)),
        search_limit: log.ok(book.required("searchLimit", |node| node.whole(1, MAX_SEARCH_LIMIT))),
        ..Base::default()
    };
    let listed = |node: Node<'_>| Ok(ListedRecipe::Recipe(Box::new(recipe(node.object()?)?)));
    BookBuilder {
        base,
        remove: Vec::new(),
        recipes: log.each(book, "recipes", |node, _| listed(node)),
    }
}

fn id(node: Node<'_>) -> Read<Name> {
    let name = node.name()?;
    let valid = (1..=MAX_ID_BYTES).contains(&name.text.len())
        && name.text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
    if valid {
        Ok(name)
    } else {
        Err(Code::BadName
            .at(name.at, format!("an id is 1 to {MAX_ID_BYTES} ASCII letters, digits, _, - or .")))
    }
}

fn item(node: Node<'_>) -> Read<Name> {
    let name = node.name()?;
    if name.text.contains(['#', '@']) {
        Err(Code::BadName.at(name.at, "a plain recipe book has no tags or aux values"))
    } else {
        Ok(name)
    }
}

fn sized<'a, T>(
    list: Node<'a>,
    size: RangeInclusive<usize>,
    read: impl FnMut(Node<'a>) -> Read<T>,
) -> Read<Vec<T>> {
    match list.list()?.count() {
        len if size.contains(&len) => list.list_of(read),
        len => Err(Code::Limit.at(
            list.at(),
            format!("expected {} to {} entries, not {len}", size.start(), size.end()),
        )),
    }
}

fn recipe(object: Object<'_>) -> Read<RecipeDef> {
    let output = |node: Node<'_>| {
        let output = node.object()?;
        Ok(StackDef {
            item: output.required("item", item)?,
            ..StackDef::new("", output.required("quantity", Node::quantity)?)
        })
    };
    let unlock = |node: Node<'_>| if node.text()?.is_empty() { node.name() } else { id(node) };
    let named = object.required("id", id)?;
    let groups = object.required("ingredients", |list| {
        sized(list, 1..=MAX_GROUPS, |node| group(node.object()?))
    })?;
    Ok(RecipeDef {
        outputs: object.required("outputs", |list| sized(list, 1..=MAX_OUTPUTS, output))?,
        time: Some(object.required("seconds", Node::seconds)?),
        unlock: object.optional("unlock", unlock)?.unwrap_or_default().text.into(),
        ..RecipeDef::new(named, Form::Workshop(groups))
    })
}

fn group(object: Object<'_>) -> Read<GroupDef> {
    let items = object.required("items", |list| sized(list, 1..=MAX_ALTERNATIVES, item))?;
    if let Some((_, twice)) =
        items.iter().enumerate().find(|(position, name)| items[..*position].contains(name))
    {
        return Err(
            Code::DuplicateId.at(twice.at, format!("{:?} is in this group twice", twice.text))
        );
    }
    let items = Expr::Any(items.into_iter().map(Expr::Name).collect());
    Ok(GroupDef {
        items,
        quantity: object.required("quantity", Node::quantity)?,
        mix: false,
        keep: false,
    })
}
