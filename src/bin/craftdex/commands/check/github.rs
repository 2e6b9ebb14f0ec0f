//! The findings as workflow commands, which GitHub Actions shows on a pull request's lines.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use craftdex::query::{CheckAnswer, CheckPolicy, ConflictFinding, Excuse, FindingPlace};
use craftdex::{Book, Diagnostic, Severity};

use super::{conflicts, excused, loops};
use crate::books;
use crate::text::{self, some_of};

struct Annotation<'a> {
    level: &'static str,
    title: &'a str,
    /// The source, and the file in it.
    place: (&'a str, &'a str),
    line_and_column: Option<(u32, u32)>,
    message: String,
}

/// The runner decodes `%`, and also knows an older kind of command that starts with `##[`.
fn escaped(text: &str) -> String {
    text::safe(text).replace('%', "%25").replace("##[", "## [")
}

fn escaped_property(text: &str) -> String {
    escaped(text).replace(':', "%3A").replace(',', "%2C")
}

impl<'a> Annotation<'a> {
    fn at(place: &'a FindingPlace, level: &'static str, title: &'a str, message: String) -> Self {
        let line_and_column = place.line.zip(Some(1));
        Self { level, title, place: (&place.source, &place.file), line_and_column, message }
    }

    fn write(self, out: &mut impl Write) -> io::Result<()> {
        let (source, file) = self.place;
        let (mut properties, mut message) =
            (format!("title={}", escaped_property(self.title)), self.message);
        // A file inside an archive has no lines in the repository.
        let whole = PathBuf::from(text::place(source, file));
        let on_disk = whole.ancestors().find(|path| path.exists()).unwrap_or(Path::new(source));
        if on_disk != whole {
            message = format!("{file}: {message}");
        }
        if !source.is_empty() {
            let path = on_disk.strip_prefix(".").unwrap_or(on_disk).display().to_string();
            properties = format!("file={},{properties}", escaped_property(&path));
        }
        if let Some((line, column)) = self.line_and_column.filter(|_| on_disk == whole) {
            properties += &format!(",line={line},col={column}");
        }
        writeln!(out, "::{} {properties}::{}", self.level, escaped(&message))
    }
}

pub fn diagnostics<'a>(
    out: &mut impl Write,
    all: impl IntoIterator<Item = &'a Diagnostic>,
    policy: &CheckPolicy,
) -> io::Result<()> {
    let is_error = |found: &Diagnostic| found.severity() == Severity::Error;
    all.into_iter().filter(|it| is_error(it) || excused::is_for_author(it, policy)).try_for_each(
        |found| {
            Annotation {
                level: if is_error(found) || policy.is_failing(found) {
                    "error"
                } else {
                    "warning"
                },
                title: found.code(),
                place: (found.source(), found.file()),
                line_and_column: found.line().zip(found.column()),
                message: found.message().to_owned(),
            }
            .write(out)
        },
    )
}

pub fn show(
    out: &mut impl Write,
    book: &Book,
    answer: &CheckAnswer<'_>,
    policy: &CheckPolicy,
) -> io::Result<()> {
    diagnostics(out, answer.diagnostics.iter().map(|it| &it.diagnostic), policy)?;
    // One annotation stands for all the recipes that have its cause.
    let failing = answer.diagnostics.iter().filter(|found| policy.is_failing(found));
    let mut told: BTreeSet<_> = failing.map(|found| (found.source(), found.message())).collect();
    for skipped in answer.skipped.iter().filter(|it| it.fails).map(|it| &it.recipe) {
        if told.insert((skipped.source(), skipped.fix())) {
            let (place, message) = (
                (skipped.source(), skipped.file()),
                format!("{} is skipped: {}", skipped.id(), skipped.fix()),
            );
            let line_and_column = skipped.line().zip(Some(1));
            Annotation { level: "error", title: "skipped", place, line_and_column, message }
                .write(out)?;
        }
    }
    for conflict in answer.conflicts.iter().filter(|conflict| conflict.fails) {
        Annotation::at(&conflict.place, "error", "conflict", of_conflict(book, conflict))
            .write(out)?;
    }
    for found in answer.loops.iter().filter(|it| it.fails || it.excuse == Some(Excuse::NotDenied)) {
        let crafts = found.recipes.iter().map(|(recipe, times)| format!("{times} x {recipe}"));
        let message =
            format!("{}: {}. {}", loops::headline(book, found), some_of(crafts, 20), found.fix);
        let level = if found.fails { "error" } else { "notice" };
        Annotation::at(&found.place, level, "loop", message).write(out)?;
    }
    if answer.loops_undecided {
        writeln!(out, "::warning title=loop::{}", loops::UNDECIDED)?;
    }
    for part in &answer.left_out {
        let (place, message) =
            ((part.source(), part.path()), format!("not read: {}", part.reason()));
        Annotation { level: "notice", title: "left-out", place, line_and_column: None, message }
            .write(out)?;
    }
    for message in excused::lines(answer, policy).iter().filter(|line| !line.starts_with(' ')) {
        writeln!(out, "::notice title=not failing::{}", escaped(message))?;
    }
    books::read_for(book)
        .chain([answer.checked.clone(), answer.verdict.clone()])
        .try_for_each(|line| writeln!(out, "{line}"))
}

fn of_conflict(book: &Book, conflict: &ConflictFinding<'_>) -> String {
    let (loser, fix) = (conflicts::with_result(book, conflict.loser), &conflict.fix);
    let beaters = some_of(conflict.beaten_by.to_vec(), 5);
    if conflict.winner_is_certain {
        format!("{loser} {}: it is beaten by {beaters}. {fix}", conflicts::fate(book, conflict))
    } else {
        format!("{loser} shares grids with {beaters}, and one of these wins. {fix}")
    }
}
