//! Turns a checked recipe into rows.

use std::collections::BTreeMap;

use ahash::{AHashMap, AHashSet};
use smallvec::SmallVec;

use super::ingredients::Ingredients;
use super::items::Items;
use super::pool::Pool;
use super::runs::{Inexact, Runs};
use super::stations::Stations;
use super::{defaults, lints, terms};
use crate::compile::report::Report;
use crate::define::{
    Base, Code, DEFAULT_TAB, EXTRAS_ARE_REMAINDERS, Entry, Expr, Form, GroupDef, Keep, Name,
    Problem, RecipeDef, Refusal, Rule, RuleCells, RuleSetup, StackDef,
};
use crate::limits::MAX_QUANTITY;
use crate::store::model::{GroupRow, MemberRow, OddsRow, OutputRow, Span, SpecialRow, UsageRow};
use crate::store::{Layout, NONE, RecipeRow, members_for};
use crate::value::{IngredientNo, ItemId, full_name, is_default};

const EMPTY_RESULT: &str = "result: its tag has no item";

pub(super) struct Lowering<'a> {
    base: &'a Base,
    items: &'a Items<'a>,
    ingredients: Ingredients<'a>,
    stations: Stations,
    pool: Pool,
    tabs: AHashMap<String, u32>,
    /// The tools that have had their one warning.
    unbreakable: AHashSet<ItemId>,
}

impl From<Inexact> for Refusal {
    fn from(_: Inexact) -> Self {
        Self::unsupported("ingredient: it leaves out part of an item, or tests its data twice")
    }
}

impl<'a> Lowering<'a> {
    pub fn new(
        base: &'a Base,
        items: &'a Items<'a>,
        ingredients: Ingredients<'a>,
        stations: Stations,
        pool: Pool,
    ) -> Self {
        Self {
            base,
            items,
            ingredients,
            stations,
            pool,
            tabs: AHashMap::new(),
            unbreakable: AHashSet::new(),
        }
    }

    fn priority(&self, entry: &Entry) -> Option<i32> {
        self.base.priorities.get(entry.id.text.as_str()).copied().filter(|_| entry.origin.is_pack())
    }

    pub fn finish(mut self) -> (Pool, Runs) {
        self.pool.tables.tests =
            self.ingredients.tests.iter().map(|test| self.pool.json(test)).collect();
        self.pool.added.stations = self.stations.into_unusual_rows();
        (self.pool, self.ingredients.runs)
    }

    fn ingredient(&mut self, expr: &Expr) -> Result<IngredientNo, Inexact> {
        self.ingredients.number(expr, self.items, &mut self.pool)
    }

    fn cell(&mut self, expr: Option<&Expr>) -> Result<IngredientNo, Inexact> {
        expr.map_or(Ok(IngredientNo::NONE), |expr| self.ingredient(expr))
    }

    fn members(&self, ingredient: IngredientNo) -> &[MemberRow] {
        self.ingredients.runs.get(self.pool.tables.ingredients[ingredient].members)
    }

    pub fn add(
        &mut self,
        entry: &Entry,
        def: &RecipeDef,
        report: &mut Report,
    ) -> Result<(), Refusal> {
        let mut def = defaults::fill_special(def, &self.base.rule_defaults);
        if def.meta.flag(EXTRAS_ARE_REMAINDERS) {
            def.to_mut().migrate_remainder_flag();
        }
        let def = &*def;
        let station = self.stations.row(def.station_name());
        let mut row = RecipeRow {
            special: NONE,
            priority: self.priority(entry).unwrap_or(def.priority),
            origin: entry.origin as u16,
            ..RecipeRow::default()
        };
        match &def.form {
            Form::Shaped { pattern, key } => {
                let is_anchored = def.anchored || station.is_anchored();
                self.shaped(pattern, key, is_anchored, &mut row)?;
                row.flags = match (is_anchored, def.unmirrored) {
                    (true, _) => RecipeRow::ANCHORED,
                    (false, false) => RecipeRow::MIRROR,
                    (false, true) => 0,
                };
            }
            Form::Shapeless(list) => {
                let cells =
                    list.iter().map(|expr| self.ingredient(expr)).collect::<Result<_, _>>()?;
                self.set_cells(&mut row, None, cells);
            }
            Form::Workshop(groups) => {
                let groups: Vec<_> =
                    groups.iter().map(|group| self.group(group)).collect::<Result<_, _>>()?;
                row.layout = Layout::Workshop as u8;
                row.inputs = Span::push(&mut self.pool.tables.groups, groups);
            }
            Form::Special(rule, setup) => {
                self.special(*rule, setup, def.outputs.first(), &mut row)?
            }
        }
        row.keep = match &def.keep {
            Keep::Nothing => IngredientNo::NONE,
            Keep::First => RecipeRow::KEEP_FIRST,
            Keep::Of(expr) => self.kept(expr, &row, entry, report)?,
        };
        self.check_usages(entry, def, &row, report)?;
        row.set_time(def.time.or(station.cooking_time()).unwrap_or_default());
        row.outputs = self.outputs(entry, def, report)?;
        row.station = self.stations.number(def.station_name(), def.spot(), &mut self.pool)?;
        row.tab = self.tab(def.group.as_deref().unwrap_or(DEFAULT_TAB));
        row.xp_millionths = (def.xp * 1e6).round() as u32;
        row.name = self.pool.text(&entry.id.text);
        row.unlock = self.pool.shared_text(&def.unlock);
        row.meta = self.pool.data(&def.meta);
        if entry.origin.is_pack()
            && row.layout() != Layout::Workshop
            && station.gives_grid_remainders()
        {
            let cells = row.inputs.of(&self.pool.tables.cells).iter().filter(|cell| cell.is_some());
            let cells = cells.map(|&cell| self.members(cell));
            let doubled = lints::doubled_container(def, cells, self.items);
            doubled.into_iter().for_each(|problem| report.warn(&entry.file, problem));
        }
        self.pool.tables.recipes.push(row);
        Ok(())
    }

    fn check_usages(
        &mut self,
        entry: &Entry,
        def: &RecipeDef,
        row: &RecipeRow,
        report: &mut Report,
    ) -> Result<(), Problem> {
        let (tables, usages) = (&self.pool.tables, &self.pool.added.usages);
        let inputs: &mut dyn Iterator<Item = IngredientNo> = match row.layout() {
            Layout::Workshop => {
                &mut row.inputs.of(&tables.groups).iter().map(|group| group.ingredient)
            }
            _ => &mut row.inputs.of(&tables.cells).iter().copied().filter(|cell| cell.is_some()),
        };
        let inputs: SmallVec<[_; 16]> =
            inputs.map(|input| (tables.ingredients[input].members, usages[input])).collect();
        let worn = inputs.iter().filter(|(_, usage)| usage.wear > 0 && !entry.origin.is_pack());
        let is_too_much = |&&(members, usage): &&(_, UsageRow)| {
            let tools = self.ingredients.runs.get(members);
            let is_too_weak =
                |tool: &MemberRow| (1..usage.wear).contains(&self.items.max_damage(tool.item));
            !tools.is_empty() && tools.iter().all(is_too_weak)
        };
        if let Some((_, usage)) = worn.clone().find(is_too_much) {
            let message = format!(
                "a wear of {} is more than the tool's \"maxDamage\", so this is never made",
                usage.wear
            );
            report.warn(&entry.file, Code::BadRecipe.at(def.spot(), message));
        }
        let mut tools = worn.flat_map(|&(members, _)| self.ingredients.runs.get(members));
        if let Some(tool) = tools.find(|tool| self.items.max_damage(tool.item) == 0)
            && self.unbreakable.insert(tool.item)
        {
            let name = self.items.def(tool.item).id.text;
            let message =
                format!("{name:?} takes wear, but has no \"maxDamage\", so it never breaks");
            report.warn(&entry.file, Code::BadRecipe.at(def.spot(), message));
        }
        let carrier = tables.ingredients.get(row.keep.position()).map(|kept| kept.members);
        terms::check_overlap(
            &inputs,
            carrier.unwrap_or_default(),
            &self.ingredients.runs,
            def.spot(),
        )
    }

    /// Only a shaped recipe has a width.
    fn set_cells(&mut self, row: &mut RecipeRow, width: Option<usize>, cells: Vec<IngredientNo>) {
        row.layout = if width.is_some() { Layout::Shaped } else { Layout::Shapeless } as u8;
        if let Some(width) = width {
            (row.width, row.height) = (width as u8, (cells.len() / width) as u8);
        }
        row.inputs = Span::push(&mut self.pool.tables.cells, cells);
    }

    fn shaped(
        &mut self,
        pattern: &[Name],
        key: &BTreeMap<char, Expr>,
        is_anchored: bool,
        row: &mut RecipeRow,
    ) -> Result<(), Inexact> {
        let (width, symbols) = trim(pattern, is_anchored);
        let cells =
            symbols.iter().map(|symbol| self.cell(key.get(symbol))).collect::<Result<_, _>>()?;
        self.set_cells(row, Some(width), cells);
        Ok(())
    }

    fn group(&mut self, group: &GroupDef) -> Result<GroupRow, Refusal> {
        let ingredient = self.ingredient(&group.items)?;
        let wears = self.pool.added.usages[ingredient].wear > 0;
        let (mix, keep) = (group.mix || wears, group.keep && !wears);
        // Such a group chooses a kind of item, and a kind says nothing about data.
        if !mix && self.members(ingredient).iter().any(|member| member.test != NONE) {
            let message = "a group that tests item data needs \"mix\"";
            return Err(Code::BadRecipe.at(group.items.spot(), message).into());
        }
        let flags = u32::from(mix) * GroupRow::MIX + u32::from(keep) * GroupRow::KEEP;
        Ok(GroupRow { ingredient, quantity: group.quantity, flags })
    }

    fn special(
        &mut self,
        rule: Rule,
        setup: &RuleSetup,
        result: Option<&StackDef>,
        row: &mut RecipeRow,
    ) -> Result<(), Inexact> {
        let roles = rule.roles().0.iter().map(|name| self.cell(setup.roles.get(*name)));
        let roles: Vec<_> = roles.collect::<Result<_, _>>()?;
        // In full, as it is once the book has been exported.
        let result = result.map(|result| {
            let item = Name::new(full_name(&result.item.text, self.base.namespaced));
            StackDef { item, ..result.clone() }
        });
        let result = result.as_ref();
        let (items, dialect) = (self.items, self.base.dialect.unwrap_or_default());
        let items_of = |expr: &Expr| {
            let members = self.ingredient(expr).map(|ingredient| self.members(ingredient));
            members
                .into_iter()
                .flatten()
                .map(|member| (items.def(member.item), member.aux))
                .collect()
        };
        row.layout = Layout::Computed as u8;
        let is_fixed = match RuleCells::of(rule, setup, result, dialect, items_of) {
            Some(cells) => self.rule_cells(&cells, row)? && cells.is_only_grid,
            None => false,
        };
        let roles = Span::push(&mut self.pool.tables.cells, roles);
        let options = self.pool.data(&setup.options);
        row.special = self.pool.tables.specials.len() as u32;
        self.pool.tables.specials.push(SpecialRow {
            rule: rule as u32,
            roles,
            options,
            fixed: is_fixed.into(),
        });
        Ok(())
    }

    /// Tells whether the recipe has been given these cells.
    fn rule_cells(&mut self, given: &RuleCells, row: &mut RecipeRow) -> Result<bool, Inexact> {
        let mut cells: Vec<_> =
            given.cells.iter().map(|cell| self.cell(cell.as_ref())).collect::<Result<_, _>>()?;
        if let Some((cell, narrowed)) = &given.narrowed {
            match self.ingredient(narrowed) {
                Ok(ingredient) => cells[*cell] = ingredient,
                Err(Inexact) if given.narrowing_is_optional => {}
                Err(Inexact) => return Ok(false),
            }
        }
        self.set_cells(row, given.width, cells);
        row.flags = u8::from(given.is_anchored) * RecipeRow::ANCHORED;
        Ok(true)
    }

    fn kept(
        &mut self,
        expr: &Expr,
        row: &RecipeRow,
        entry: &Entry,
        report: &mut Report,
    ) -> Result<IngredientNo, Inexact> {
        let kept = self.ingredient(expr)?;
        let is_kept =
            |member: &MemberRow| members_for(self.members(kept), member.item).next().is_some();
        let mut cells = row.inputs.of(&self.pool.tables.cells).iter().filter(|cell| cell.is_some());
        if !cells.any(|&cell| self.members(cell).iter().any(is_kept)) {
            let id = &entry.id.text;
            let message =
                format!("{id:?} keeps the data of an item that is not among its ingredients");
            report.warn(&entry.file, Code::BadRecipe.at(expr.spot(), message));
        }
        Ok(kept)
    }

    /// The item of an output. A tag stands for its first item.
    fn made(&self, name: &Name) -> Result<MemberRow, Refusal> {
        if name.tag().is_none() {
            return Ok(self.items.member(&name.text).expect("every result has been mentioned"));
        }
        let members = self.ingredients.of_tag(name);
        members.first().copied().ok_or_else(|| Refusal::unsupported(EMPTY_RESULT))
    }

    /// A workshop recipe's repeated outputs are merged, where they are certain.
    fn outputs(
        &mut self,
        entry: &Entry,
        def: &RecipeDef,
        report: &mut Report,
    ) -> Result<Span, Refusal> {
        let mut rows = Vec::<(OutputRow, OddsRow)>::with_capacity(def.outputs.len());
        let is_workshop = matches!(def.form, Form::Workshop(_));
        for output in &def.outputs {
            if output.is_optional && self.ingredients.of_tag(&output.item).is_empty() {
                continue;
            }
            let Name { text: name, at } = &output.item;
            let MemberRow { item, aux, .. } = self.made(&output.item)?;
            let (count, damage, data) = (output.count, output.damage, self.pool.data(&output.data));
            let odds = match output.is_remainder {
                true => OddsRow::REMAINDER,
                false => {
                    let chance = output.chance.checked().unwrap_or_default();
                    OddsRow::new(chance, output.rolls_each, output.is_one_of)
                }
            };
            let is_same = |(row, its_odds): &&mut (OutputRow, OddsRow)| {
                is_workshop
                    && is_default(&odds)
                    && is_default(its_odds)
                    && (row.item, row.aux, row.damage, row.data) == (item, aux, damage, data)
            };
            match rows.iter_mut().find(is_same) {
                // Neither count is over `MAX_QUANTITY`, so their sum fits.
                Some((row, _)) if row.count + count > MAX_QUANTITY => {
                    let message =
                        format!("the outputs of {name:?} add up to more than {MAX_QUANTITY}");
                    return Err(Code::Limit.at(*at, message).into());
                }
                Some((row, _)) => row.count += count,
                None => rows.push((OutputRow { item, aux, count, damage, data }, odds)),
            }
            // A grid has one slot for its result, and a workshop a whole inventory.
            let max_stack = self.items.max_stack(item).filter(|_| !is_workshop);
            if let Some(limit) = max_stack.filter(|&limit| count > limit) {
                let message = format!(
                    "{:?} makes {count} of {name:?}, which stacks to {limit}",
                    entry.id.text
                );
                report.warn(&entry.file, Code::OverStack.at(*at, message));
            }
        }
        if rows.is_empty() && !def.outputs.is_empty() {
            return Err(Refusal::unsupported(EMPTY_RESULT));
        }
        self.pool.added.odds.extend(rows.iter().map(|&(_, odds)| odds));
        Ok(Span::push(&mut self.pool.tables.outputs, rows.into_iter().map(|(row, _)| row)))
    }

    fn tab(&mut self, name: &str) -> u32 {
        if let Some(&tab) = self.tabs.get(name) {
            return tab;
        }
        let (tab, text) = (self.tabs.len() as u32, self.pool.text(name));
        self.tabs.insert(name.to_owned(), tab);
        self.pool.tables.tabs.push(text);
        tab
    }
}

/// A pattern's width and symbols. Blank outer rows and columns are dropped unless it is anchored.
/// The pattern has been checked: its rows are equally long, and not all blank.
fn trim(pattern: &[Name], is_anchored: bool) -> (usize, Vec<char>) {
    let rows: Vec<Vec<char>> = pattern.iter().map(|row| row.text.chars().collect()).collect();
    let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.iter().enumerate().filter(|(_, symbol)| is_anchored || **symbol != ' ') {
            (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), y);
        }
    }
    let symbols = rows[top..=bottom].iter().flat_map(|row| &row[left..=right]);
    (right + 1 - left, symbols.copied().collect())
}
