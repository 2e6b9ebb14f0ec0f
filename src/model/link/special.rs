//! Turns a special recipe into rows: its roles, and the fixed ingredients that a menu can show.

use std::borrow::Cow;

use super::recipe::Lowering;
use super::runs::Inexact;
use crate::model::data::{Data, Value};
use crate::model::data_test::{Compare, DataTest};
use crate::model::define::ingredient::{Expr, StackDef};
use crate::model::define::recipe::{Form, RecipeDef, RuleDefaults, RuleSetup};
use crate::model::rows::{Layout, RecipeRow, SpecialRow};
use crate::model::rule::{Rule, material_range};
use crate::model::tables::{NONE, Span};

/// A special recipe with what it leaves out filled in. Later defaults win.
pub(super) fn with_defaults<'a>(def: &'a RecipeDef, defaults: &[RuleDefaults]) -> Cow<'a, RecipeDef> {
    let Form::Special(rule, stated) = &def.form else { return Cow::Borrowed(def) };
    let (mut setup, mut result) = (RuleSetup::default(), None);
    let given = defaults
        .iter()
        .filter(|defaults| defaults.rule == *rule)
        .map(|defaults| (&defaults.setup, defaults.result.as_ref()));
    for (layer, layer_result) in given.chain([(stated, None)]) {
        setup.roles.extend(layer.roles.clone());
        setup.options.merge(&layer.options);
        result = layer_result.or(result);
    }
    let mut filled = RecipeDef { form: Form::Special(*rule, setup), ..def.clone() };
    if filled.outputs.is_empty() {
        filled.outputs.extend(result.cloned());
    }
    // A default's place is in another file, so problems point at the recipe.
    if defaults.iter().any(|defaults| defaults.rule == *rule) {
        let mut own = Vec::new();
        def.clone().each_name_mut(&mut |name| own.push(name.at.0));
        filled.each_name_mut(&mut |name| name.at = if own.contains(&name.at.0) { name.at } else { def.spot() });
    }
    Cow::Owned(filled)
}

impl Lowering<'_> {
    pub fn special(
        &mut self,
        rule: Rule,
        setup: &RuleSetup,
        result: Option<&StackDef>,
        row: &mut RecipeRow,
    ) -> Result<(), Inexact> {
        let role = |name: &&str| setup.roles.get(*name).map_or(Ok(NONE), |expr| self.ingredient(expr));
        let roles: Vec<u32> = rule.roles().0.iter().map(role).collect::<Result<_, _>>()?;
        row.layout = Layout::Free as u8;
        let fixed = match (rule, &roles[..]) {
            (Rule::Transmute, &[input, material]) => self.transmute_cells(setup, result, input, material, row),
            (Rule::SmithingTransform | Rule::SmithingTrim, &[base, template, addition]) => {
                let base =
                    if rule == Rule::SmithingTrim { self.untrimmed(setup, template).unwrap_or(base) } else { base };
                self.set_cells(row, Some(3), vec![template, base, addition]);
                row.flags = RecipeRow::ANCHORED;
                true
            }
            _ => false,
        };
        let (roles, options) = (Span::push(&mut self.pool.tables.cells, roles), self.pool.data(&setup.options));
        row.special = self.pool.tables.specials.len() as u32;
        self.pool.tables.specials.push(SpecialRow { rule: rule as u32, roles, options, fixed: fixed.into() });
        Ok(())
    }

    /// The smallest grid. An input that would come out unchanged is left out, as the rule refuses it.
    fn transmute_cells(
        &mut self,
        setup: &RuleSetup,
        result: Option<&StackDef>,
        input: u32,
        material: u32,
        row: &mut RecipeRow,
    ) -> bool {
        let range = material_range(&setup.options);
        let input = match result
            .filter(|result| result.count == 1 && result.data.is_empty() && !setup.options.flag("addMaterialCount"))
        {
            Some(result) => self.ingredient(&Expr::Except(
                Box::new(setup.roles["input"].clone()),
                Box::new(Expr::Name(result.item.clone())),
            )),
            None => Ok(input),
        };
        let Ok(input) = input else { return false };
        self.set_cells(
            row,
            None,
            std::iter::once(input).chain(std::iter::repeat_n(material, *range.start())).collect(),
        );
        range.start() == range.end()
    }

    /// The bases that do not yet have this trim's pattern, so that no listed craft is refused.
    fn untrimmed(&mut self, setup: &RuleSetup, template: u32) -> Option<u32> {
        let pattern = match (setup.options.get("pattern"), self.members(template)) {
            (Some(pattern), _) => pattern.clone(),
            (None, [only]) => {
                let def = self.items.def(only.item);
                def.traits.get("trimPattern").cloned().unwrap_or_else(|| Value::from(def.id.text.as_str()))
            }
            (None, _) => return None,
        };
        let data = Data::new().with(self.dialect.pick("minecraft:trim", "Trim"), Data::new().with("pattern", pattern));
        let test = DataTest { compare: Compare::Lacks, data, damage: None };
        self.ingredient(&Expr::Tested(Box::new(setup.roles["base"].clone()), test)).ok()
    }
}
