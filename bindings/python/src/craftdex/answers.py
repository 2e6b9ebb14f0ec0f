"""The answers of the commands. The script write-answers makes this file."""

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, Union


class AbsentRecipe(TypedDict):
    """
    A recipe that is not in the book, because it was skipped or a later source removed it.
    """

    id: str
    results: NotRequired[list[str]]
    skipped: NotRequired[str | None]
    source: str


ArmourSlot: TypeAlias = Literal["head", "chest", "legs", "feet"]


class CanMakeAnswer(TypedDict):
    """
    What some items can make.
    """

    craftable: dict[str, int]
    reachable: NotRequired[list[str] | None]
    undecided: list[str]
    undecidedItems: NotRequired[list[str]]
    unknown: NotRequired[list[str]]


class CellStack(TypedDict):
    """
    A stack in a request, where all but its item may be left out.
    """

    aux: int | None
    count: int | None
    damage: int | None
    data: dict[str, Any] | None
    item: str


Chance: TypeAlias = float


Excuse: TypeAlias = Literal[
    "allowed",
    "base",
    "inOneMod",
    "sameResult",
    "playerPicks",
    "unchecked",
    "needsBase",
    "notDenied",
]


FluidUnit: TypeAlias = Literal["millibuckets", "droplets"]


class FoundItem(TypedDict):
    """
    An item, or a variant of one that some recipe names.
    """

    id: str
    label: str
    number: int
    variant: NotRequired[str | None]


class ItemFacts(TypedDict):
    """
    What a book knows of an item.
    """

    armourSlot: ArmourSlot | None
    fuelTicks: int
    id: str
    label: str
    madeBy: list[str]
    maxDamage: int
    maxStack: int | None
    meta: dict[str, Any]
    number: int
    raw: bool
    remainder: str | None
    tags: list[str]
    unlocks: list[str]
    usedIn: list[str]
    weight: int


class LeftOut(TypedDict):
    """
    A part of a source that may change the game's recipes, and was not read: a mod's built-in pack,
    a disabled mod, a folder of scripts.
    """

    path: str
    reason: str
    source: str


class LoopFinding(TypedDict):
    """
    Crafts that together lose nothing and gain something.
    """

    excuse: Excuse | None
    fails: bool
    file: str
    fix: str
    gain: dict[str, int]
    line: NotRequired[int | None]
    recipes: dict[str, int]
    seed: dict[str, int]
    setAside: str
    source: str


class NamedOutput(TypedDict):
    """
    Something that a craft makes, or may make.
    """

    aux: NotRequired[int]
    chance: NotRequired[Chance]
    count: int
    damage: NotRequired[int]
    data: NotRequired[dict[str, Any]]
    item: str
    oneOf: NotRequired[bool]
    remainder: NotRequired[bool]
    rollEach: NotRequired[bool]


class NamedStack(TypedDict):
    """
    A stack that names its item, and so means the same in every book. Saves and answers hold these.
    """

    aux: NotRequired[int]
    count: int
    damage: NotRequired[int]
    data: NotRequired[dict[str, Any]]
    item: str


class NeedsLoader(TypedDict):
    """
    A file that uses a loader's own forms, in a book for which no loader is known. Another loader,
    and the unmodded game, read it otherwise or not at all.
    """

    file: str
    loader: str
    source: str


class Place1(TypedDict):
    """
    A position among the inventory's slots that were given.
    """

    slot: int


class Place2(TypedDict):
    """
    A cell of the grid, row by row from 0.
    """

    cell: int


Place: TypeAlias = Place1 | Place2


class PlanCrafts(TypedDict):
    """
    A run of equal crafts.
    """

    fuel: NotRequired[dict[str, int]]
    keeps: NotRequired[dict[str, int]]
    makes: dict[str, int]
    recipe: str
    station: str
    takes: dict[str, int]
    times: int
    wears: NotRequired[dict[str, int]]
    wins: NotRequired[dict[str, int]]


PlanRole: TypeAlias = Literal["goal", "ingredient", "fuel", "tool"]


PlanSource: TypeAlias = Literal["held", "gathered", "made", "madeAbove", "earlierRound"]


PlanStatus: TypeAlias = Literal["Ready", "MissingIngredients", "TooComplex"]


class RecipeChange(TypedDict):
    """
    A recipe that is not as it was. A change to one of its tags is no change to it.
    """

    fields: list[str]
    id: str
    new: dict[str, Any]
    old: dict[str, Any]


class RecipeChanges(TypedDict):
    """
    How things of one kind differ.
    """

    added: list[str]
    changed: list[RecipeChange]
    removed: list[str]


class Remainder(TypedDict):
    """
    What is handed back for one cell.
    """

    aux: NotRequired[int]
    cell: int
    count: int
    damage: NotRequired[int]
    data: NotRequired[dict[str, Any]]
    item: str


class RequestError(TypedDict):
    """
    A request that is malformed, or that names what the book lacks. Its JSON is `{"error": text}`.
    """

    error: str


class Requirement(TypedDict):
    """
    An amount of one ingredient.
    """

    chance: NotRequired[Chance]
    ingredient: str
    items: list[str]
    keep: bool
    mix: bool
    quantity: int
    wear: NotRequired[int]


Rule: TypeAlias = Literal[
    "repair",
    "firework_star",
    "firework_fade",
    "firework_rocket",
    "map_cloning",
    "map_extending",
    "transmute",
    "dye",
    "imbue",
    "decorated_pot",
    "banner_copy",
    "book_copy",
    "shield_decoration",
    "recolor",
    "stew",
    "banner_pattern",
    "smithing_transform",
    "smithing_trim",
    "host",
]


class SearchAnswer(TypedDict):
    """
    The items that fit.
    """

    items: list[FoundItem]
    total: int


SettledBy: TypeAlias = Literal[
    "option",
    "gameJar",
    "export",
    "minecraftData",
    "launcher",
    "mods",
    "packMeta",
    "packFiles",
]


Severity: TypeAlias = Literal["warning", "error"]


SkipCause: TypeAlias = Literal[
    "brokenFile",
    "undefinedTag",
    "needsBase",
    "unknownItem",
    "ignoredPack",
    "wrongFolder",
    "unsupportedType",
    "unsupported",
]


class SkippedFinding(TypedDict):
    """
    A recipe that is not in the book although nothing switched it off.
    """

    cause: SkipCause
    excuse: Excuse | None
    fails: bool
    file: str
    fix: str
    id: str
    line: NotRequired[int | None]
    reason: str
    source: str


class StationFacts(TypedDict):
    """
    What a book knows of a station.
    """

    cooks: bool
    id: str
    minWindow: str | None
    playerPicks: bool
    retired: NotRequired[bool]


Status: TypeAlias = Literal[
    "Ready",
    "MissingIngredients",
    "Locked",
    "NoCapacity",
    "TooComplex",
    "Invalid",
    "Changed",
]


class TagChange(TypedDict):
    """
    A tag whose members are not as they were.
    """

    added: list[str]
    id: str
    removed: list[str]


class TagChanges(TypedDict):
    """
    How things of one kind differ.
    """

    added: list[str]
    changed: list[TagChange]
    removed: list[str]


Transfer = TypedDict(
    "Transfer",
    {
        "count": int,
        "from": Place,
        "to": Place,
    },
)


Unseen: TypeAlias = Literal["scripts", "mods", "otherStations"]


Why: TypeAlias = Literal[
    "raw", "unmade", "seed", "chance", "forbidden", "locked", "skipped", "removed"
]


class WrongCell(TypedDict):
    """
    A cell that does not hold what a recipe wants.
    """

    cell: int
    needs: str | None


Cell: TypeAlias = str | CellStack | None


class ClickAnswer(TypedDict):
    """
    A grid and an inventory after a click.
    """

    grid: list[list[NamedStack | None]]
    missing: NotRequired[list[int]]
    recipe: str | None
    slots: list[NamedStack | None]
    times: int
    transfers: NotRequired[list[Transfer]]
    unknown: NotRequired[list[str]]


class Diagnostic(TypedDict):
    """
    One problem in a source: its cause and its place. It displays as one line, with control
    characters escaped.
    """

    code: str
    column: int | None
    excerpt: NotRequired[str | None]
    file: str
    line: int | None
    message: str
    severity: Severity
    source: str


class DiagnosticFinding(TypedDict):
    """
    A warning or an error of the compile.
    """

    code: str
    column: int | None
    excerpt: NotRequired[str | None]
    excuse: Excuse | None
    fails: bool
    file: str
    line: int | None
    message: str
    severity: Severity
    source: str


class DiffAnswer(TypedDict):
    """
    The recipes and tags that were added, removed and changed, each in the order of their names.
    """

    recipes: RecipeChanges
    tags: TagChanges
    unseen: NotRequired[list[Unseen]]


GridRow: TypeAlias = list[Cell]


class Nearest(TypedDict):
    """
    A recipe that a grid almost matches.
    """

    recipe: str
    wrong: list[WrongCell]


class PlanBranch(TypedDict):
    """
    One line of a plan's tree. What it is made from follows it, one level deeper.
    """

    count: int
    depth: int
    item: str
    recipe: NotRequired[str | None]
    role: PlanRole
    source: PlanSource
    times: NotRequired[int | None]


class PreviewAnswer(TypedDict):
    """
    The plan for one batch. Its counts are by item, in the order of the names.
    """

    chances: NotRequired[list[NamedOutput]]
    ingredients: dict[str, int]
    kept: NotRequired[dict[str, int]]
    lacks: NotRequired[dict[str, int]]
    missing: dict[str, int]
    outputs: dict[str, int]
    reason: NotRequired[str]
    searchWork: int
    status: Status
    unknown: NotRequired[list[str]]
    wear: NotRequired[dict[str, int]]


class Reason(TypedDict):
    """
    Why an item is to be gathered.
    """

    recipe: NotRequired[str | None]
    source: NotRequired[str | None]
    why: Why


class RecipeEntry(TypedDict):
    """
    A recipe in a list.
    """

    grid: NotRequired[list[list[str | None]]]
    gridIngredients: NotRequired[list[list[int | None]]]
    group: str
    id: str
    ingredients: NotRequired[list[Requirement]]
    kind: NotRequired[str]
    meta: NotRequired[dict[str, Any]]
    outputs: NotRequired[list[NamedOutput]]
    priority: NotRequired[int]
    result: NamedStack | None
    roles: NotRequired[dict[str, list[str]]]
    seconds: NotRequired[float]
    special: NotRequired[Rule | None]
    station: str
    unlock: NotRequired[str | None]
    unlockTriggers: NotRequired[list[dict[str, Any]]]
    unlockedBy: NotRequired[list[str]]
    xp: NotRequired[float]


class CompileAnswer(TypedDict):
    """
    What came of a compile. After one that failed, the first three counts are 0.
    """

    bytes: int
    causes: dict[str, int]
    diagnostics: list[Diagnostic]
    disabled: int
    fluidUnit: NotRequired[FluidUnit]
    game: str | None
    gameFrom: SettledBy | None
    items: int
    leftOut: list[LeftOut]
    loader: str | None
    loaderFrom: SettledBy | None
    overridden: int
    read: int
    recipes: int
    skipped: dict[str, int]
    unseen: NotRequired[list[Unseen]]


Grid: TypeAlias = list[GridRow]


class InspectAnswer(TypedDict):
    """
    What the book has under a name, which may be both a recipe's and an item's.
    """

    absent: NotRequired[list[AbsentRecipe]]
    fluidUnit: NotRequired[FluidUnit]
    fuels: NotRequired[list[str] | None]
    game: str | None
    gameFrom: SettledBy | None
    id: str
    item: NotRequired[ItemFacts | None]
    loader: str | None
    loaderFrom: SettledBy | None
    members: NotRequired[list[str] | None]
    recipes: list[RecipeEntry]
    stations: NotRequired[list[StationFacts] | None]
    unseen: NotRequired[list[Unseen]]
    version: int


class MatchAnswer(TypedDict):
    """
    What a grid makes.
    """

    all: NotRequired[list[str] | None]
    chance: NotRequired[Chance]
    extras: NotRequired[list[NamedOutput]]
    nearest: NotRequired[Nearest | None]
    recipe: str | None
    remainders: list[Remainder]
    result: NamedStack | None
    unknown: NotRequired[list[str]]


class CanMakeRecipeAnswer(TypedDict):
    """
    How far some items go toward one recipe.
    """

    craftable: int
    grid: Grid
    locked: NotRequired[bool]
    missing: list[int]
    undecided: NotRequired[list[str]]
    unknown: NotRequired[list[str]]


class ConflictFinding(TypedDict):
    """
    A recipe that can lose a grid to another.
    """

    beatenBy: list[str]
    excuse: Excuse | None
    fails: bool
    file: str
    fix: str
    grid: Grid
    line: NotRequired[int | None]
    loser: str
    sameResult: bool
    source: str
    station: str
    unreachable: bool | None
    winner: str
    winnerIsCertain: bool


class CheckAnswer(TypedDict):
    """
    What a check found.
    """

    checked: str
    conflicts: list[ConflictFinding]
    diagnostics: list[DiagnosticFinding]
    disabled: int
    fluidUnit: NotRequired[FluidUnit]
    game: str | None
    gameFrom: SettledBy | None
    generators: list[str]
    known: NotRequired[int]
    lacksGame: bool
    leftOut: list[LeftOut]
    loader: str | None
    loaderFrom: SettledBy | None
    loops: list[LoopFinding]
    loopsUndecided: NotRequired[bool]
    needsLoader: list[NeedsLoader]
    passes: bool
    skipped: list[SkippedFinding]
    tagsOfBase: list[str]
    unchecked: int
    unobtainable: list[str]
    unseen: NotRequired[list[Unseen]]
    verdict: str


Answer: TypeAlias = Union[
    MatchAnswer,
    CanMakeAnswer,
    CanMakeRecipeAnswer,
    PreviewAnswer,
    InspectAnswer,
    CheckAnswer,
    "PlanAnswer",
    SearchAnswer,
    ClickAnswer,
]


class PlanAnswer(TypedDict):
    """
    A plan. Its counts are by item, in the order of the names.
    """

    certain: bool
    crafts: int
    goal: dict[str, int]
    leftovers: dict[str, int]
    mayBeMore: NotRequired[bool]
    missing: dict[str, int]
    optimal: bool
    reasons: dict[str, Reason]
    seconds: float
    status: PlanStatus
    steps: list[PlanStep]
    tree: NotRequired[list[PlanBranch] | None]
    unknown: NotRequired[list[str]]
    unseen: NotRequired[list[Unseen]]


class PlanRepeat(TypedDict):
    """
    Steps that are done again and again.
    """

    steps: list[PlanStep]
    times: int


PlanStep: TypeAlias = PlanCrafts | PlanRepeat
