//! The shape of the source: data flows down the layers, and lines stay readable.

use std::path::{Path, PathBuf};

/// A module imports only from those before it. `docs/architecture.md` says what each is for.
const LAYERS: [&str; 19] = [
    "limits",
    "value",
    "bits",
    "diag",
    "define",
    "model",
    "link",
    "special",
    "source",
    "index",
    "archive",
    "process",
    "matching",
    "can_make",
    "conflicts",
    "book",
    "plan",
    "workshop",
    "query",
];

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

#[test]
fn a_module_imports_only_from_those_above_it() {
    let mut imports = 0;
    for (path, text) in sources("src") {
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["bin", "lib"].contains(&module) || path.to_str().unwrap().ends_with("tests.rs") {
            continue;
        }
        let layer =
            LAYERS.iter().position(|known| *known == module).expect("a new module needs a layer");
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for (line, path_after) in
            code.flat_map(|line| line.split("crate::").skip(1).map(move |rest| (line, rest)))
        {
            let is_below = LAYERS[layer + 1..].iter().any(|lower| path_after.starts_with(lower));
            assert!(!is_below, "{}: {line}", path.display());
            imports += 1;
        }
    }
    assert!(imports > 200);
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
