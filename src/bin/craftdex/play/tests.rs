//! Presses keys, and looks at the screen and the bag.

use std::path::Path;
use std::time::Duration;

use craftdex::{Book, Compiler};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::app::App;
use super::game::Session;
use super::{draw, keys};

fn console() -> Book {
    let compiler =
        Compiler::new().source_bytes("console", include_str!("../../../../data/console.json"));
    compiler.compile().unwrap().into_book()
}

fn workshop() -> Book {
    let compiler =
        Compiler::new().items_bytes("items", include_str!("../../../../data/workshop-items.json"));
    compiler
        .source_bytes("workshop", include_str!("../../../../data/workshop.json"))
        .compile()
        .unwrap()
        .into_book()
}

fn start(book: &Book) -> App {
    App::new(Session::start(book).unwrap()).unwrap()
}

impl App {
    /// `\n` is Enter, `\t` Tab, `⎋` Escape, and an arrow is that arrow.
    fn keys(&mut self, typed: &str) -> &mut Self {
        let code = |key| match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '⎋' => KeyCode::Esc,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            key => KeyCode::Char(key),
        };
        typed.chars().for_each(|key| keys::press(self, code(key).into()));
        self
    }

    fn wait(&mut self, seconds: f64) -> &mut Self {
        self.pass(Duration::from_secs_f64(seconds));
        self
    }

    fn screen(&mut self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let cells = &terminal.draw(|frame| draw::draw(frame, self)).unwrap().buffer.content;
        cells
            .chunks(width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    #[track_caller]
    fn shows(&mut self, parts: &[&str]) -> &mut Self {
        let screen = self.screen(80, 24);
        parts
            .iter()
            .for_each(|part| assert!(screen.contains(part), "{part:?} is not on\n{screen}"));
        self
    }

    #[track_caller]
    fn holds(&mut self, counts: &[(&str, u64)]) -> &mut Self {
        for &(name, count) in counts {
            assert_eq!(
                self.game.workshop.inventory.count(self.game.book.item(name).unwrap().id()),
                count,
                "{name}"
            );
        }
        self
    }
}

#[test]
fn the_first_screen_has_the_seven_tabs_the_bag_and_the_keys() {
    let mut app = start(&console());
    app.shows(&["structure", "tool", "food", "armour", "mechanism", "transport", "decoration"]);
    app.shows(&["Bag 9/36", "16 planks", "Queue 0/32", "Furnace", "Enter craft", "q quit"]);
    assert!(app.keys("q").quit);
}

#[test]
fn crafting_one_and_then_all() {
    let mut app = start(&console());
    app.keys("/torch\n").shows(&["Can make up to 8"]);
    app.keys("\n").shows(&["Made 4 torch."]).holds(&[("torch", 4), ("coal", 7), ("stick", 7)]);
    app.keys("m")
        .holds(&[("torch", 32), ("coal", 0), ("stick", 0)])
        .shows(&["[!coal", "[!stick", "Missing"]);
    app.keys("\n").shows(&["Cannot:"]).holds(&[("torch", 32)]);
}

#[test]
fn the_window_and_the_filter_narrow_the_list() {
    let mut app = start(&console());
    app.keys("/furnace\n").shows(&[">*furnace"]);
    app.keys("w").shows(&["2x2 1/1", "> furnace_minecart"]);
    app.keys("w⎋/diamond_pick\n").shows(&["> diamond_pickaxe", "[!diamond", "[stick"]);
    app.keys("f").shows(&["Nothing craftable."]);
    app.keys("adiamond 3\n").shows(&[">*diamond_pickaxe", "Added 3 diamond."]);
}

#[test]
fn an_unknown_item_is_refused_with_the_nearest_name() {
    start(&console())
        .keys("adaimond\n")
        .shows(&["Cannot:", "diamond"])
        .keys("⎋")
        .holds(&[("diamond", 0)]);
}

#[test]
fn a_job_sets_items_aside_runs_and_can_be_cancelled() {
    let mut app = start(&workshop());
    app.keys("/tonic\nuu").shows(&["Queue 2/32", "4 aside"]).holds(&[("herb", 8)]);
    app.wait(1.0).shows(&["█░", "1.0s"]);
    app.wait(1.5).shows(&["made Tonic x1", "Queue 1/32"]).holds(&[("herb", 6), ("tonic", 1)]);
    app.keys("\t\tx")
        .shows(&["cancelled Tonic x1", "Queue 0/32"])
        .holds(&[("herb", 6), ("tonic", 1)]);
    assert!(!app.wait(1.0).is_busy(), "it idles once nothing is under way");
}

#[test]
fn a_job_waits_for_space_until_a_slot_is_freed() {
    let mut app = start(&workshop());
    app.keys("ahammer 29\n/tonic\nu")
        .wait(5.0)
        .shows(&["Bag 36/36", "waiting for space"])
        .holds(&[("tonic", 0)]);
    app.keys("\t↓D").holds(&[("tonic", 1), ("herb", 6), ("flower", 0)]);
}

#[test]
fn the_furnace_smelts_from_the_bag() {
    let mut app = start(&console());
    app.keys("\t\t↓↓↓↓fi")
        .holds(&[("coal", 0), ("iron_ore", 0)])
        .shows(&["fuel 8 coal", "in   12 iron_ore"]);
    app.wait(25.0).shows(&["fuel 7 coal", "in   10 iron_ore", "out  2 iron_ingot", "cook █"]);
    app.keys("\t\t↓↓\n").holds(&[("iron_ingot", 6)]).shows(&["Furnace, 1 XP"]);
}

#[test]
fn the_free_grid_shows_and_crafts_a_repair() {
    let mut app = start(&console());
    app.keys("\t\niron_pickaxe 1 150\n→\niron_pickaxe 1 150\n").shows(&["Matches repair", "38)"]);
    app.keys("c").shows(&["the bag lacks"]);
    app.keys("airon_pickaxe 2 150\nc").shows(&["212 uses"]).holds(&[("iron_pickaxe", 1)]);
}

#[test]
fn every_pane_draws_at_every_size() {
    let mut app = start(&workshop());
    for pane in ["u", "s", "s", "s", "s", "\t", "\t", "\t", "ahe"] {
        app.keys(pane);
        for (width, height) in [(60, 16), (61, 17), (80, 24), (250, 70)] {
            assert!(app.screen(width, height).contains("Bag"));
        }
        assert!(app.screen(59, 24).contains("too small"));
        assert_eq!(app.screen(1, 1).lines().count(), 1);
    }
}

#[test]
fn a_save_resumes_with_its_jobs_and_a_bad_one_is_left_alone() {
    let (folder, book) = (tempfile::tempdir().unwrap(), workshop());
    let path = folder.path().join("save.json");
    start(&book).keys("/tonic\nu").wait(1.5).game.save(&path).unwrap();
    App::new(Session::resume(&book, &path).unwrap())
        .unwrap()
        .wait(0.5)
        .holds(&[("tonic", 1), ("herb", 6)]);
    let saved = std::fs::read(&path).unwrap();
    assert!(Session::resume(&console(), &path).is_err());
    assert_eq!(std::fs::read(&path).unwrap(), saved);
}

#[test]
fn a_version_1_save_resumes() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let (book, folder) =
        (Book::open(fixtures.join("sampler-1.cdx")).unwrap(), tempfile::tempdir().unwrap());
    std::fs::copy(fixtures.join("play-1.json"), folder.path().join("save")).unwrap();
    let mut app = App::new(Session::resume(&book, &folder.path().join("save")).unwrap()).unwrap();
    app.shows(&["Queue 3/32", "2 aside", "in   3 ore", "out  1 ingot", "2 XP"]);
    app.wait(4.0).holds(&[("ingot", 1), ("charm", 1), ("gravel", 1), ("ore", 1), ("rock", 1)]);
}

#[test]
fn a_save_of_format_2_keeps_what_was_learnt() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let (book, folder) =
        (Book::open(fixtures.join("forge-2.cdx")).unwrap(), tempfile::tempdir().unwrap());
    std::fs::copy(fixtures.join("forge-play-2.json"), folder.path().join("save")).unwrap();
    let game = Session::resume(&book, &folder.path().join("save")).unwrap();
    assert!(game.knows(book.recipe("stool").unwrap()));
    App::new(game).unwrap().holds(&[("gem", 7), ("saw", 1)]);
}

fn mill() -> App {
    let book = include_str!("../../../../tests/fixtures/mill.json");
    start(&Compiler::new().source_bytes("mill", book).compile().unwrap().into_book())
}

#[test]
fn it_shows_only_the_tabs_and_panes_that_the_book_uses_and_its_labels() {
    let screen = mill()
        .shows(&[
            "[wood*]",
            "royal",
            "*Pine board",
            "(wears 1)",
            "3 uses",
            "kiln, 0 XP",
            "50% chance",
        ])
        .screen(80, 24);
    assert!(!screen.contains("armour") && !screen.contains("clay]"), "{screen}");
    let screen = start(&workshop())
        .shows(&["Recipes 1/", "Iron ore", "Charcoal or Coal", "At forge"])
        .screen(80, 24);
    assert!(!screen.contains("grid") && !screen.contains("transport"), "{screen}");
}

#[test]
fn a_locked_recipe_is_made_only_once_its_key_is_learnt_and_that_is_saved() {
    let mut app = mill();
    app.keys("/throne\n").shows(&["locked", "l learns carving"]);
    app.keys("\nmuCUgc").shows(&["It is locked"]).holds(&[("throne", 0), ("log", 16)]);
    app.keys("⎋l\n").holds(&[("throne", 1)]);

    let folder = tempfile::tempdir().unwrap();
    app.game.save(&folder.path().join("save")).unwrap();
    let resumed = Session::resume(&app.game.book, &folder.path().join("save")).unwrap();
    assert_eq!((&resumed.learnt, &resumed.rolls), (&app.game.learnt, &app.game.rolls));
}

#[test]
fn cooking_needs_fuel_and_a_machine_has_its_own_page() {
    let mut app = mill();
    app.keys("ss")
        .shows(&["kiln 1/1", "with fuel"])
        .keys("\nmu")
        .holds(&[("brick", 0)])
        .shows(&["needs 1 more peat"]);
    app.keys("apeat 2\nm").holds(&[("brick", 4), ("peat", 0)]);
    app.keys("s").shows(&["press 1/1"]).keys("\n").holds(&[("paper", 1), ("log", 15)]);
}

#[test]
fn the_grid_wears_a_tool_until_it_breaks() {
    let mut app = mill();
    app.keys("gc").shows(&["2 uses"]).keys("cc").holds(&[("saw", 0), ("log", 13), ("board", 19)]);
    app.keys("c").shows(&["the bag lacks"]).holds(&[("log", 13)]);
}

#[test]
fn it_crafts_and_queues_through_intermediates() {
    let mut app = start(&workshop());
    app.keys("/crate\n\n").holds(&[("crate", 0)]);
    app.keys("U").shows(&["Queue 1/32"]).wait(26.0).holds(&[("crate", 0), ("ore", 12)]);
    app.wait(1.0).holds(&[("crate", 1), ("hammer", 1), ("nail", 4), ("ore", 6), ("ingot", 0)]);
    app.keys("C").shows(&["gather 2 "]).keys("aoak 2\nC").holds(&[
        ("crate", 2),
        ("hammer", 1),
        ("ore", 4),
    ]);
}
