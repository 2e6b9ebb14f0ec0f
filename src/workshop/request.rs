//! What a crafter is asked to make.

use super::preview::{Invalid, InvalidReason, Preview};
use crate::book::{Book, Recipe, RecipeId};

#[derive(Clone, Copy)]
pub(super) enum RecipeRef<'a> {
    Name(&'a str),
    Id(RecipeId),
}

impl<'a> RecipeRef<'a> {
    /// The name for the preview, and the recipe. An id of another book has no name.
    pub fn find(self, book: &'a Book) -> (&'a str, Result<Recipe<'a>, Invalid>) {
        match self {
            Self::Name(name) => {
                // Without a suggestion, which would cost a search for every wrong name from a
                // client.
                let unknown = |_| {
                    InvalidReason::UnknownRecipe.because(format!("the book has no recipe {name:?}"))
                };
                (name, book.recipe(name).map_err(unknown))
            }
            Self::Id(id) => {
                let recipe = book.resolve(id);
                (
                    recipe.map_or("", Recipe::name),
                    recipe.map_err(|cause| InvalidReason::UnknownRecipe.because(cause)),
                )
            }
        }
    }
}

/// A request for a batch, and the revision that it must be planned at.
#[derive(Clone, Copy)]
pub(super) struct BatchRequest<'a> {
    pub recipe: RecipeRef<'a>,
    pub quantity: u32,
    pub revision: Option<u64>,
}

impl<'a> BatchRequest<'a> {
    pub fn new(recipe: RecipeRef<'a>, quantity: u32) -> Self {
        Self { recipe, quantity, revision: None }
    }

    pub fn of(preview: &'a Preview) -> Self {
        Self {
            revision: Some(preview.revision),
            ..Self::new(RecipeRef::Name(&preview.recipe), preview.quantity)
        }
    }
}
