//! What a book says about a recipe.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ingredient::{Expr, IngredientDef, Name, StackDef};
use super::place::Spot;
use super::rule::Rule;
use super::station::{CRAFTING, SMITHING, WORKSHOP};
use crate::value::{Data, Value, is_default};

/// The menu tab of a recipe that names none.
pub(crate) const DEFAULT_TAB: &str = "decoration";
/// The menu tabs of the console game, in its order.
pub(crate) const STANDARD_TABS: [&str; 7] =
    ["structure", "tool", "food", "armour", "mechanism", "transport", DEFAULT_TAB];

/// The flag in a recipe's `meta` by which stored archives and exported books of release 1.1.0 say
/// that its extras are handed back.
pub(crate) const EXTRAS_ARE_REMAINDERS: &str = "extrasAreRemainders";

/// One ingredient group of a workshop recipe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[must_use]
pub struct GroupDef {
    pub(crate) items: Expr,
    pub(crate) quantity: u32,
    pub(crate) mix: bool,
    pub(crate) keep: bool,
}

impl GroupDef {
    /// `quantity` of `items` a craft. A whole batch takes them from one kind of item.
    pub fn new(quantity: u32, items: impl Into<IngredientDef>) -> Self {
        Self { items: items.into().0, quantity, mix: false, keep: false }
    }

    /// Lets a batch draw on several kinds.
    pub fn mix(self, mix: bool) -> Self {
        Self { mix, ..self }
    }

    /// Makes it a tool: needed once a batch, and not consumed.
    pub fn keep(self, keep: bool) -> Self {
        Self { keep, ..self }
    }

    /// Makes it a tool that takes this much damage in each craft. When one breaks, a batch goes on
    /// with the next, of whatever kind.
    pub fn wear(self, damage: u32) -> Self {
        Self { items: IngredientDef(self.items).wear(damage).0, ..self }
    }

    /// Lets a craft consume the whole quantity only with this [chance](crate::Chance). With 0 it is
    /// [kept](Self::keep).
    pub fn chance(self, chance: f64) -> Self {
        if chance == 0.0 {
            return self.keep(true);
        }
        Self { items: IngredientDef(self.items).chance(chance).0, ..self }
    }
}

/// The items and settings of a special recipe.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RuleSetup {
    pub roles: BTreeMap<String, Expr>,
    #[serde(skip_serializing_if = "is_default")]
    pub options: Data,
}

/// What the special recipes of one rule use where they are silent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RuleDefaults {
    pub rule: Rule,
    pub setup: RuleSetup,
    pub result: Option<StackDef>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Form {
    Shaped { pattern: Vec<Name>, key: BTreeMap<char, Expr> },
    Shapeless(Vec<Expr>),
    Workshop(Vec<GroupDef>),
    Special(Rule, RuleSetup),
}

/// Whose data the result carries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Keep {
    #[default]
    Nothing,
    First,
    Of(Expr),
}

/// Defines a recipe. Mistakes are reported when the book is compiled, all in one run.
///
/// ```
/// use craftdex::Rule;
/// use craftdex::define::{BookBuilder, GroupDef, RecipeDef};
///
/// let torch = RecipeDef::shaped("torch", ["c", "s"]).key('c', "coal").key('s', "stick");
/// let hammer = GroupDef::new(1, "hammer").keep(true);
/// let nails = RecipeDef::workshop("nails", [GroupDef::new(2, "ingot"), hammer]);
/// let source = BookBuilder::new()
///     .recipe(torch.result(("torch", 4)))
///     .recipe(nails.result(("nail", 12)).result("scrap"))
///     .recipe(RecipeDef::special("mend", Rule::Repair));
/// assert_eq!(craftdex::Compiler::new().builder(source).compile()?.book().recipes().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct RecipeDef {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) id: Name,
    pub(crate) form: Form,
    pub(crate) outputs: Vec<StackDef>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) station: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) group: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) priority: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) time: Option<Duration>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) xp: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unlock: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unmirrored: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) anchored: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) keep: Keep,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) meta: Data,
    /// A method that was called on the wrong kind of recipe.
    #[serde(skip)]
    pub(crate) misuse: Option<&'static str>,
}

impl RecipeDef {
    pub(crate) fn new(id: Name, form: Form) -> Self {
        Self {
            id,
            form,
            outputs: Vec::new(),
            station: None,
            group: None,
            priority: 0,
            time: None,
            xp: 0.0,
            unlock: String::new(),
            unmirrored: false,
            anchored: false,
            keep: Keep::Nothing,
            meta: Data::new(),
            misuse: None,
        }
    }

    /// A recipe whose ingredients lie in a pattern. A space is an empty cell, and
    /// [`key`](Self::key) gives the other characters their meaning.
    pub fn shaped(
        id: impl Into<String>,
        pattern: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let pattern = pattern.into_iter().map(Name::new).collect();
        Self::new(Name::new(id), Form::Shaped { pattern, key: BTreeMap::new() })
    }

    /// A recipe whose ingredients lie anywhere, one a cell.
    pub fn shapeless(
        id: impl Into<String>,
        ingredients: impl IntoIterator<Item = impl Into<IngredientDef>>,
    ) -> Self {
        Self::new(
            Name::new(id),
            Form::Shapeless(ingredients.into_iter().map(|each| each.into().0).collect()),
        )
    }

    /// A recipe without a grid, which takes quantities and may have several outputs.
    pub fn workshop(id: impl Into<String>, groups: impl IntoIterator<Item = GroupDef>) -> Self {
        Self::new(Name::new(id), Form::Workshop(groups.into_iter().collect()))
    }

    /// A recipe that a [`Rule`] computes. [`role`](Self::role) names its items.
    pub fn special(id: impl Into<String>, rule: Rule) -> Self {
        Self::new(Name::new(id), Form::Special(rule, RuleSetup::default()))
    }

    /// A recipe that the host's [rule](crate::HostRules::rule) of this name computes, for grids
    /// that hold a trigger. The [role](Self::role) `others` limits what else they may hold.
    pub fn host(id: impl Into<String>, rule: &str, trigger: impl Into<IngredientDef>) -> Self {
        Self::special(id, Rule::Host).option("name", rule).role("trigger", trigger)
    }

    /// What a character of the pattern stands for.
    pub fn key(mut self, symbol: char, ingredient: impl Into<IngredientDef>) -> Self {
        match &mut self.form {
            Form::Shaped { key, .. } => drop(key.insert(symbol, ingredient.into().0)),
            _ => self.misuse = Some("only a shaped recipe has a key"),
        }
        self
    }

    /// Which items fill a role of the special rule.
    pub fn role(mut self, role: impl Into<String>, ingredient: impl Into<IngredientDef>) -> Self {
        match &mut self.form {
            Form::Special(_, setup) => drop(setup.roles.insert(role.into(), ingredient.into().0)),
            _ => self.misuse = Some("only a special recipe has roles"),
        }
        self
    }

    /// A setting of the special rule.
    pub fn option(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        match &mut self.form {
            Form::Special(_, setup) => drop(setup.options.insert(name, value)),
            _ => self.misuse = Some("only a special recipe has options"),
        }
        self
    }

    /// What the recipe makes. Call it once for each output. Of a grid's, the first is for the
    /// result slot, and the others are [extras](crate::Craft::extras).
    pub fn result(mut self, stack: impl Into<StackDef>) -> Self {
        self.outputs.push(stack.into());
        self
    }

    /// Where it is made: `crafting` by default, or `workshop` for a workshop recipe.
    pub fn station(self, station: impl Into<String>) -> Self {
        Self { station: Some(station.into()), ..self }
    }

    /// Its menu tab: `decoration` by default.
    pub fn group(self, group: impl Into<String>) -> Self {
        Self { group: Some(group.into()), ..self }
    }

    /// Among recipes that match one grid the highest priority wins, and then the first in the book.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// How long one craft takes in a queue or a furnace.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The experience that one craft gives. It is kept in millionths.
    pub fn xp(self, xp: f64) -> Self {
        Self { xp, ..self }
    }

    /// The name of whatever unlocks it, for the host's unlock rules.
    pub fn unlock(self, name: impl Into<String>) -> Self {
        Self { unlock: name.into(), ..self }
    }

    /// Whether the pattern also matches flipped left to right, as it does by default.
    pub fn mirror(self, mirror: bool) -> Self {
        Self { unmirrored: !mirror, ..self }
    }

    /// Fixes the pattern to the top left: it is never trimmed, shifted or mirrored.
    pub fn anchored(self, anchored: bool) -> Self {
        Self { anchored, ..self }
    }

    /// Gives the result the data of the first occupied slot.
    pub fn keep_data(self) -> Self {
        Self { keep: Keep::First, ..self }
    }

    /// Gives the result the data of the first slot that holds `ingredient`.
    pub fn keep_data_of(self, ingredient: impl Into<IngredientDef>) -> Self {
        Self { keep: Keep::Of(ingredient.into().0), ..self }
    }

    /// Anything that the host wants kept with the recipe.
    pub fn meta(self, meta: Data) -> Self {
        Self { meta, ..self }
    }

    /// Where it is made.
    pub(crate) fn station_name(&self) -> &str {
        self.station.as_deref().unwrap_or(self.usual_station())
    }

    /// Where it is made unless it says otherwise.
    pub(crate) fn usual_station(&self) -> &'static str {
        match self.form {
            Form::Workshop(_) => WORKSHOP,
            Form::Special(Rule::SmithingTransform | Rule::SmithingTrim, _) => SMITHING,
            _ => CRAFTING,
        }
    }

    pub(crate) fn spot(&self) -> Spot {
        self.id.at
    }

    /// Visits every ingredient that the recipe uses.
    pub(crate) fn each_ingredient<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        match &self.form {
            Form::Shaped { pattern, key } => {
                let used = key
                    .iter()
                    .filter(|(symbol, _)| pattern.iter().any(|row| row.text.contains(**symbol)));
                used.for_each(|(_, expr)| visit(expr));
            }
            Form::Shapeless(list) => list.iter().for_each(&mut visit),
            Form::Workshop(groups) => groups.iter().for_each(|group| visit(&group.items)),
            Form::Special(_, setup) => setup.roles.values().for_each(&mut visit),
        }
        if let Keep::Of(expr) = &self.keep {
            visit(expr);
        }
    }

    /// Visits every ingredient, and all that each is made of.
    pub(crate) fn each_expr_mut(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        let mut whole = |expr: &mut Expr| expr.each_part_mut(visit);
        match &mut self.form {
            Form::Shaped { key, .. } => key.values_mut().for_each(&mut whole),
            Form::Shapeless(list) => list.iter_mut().for_each(&mut whole),
            Form::Workshop(groups) => groups.iter_mut().for_each(|group| whole(&mut group.items)),
            Form::Special(_, setup) => setup.roles.values_mut().for_each(&mut whole),
        }
        if let Keep::Of(expr) = &mut self.keep {
            whole(expr);
        }
    }

    /// Visits the id and every item and tag name.
    pub(crate) fn each_name_mut(&mut self, visit: &mut impl FnMut(&mut Name)) {
        visit(&mut self.id);
        self.each_expr_mut(&mut |expr| {
            if let Expr::Name(name) = expr {
                visit(name)
            }
        });
        self.outputs.iter_mut().for_each(|output| visit(&mut output.item));
    }

    /// Visits every other text.
    pub(crate) fn each_text_mut(&mut self, visit: &mut impl FnMut(&mut String)) {
        let settings = [self.station.as_mut(), self.group.as_mut(), Some(&mut self.unlock)];
        settings.into_iter().flatten().for_each(&mut *visit);
        match &mut self.form {
            Form::Shaped { pattern, .. } => {
                for row in pattern.iter_mut().filter(|row| row.text.contains('{')) {
                    let mut text = row.text.to_string();
                    visit(&mut text);
                    row.text = text.into();
                }
            }
            Form::Special(_, setup) => setup.options.each_text_mut(visit),
            Form::Shapeless(_) | Form::Workshop(_) => {}
        }
        self.each_expr_mut(&mut |expr| {
            if let Expr::Tested(_, test) = expr {
                test.data.each_text_mut(visit)
            }
        });
        self.outputs.iter_mut().for_each(|output| output.data.each_text_mut(visit));
        self.meta.each_text_mut(visit);
    }
}

impl RecipeDef {
    /// Turns [`EXTRAS_ARE_REMAINDERS`] into what it meant.
    pub(crate) fn migrate_remainder_flag(&mut self) {
        self.meta.remove(EXTRAS_ARE_REMAINDERS);
        let is_grid = !matches!(self.form, Form::Workshop(_));
        for extra in self.outputs.iter_mut().skip(1) {
            extra.is_remainder = is_grid && is_default(&extra.chance);
        }
    }
}
