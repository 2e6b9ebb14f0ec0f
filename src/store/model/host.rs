//! The host's own code, under the names that a book refers to.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::value::{Data, Grid, Product, Slot};

type Compute = dyn Fn(Grid<'_, &dyn Slot>, &Data) -> Option<Product> + Send + Sync;
type Test = dyn Fn(&dyn Slot) -> bool + Send + Sync;

/// Computed recipes and tests on ingredients, for [`Book::bind`](crate::Book::bind). Each must give
/// the same answer whenever it is shown the same stacks.
///
/// ```
/// use craftdex::define::{BookBuilder, RecipeDef};
/// use craftdex::{Compiler, Grid, HostRules, Product};
///
/// let source = BookBuilder::new().recipe(RecipeDef::host("polish", "shine", "gem"));
/// let book = Compiler::new().builder(source).compile()?.into_book();
/// assert!(book.bind(&HostRules::new()).unwrap_err().to_string().contains("shine"));
///
/// let rules = HostRules::new().rule("shine", |grid, _meta| match grid.slots() {
///     [gem] => Some(Product::new(gem.item(), 1).inheriting(0).with("shiny", true)),
///     _ => None,
/// });
/// let (table, cells) = (book.bind(&rules)?.station("crafting")?, [book.stack("gem", 1)?]);
/// let made = table.find(Grid::new(1, &cells)?).expect("polish").result();
/// assert_eq!(made.sets().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct HostRules {
    rules: BTreeMap<String, Shared<Compute>>,
    tests: BTreeMap<String, Shared<Test>>,
}

/// The engine has no state that a panic in one could spoil.
struct Shared<F: ?Sized>(AssertUnwindSafe<Arc<F>>);

impl<F: ?Sized> Clone for Shared<F> {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.0.clone()))
    }
}

impl HostRules {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Registers what a [host recipe](crate::define::RecipeDef::host) makes of a grid, given the
    /// recipe's `meta`. It is asked only when the grid holds one of the recipe's triggers. A craft
    /// takes one item from each cell, and hands back the remainders of all but the one that the
    /// result inherits from. A result that the book has no item for is no match.
    pub fn rule(
        mut self,
        name: impl Into<String>,
        rule: impl Fn(Grid<'_, &dyn Slot>, &Data) -> Option<Product> + Send + Sync + 'static,
    ) -> Self {
        self.rules.insert(name.into(), Shared(AssertUnwindSafe(Arc::new(rule))));
        self
    }

    /// Registers a [test on an ingredient](crate::define::IngredientDef::passing). It is shown only
    /// stacks that the rest of the ingredient accepts, and must not go by their count.
    pub fn test(
        mut self,
        name: impl Into<String>,
        test: impl Fn(&dyn Slot) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.tests.insert(name.into(), Shared(AssertUnwindSafe(Arc::new(test))));
        self
    }

    pub(crate) fn find_rule(&self, name: &str) -> Option<&Compute> {
        self.rules.get(name).map(|rule| &*rule.0.0)
    }

    pub(crate) fn find_test(&self, name: &str) -> Option<&Test> {
        self.tests.get(name).map(|test| &*test.0.0)
    }
}

impl fmt::Debug for HostRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HostRules")
            .field("rules", &self.rules.keys())
            .field("tests", &self.tests.keys())
            .finish()
    }
}
