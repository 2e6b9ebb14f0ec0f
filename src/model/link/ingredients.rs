//! Evaluates ingredient expressions to sets of members.

use ahash::AHashMap;

use super::items::Items;
use super::pool::Pool;
use super::runs::{Inexact, Runs, intersect, subtract};
use super::tags::Tags;
use crate::model::data_test::DataTest;
use crate::model::define::ingredient::Expr;
use crate::model::rows::{IngredientRow, Member};
use crate::model::tables::NONE;

pub(super) struct Ingredients<'a> {
    tags: &'a Tags<'a>,
    pub runs: Runs,
    ids: AHashMap<Expr, u32>,
    test_ids: AHashMap<DataTest, u32>,
    /// In the order of their ids.
    pub tests: Vec<DataTest>,
}

impl<'a> Ingredients<'a> {
    pub fn new(tags: &'a Tags<'a>, runs: Runs) -> Self {
        Self { tags, runs, ids: AHashMap::new(), test_ids: AHashMap::new(), tests: Vec::new() }
    }

    /// The row of this ingredient, which is added if it is new.
    pub fn id(&mut self, expr: &Expr, items: &Items<'_>, pool: &mut Pool) -> Result<u32, Inexact> {
        if let Some(&id) = self.ids.get(expr) {
            return Ok(id);
        }
        let tag = if let Expr::Name(name) = expr { name.tag().and_then(|tag| self.tags.members(tag)) } else { None };
        let members = match tag {
            Some(run) => run,
            None => {
                let set = self.set(expr, items)?;
                self.runs.store(set)
            }
        };
        let (id, definition) = (pool.tables.ingredients.len() as u32, pool.json(expr));
        pool.tables.ingredients.push(IngredientRow { members, definition });
        self.ids.insert(expr.clone(), id);
        Ok(id)
    }

    /// The members of `expr` that the book has.
    pub fn present(&mut self, expr: &Expr, items: &Items<'_>) -> Vec<Member> {
        if expr.is_storable() { self.set(expr, items).unwrap_or_default() } else { Vec::new() }
    }

    /// A name that the book lacks adds nothing; those that must exist were checked before.
    fn set(&mut self, expr: &Expr, items: &Items<'_>) -> Result<Vec<Member>, Inexact> {
        let mut set = Vec::new();
        match expr {
            Expr::Name(name) => match name.tag() {
                Some(tag) => self.runs.copy_into(self.tags.members(tag).unwrap_or_default(), &mut set),
                None => set.extend(items.member(&name.text)),
            },
            Expr::IfPresent(inner) => return self.set(inner, items),
            Expr::Any(list) => {
                for child in list {
                    set.extend(self.set(child, items)?);
                }
            }
            Expr::All(list) => {
                for (position, child) in list.iter().enumerate() {
                    let next = self.set(child, items)?;
                    set = if position == 0 { next } else { intersect(&set, &next)? };
                    self.runs.tidy(&mut set);
                }
            }
            Expr::Except(base, other) => set = subtract(&self.set(base, items)?, &self.set(other, items)?)?,
            Expr::Tested(base, test) => {
                set = self.set(base, items)?;
                if set.iter().any(|member| member.test != NONE) {
                    return Err(Inexact);
                }
                if !test.is_always_true() {
                    let test = *self.test_ids.entry(test.clone()).or_insert_with(|| {
                        self.tests.push(test.clone());
                        self.tests.len() as u32 - 1
                    });
                    set.iter_mut().for_each(|member| member.test = test);
                }
            }
        }
        self.runs.tidy(&mut set);
        Ok(set)
    }
}
