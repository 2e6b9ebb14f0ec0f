//! The commands and their options.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use craftdex::{GameVersion, Loader, Window};

const SOURCES: &str = "Reading sources";
const AFTER_HELP: &str = "\
Try:
  craftdex match console \"planks planks planks / . stick . / . stick .\"
  craftdex can-make console planks=7 stick=2
  craftdex plan console piston=4
  craftdex play

The exit status is 0 for success, 1 for no match or for findings, and 2 for an error.";

/// Compiles recipe books, matches crafting grids, and lists what an inventory can make.
#[derive(Parser)]
#[command(name = "craftdex", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile book files and data packs into an archive
    Compile(Compile),
    /// Show a book, a recipe, or an item's recipes and uses
    Inspect(Inspect),
    /// Find the recipe that a grid matches
    Match(MatchArgs),
    /// List what some items can make
    CanMake(CanMakeArgs),
    /// Plan one batch from an inventory
    Preview(PreviewArgs),
    /// Find the steps that make an item, and what to gather for it
    Plan(PlanArgs),
    /// Find broken files, recipes that compete for a grid, and duplication loops
    Check(Check),
    /// List the recipes and tags that were added, removed and changed
    Diff(Diff),
    /// Write any book as one book file
    Export(Export),
    /// Answer one JSON request a line from stdin, such as {"query": "inspect", "name": "stick"}
    Query(BookArg),
    /// Print the JSON Schema of requests, answers, book files or a workshop's commands
    Schema { of: SchemaName },
    /// Open the crafting menu, the queue and the furnace in the terminal
    Play(Play),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SchemaName {
    Request,
    Answer,
    Book,
    Workshop,
}

#[derive(Args, Default)]
pub struct SourceOptions {
    /// The version of Java Edition, such as 1.21.1; by default the sources tell
    #[arg(help_heading = SOURCES, long, value_name = "VERSION")]
    pub game: Option<GameVersion>,
    /// The mod loader: forge, neoforge, fabric or none; by default the manifests tell
    #[arg(help_heading = SOURCES, long)]
    pub loader: Option<Loader>,
    /// Numbers, labels and mods' items: a catalog, minecraft-data's items.json, or game reports
    #[arg(help_heading = SOURCES, long, value_name = "FILE")]
    pub items: Vec<PathBuf>,
    /// Take only the labels from a jar, a resource pack or a folder of them
    #[arg(help_heading = SOURCES, long, value_name = "FILE")]
    pub labels: Vec<PathBuf>,
    /// Skip recipes that need or make an item that the catalog lacks
    #[arg(help_heading = SOURCES, long, requires = "items")]
    pub closed_catalog: bool,
    /// A file that tells how to read mods' recipe types; a later one for a type wins
    #[arg(help_heading = SOURCES, long, value_name = "FILE")]
    pub mappings: Vec<PathBuf>,
    /// Turn off the bundled mappings
    #[arg(help_heading = SOURCES, long)]
    pub no_mappings: bool,
    /// Let these fail the run
    #[arg(help_heading = SOURCES, long, value_name = "WHAT", value_delimiter = ',')]
    pub deny: Vec<Denied>,
    /// Make a broken file in a data pack an error
    #[arg(help_heading = SOURCES, long)]
    pub strict: bool,
    /// Count a mod as loaded
    #[arg(help_heading = SOURCES, long = "mod", value_name = "ID[@VERSION]")]
    pub mods: Vec<String>,
    /// Send a recipe type to a station
    #[arg(help_heading = SOURCES, long, value_name = "TYPE=STATION", value_parser = alias)]
    pub alias: Vec<(String, String)>,
    /// The pack format that selects overlays (26.2 is 107)
    #[arg(help_heading = SOURCES, long, value_name = "N", value_parser = pack_format)]
    pub pack_format: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Denied {
    Warnings,
    /// Duplication loops
    Loops,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    /// Annotations for a pull request, as GitHub Actions reads them
    Github,
}

#[derive(Args)]
pub struct BookArg {
    /// An archive, any single source, or a bundled book: console, console-extended, workshop
    #[arg(value_hint = ValueHint::AnyPath)]
    pub book: PathBuf,
    #[command(flatten)]
    pub options: SourceOptions,
}

#[derive(Args)]
pub struct Unlocks {
    /// The unlock names and recipe ids that the player has earned [default: nothing is locked]
    #[arg(long = "unlock-names", value_name = "NAME,...", value_delimiter = ',')]
    pub names: Option<Vec<String>>,
}

#[derive(Args)]
pub struct Compile {
    /// Book files, packs, add-ons, jars, instances, archives or bundled books, lowest first
    #[arg(required = true, value_name = "SOURCE")]
    pub sources: Vec<PathBuf>,
    /// The archive to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: SourceOptions,
}

#[derive(Args)]
pub struct Inspect {
    #[command(flatten)]
    pub book: BookArg,
    /// A recipe, an item or its label, or a #tag
    pub name: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct MatchArgs {
    #[command(flatten)]
    pub book: BookArg,
    /// Items with / between rows and . for an empty cell, or one line of JSON as for --batch
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    pub grid: Vec<String>,
    /// Read a JSON grid from each line of a file, or of stdin for -
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,
    /// Where the grid is, such as smelting or smithing
    #[arg(long, default_value = "crafting")]
    pub station: String,
    /// List every recipe that matches
    #[arg(long)]
    pub all: bool,
    /// Use the plain reference matcher instead of the index
    #[arg(long)]
    pub reference: bool,
    #[command(flatten)]
    pub unlocks: Unlocks,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct CanMakeArgs {
    #[command(flatten)]
    pub book: BookArg,
    /// What is held, such as planks=7 or dye@4=2
    #[arg(value_name = "ITEM=COUNT", conflicts_with = "batch")]
    pub held: Vec<String>,
    /// Read a JSON object of counts from each line of a file, or of stdin for -
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,
    /// Only recipes that fit this grid [default: 3x3 for crafting]
    #[arg(long, value_name = "WxH")]
    pub window: Option<Window>,
    /// Only this station [default: crafting, and workshop recipes without fuel or a machine]
    #[arg(long)]
    pub station: Option<String>,
    /// Only this menu tab
    #[arg(long)]
    pub group: Option<String>,
    /// Show one recipe's grid, with the cells that cannot be filled
    #[arg(long, value_name = "ID", conflicts_with_all = ["group", "station"])]
    pub recipe: Option<String>,
    /// List the items that any number of steps can make, at every station
    #[arg(long, conflicts_with_all = ["group", "recipe"])]
    pub deep: bool,
    #[command(flatten)]
    pub unlocks: Unlocks,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct PreviewArgs {
    #[command(flatten)]
    pub book: BookArg,
    /// The recipe's id
    pub recipe: String,
    /// What the inventory holds, such as ore=6
    #[arg(value_name = "ITEM=COUNT")]
    pub held: Vec<String>,
    /// How many crafts
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub quantity: u64,
    /// The size of the inventory [default: the largest]
    #[arg(long, value_name = "N")]
    pub slots: Option<usize>,
    #[command(flatten)]
    pub unlocks: Unlocks,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct PlanArgs {
    #[command(flatten)]
    pub book: BookArg,
    /// What to hold at the end, such as piston=4 or '#planks=8'
    #[arg(value_name = "ITEM=COUNT", required_unless_present = "batch", conflicts_with = "batch")]
    pub goal: Vec<String>,
    /// What is held now [default: nothing, which gives the bill of raw materials]
    #[arg(long, value_name = "ITEM=COUNT", num_args = 1.., conflicts_with = "batch")]
    pub have: Vec<String>,
    /// Read {"goal": counts, "stock": counts} from each line of a file, or of stdin for -
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,
    /// Use only this station; it may be repeated [default: all]
    #[arg(long)]
    pub station: Vec<String>,
    /// Count an item or #tag as raw, besides the book's own
    #[arg(long, value_name = "ITEM")]
    pub raw: Vec<String>,
    /// Do not use this recipe, this station, or anything of this @mod
    #[arg(long, value_name = "RECIPE")]
    pub forbid: Vec<String>,
    #[command(flatten)]
    pub unlocks: Unlocks,
    /// Make this recipe the usual way to its result
    #[arg(long, value_name = "RECIPE")]
    pub prefer: Vec<String>,
    /// Burn this item or #tag; it may be repeated, the preferred first [default: the book's fuels]
    #[arg(long, value_name = "ITEM", conflicts_with = "no_fuel")]
    pub fuel: Vec<String>,
    /// Count chances at their mean
    #[arg(long)]
    pub average: bool,
    /// Search for the fewest crafts from what is held, instead of following the usual ways
    #[arg(long)]
    pub fewest: bool,
    /// Do not spend what is held of this item or #tag
    #[arg(long, value_name = "ITEM")]
    pub protect: Vec<String>,
    /// Let this item or #tag be melted down, and consumed whatever its damage or data
    #[arg(long, value_name = "ITEM")]
    pub spend: Vec<String>,
    /// Cook without counting fuel
    #[arg(long)]
    pub no_fuel: bool,
    /// Make as many times the goal as what is held allows
    #[arg(long)]
    pub max: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Check {
    /// The sources to check, lowest first
    #[arg(required = true, value_name = "SOURCE")]
    pub sources: Vec<PathBuf>,
    /// A source to stack below them, whose own faults do not fail the run
    #[arg(long, value_name = "SOURCE")]
    pub base: Vec<PathBuf>,
    /// Findings to accept, one a line: a recipe, WINNER LOSER, a recipe type, or a file in a pack
    #[arg(long, value_name = "FILE")]
    pub allow: Option<PathBuf>,
    /// An earlier release, as a source or an archive, whose findings are left out
    #[arg(long, value_name = "OLD")]
    pub since: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, default_value = "text", conflicts_with = "json")]
    pub format: Format,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: SourceOptions,
}

#[derive(Args)]
pub struct Diff {
    /// An archive, any single source, or a bundled book
    pub old: PathBuf,
    /// The one to compare it with
    pub new: PathBuf,
    /// A source to stack below both
    #[arg(long, value_name = "SOURCE")]
    pub base: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: SourceOptions,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub book: BookArg,
    /// The book file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct Play {
    /// An archive, any single source, or a bundled book: console, console-extended, workshop
    #[arg(default_value = "console")]
    pub book: PathBuf,
    /// Resume from this file if it exists, and save to it on exit
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub options: SourceOptions,
}

fn alias(text: &str) -> Result<(String, String), &'static str> {
    let pair =
        text.split_once('=').filter(|(kind, station)| !kind.is_empty() && !station.is_empty());
    pair.map(|(kind, station)| (kind.to_owned(), station.to_owned()))
        .ok_or("expected TYPE=STATION, such as create:mechanical_crafting=crafting")
}

fn pack_format(text: &str) -> Result<u32, &'static str> {
    text.parse().map_err(
        |_| "expected the whole number that pack.mcmeta has, such as 48 for 1.21 or 107 for 26.2",
    )
}
