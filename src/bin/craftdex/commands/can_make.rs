//! `craftdex can-make`.

use std::io::Write;

use craftdex::query::{
    Answer, Answerer, CanMakeAnswer, CanMakeRecipeAnswer, CanMakeRequest, Cell, PreviewAnswer,
    PreviewRequest, Request, write_line,
};
use craftdex::{Book, Ingredient, Recipe, RecipeKind, Window};

use crate::outcome::Outcome;
use crate::output::Printer;
use crate::text::{self, line};
use crate::{args, batch, books, typed};

pub fn run(args: &args::CanMakeArgs, out: &mut Printer) -> anyhow::Result<Outcome> {
    let book = &books::load(&args.book)?;
    let mut answerer = Answerer::new(book);
    let request = |stock| {
        let mut request = CanMakeRequest::default();
        request.stock = stock;
        request.window = args.window;
        request.station.clone_from(&args.station);
        request.group.clone_from(&args.group);
        request.recipe.clone_from(&args.recipe);
        request.deep = args.deep;
        request.unlock_names.clone_from(&args.unlocks.names);
        Request::CanMake(request)
    };
    // Before a batch this has no items, and finds a wrong option once instead of on every line.
    let answer = answerer.answer(&request(typed::counts(&args.held)?))?;
    if let Some(path) = &args.batch {
        return batch::run(path, out, &mut answerer, |answerer, line| {
            answerer.answer(&request(serde_json::from_str(line)?))
        });
    }
    typed::warn_of_slips(&answerer, false);
    match (&answer, &args.recipe) {
        (Answer::CanMake(list), _) if !args.json && args.deep => show_reachable(out, book, list)?,
        (Answer::CanMake(list), _) if !args.json => {
            show_list(out, book, list, args.group.as_deref())?
        }
        (Answer::CanMakeRecipe(one), Some(name)) if !args.json => {
            let recipe = book.recipe(name)?;
            show_recipe(out, book, recipe, one)?;
            if one.craftable == 0 && recipe.kind() == RecipeKind::Workshop {
                let mut request = PreviewRequest::default();
                (request.recipe, request.stock) = (name.clone(), typed::counts(&args.held)?);
                show_shortage(out, &answerer.preview(&request)?)?;
            }
        }
        _ => write_line(out, &answer)?,
    }
    Ok(Outcome::Success)
}

fn show_shortage(out: &mut impl Write, preview: &PreviewAnswer) -> std::io::Result<()> {
    let lacks = if preview.lacks.is_empty() { &preview.missing } else { &preview.lacks };
    text::table(out, lacks.iter().map(|(name, count)| vec![format!("MISSING {count} x {name}")]))
}

fn show_list(
    out: &mut impl Write,
    book: &Book,
    list: &CanMakeAnswer<'_>,
    group: Option<&str>,
) -> anyhow::Result<()> {
    let mut tabs: Vec<_> = books::groups(book).into_iter().map(|tab| (tab, Vec::new())).collect();
    for &(name, batch) in &list.craftable {
        let recipe = book.recipe(name)?;
        if let Some((_, rows)) = tabs.iter_mut().find(|(tab, _)| *tab == recipe.group()) {
            rows.push(vec![name.to_owned(), format!("up to {batch}"), makes(book, recipe)]);
        }
    }
    for (tab, rows) in tabs.into_iter().filter(|(_, rows)| !rows.is_empty()) {
        if book.has_groups() {
            line(out, tab)?;
        }
        text::table(out, rows)?;
    }
    if !list.undecided.is_empty() {
        line(
            out,
            format_args!("Undecided within the search limit: {}", list.undecided.join(", ")),
        )?;
    } else if list.craftable.is_empty() {
        let within = group.map(|tab| format!(" in the tab {tab}")).unwrap_or_default();
        line(out, format_args!("Nothing{within} can be made from these items."))?;
    }
    Ok(())
}

fn show_reachable(
    out: &mut impl Write,
    book: &Book,
    list: &CanMakeAnswer<'_>,
) -> std::io::Result<()> {
    let items = list.reachable.as_deref().unwrap_or_default();
    items.iter().try_for_each(|name| line(out, format_args!("  {}", text::named(book, name))))?;
    if !list.undecided_items.is_empty() {
        line(
            out,
            format_args!(
                "Undecided within the search limit: {}",
                text::some_of(&list.undecided_items, 8)
            ),
        )?;
    }
    line(
        out,
        format_args!(
            "{} can be made from these, though perhaps not together.",
            text::counted(items.len(), "item")
        ),
    )
}

fn makes(book: &Book, recipe: Recipe<'_>) -> String {
    let outputs = recipe.outputs().map(|craftdex::Output { stack, chance, rolls_each, .. }| {
        let kind = text::kind(book, stack.item(), stack.aux());
        format!("{} x {kind}{}", stack.count(), text::odds(chance, rolls_each))
    });
    let outputs: Vec<_> = outputs.collect();
    if outputs.is_empty() { String::new() } else { format!("each makes {}", outputs.join(", ")) }
}

fn show_recipe(
    out: &mut impl Write,
    book: &Book,
    recipe: Recipe<'_>,
    answer: &CanMakeRecipeAnswer<'_>,
) -> std::io::Result<()> {
    let (cells, width) = (answer.grid.cells(), answer.grid.width());
    let window = Window::new(width, cells.len() / width.max(1));
    if let Some(wanted) = window.and_then(|window| recipe.cells_in(window)) {
        let show = |(wanted, cell): (Option<Ingredient<'_>>, &Cell<'_>)| match (wanted, cell) {
            (Some(ingredient), Cell::Empty) => format!("MISSING {ingredient:#}"),
            _ => text::named_cell(book, cell),
        };
        text::grid(out, width, wanted.into_iter().zip(cells).map(show))?;
    } else {
        let needs = recipe.requires().into_iter();
        text::table(
            out,
            needs.map(|group| {
                vec![format!(
                    "needs {} x {:#}{}",
                    group.quantity,
                    group.ingredient,
                    text::usage(group.ingredient)
                )]
            }),
        )?;
    }
    let verdict = match answer.craftable {
        0 if answer.locked => "is locked".to_owned(),
        0 if !answer.undecided.is_empty() => "is undecided within the search limit".to_owned(),
        0 if recipe.requires().is_empty() => {
            "has no fixed ingredients; try a grid with `craftdex match`".to_owned()
        }
        0 => "cannot be made from these items".to_owned(),
        1 => "can be made once".to_owned(),
        times => format!("can be made up to {times} times"),
    };
    line(out, format_args!("{} {verdict}", recipe.name()))
}
