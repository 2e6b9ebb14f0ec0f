//! The fixed ingredients of the special rules that have some, which a menu can show and an
//! inventory can be asked for.

use std::iter::{once, repeat_n};

use super::ingredient::{Expr, Name, StackDef};
use super::item::ItemDef;
use super::recipe::RuleSetup;
use super::rule::{Dialect, Rule, material_range};
use crate::value::{ANY_AUX, Compare, Data, DataTest, Value, with_aux};

/// The smallest grid of a special recipe.
pub(crate) struct RuleCells {
    /// An ingredient, or nothing, for each cell.
    pub cells: Vec<Option<Expr>>,
    /// A cell's ingredient without what the rule would refuse, so that no listed craft is refused.
    /// Not every such ingredient can be stored.
    pub narrowed: Option<(usize, Expr)>,
    /// Whether `cells` may still be shown when `narrowed` cannot be stored.
    pub narrowing_is_optional: bool,
    /// Of their pattern. Without one they are shapeless.
    pub width: Option<usize>,
    pub is_anchored: bool,
    /// Whether the rule matches no other grids than those that fill these cells.
    pub is_only_grid: bool,
}

impl RuleCells {
    /// `setup` has every role that the rule requires. `items_of` gives the items that an ingredient
    /// accepts, each with its aux.
    pub fn of(
        rule: Rule,
        setup: &RuleSetup,
        result: Option<&StackDef>,
        dialect: Dialect,
        items_of: impl FnOnce(&Expr) -> Vec<(ItemDef, u32)>,
    ) -> Option<Self> {
        let role = |name: &str| setup.roles.get(name).cloned();
        let smithing = |narrowed| Self {
            cells: vec![role("template"), role("base"), role("addition")],
            narrowed,
            narrowing_is_optional: true,
            width: Some(3),
            is_anchored: true,
            is_only_grid: true,
        };
        let smallest = |cells, width| Self {
            cells,
            narrowed: None,
            narrowing_is_optional: true,
            width,
            is_anchored: false,
            is_only_grid: false,
        };
        match rule {
            Rule::MapCloning => Some(smallest(vec![role("map"), role("material")], None)),
            Rule::Imbue => {
                let ring = (0..9).map(|cell| role(if cell == 4 { "source" } else { "material" }));
                Some(smallest(ring.collect(), Some(3)))
            }
            Rule::Dye => {
                let dyes = items_of(setup.roles.get("dye")?);
                let odd: Vec<_> = dyes
                    .iter()
                    .filter(|(dye, aux)| !has_colour(dye, *aux, &setup.options))
                    .collect();
                odd.iter().all(|(_, aux)| *aux != ANY_AUX).then_some(())?;
                let name = |(dye, aux): &&(ItemDef, u32)| {
                    Expr::Name(Name::new(with_aux(&dye.id.text, *aux)))
                };
                let known = Expr::Except(
                    Box::new(role("dye")?),
                    Box::new(Expr::Any(odd.iter().map(name).collect())),
                );
                let narrowed = (!odd.is_empty()).then_some((1, known));
                Some(Self {
                    narrowed,
                    narrowing_is_optional: false,
                    ..smallest(vec![role("target"), role("dye")], None)
                })
            }
            Rule::Transmute => {
                Some(transmute(role("input")?, role("material")?, &setup.options, result))
            }
            Rule::SmithingTransform => Some(smithing(None)),
            Rule::SmithingTrim => {
                let stated = setup.options.get("pattern").cloned();
                let pattern = stated.or_else(|| {
                    let [(template, _)] = items_of(setup.roles.get("template")?).try_into().ok()?;
                    Some(pattern_of(template))
                });
                let base = role("base")?;
                Some(smithing(pattern.map(|pattern| (1, without_trim(base, pattern, dialect)))))
            }
            _ => None,
        }
    }
}

fn transmute(input: Expr, material: Expr, options: &Data, result: Option<&StackDef>) -> RuleCells {
    let materials = material_range(options);
    // The rule refuses an input that would come out unchanged.
    let changes_only_item = |result: &&StackDef| {
        result.count == 1 && result.data.is_empty() && !options.flag("addMaterialCount")
    };
    let narrowed = result.filter(changes_only_item).map(|result| {
        let unchanged = Expr::Name(result.item.clone());
        (0, Expr::Except(Box::new(input.clone()), Box::new(unchanged)))
    });
    RuleCells {
        cells: once(input).chain(repeat_n(material, *materials.start())).map(Some).collect(),
        narrowed,
        narrowing_is_optional: false,
        width: None,
        is_anchored: false,
        is_only_grid: materials.start() == materials.end(),
    }
}

/// Whether the rule knows the colour of a dye, as it must for every one that a menu offers.
fn has_colour(dye: &ItemDef, aux: u32, options: &Data) -> bool {
    let is_known = |name: &Value| {
        name.as_text().and_then(|name| options.get("colors")?.get(name)?.as_int()).is_some()
    };
    dye.traits.get("color").is_some_and(|colour| match colour.as_list() {
        // No list has a colour for any aux.
        Some(by_aux) => by_aux.get(aux as usize).is_some_and(is_known),
        None => is_known(colour),
    })
}

/// A template without the trait `trimPattern` lends its own name.
fn pattern_of(template: ItemDef) -> Value {
    template.traits.get("trimPattern").cloned().unwrap_or_else(|| template.id.text.as_str().into())
}

fn without_trim(base: Expr, pattern: Value, dialect: Dialect) -> Expr {
    let data = Data::new().with(dialect.trim_key(), Data::new().with("pattern", pattern));
    Expr::Tested(Box::new(base), DataTest::new(Compare::Lacks, data))
}
