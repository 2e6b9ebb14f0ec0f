//! The binary, as scripts and people use it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::kit::laws::hostile::zip_of;
use crate::support::*;

pub const BINARY: &str = env!("CARGO_BIN_EXE_craftdex");

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap_or(-1), out, err }
}

/// A folder to run in, which holds these files.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        Self(folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn run(&self, line: &str) -> Ran {
        finish(Command::new(BINARY).args(line.split(' ')).current_dir(self.path()))
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Ran {
        std::fs::write(self.path().join("stdin"), input).unwrap();
        let stdin = std::fs::File::open(self.path().join("stdin")).unwrap();
        finish(Command::new(BINARY).args(line.split(' ')).current_dir(self.path()).stdin(stdin))
    }
}

fn run(line: &str) -> Ran {
    Folder::with(&[]).run(line)
}

impl Ran {
    #[track_caller]
    pub fn json(&self, status: i32) -> Value {
        assert_eq!(self.status, status, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }
}

#[test]
fn match_draws_the_grid_and_says_why_not() {
    let hit = run("match console planks planks planks / . stick . / . stick .");
    assert_has(
        &hit.out,
        &["| .      | stick  | .      |", "wooden_pickaxe makes 1 x wooden_pickaxe"],
    );
    let miss = run("match console diamond diamond diamond / . stick . / . coal .");
    assert_has(
        &miss.out,
        &["The nearest is diamond_pickaxe", "row 3, column 2 holds coal, but needs stick"],
    );
    assert_has(run("match console iron_ore").out, &["With --station smelting it matches"]);
    let ragged = run("match console stick stick / stick");
    assert_has(&ragged.err, &["row 2 has 1 cell"]);
    assert_eq!(
        [
            hit.status,
            miss.status,
            ragged.status,
            run("match console iron_ore --station smelting").status
        ],
        [0, 1, 2, 0]
    );
}

#[test]
fn match_prints_json() {
    let cake = run("match console milk_bucket milk_bucket milk_bucket / sugar egg sugar / wheat wheat wheat --json --all --reference").json(0);
    let buckets: Vec<_> =
        (0..3).map(|cell| json!({"cell": cell, "item": "bucket", "count": 1})).collect();
    assert_eq!(
        cake,
        json!({"recipe": "cake", "result": {"item": "cake", "count": 1}, "remainders": buckets, "all": ["cake"]})
    );
    assert_eq!(
        run("match console stik --json").json(1),
        json!({"recipe": null, "result": null, "remainders": [], "unknown": ["stik"]})
    );
}

#[test]
fn a_batch_answers_every_line_in_order() {
    let lines = "\u{feff}[[\"coal\"], [\"stick\"]]\r\n[[1]]\n\n[[{\"item\": \"bow\", \"damage\": 380}, {\"item\": \"bow\", \"damage\": 380}]]\n[[null]]";
    let ran = Folder::with(&[("in", lines.as_bytes())]).run("match console --batch in");
    let answers: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (ran.status, answers.len(), &answers[0]["result"]),
        (2, 5, &json!({"item": "torch", "count": 4}))
    );
    assert_has(&answers[1]["error"], &["line 2", "a cell"]);
    assert_eq!(
        (answers[2]["error"].is_string(), &answers[3]["result"]["damage"], &answers[4]["recipe"]),
        (true, &json!(357), &Value::Null)
    );
}

#[test]
fn a_batch_holds_a_conversation_and_ends_quietly_on_a_closed_pipe() {
    let mut child = Command::new(BINARY)
        .args(["can-make", "console", "--batch", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for count in 1..=3 {
        writeln!(input, r#"{{"log": {count}}}"#).unwrap();
        assert_has(output.next().unwrap().unwrap(), &[&format!("planks\":{count}}}")]);
    }
    drop(output);
    while writeln!(input, "{{}}").is_ok() {}
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn can_make_lists_and_marks_missing_cells() {
    let list = run("can-make console planks=7 stick=2 --window 2x2 --group structure --json");
    assert_eq!(list.out, "{\"craftable\":{\"stick\":3,\"crafting_table\":1},\"undecided\":[]}\n");
    let one = run("can-make console planks@1=2 stick=1 --recipe wooden_pickaxe --json").json(0);
    assert_eq!(
        one,
        json!({"craftable": 0, "grid": [["planks@1", "planks@1", null], [null, "stick", null], [null, null, null]], "missing": [2, 7]})
    );
    assert_has(
        run("can-make console planks=2 --recipe wooden_pickaxe").out,
        &["MISSING stick", "cannot be made"],
    );
    assert_has(run("can-make workshop herb=4").out, &["food\n  tonic  up to 2"]);
}

#[test]
fn preview_plans_a_batch() {
    let ready = json!({"status": "Ready", "searchWork": 4, "ingredients": {"coal": 2, "ore": 4}, "missing": {}, "outputs": {"ingot": 2}});
    assert_eq!(run("preview workshop smelt ore=6 coal=3 --quantity 2 --json").json(0), ready);
    assert_eq!(
        run("preview workshop smelt ore=6 coal=3 --slots 2 --json").json(0)["status"],
        "NoCapacity"
    );
    assert_eq!(
        run("preview workshop smelt ore=6 coal=3 --quantity 4294967297 --json").json(0)["status"],
        "Invalid"
    );
    assert_has(
        run("preview workshop smelt ore=1 coal=3").out,
        &["MissingIngredients: it needs 1 more ore"],
    );
}

#[test]
fn compile_writes_an_archive_that_inspect_shows() {
    let folder = Folder::with(&[("book.json", include_bytes!("../fixtures/sampler.json"))]);
    let summary = folder.run("compile book.json -o out.cdx --json").json(0);
    assert_eq!(summary["bytes"], folder.path().join("out.cdx").metadata().unwrap().len());
    assert_eq!(
        [&summary["recipes"], &summary["items"], &summary["skipped"], &summary["diagnostics"]],
        [&json!(17), &json!(24), &json!({}), &json!([])]
    );
    let first = json!({"id": "hoe", "station": "crafting", "group": "tool", "result": {"item": "hoe", "count": 1}});
    assert_eq!(folder.run("inspect out.cdx --json").json(0)["recipes"][0], first);
    assert_has(folder.run("inspect out.cdx").out, &["sampler, version 1: 17 recipes", "smelting"]);
    assert_has(
        folder.run("inspect out.cdx hoe").out,
        &["| #wood | #wood |", "item hoe:", "made by 1 recipe", "set_gem"],
    );
    assert_has(folder.run("inspect out.cdx hoo").err, &["did you mean \"hoe\""]);
}

#[test]
fn a_failed_compile_leaves_the_old_file_and_the_sources() {
    let (good, bad) = (file(""), file("'items': [7]"));
    let folder = Folder::with(&[
        ("good.json", good.as_bytes()),
        ("bad.json", bad.as_bytes()),
        ("out.cdx", b"old"),
    ]);
    let diagnostic =
        folder.run("compile bad.json -o out.cdx --json").json(2)["diagnostics"][0].clone();
    let message = "expected an object, not 7";
    assert_eq!(
        diagnostic,
        json!({"code": "bad-value", "severity": "error", "source": "bad.json", "file": "bad.json", "line": 2, "column": 11, "message": message})
    );
    assert_has(folder.run("compile good.json -o good.json").err, &["is one of the sources"]);
    assert_eq!(
        ["out.cdx", "good.json"]
            .map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap()),
        ["old", &good]
    );
}

#[test]
fn check_fails_only_on_what_the_author_brought() {
    let recipe = |result: &str| {
        format!(
            r#"{{"type": "crafting_shapeless", "ingredients": ["barrier"], "result": "{result}"}}"#
        )
    };
    let pack = |results: &[(&str, &str)]| {
        zip_of(
            results.iter().map(|(id, result)| (format!("data/m/recipe/{id}.json"), recipe(result))),
        )
    };
    let many =
        zip_of((0..1059).map(|number| {
            (format!("data/m/recipe/r{number}.json"), recipe(&format!("i{number}")))
        }));
    let (base, same, other, broken) = (
        pack(&[("a", "x"), ("b", "y")]),
        pack(&[("a", "x"), ("c", "x")]),
        pack(&[("d", "z")]),
        pack(&[("e", "X")]),
    );
    let allow = "\u{feff}# accepted\r\nm:a m:d\r\n".as_bytes();
    let folder = Folder::with(&[
        ("base", &base),
        ("same", &same),
        ("other", &other),
        ("broken", &broken),
        ("many", &many),
        ("allow", allow),
    ]);
    let cases = [
        ("base", 1),
        ("same", 0),
        ("other --base base", 1),
        ("other --base base --allow allow", 0),
        ("broken", 1),
        ("same --base broken", 0),
        ("none", 2),
    ];
    cases.iter().for_each(|(line, status)| {
        assert_eq!(folder.run(&format!("check {line}")).status, *status, "{line}")
    });
    let conflict = json!({"winner": "m:a", "loser": "m:b", "beatenBy": ["m:a"], "winnerIsCertain": true, "grid": [["minecraft:barrier"]], "sameResult": false, "unreachable": true, "fails": true,
        "station": "crafting", "source": "base", "file": "data/m/recipe/b.json", "excuse": null, "fix": "Change an ingredient or the shape of one, or remove it."});
    assert_eq!(folder.run("check base --json").json(1)["conflicts"], json!([conflict]));
    let report = folder.run("check many").out;
    assert!(report.lines().count() < 30 && report.contains("wins over 1058 recipes"), "{report}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let evil = r"\u001b[2J\u009b\u0007";
    let book = file(&format!(
        "'id': '{evil}', 'items': [{{'id': 'a{evil}', 'label': '{evil}'}}, 'b'], '{evil}': 1, 'recipes': [
         {{'id': 'r{evil}', 'group': '{evil}', 'shapeless': ['b'], 'result': {{'item': 'a{evil}', 'data': {{'{evil}': 1}}}}}}, {{'id': 's', 'shapeless': ['b'], 'result': 'b'}}]"
    ));
    let folder = Folder::with(&[("book", book.as_bytes())]);
    for line in [
        "inspect book",
        "inspect book b",
        "inspect book a\x1b[2J\u{9b}\x07",
        "inspect book --json",
        "match book b",
        "can-make book b",
        "check book",
        "match \x1b b",
        "\x1b[2J",
    ] {
        let ran = folder.run(line);
        let all = ran.out + &ran.err;
        assert!(
            !all.is_empty() && !all.contains(|c: char| c.is_control() && c != '\n'),
            "{line:?}: {all:?}"
        );
    }
}

#[test]
fn completions_and_play_explain_themselves() {
    assert_has(run("completions bash").out, &["can-make", "--station"]);
    assert_has(run("play").err, &["needs a terminal"]);
    let folder = Folder::with(&[("save", b"{")]);
    assert_has(folder.run("play --save save").err, &["save cannot be used, and was left as it is"]);
    assert_eq!(std::fs::read(folder.path().join("save")).unwrap(), b"{");
}

#[test]
fn check_fails_on_base_recipes_that_a_broken_tag_takes_out() {
    let tag = |values: &str| ("data/m/tags/item/t.json", format!(r#"{{"values": ["{values}"]}}"#));
    let recipe = r##"{"type": "crafting_shapeless", "ingredients": ["#m:t"], "result": "x"}"##;
    let base = zip_of([tag("oak"), ("data/m/recipe/r.json", recipe.to_owned())]);
    let folder = Folder::with(&[("base", &base), ("mine", &zip_of([tag("#m:nope")]))]);
    assert_eq!(folder.run("check mine --base base --json").json(1)["skipped"][0]["fails"], true);
}

#[test]
fn compile_never_writes_over_a_file_of_a_pack() {
    let folder = Folder::with(&[("pack.mcmeta", b"{}")]);
    assert_has(folder.run("compile . -o pack.mcmeta").err, &["part of one"]);
    assert_eq!(std::fs::read(folder.path().join("pack.mcmeta")).unwrap(), b"{}");
}

#[test]
fn usual_slips_get_a_hint() {
    assert_has(run("match console coal/stick").err, &["a space on each side"]);
    assert_has(run("match consle coal").err, &["the bundled books are console,"]);
    assert_has(
        run("match console coal --station minecraft:smelting").err,
        &["did you mean \"smelting\"?"],
    );
    assert_has(run("inspect workshop wood").err, &["\"#wood\""]);
}

#[test]
fn blank_lines_get_their_error_and_do_not_fail_a_batch() {
    let ran = Folder::with(&[]).run_with_input("can-make console --batch -", "{}\n\n \r\n{}\n");
    assert_eq!(
        (ran.status, ran.out.lines().count(), ran.out.matches("it is empty").count()),
        (0, 4, 2)
    );
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_status() {
    let rivals = file(
        "'recipes': [{'id': 'a', 'shapeless': ['x'], 'result': 'y'}, {'id': 'b', 'shapeless': ['x'], 'result': 'z'}]",
    );
    let folder = Folder::with(&[("book", rivals.as_bytes()), ("bad", b"[[1]]\n")]);
    for (line, status) in [
        ("check book", 1),
        ("check book --json", 1),
        ("match book y", 1),
        ("match book --batch bad", 2),
        ("inspect book", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = finish(
            Command::new(BINARY).args(line.split(' ')).current_dir(folder.path()).stdout(writer),
        );
        assert_eq!((ran.status, ran.err.as_str()), (status, ""), "{line}");
    }
}

#[test]
fn what_has_no_effect_gets_a_warning_and_changes_nothing() {
    let recipe = r#"{"type": "crafting_shapeless", "ingredients": ["a"], "result": {"id": "b", "count": null}}"#;
    let book = file(
        "'recipes': [{'id': 'r', 'shapeless': ['a'], 'result': {'item': 'b', 'count': null}}]",
    );
    let folder = Folder::with(&[
        ("book", book.as_bytes()),
        ("pack", &zip_of([("data/m/recipe/r.json", recipe)])),
    ]);
    assert_has(folder.run("compile book -o out").err, &["book:2:78: \"count\" is null"]);
    let cases = [
        ("match pack a", "\"count\" is null"),
        ("match out a --alias m:press=crafting", "--alias has no effect"),
        ("match out a --pack-format 48", "--pack-format has no effect"),
        (r#"match out [[{"item":"a","count":null}]]"#, "\"count\" is null"),
    ];
    for (line, warning) in cases {
        let ran = folder.run(&format!("{line} --json"));
        assert_has(&ran.err, &["warning", warning]);
        assert_eq!(ran.json(0)["result"]["count"], 1);
    }
}
