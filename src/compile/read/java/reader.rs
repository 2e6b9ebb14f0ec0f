//! What the readers of one file share: the context, and what they have to tell of the file.

use std::collections::BTreeSet;

use super::context::PackContext;
use super::game::{GameVersion, since};
use super::target::{Applies, Loader, Target};
use crate::compile::read::json::{Document, Node, Object, Read, Syntax};
use crate::compile::read::raw::{Opened, Raw};
use crate::compile::report::Weight;
use crate::define::{Code, File, Problem, StationDef};

pub(super) struct Reader<'a> {
    pub context: &'a PackContext<'a>,
    pub target: Target,
    /// Whether the file is from a running game, which has accepted it.
    pub is_exported: bool,
    pub notes: Vec<(Weight, Problem)>,
    /// Where no loader is known: one whose forms the file uses.
    pub needs_loader: Option<Loader>,
    /// The types of the ingredient conditions that the recipe in hand leaves to the host.
    pub conditions: BTreeSet<String>,
    /// How the current recipe's station works, if a mapping says.
    pub machine: Option<StationDef>,
    pub unmapped: Option<String>,
}

impl<'a> Reader<'a> {
    pub fn new(context: &'a PackContext<'a>) -> Self {
        Self {
            context,
            target: context.target,
            is_exported: false,
            notes: Vec::new(),
            needs_loader: None,
            conditions: BTreeSet::new(),
            machine: None,
            unmapped: None,
        }
    }

    pub fn warn(&mut self, problem: Problem) {
        self.notes.push((Weight::Remark, problem));
    }

    /// For what the game logs as an error, and goes on from.
    pub fn object(&mut self, problem: Problem) {
        self.notes.push((Weight::Objection, problem));
    }

    /// Notes that the file is read by this rule, which may be a loader's.
    pub fn rely_on(&mut self, scope: Applies) {
        if self.target.loader.is_none() {
            self.needs_loader = self.needs_loader.or(scope.loader);
        }
    }

    /// Parses a file as strictly as the game does.
    pub fn open(&mut self, raw: &Raw) -> (File, Read<Opened>) {
        if let Some((file, part)) = raw.as_part() {
            return (file, Ok(part));
        }
        let (file, decoded) = raw.decode();
        if raw.is_utf16() {
            let message = "this is UTF-16, which the game cannot read; save the file as UTF-8";
            return (file, Err(Code::Encoding.general(message)));
        }
        let mut warnings = Vec::new();
        let document = decoded.and_then(|()| parse_as(self.target.game, &file, &mut warnings));
        warnings.into_iter().for_each(|problem| self.warn(problem));
        (file, document.map(Opened::whole))
    }

    /// The values under those of `keys` that the target reads. If it reads none that the object
    /// has, a warning names the right one.
    pub fn keyed<'n, T: Copy>(
        &mut self,
        object: Object<'n>,
        keys: &[(&'static str, Applies, T)],
    ) -> Vec<(Node<'n>, Applies, T)> {
        let (mut found, mut inert) = (Vec::new(), None);
        let counts = |row: &&(&str, Applies, T)| self.target.has(row.1);
        for field in object.fields() {
            let mut rows = keys.iter().filter(|row| row.0 == field.key);
            // Without a loader, the rules of the last one that has the key count.
            match (rows.clone().rfind(counts), rows.next()) {
                _ if field.null_warning().is_some() => {}
                (Some(&(_, scope, more)), _) => found.push((field.value, scope, more)),
                (None, Some(_)) => inert = Some(field),
                (None, None) => {}
            }
        }
        if let Some(field) = inert.filter(|_| found.is_empty()) {
            let mut right: Vec<_> =
                keys.iter().filter(counts).map(|row| format!("{:?}", row.0)).collect();
            right.dedup();
            let instead = if right.is_empty() {
                String::new()
            } else {
                format!("; it reads {}", right.join(" or "))
            };
            let message = format!("{} ignores the key {:?}{instead}", self.target, field.key);
            self.warn(Code::IgnoredKey.at(field.key_at, message));
        }
        found.iter().for_each(|&(_, scope, _)| self.rely_on(scope));
        found
    }

    /// The value under a key that only some have, with a warning if the target is not among them.
    pub fn scoped<'n>(
        &mut self,
        object: Object<'n>,
        key: &str,
        scopes: &[Applies],
    ) -> Option<Node<'n>> {
        let value = object.get(key)?;
        if let Some(&scope) = scopes.iter().find(|&&scope| self.target.has(scope)) {
            self.rely_on(scope);
            return Some(value);
        }
        let readers: String = scopes.iter().map(|scope| format!("; {scope} reads it")).collect();
        let message = format!("{} ignores {key:?} here{readers}", self.target);
        self.warn(Code::IgnoredKey.at(value.at(), message));
        None
    }
}

fn parse_as(game: GameVersion, file: &File, warnings: &mut Vec<Problem>) -> Read<Document> {
    let mut problem = match Document::parse(file, Syntax::Strict, warnings) {
        Err(problem) => problem,
        sound => return sound,
    };
    let loose = Document::parse(file, Syntax::Loose, warnings)?;
    if since(1, 21, 6).has(game) {
        problem.message += &format!("; {game} reads only strict JSON");
        return Err(problem);
    }
    problem.message += "; from 1.21.6 this breaks any file, and up to 1.21.1 probably a recipe";
    warnings.push(problem);
    Ok(loose)
}
