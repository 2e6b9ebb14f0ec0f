//! The shape of the source: data flows down the layers, and lines stay readable.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A module imports only from those before it. `src/README.md` says what each is for. The
/// index files special recipes by their rules, so those stand between it and the model.
const LAYERS: [&str; 15] = [
    "value",
    "define",
    "store::model",
    "rules::special",
    "store",
    "rules",
    "matching",
    "can_make",
    "book",
    "host",
    "plan",
    "compile",
    "audit",
    "workshop",
    "query",
];

type Module = Vec<String>;

fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| {
        (path.strip_prefix(&root).unwrap().to_owned(), std::fs::read_to_string(&path).unwrap())
    };
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(read)
        .collect()
}

/// Each path of a `use` tree, such as `a::{b, c::{d, e}}`.
fn paths(tree: &str) -> Vec<Module> {
    let (mut all, mut path, mut opened) = (Vec::new(), Module::new(), vec![0]);
    for token in tree.split_inclusive(['{', '}', ',', ';']) {
        let (names, mark) = token.split_at(token.len() - 1);
        let names = names.split("::").filter_map(|name| name.split_whitespace().next());
        path.extend(names.map(str::to_owned));
        if mark == "{" {
            opened.push(path.len());
            continue;
        }
        all.push(path.clone());
        opened.truncate(opened.len() - usize::from(mark == "}"));
        path.truncate(*opened.last().unwrap());
    }
    all
}

/// Which file of the library imports from which. What `pub use` hands on to users is no import.
fn imports() -> Vec<(Module, Module)> {
    let module = |path: &Path| -> Module {
        let path = path.with_extension("");
        let names = path.iter().map(|name| name.to_str().unwrap().to_owned());
        names.filter(|name| name != "mod").collect()
    };
    let files = sources("src").into_iter().map(|(path, text)| (module(&path), text));
    let is_library =
        |own: &Module| !["bin", "lib"].contains(&&*own[0]) && !own.concat().ends_with("tests");
    let files: BTreeMap<_, _> = files.filter(|(own, _)| is_library(own)).collect();
    let mut imports = Vec::new();
    for (own, text) in &files {
        let text =
            text.replace("\npub(crate) use ", "\nuse ").replace("\npub(super) use ", "\nuse ");
        let trees =
            text.split("\nuse ").skip(1).map(|rest| rest.split_inclusive(';').next().unwrap());
        for path in trees.flat_map(paths) {
            let ups = path.iter().take_while(|name| *name == "super").count();
            let mut target = match path.first().map(String::as_str) {
                Some("crate") => path[1..].to_vec(),
                Some("self") => [own, &path[1..]].concat(),
                Some("super") => [&own[..own.len() - ups], &path[ups..]].concat(),
                _ => continue,
            };
            while !files.contains_key(&target) && target.pop().is_some() {}
            imports.extend((!target.is_empty()).then(|| (own.clone(), target)));
        }
    }
    assert!(imports.len() > 1000);
    imports
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let layer = |module: &Module| {
        let position = |name: String| LAYERS.iter().position(|known| *known == name);
        let inner = module.get(..2).and_then(|names| position(names.join("::")));
        inner.or(position(module[0].clone())).expect("a new module needs a layer")
    };
    let upward = imports().into_iter().filter(|(from, to)| layer(from) < layer(to));
    assert_eq!(Vec::from_iter(upward), []);
}

#[test]
fn the_files_and_folders_of_a_module_form_no_ring() {
    let between_siblings = |(from, to): (Module, Module)| {
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let pair = (from.get(..=shared)?.join("/"), to.get(..=shared)?.join("/"));
        (shared > 0).then_some(pair)
    };
    let mut edges: BTreeSet<_> = imports().into_iter().filter_map(between_siblings).collect();
    loop {
        let (froms, tos): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| tos.contains(from) && froms.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert_eq!(edges, BTreeSet::new());
}

#[test]
fn no_file_reaches_another_through_a_path_attribute() {
    // The library's own unit tests borrow the suite's kit.
    let reaches = |line: &str| line.contains("#[path") && !line.contains("tests/kit");
    for (path, text) in sources("src") {
        assert!(!text.lines().any(reaches), "{}", path.display());
    }
}

/// The formatter leaves alone a comment, a string or a macro that is too long, and all around it.
#[test]
fn no_line_of_the_source_is_over_100_columns() {
    let mut long = Vec::new();
    for (path, text) in sources("src") {
        let numbers = (1..).zip(text.lines()).filter(|(_, line)| line.chars().count() > 100);
        long.extend(numbers.map(|(number, _)| format!("{}:{number}", path.display())));
    }
    assert_eq!(long, [""; 0]);
}
