//! Recipes from type strings, the way the console game's source registers them.

use super::ingredient::{IngredientDef, StackDef};
use super::recipe::RecipeDef;

/// One argument of [`register_shaped`] or [`register_shapeless`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arg<'a> {
    /// `s` or `a`: one row of the pattern.
    Row(&'a str),
    /// `w`: several rows, up to the first empty one.
    Rows(&'a [&'a str]),
    /// `c`: the key that the next ingredient is for. `g`: the group letter.
    Char(char),
    /// `i`: an item, with aux 0.
    Item(&'a str),
    /// `t`: a block. It has any aux in a shaped recipe, and aux 0 in a shapeless one.
    Tile(&'a str),
    /// `z`: an item with this aux, or with any for `None`.
    Instance(&'a str, Option<u16>),
}

/// A type string that does not fit its arguments.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("position {position} of the type string: {cause}")]
pub struct RegistrationError {
    position: usize,
    cause: String,
}

impl RegistrationError {
    /// The letter and argument at fault, counted from 0.
    pub fn position(&self) -> usize {
        self.position
    }
}

/// A shaped recipe from a type string of `s`, `a`, `w`, `c`, `z`, `i`, `t` and a last `g`, with
/// one argument a letter.
///
/// ```
/// use craftdex::define::{Arg::*, register_shaped};
///
/// let args = [Row("#"), Row("#"), Char('#'), Tile("planks"), Char('S')];
/// let sticks = register_shaped("stick", ("stick", 4), "ssctg", &args)?;
/// # Ok::<(), craftdex::define::RegistrationError>(())
/// ```
pub fn register_shaped(
    id: &str,
    result: impl Into<StackDef>,
    types: &str,
    args: &[Arg<'_>],
) -> Result<RecipeDef, RegistrationError> {
    let (mut rows, mut keys, mut symbol) = (Vec::new(), Vec::new(), None);
    let group = walk(types, args, "sawczit", |letter, arg| {
        match (letter, arg) {
            ('s' | 'a', Arg::Row(row)) => rows.push(row),
            ('w', Arg::Rows(more)) => {
                rows.extend(more.iter().copied().take_while(|row| !row.is_empty()))
            }
            ('c', Arg::Char(next)) if symbol.is_none() => symbol = Some(next),
            ('c', Arg::Char(_)) => {
                return Err("the key before this one has no ingredient".to_owned());
            }
            _ => {
                let ingredient = ingredient(letter, arg, "@*")?;
                keys.push((
                    symbol.take().ok_or("an ingredient needs a 'c' before it")?,
                    ingredient,
                ));
            }
        }
        Ok(())
    })?;
    if symbol.is_some() {
        let position = types.rfind('c').unwrap_or_default();
        return Err(RegistrationError { position, cause: "this key has no ingredient".to_owned() });
    }
    let recipe = RecipeDef::shaped(id, rows).result(result).group(group);
    Ok(keys.into_iter().fold(recipe, |recipe, (symbol, ingredient)| recipe.key(symbol, ingredient)))
}

/// A shapeless recipe from a type string of `z`, `i`, `t` and a last `g`, with one argument a
/// letter.
///
/// ```
/// use craftdex::define::Arg::*;
///
/// let args = [Item("bowl"), Instance("dye", Some(3)), Char('F')];
/// let cocoa = craftdex::define::register_shapeless("cocoa", "cocoa", "izg", &args)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn register_shapeless(
    id: &str,
    result: impl Into<StackDef>,
    types: &str,
    args: &[Arg<'_>],
) -> Result<RecipeDef, RegistrationError> {
    let mut ingredients = Vec::new();
    let group = walk(types, args, "zit", |letter, arg| {
        ingredient(letter, arg, "").map(|each| ingredients.push(each))
    })?;
    Ok(RecipeDef::shapeless(id, ingredients).result(result).group(group))
}

/// Pairs letters with arguments, and returns the group.
fn walk<'a>(
    types: &str,
    args: &[Arg<'a>],
    letters: &str,
    mut take: impl FnMut(char, Arg<'a>) -> Result<(), String>,
) -> Result<&'static str, RegistrationError> {
    let count = types.chars().count();
    let mut group = 'D';
    for (position, letter) in types.chars().enumerate() {
        let outcome = match (letter, args.get(position)) {
            _ if letter != 'g' && !letters.contains(letter) => {
                Err(format!("{letter:?} is not one of \"{letters}g\""))
            }
            (_, None) => Err(format!("{letter:?} has no argument")),
            ('g', _) if position + 1 < count => Err("'g' must come last".to_owned()),
            ('g', Some(&Arg::Char(given))) => {
                group = given;
                Ok(())
            }
            (_, Some(&arg)) => take(letter, arg),
        };
        outcome.map_err(|cause| RegistrationError { position, cause })?;
    }
    if let Some(extra) = args.get(count) {
        return Err(RegistrationError {
            position: count,
            cause: format!("no letter stands for {extra:?}"),
        });
    }
    Ok(match group {
        'S' => "structure",
        'T' => "tool",
        'F' => "food",
        'A' => "armour",
        'M' => "mechanism",
        'V' => "transport",
        _ => "decoration",
    })
}

fn ingredient(letter: char, arg: Arg<'_>, tile_aux: &str) -> Result<IngredientDef, String> {
    Ok(match (letter, arg) {
        ('i', Arg::Item(name)) => name.into(),
        ('t', Arg::Tile(name)) => format!("{name}{tile_aux}").into(),
        ('z', Arg::Instance(name, Some(aux))) => format!("{name}@{aux}").into(),
        ('z', Arg::Instance(name, None)) => format!("{name}@*").into(),
        _ => return Err(format!("{letter:?} does not take {arg:?}")),
    })
}
