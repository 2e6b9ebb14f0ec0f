//! One input or output of a mapped recipe, from the element of its file that a part selects.

use super::ingredient::{IngredientReader, Spelling};
use super::stack;
use super::unread::Seen;
use crate::compile::read::id::{id, item_or_tag, prefixed};
use crate::compile::read::java::reader::Reader;
use crate::compile::read::java::tag::of_kind;
use crate::compile::read::json::{Node, Object, Read};
use crate::compile::read::mapping::{ElementRule, Setting};
use crate::define::{Code, Expr, GroupDef, IngredientDef, Name, Problem, Refusal, StackDef};
use crate::limits::MAX_QUANTITY;
use crate::value::{Chance, Compare, Data, DataTest};

/// What the game and its loaders read of an ingredient, and of one with a type.
const PLAIN_KEYS: [&str; 2] = ["item", "tag"];
const TYPED_KEYS: [&str; 8] =
    ["children", "ingredients", "base", "subtracted", "items", "components", "nbt", "strict"];
const STACK_KEYS: [&str; 5] = ["id", "item", "count", "components", "nbt"];

pub(super) struct Element<'a, 'n> {
    pub part: &'a ElementRule,
    pub node: Node<'n>,
    pub seen: &'a mut Seen,
}

/// The value of a setting. `read` checks one that comes from the file.
pub(super) fn setting<'n>(
    setting: &Setting,
    from: Node<'n>,
    seen: &mut Seen,
    read: impl FnOnce(Node<'n>) -> Read<f64>,
) -> Read<Option<f64>> {
    let Some((field, node)) =
        setting.fields.iter().find_map(|field| Some((field, field.find(from)?)))
    else {
        return Ok(setting.fixed);
    };
    let named = |problem: Problem| Problem {
        message: format!("for {field}, {}", problem.message),
        ..problem
    };
    read(seen.mark(node)).map(Some).map_err(named)
}

impl<'n> Element<'_, 'n> {
    /// Gives nothing if the file has no such input.
    pub fn input(&mut self, reader: &mut Reader<'_>) -> Result<Option<GroupDef>, Refusal> {
        let (part, stack) = (self.part, self.stack());
        let mut items = match (stack, &part.item) {
            (Some(stack), _) => self.ingredient(stack, reader)?,
            (None, Some(fixed)) => Expr::Name(self.fixed(fixed)),
            (None, None) => return Ok(None),
        };
        let wear = setting(&part.wear, self.node, self.seen, |node| node.amount().map(f64::from))?;
        // A tool that only its wear calls for is not needed without any.
        if stack.is_none() && !part.wear.fields.is_empty() && wear.is_none_or(|wear| wear == 0.0) {
            return Ok(None);
        }
        if part.is_undamaged {
            items =
                Expr::Tested(Box::new(items), DataTest { damage: Some(0), ..DataTest::default() });
        }
        let keep = setting(&part.keep, self.node, self.seen, |node| node.flag().map(f64::from))?;
        let group = GroupDef::new(self.quantity(stack)?, IngredientDef(items)).mix(true);
        let chance = self.chance()?;
        Ok(Some(if keep == Some(1.0) || wear == Some(0.0) {
            group.keep(true)
        } else {
            group.wear(wear.unwrap_or(0.0) as u32).chance(chance)
        }))
    }

    /// Gives nothing if the file has no such output, or no chance of it.
    pub fn output(&mut self) -> Result<Option<StackDef>, Refusal> {
        let (part, stack) = (self.part, self.stack());
        let made = match (stack, &part.item, &part.kind) {
            (Some(stack), _, None) => {
                self.mark(stack, &STACK_KEYS);
                stack::read_any(stack)?
            }
            (Some(stack), _, Some(kind)) => {
                let data = self.components(stack)?.unwrap_or_default();
                StackDef { item: self.named(stack, kind)?, data, ..StackDef::new("", 1) }
            }
            (None, Some(fixed), _) => StackDef { item: self.fixed(fixed), ..StackDef::new("", 1) },
            (None, None, _) => return Ok(None),
        };
        let (count, chance) = (self.quantity(stack)?, self.chance()?);
        Ok((chance > 0.0).then(|| {
            StackDef { count, ..made }.chance(chance).roll_each(part.rolls_each && count > 1)
        }))
    }

    fn stack(&self) -> Option<Node<'n>> {
        self.part.stack.iter().find_map(|pointer| pointer.find(self.node))
    }

    /// A name from the mapping. Its problems point at the recipe.
    fn fixed(&self, name: &Name) -> Name {
        let name = Name { text: name.text.clone(), at: self.node.at() };
        self.part.kind.as_ref().map_or(name.clone(), |kind| of_kind(kind, &name))
    }

    /// Marks these fields of an object or of a list's members, or else the whole value.
    fn mark(&mut self, node: Node<'n>, keys: &[&str]) {
        if let Some(members) = node.as_list() {
            return members.for_each(|member| self.mark(member, keys));
        }
        match node.as_object() {
            Some(object) => keys
                .iter()
                .filter_map(|key| object.get(key))
                .for_each(|value| _ = self.seen.mark(value)),
            None => _ = self.seen.mark(node),
        }
    }

    fn ingredient(&mut self, stack: Node<'n>, reader: &mut Reader<'_>) -> Result<Expr, Refusal> {
        if let Some(kind) = &self.part.kind {
            let name = Expr::Name(self.named(stack, kind)?);
            let tested =
                |data| Expr::Tested(Box::new(name.clone()), DataTest::new(Compare::Keys, data));
            return Ok(self.components(stack)?.map_or(name.clone(), tested));
        }
        self.mark(stack, &PLAIN_KEYS);
        for member in stack.as_list().map_or_else(|| vec![stack], Iterator::collect) {
            let fields = member.as_object().into_iter().flat_map(Object::fields);
            for field in fields.filter(|field| field.key.ends_with("type")) {
                self.seen.mark(field.value);
                self.mark(member, &TYPED_KEYS);
            }
        }
        IngredientReader { reader, spelling: Spelling::Any }.read(stack)
    }

    /// A fluid or the like, or a tag of them, in any of the usual spellings.
    fn named(&mut self, stack: Node<'n>, kind: &str) -> Read<Name> {
        let Some(object) = stack.as_object() else {
            return Ok(of_kind(kind, &item_or_tag(self.seen.mark(stack))?));
        };
        let tags = ["tag".to_owned(), format!("{kind}_tag"), format!("{kind}Tag")];
        let name = match (
            object.get(kind).or(object.get("id")),
            tags.iter().find_map(|key| object.get(key)),
        ) {
            (Some(one), None) => id(self.seen.mark(one))?,
            (None, Some(tag)) => prefixed("#", self.seen.mark(tag).text()?, tag.at())?,
            _ => return Err(stack.invalid(format!("expected one of {kind:?}, \"id\" and \"tag\""))),
        };
        Ok(of_kind(kind, &name))
    }

    fn components(&mut self, stack: Node<'n>) -> Result<Option<Data>, Refusal> {
        let stated = stack.as_object().and_then(|object| object.get("components"));
        stated.map(|node| Ok(stack::components(self.seen.mark(node))?.0)).transpose()
    }

    fn quantity(&mut self, stack: Option<Node<'n>>) -> Read<u32> {
        let read = |node: Node<'_>| node.quantity().map(f64::from);
        let stated = setting(&self.part.quantity, self.node, self.seen, read)?;
        // The recipe's own count is the count of nothing in particular.
        let element = stack.and(Some(self.node)).filter(|element| element.token() != 0);
        let count = [stack, element].into_iter().find_map(|node| node?.as_object()?.get("count"));
        let count = count
            .filter(|_| stated.is_none())
            .map(|node| read(self.seen.mark(node)))
            .transpose()?;
        if let Some(kind) = self.part.kind.as_ref().filter(|_| stated.or(count).is_none()) {
            return Err(self.node.invalid(format!("no \"quantity\" is found for the {kind}")));
        }
        let total = stated.or(count).unwrap_or(1.0) * f64::from(self.part.times);
        let too_many =
            || Code::Limit.at(self.node.at(), format!("a quantity is over {MAX_QUANTITY}"));
        (total <= MAX_QUANTITY.into()).then_some(total as u32).ok_or_else(too_many)
    }

    fn chance(&mut self) -> Read<f64> {
        let read = |node: Node<'_>| match node.number()? {
            chance if chance == 0.0 || Chance::new(chance).is_some() => Ok(chance),
            _ => Err(node.invalid("expected a chance from 0 to 1, of up to nine decimals")),
        };
        Ok(setting(&self.part.chance, self.node, self.seen, read)?.unwrap_or(1.0))
    }
}
