//! What a recipe's cells and groups accept.

use std::fmt;

use super::equality::equal_by;
use crate::define::Expr;
use crate::rules::Input;
use crate::store::{NONE, Views, model};
use crate::value::{
    Chance, Compare, DataTest, IngredientNo, ItemId, Slot, Stack, full_name, with_aux,
};

/// What one cell or group accepts. It displays as it was written, such as `#planks` or `[coal,
/// coal@1]`, and with `{:#}` by its items' labels.
#[derive(Clone, Copy)]
pub struct Ingredient<'a> {
    views: &'a Views<'a>,
    number: IngredientNo,
}

impl<'a> Ingredient<'a> {
    pub(crate) fn new(views: &'a Views<'a>, number: IngredientNo) -> Option<Self> {
        number.is_some().then_some(Self { views, number })
    }

    /// Whether it accepts what the slot holds.
    pub fn accepts(self, slot: &impl Slot) -> bool {
        self.views.model.accepts(self.number, slot)
    }

    /// Everything that it accepts, with tags resolved, in the order of the items' numbers.
    pub fn members(self) -> impl ExactSizeIterator<Item = Member<'a>> + Clone {
        self.views
            .model
            .members_of(self.number)
            .iter()
            .map(move |member| Member::new(self.views, member))
    }

    /// The full name of the tag, without `#`, if the ingredient is just one tag.
    pub fn tag(self) -> Option<String> {
        let mut expr = self.views.model.definition(self.number).split_usage().0.clone();
        while let Expr::Any(list) = &mut expr {
            expr = list.pop().filter(|_| list.is_empty())?;
        }
        let Expr::Name(name) = expr else { return None };
        Some(full_name(name.tag()?, self.views.model.is_namespaced()).into_owned())
    }

    /// How likely a craft is to consume it.
    pub fn chance(self) -> Chance {
        self.views.model.usage(self.number).chance()
    }

    /// The damage that it takes in each craft instead of being consumed, or 0.
    pub fn wear(self) -> u32 {
        self.views.model.usage(self.number).wear
    }

    /// Ingredients with equal members have the same.
    pub(crate) fn run(self) -> model::Span {
        self.views.model.ingredients[self.number].members
    }

    /// Whether the two accept the same stacks, and use them alike. Each chance is rolled apart.
    pub(crate) fn is_like(self, other: Self) -> bool {
        self.run() == other.run()
            && self.wear() == other.wear()
            && self.chance().is_certain()
            && other.chance().is_certain()
    }
}

fn describe(expr: &Expr, spell: &impl Fn(&str) -> String) -> String {
    let describe = |expr: &Expr| describe(expr, spell);
    let join =
        |list: &[Expr], separator| list.iter().map(describe).collect::<Vec<_>>().join(separator);
    match expr {
        Expr::Name(name) => spell(&name.text),
        Expr::Any(list) if list.len() == 1 => describe(&list[0]),
        Expr::Any(list) => format!("[{}]", join(list, ", ")),
        Expr::All(list) => format!("({})", join(list, " and ")),
        Expr::Except(base, other) => format!("({} except {})", describe(base), describe(other)),
        Expr::Tested(base, test) if let Some(name) = &test.host => {
            let rest = Expr::Tested(base.clone(), DataTest { host: None, ..test.clone() });
            format!("({} passing {name})", describe(&rest))
        }
        Expr::Tested(base, test) if test.compare == Compare::Lacks => {
            format!("({} without {})", describe(base), test.data)
        }
        Expr::Tested(base, test) if test.data.is_empty() && test.compare != Compare::Exact => {
            describe(base)
        }
        Expr::Tested(base, test) => format!("{}{}", describe(base), test.data),
        Expr::IfPresent(inner) | Expr::Used(inner, _) => describe(inner),
    }
}

impl fmt::Display for Ingredient<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Views { model, index, .. }, wants_labels) = (self.views, f.alternate());
        let label = |name: &str| {
            let position = index.item_named(model, &full_name(name, model.is_namespaced()))?;
            Some(model.str(model.items[position as usize].label)).filter(|label| !label.is_empty())
        };
        let spell =
            |name: &str| wants_labels.then(|| label(name)).flatten().unwrap_or(name).to_owned();
        f.pad(&describe(&model.definition(self.number), &spell))
    }
}

impl fmt::Debug for Ingredient<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ingredient").field(&self.to_string()).finish()
    }
}

/// One thing that an ingredient or a tag accepts.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    views: &'a Views<'a>,
    row: &'a model::MemberRow,
}

impl<'a> Member<'a> {
    pub(crate) fn new(views: &'a Views<'a>, row: &'a model::MemberRow) -> Self {
        Self { views, row }
    }

    /// The item.
    pub fn item(self) -> ItemId {
        self.row.item
    }

    /// The aux value that it must have, or nothing if any will do.
    pub fn aux(self) -> Option<u16> {
        self.row.aux.try_into().ok()
    }

    /// Whether the stack's data or damage is tested too.
    pub fn tests_data(self) -> bool {
        self.row.test != NONE
    }

    /// Its name in a book file, such as `dye@4`.
    pub(crate) fn spell(self) -> String {
        with_aux(self.views.item_name(self.item()), self.row.aux).into_owned()
    }

    /// One item that is accepted, for a menu to show.
    pub fn example(self) -> Stack {
        self.views.model.example(self.row)
    }
}

impl fmt::Debug for Member<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Member")
            .field(&self.views.item_name(self.item()))
            .field(&self.aux())
            .finish()
    }
}

equal_by!(Ingredient<'_>, |own| (own.views.checksum, own.number));
equal_by!(Member<'_>, |own| (own.views.checksum, *own.row));

/// An amount of one ingredient that a recipe requires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct IngredientGroup<'a> {
    /// What it accepts, and its [chance](Ingredient::chance) or [wear](Ingredient::wear).
    pub ingredient: Ingredient<'a>,
    /// How many items one craft needs.
    pub quantity: u32,
    /// Whether a batch may draw on several kinds of item.
    pub mix: bool,
    /// Whether it is a tool: needed once a batch, and not consumed.
    pub keep: bool,
}

impl<'a> IngredientGroup<'a> {
    pub(super) fn new(views: &'a Views<'a>, input: Input) -> Self {
        let ingredient = Ingredient { views, number: input.ingredient };
        Self { ingredient, quantity: input.quantity, mix: input.mixes, keep: input.is_kept }
    }
}
