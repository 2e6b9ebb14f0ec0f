//! A planner as autocrafters have: it walks the tree of recipes depth first, in whole batches, and
//! never goes back on a branch that worked.

use std::collections::HashMap;

use craftdex::{Book, ItemId, Stack};

/// Without a bound, one shortage in a modpack takes minutes.
const MOST_VISITS: u32 = 100_000;

struct Rule {
    /// Alternatives, and how many of them.
    groups: Vec<(Vec<usize>, u64)>,
    outputs: Vec<(usize, u64)>,
}

pub struct Tree {
    numbers: HashMap<ItemId, usize>,
    rules: Vec<Rule>,
    /// By item.
    makers: Vec<Vec<usize>>,
    remainders: Vec<Option<usize>>,
}

pub struct Walk<'a> {
    tree: &'a Tree,
    held: Vec<u64>,
    is_on_path: Vec<bool>,
    /// Items, and what was held of them before each change.
    undo: Vec<(usize, u64)>,
    visits: u32,
}

impl Tree {
    pub fn new(book: &Book) -> Self {
        let numbers: HashMap<_, _> = book.items().map(|item| item.id()).zip(0..).collect();
        let rule = |recipe: craftdex::Recipe<'_>| {
            let group = |group: craftdex::IngredientGroup<'_>| {
                (
                    group.ingredient.members().map(|member| numbers[&member.item()]).collect(),
                    group.quantity.into(),
                )
            };
            let outputs = recipe
                .outputs()
                .map(|output| output.stack)
                .map(|stack| (numbers[&stack.item()], stack.count().into()));
            Rule {
                groups: recipe.requires().into_iter().map(group).collect(),
                outputs: outputs.collect(),
            }
        };
        let (rules, mut makers) =
            (Vec::from_iter(book.recipes().map(rule)), vec![Vec::new(); numbers.len()]);
        for (position, rule) in rules.iter().enumerate() {
            rule.outputs.iter().for_each(|&(item, _)| makers[item].push(position));
        }
        let remainders =
            book.items().map(|item| Some(numbers[&item.remainder()?.item()])).collect();
        Self { numbers, rules, makers, remainders }
    }

    pub fn walk(&self) -> Walk<'_> {
        let items = self.makers.len();
        Walk {
            tree: self,
            held: vec![0; items],
            is_on_path: vec![false; items],
            undo: Vec::new(),
            visits: 0,
        }
    }
}

impl Walk<'_> {
    pub fn is_possible(&mut self, goal: &[Stack], stock: &[Stack]) -> bool {
        let numbers = &self.tree.numbers;
        self.roll_back(0);
        self.visits = 0;
        stock.iter().for_each(|stack| self.give(numbers[&stack.item()], stack.count().into()));
        goal.iter().all(|stack| self.obtain(&[numbers[&stack.item()]], stack.count().into(), false))
    }

    fn give(&mut self, item: usize, count: u64) {
        self.undo.push((item, self.held[item]));
        self.held[item] += count;
    }

    fn roll_back(&mut self, mark: usize) {
        self.undo.drain(mark..).rev().for_each(|(item, before)| self.held[item] = before);
    }

    /// Returns how many are still wanted.
    fn take(&mut self, item: usize, wanted: u64, is_consumed: bool) -> u64 {
        let taken = wanted.min(self.held[item]);
        if taken > 0 {
            self.undo.push((item, self.held[item]));
            self.held[item] -= taken;
            self.tree.remainders[item]
                .filter(|_| is_consumed)
                .into_iter()
                .for_each(|left| self.give(left, taken));
        }
        wanted - taken
    }

    fn obtain(&mut self, items: &[usize], count: u64, is_consumed: bool) -> bool {
        let wanted = items.iter().fold(count, |wanted, &item| self.take(item, wanted, is_consumed));
        wanted == 0
            || items
                .iter()
                .any(|&item| self.make(item, wanted) && self.take(item, wanted, is_consumed) == 0)
    }

    fn make(&mut self, item: usize, count: u64) -> bool {
        self.visits += 1;
        if self.is_on_path[item] || self.visits > MOST_VISITS {
            return false;
        }
        self.is_on_path[item] = true;
        let tree = self.tree;
        let is_made = tree.makers[item].iter().map(|&rule| &tree.rules[rule]).any(|rule| {
            let each = rule.outputs.iter().find(|output| output.0 == item).unwrap().1;
            let (times, mark) = (count.div_ceil(each), self.undo.len());
            let works = rule
                .groups
                .iter()
                .all(|(items, quantity)| self.obtain(items, quantity.saturating_mul(times), true));
            if works {
                rule.outputs.iter().for_each(|&(made, count)| self.give(made, count * times));
            } else {
                self.roll_back(mark);
            }
            works
        });
        self.is_on_path[item] = false;
        is_made
    }
}
