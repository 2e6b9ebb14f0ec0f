//! Reading the model's tables.

use std::ops::Deref;
use std::sync::OnceLock;

use super::data::Data;
use super::data_test::{Compare, DataTest};
use super::define::ingredient::Expr;
use super::product::Product;
use super::rows::{GroupRow, ItemRow, Layout, Member, ModelColumns, OutputRow, RecipeRow, SpecialRow, members_for};
use super::rule::Dialect;
use super::slot::{ItemId, Slot};
use super::stack::Stack;
use super::tables::{NONE, Span};

/// A model whose references are all in range. JSON values are parsed when first read; one that a
/// forged archive has spoiled reads as empty.
pub(crate) struct Model<'a> {
    columns: ModelColumns<'a>,
    text: &'a str,
    parsed_data: Box<[OnceLock<Data>]>,
    parsed_tests: Box<[OnceLock<DataTest>]>,
}

impl<'a> Deref for Model<'a> {
    type Target = ModelColumns<'a>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.columns
    }
}

impl<'a> Model<'a> {
    pub fn new(columns: ModelColumns<'a>) -> Result<Self, std::str::Utf8Error> {
        Ok(Self {
            columns,
            text: std::str::from_utf8(columns.text)?,
            parsed_data: columns.data.iter().map(|_| OnceLock::new()).collect(),
            parsed_tests: columns.tests.iter().map(|_| OnceLock::new()).collect(),
        })
    }

    #[inline]
    pub fn str(&self, span: Span) -> &'a str {
        self.text.get(span.range()).unwrap_or_default()
    }

    pub fn data(&self, id: u32) -> &Data {
        let parse = || serde_json::from_str(self.str(self.columns.data[id as usize])).unwrap_or_default();
        self.parsed_data[id as usize].get_or_init(parse)
    }

    pub fn test(&self, id: u32) -> &DataTest {
        let parse = || serde_json::from_str(self.str(self.tests[id as usize])).unwrap_or_default();
        self.parsed_tests[id as usize].get_or_init(parse)
    }

    pub fn definition(&self, ingredient: u32) -> Expr {
        serde_json::from_str(self.str(self.ingredients[ingredient as usize].definition))
            .unwrap_or(Expr::Any(Vec::new()))
    }

    pub fn dialect(&self) -> Dialect {
        Dialect::ALL[self.book[0].dialect as usize]
    }

    pub fn is_namespaced(&self) -> bool {
        self.book[0].namespaced != 0
    }

    /// The item with this number, by search. The index finds it faster.
    pub fn item(&self, item: ItemId) -> Option<&'a ItemRow> {
        let items = self.columns.items;
        // Numbers usually count from 1 without a gap.
        let guess = items.get((item.get() as usize).wrapping_sub(1)).filter(|row| row.number == item.get());
        guess
            .or_else(|| items.binary_search_by_key(&item.get(), |row| row.number).ok().map(|position| &items[position]))
    }

    pub fn item_name(&self, item: ItemId) -> &'a str {
        self.item(item).map_or("", |row| self.str(row.name))
    }

    #[inline]
    pub fn recipe(&self, recipe: u32) -> &'a RecipeRow {
        &self.columns.recipes[recipe as usize]
    }

    /// The cells of a shaped or shapeless recipe. Other recipes have none.
    #[inline]
    pub fn cells_of(&self, recipe: &RecipeRow) -> &'a [u32] {
        if recipe.layout() == Layout::Workshop { &[] } else { recipe.inputs.of(self.columns.cells) }
    }

    /// The ingredients in a recipe's cells, in row order.
    pub fn filled_cells(&self, recipe: &RecipeRow) -> impl Iterator<Item = u32> + Clone + use<'a> {
        self.cells_of(recipe).iter().copied().filter(|&cell| cell != NONE)
    }

    /// Whether only its rule can tell which grids a recipe matches.
    pub fn is_free(&self, recipe: &RecipeRow) -> bool {
        self.special_of(recipe).is_some_and(|special| special.fixed == 0)
    }

    /// The groups of a workshop recipe. Other recipes have none.
    pub fn groups_of(&self, recipe: &RecipeRow) -> &'a [GroupRow] {
        if recipe.layout() == Layout::Workshop { recipe.inputs.of(self.columns.groups) } else { &[] }
    }

    pub fn outputs_of(&self, recipe: &RecipeRow) -> &'a [OutputRow] {
        recipe.outputs.of(self.columns.outputs)
    }

    #[inline]
    pub fn special_of(&self, recipe: &RecipeRow) -> Option<&'a SpecialRow> {
        self.columns.specials.get(recipe.special as usize)
    }

    /// What an ingredient accepts. `NONE` accepts nothing.
    #[inline]
    pub fn members_of(&self, ingredient: u32) -> &'a [Member] {
        self.columns.ingredients.get(ingredient as usize).map_or(&[], |row| row.members.of(self.columns.members))
    }

    pub fn accepts<S: Slot + ?Sized>(&self, ingredient: u32, slot: &S) -> bool {
        members_for(self.members_of(ingredient), slot.item().get())
            .any(|member| member.takes_aux(slot.aux()) && (member.test == NONE || self.test(member.test).passes(slot)))
    }

    /// One item that a member accepts.
    pub fn example(&self, member: &Member) -> Stack {
        let plain = Stack::new(ItemId::new(member.item), 1).with_aux(member.aux as u16);
        match (member.test != NONE).then(|| self.test(member.test)).filter(|test| test.compare != Compare::Lacks) {
            Some(test) => plain.with_data(test.data.clone()).with_damage(test.damage.unwrap_or(0)),
            None => plain,
        }
    }

    pub fn product(&self, output: &OutputRow) -> Product {
        Product {
            item: ItemId::new(output.item),
            count: output.count,
            aux: output.aux as u16,
            damage: output.damage,
            inherits: None,
            changes: self.data(output.data).clone(),
        }
    }
}
