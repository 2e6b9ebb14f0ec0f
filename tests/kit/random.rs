//! Small random books, with so few items that their recipes overlap all the time.

use craftdex::define::{BookBuilder, GroupDef, IngredientDef, ItemDef, RecipeDef};
use craftdex::{Book, Data, Dialect, Rule, Stack};

use super::dice::Dice;
use super::grids::any_item;

/// What a random book may hold.
#[derive(Clone, Copy)]
pub struct Scope {
    pub items: usize,
    pub recipes: usize,
    /// Of a pattern.
    pub side: usize,
    /// Of a shapeless recipe.
    pub ingredients: usize,
    /// Computed recipes, and ingredients that test data.
    pub computed: bool,
    pub workshop: bool,
}

const RULES: [(Rule, &[&str], bool); 18] = [
    (Rule::Repair, &[], false),
    (Rule::FireworkStar, &["fuel", "dye", "trail", "burst"], true),
    (Rule::FireworkFade, &["target", "dye"], false),
    (Rule::FireworkRocket, &["fuel", "shell", "star"], true),
    (Rule::MapCloning, &["map", "material"], false),
    (Rule::MapExtending, &["map", "material"], false),
    (Rule::Transmute, &["input", "material"], true),
    (Rule::Dye, &["target", "dye"], false),
    (Rule::Imbue, &["source", "material"], true),
    (Rule::DecoratedPot, &["back", "left", "right", "front"], true),
    (Rule::BannerCopy, &["banner"], false),
    (Rule::BookCopy, &["source", "material"], true),
    (Rule::ShieldDecoration, &["target", "banner"], false),
    (Rule::Recolor, &["target", "dye"], false),
    (Rule::Stew, &["flower", "bowl", "first", "second"], true),
    (Rule::BannerPattern, &["banner", "dye", "emblem"], false),
    (Rule::SmithingTransform, &["base", "addition"], true),
    (Rule::SmithingTrim, &["base", "template", "addition"], false),
];

struct Author<'a, D> {
    dice: &'a mut D,
    scope: Scope,
    items: usize,
    tags: usize,
    has_aux: bool,
}

pub fn book(dice: &mut impl Dice, scope: Scope) -> Book {
    let (items, has_aux) = (dice.within(2..=scope.items), dice.one_in(2));
    let mut source = BookBuilder::new().dialect(dice.pick(&[
        Dialect::Legacy,
        Dialect::Nbt,
        Dialect::Components,
    ]));
    let mut author = Author { dice, scope, items, tags: 0, has_aux };
    let spacing = author.dice.pick(&[0, 1, 7, 64]);
    for number in 0..items {
        source = source.item(author.item_def(number, spacing));
    }
    for tag in 0..author.dice.below(5) {
        source = source.tag(
            format!("t{tag}"),
            (0..author.dice.below(items + 2)).map(|_| author.name()).collect::<Vec<_>>(),
        );
        author.tags += 1;
    }
    for number in 0..author.dice.within(1..=scope.recipes) {
        let recipe =
            author.recipe(format!("r{number}")).priority(author.dice.pick(&[0, 0, 0, 0, 1, -1]));
        source = source.recipe(recipe);
    }
    super::build(source)
}

/// Any stack, now and then with aux, wear or data.
pub fn stack(dice: &mut impl Dice, book: &Book, most: usize) -> Stack {
    let stack = any_item(dice, book).with_count(dice.count(1..=most));
    match dice.below(12) {
        8 | 9 => stack.with_aux(dice.within(1..=2) as u16),
        10 => stack.with_damage(3),
        11 => stack.with_data(data(dice)),
        _ => stack,
    }
}

pub fn data(dice: &mut impl Dice) -> Data {
    match dice.below(4) {
        0 => Data::new().with("Explosion", Data::new().with("Type", 0)),
        1 => Data::new().with("BlockEntityTag", Data::new().with("Patterns", vec![1.into()])),
        _ => Data::new().with("mark", 1),
    }
}

impl<D: Dice> Author<'_, D> {
    fn item_def(&mut self, number: usize, spacing: u32) -> ItemDef {
        let def = ItemDef::new(format!("i{number}"))
            .max_stack(self.dice.pick(&[64, 64, 2, 1]))
            .max_damage(self.dice.pick(&[0, 0, 20]));
        let def = def
            .with_trait("color", self.dice.pick(&["red", "blue"]))
            .with_trait("bannerPattern", "dot");
        if spacing > 0 && !self.dice.one_in(8) {
            def.number(1 + number as u32 * spacing)
        } else {
            def
        }
    }

    fn item(&mut self) -> String {
        format!("i{}", self.dice.below(self.items))
    }

    fn name(&mut self) -> String {
        match self.dice.below(8) {
            4 if self.has_aux => self.item() + "@1",
            5 if self.has_aux => self.item() + "@*",
            6 | 7 if self.tags > 0 => format!("#t{}", self.dice.below(self.tags)),
            _ => self.item(),
        }
    }

    fn ingredient(&mut self) -> IngredientDef {
        match self.dice.below(16) {
            12..=14 => IngredientDef::any_of(
                (0..self.dice.within(1..=self.items)).map(|_| self.name()).collect::<Vec<_>>(),
            ),
            15 if self.scope.computed => {
                IngredientDef::from(self.item()).with_data(Data::new().with("mark", 1))
            }
            _ => self.name().into(),
        }
    }

    /// Mostly within a table's size.
    fn size(&mut self, usual: usize, most: usize) -> usize {
        let most = if self.dice.one_in(8) { most } else { most.min(usual) };
        self.dice.within(1..=most)
    }

    fn recipe(&mut self, id: String) -> RecipeDef {
        let result = format!("i{}", self.dice.below(2));
        match self.dice.below(10) {
            0..=4 => self.shaped(id).result(result),
            8 if self.scope.computed => self.special(id),
            8 | 9 if self.scope.workshop => {
                let group = |_| {
                    GroupDef::new(self.dice.count(1..=3), [self.name(), self.name()])
                        .mix(self.dice.one_in(3))
                        .keep(self.dice.one_in(5))
                };
                RecipeDef::workshop(
                    id,
                    (0..3).map(group).collect::<Vec<_>>().split_off(self.dice.below(3)),
                )
                .result(result)
            }
            _ => {
                let kinds: Vec<_> =
                    (0..self.dice.within(1..=5)).map(|_| self.ingredient()).collect();
                let count = self.size(5, self.scope.ingredients);
                RecipeDef::shapeless(id, (0..count).map(|_| self.dice.pick(&kinds))).result(result)
            }
        }
    }

    fn shaped(&mut self, id: String) -> RecipeDef {
        let (width, height) = (self.size(3, self.scope.side), self.size(3, self.scope.side));
        let symbols = &[' ', 'a', 'b', 'c', 'd', 'e'][..self.dice.within(2..=6)];
        let mut cells: Vec<char> = (0..width * height).map(|_| self.dice.pick(symbols)).collect();
        cells[self.dice.below(width * height)] = 'a';
        let recipe = RecipeDef::shaped(id, cells.chunks(width).map(String::from_iter));
        let recipe = recipe.mirror(!self.dice.one_in(4)).anchored(self.dice.one_in(10));
        symbols[1..]
            .iter()
            .filter(|symbol| cells.contains(symbol))
            .fold(recipe, |recipe, &symbol| recipe.key(symbol, self.ingredient()))
    }

    fn special(&mut self, id: String) -> RecipeDef {
        let (rule, roles, needs_result) = self.dice.pick(&RULES);
        let mut recipe =
            roles.iter().fold(RecipeDef::special(id, rule).station("crafting"), |recipe, role| {
                recipe.role(*role, self.name())
            });
        match rule {
            Rule::FireworkStar | Rule::FireworkFade | Rule::Dye => {
                recipe =
                    recipe.option("colors", Data::new().with("red", 0xff0000).with("blue", 0xff))
            }
            Rule::Transmute => recipe = recipe.option("maxMaterial", self.dice.count(1..=2)),
            _ => {}
        }
        if needs_result { recipe.result(self.item()) } else { recipe }
    }
}
