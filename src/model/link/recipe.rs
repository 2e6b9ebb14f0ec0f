//! Turns a checked recipe into rows.

use ahash::AHashMap;

use super::ingredients::Ingredients;
use super::items::Items;
use super::pool::Pool;
use super::runs::{Inexact, Runs};
use crate::limits::{MAX_QUANTITY, MAX_STATIONS};
use crate::model::define::entry::{Entry, Refusal};
use crate::model::define::ingredient::{Expr, Name};
use crate::model::define::recipe::{Form, GroupDef, Keep, RecipeDef};
use crate::model::diagnostic::Problem;
use crate::model::report::Report;
use crate::model::rows::{GroupRow, Layout, Member, OutputRow, RecipeRow, cooking_time};
use crate::model::rule::{Dialect, Rule};
use crate::model::tables::{NONE, Span};

/// Every book has these, so that a host's code runs on a book that leaves one of them empty.
const STANDARD_STATIONS: [&str; 8] =
    ["crafting", "smelting", "blasting", "smoking", "campfire", "stonecutting", "smithing", "workshop"];

pub(super) struct Lowering<'a> {
    pub items: &'a Items<'a>,
    pub dialect: Dialect,
    pub pool: Pool,
    ingredients: Ingredients<'a>,
    stations: AHashMap<String, u16>,
    tabs: AHashMap<String, u32>,
}

impl From<Inexact> for Refusal {
    fn from(_: Inexact) -> Self {
        Self::unsupported("ingredient: it leaves out part of an item, or tests its data twice")
    }
}

impl<'a> Lowering<'a> {
    pub fn new(items: &'a Items<'a>, ingredients: Ingredients<'a>, dialect: Dialect) -> Self {
        let mut pool = Pool::new();
        pool.tables.stations = STANDARD_STATIONS.iter().map(|name| pool.text(name)).collect();
        let stations = STANDARD_STATIONS.iter().map(|&name| name.to_owned()).zip(0..).collect();
        Self { items, dialect, pool, ingredients, stations, tabs: AHashMap::new() }
    }

    pub fn finish(mut self) -> (Pool, Runs) {
        self.pool.tables.tests = self.ingredients.tests.iter().map(|test| self.pool.json(test)).collect();
        (self.pool, self.ingredients.runs)
    }

    pub fn ingredient(&mut self, expr: &Expr) -> Result<u32, Inexact> {
        self.ingredients.id(expr, self.items, &mut self.pool)
    }

    pub fn members(&self, ingredient: u32) -> &[Member] {
        self.ingredients.runs.get(self.pool.tables.ingredients[ingredient as usize].members)
    }

    pub fn add(&mut self, entry: &Entry, def: &RecipeDef, report: &mut Report) -> Result<(), Refusal> {
        let mut row = RecipeRow {
            special: NONE,
            keep: NONE,
            priority: def.priority,
            origin: entry.origin as u16,
            ..RecipeRow::default()
        };
        match &def.form {
            Form::Shaped { pattern, key } => {
                let (width, symbols) = lay_out(pattern, def.anchored);
                let cell = |symbol| key.get(symbol).map_or(Ok(NONE), |expr| self.ingredient(expr));
                let cells = symbols.iter().map(cell).collect::<Result<_, _>>()?;
                self.set_cells(&mut row, Some(width), cells);
                row.flags =
                    if def.anchored { RecipeRow::ANCHORED } else { u8::from(!def.unmirrored) * RecipeRow::MIRROR };
            }
            Form::Shapeless(list) => {
                let cells = list.iter().map(|expr| self.ingredient(expr)).collect::<Result<_, _>>()?;
                self.set_cells(&mut row, None, cells);
            }
            Form::Workshop(groups) => {
                let groups = groups.iter().map(|group| self.group(group)).collect::<Result<Vec<_>, _>>()?;
                (row.layout, row.inputs) = (Layout::Workshop as u8, Span::push(&mut self.pool.tables.groups, groups));
            }
            Form::Special(rule, setup) => self.special(*rule, setup, def.outputs.first(), &mut row)?,
        }
        row.keep = match &def.keep {
            Keep::Nothing => NONE,
            Keep::First => RecipeRow::KEEP_FIRST,
            Keep::Of(expr) => self.kept(expr, &row, entry, report)?,
        };
        let station = def.station.as_deref().unwrap_or(match def.form {
            Form::Workshop(_) => "workshop",
            Form::Special(Rule::SmithingTransform | Rule::SmithingTrim, _) => "smithing",
            _ => "crafting",
        });
        let nanos = def.time.or(cooking_time(station)).unwrap_or_default().as_nanos();
        row.nanos = [nanos as u32, (nanos >> 32) as u32];
        row.outputs = self.outputs(entry, def, report)?;
        row.station = self.station(station, def)?;
        row.tab = self.tab(def.group.as_deref().unwrap_or("decoration"));
        row.xp_millionths = (def.xp * 1e6).round() as u32;
        row.name = self.pool.text(&entry.id);
        row.unlock = self.pool.shared_text(&def.unlock);
        row.meta = self.pool.data(&def.meta);
        self.pool.tables.recipes.push(row);
        Ok(())
    }

    /// A shaped recipe has a width.
    pub fn set_cells(&mut self, row: &mut RecipeRow, width: Option<usize>, cells: Vec<u32>) {
        row.layout = if width.is_some() { Layout::Shaped } else { Layout::Shapeless } as u8;
        if let Some(width) = width {
            (row.width, row.height) = (width as u8, (cells.len() / width) as u8);
        }
        row.inputs = Span::push(&mut self.pool.tables.cells, cells);
    }

    fn group(&mut self, group: &GroupDef) -> Result<GroupRow, Refusal> {
        let ingredient = self.ingredient(&group.items)?;
        if !group.mix && self.members(ingredient).iter().any(|member| member.test != NONE) {
            return Err(
                Problem::new("bad-recipe", group.items.spot(), "a group that tests item data needs \"mix\"").into()
            );
        }
        let flags = u32::from(group.mix) * GroupRow::MIX + u32::from(group.keep) * GroupRow::KEEP;
        Ok(GroupRow { ingredient, quantity: group.quantity, flags })
    }

    fn kept(&mut self, expr: &Expr, row: &RecipeRow, entry: &Entry, report: &mut Report) -> Result<u32, Inexact> {
        let kept = self.ingredient(expr)?;
        let holds_kept = |cell: &u32| {
            self.members(*cell)
                .iter()
                .any(|member| self.members(kept).binary_search_by_key(&member.item, |kept| kept.item).is_ok())
        };
        if !row.inputs.of(&self.pool.tables.cells).iter().filter(|cell| **cell != NONE).any(holds_kept) {
            let message = format!("{:?} keeps the data of an item that is not among its ingredients", entry.id);
            report.warn(&entry.file, Problem::new("bad-recipe", expr.spot(), message));
        }
        Ok(kept)
    }

    /// Repeated outputs are merged.
    fn outputs(&mut self, entry: &Entry, def: &RecipeDef, report: &mut Report) -> Result<Span, Problem> {
        let mut rows = Vec::<OutputRow>::with_capacity(def.outputs.len());
        for output in &def.outputs {
            let Name { text: name, at } = &output.item;
            let Member { item, aux, .. } = self.items.member(name).expect("every result has been mentioned");
            let (count, damage, data) = (output.count, output.damage, self.pool.data(&output.data));
            match rows.iter_mut().find(|row| (row.item, row.aux, row.damage, row.data) == (item, aux, damage, data)) {
                Some(row) if row.count + count > MAX_QUANTITY => {
                    return Err(Problem::new(
                        "limit",
                        *at,
                        format!("the outputs of {name:?} add up to more than {MAX_QUANTITY}"),
                    ));
                }
                Some(row) => row.count += count,
                None => rows.push(OutputRow { item, aux, count, damage, data }),
            }
            if let Some(limit) =
                self.items.max_stack(item).filter(|&limit| count > limit && !matches!(def.form, Form::Workshop(_)))
            {
                let message = format!("{:?} makes {count} of {name:?}, which stacks to {limit}", entry.id);
                report.warn(&entry.file, Problem::new("over-stack", *at, message));
            }
        }
        Ok(Span::push(&mut self.pool.tables.outputs, rows))
    }

    fn station(&mut self, name: &str, def: &RecipeDef) -> Result<u16, Problem> {
        if !self.stations.contains_key(name) {
            if self.stations.len() == MAX_STATIONS {
                return Err(Problem::new("limit", def.spot(), format!("a book holds at most {MAX_STATIONS} stations")));
            }
            self.stations.insert(name.to_owned(), self.stations.len() as u16);
            let span = self.pool.text(name);
            self.pool.tables.stations.push(span);
        }
        Ok(self.stations[name])
    }

    fn tab(&mut self, name: &str) -> u32 {
        if !self.tabs.contains_key(name) {
            self.tabs.insert(name.to_owned(), self.tabs.len() as u32);
            let span = self.pool.text(name);
            self.pool.tables.tabs.push(span);
        }
        self.tabs[name]
    }
}

/// A pattern's width and symbols. Blank outer rows and columns are dropped unless it is anchored.
fn lay_out(pattern: &[Name], anchored: bool) -> (usize, Vec<char>) {
    let rows: Vec<Vec<char>> = pattern.iter().map(|row| row.text.chars().collect()).collect();
    let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.iter().enumerate().filter(|(_, symbol)| anchored || **symbol != ' ') {
            (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), y);
        }
    }
    (right + 1 - left, rows[top..=bottom].iter().flat_map(|row| &row[left..=right]).copied().collect())
}
