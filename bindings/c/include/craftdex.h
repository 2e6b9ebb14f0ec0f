// craftdex: a crafting engine. cbindgen writes this file from src/.
//
// Status. A negative return is a CRAFTDEX_* status, and craftdex_last_error() then has its cause.
// A call that fails changes nothing that it was given, but may have written to its outputs.
//
// Pointers. A null one is refused, unless it is called optional or its array is empty. Any other
// must point to what its type and length say, and outputs must not overlap inputs. Text is UTF-8,
// ended by a zero byte. The library keeps none of your pointers after a call, but a rule's.
//
// Ownership. What a call hands you through a pointer to a pointer is yours: pass it once to the
// matching craftdex_*_free, which also takes null. Each handle keeps its book's memory alive, so
// they may be freed in any order. Arrays are always yours.
//
// Lists. A call that takes `out`, `capacity` and `count` sets `*count` to the length of its answer.
// If that is over `capacity` it returns CRAFTDEX_SHORT_BUFFER, and you repeat it with more room.
//
// Threads. Any number of threads may use a handle at once through pointers to const. A call that
// takes it otherwise must be alone with it, as must its free. The library starts threads only inside
// a compile, a `check` query or a large batch, and ends them before it returns.


#ifndef CRAFTDEX_H
#define CRAFTDEX_H

#include <stddef.h>
#include <stdint.h>

// The inventory does not hold the recipe's ingredients.
#define CRAFTDEX_VERDICT_MISSING 0

// It does.
#define CRAFTDEX_VERDICT_CRAFTABLE 1

// The search for a workshop recipe spent the book's limit without an answer.
#define CRAFTDEX_VERDICT_UNDECIDED 2

// The source is a book file, an archive, or anything that holds packs.
#define CRAFTDEX_SOURCE_RECIPES 0

// The source is an item catalog. One that pins numbers lets a server pass its own.
#define CRAFTDEX_SOURCE_ITEMS 1

// The source is a file of machine mappings.
#define CRAFTDEX_SOURCE_MAPPINGS 2

// The source is the bundled book "console", "console-extended" or "workshop".
#define CRAFTDEX_SOURCE_BUNDLED 3

// The source is a jar or a resource pack, of which only the labels count.
#define CRAFTDEX_SOURCE_LABELS 4

// Take `stack.count` items from the cell `place`, or in a tick from that slot.
#define CRAFTDEX_EFFECT_TAKE 0

// The stack is the result, for the player. It may be more than fits one slot.
#define CRAFTDEX_EFFECT_RESULT 1

// The stack is a further output, for the player.
#define CRAFTDEX_EFFECT_EXTRA 2

// The stack is handed back for the cell `place`. It stays there if the cell is now empty, and
// otherwise goes to the player.
#define CRAFTDEX_EFFECT_REMAINDER 3

// Add the stack to the cell `place`, which is empty or holds the same.
#define CRAFTDEX_EFFECT_ADD_TO_CELL 4

// Add the stack to the inventory's slot `place`, which is empty or holds the same.
#define CRAFTDEX_EFFECT_ADD_TO_SLOT 5

// Drop the stack into the world.
#define CRAFTDEX_EFFECT_DROP 6

// The cells are the rows of a pattern.
#define CRAFTDEX_DISPLAY_SHAPED 0

// The cells lie anywhere.
#define CRAFTDEX_DISPLAY_SHAPELESS 1

// The one cell is cooked.
#define CRAFTDEX_DISPLAY_FURNACE 2

// The one cell is cut, and the player picks the result.
#define CRAFTDEX_DISPLAY_STONECUTTER 3

// The cells are the template, the base and the addition.
#define CRAFTDEX_DISPLAY_SMITHING 4

// The place is a slot of the inventory.
#define CRAFTDEX_PLACE_SLOT 0

// The place is a cell of the grid.
#define CRAFTDEX_PLACE_CELL 1

// A flag: cooking needs no fuel.
#define CRAFTDEX_PLAN_NO_FUEL 1

// A flag: make as many times the goal as the stock allows.
#define CRAFTDEX_PLAN_MAX 2

// A flag: search for the fewest crafts from the stock, instead of following the usual ways.
#define CRAFTDEX_PLAN_FEWEST 4

// The steps reach the goal from the stock.
#define CRAFTDEX_GOAL_READY 0

// No steps do. Those of the plan work on the stock and what is `missing`.
#define CRAFTDEX_GOAL_MISSING_INGREDIENTS 1

// No steps from the stock were found or ruled out. The plan has a bill all the same.
#define CRAFTDEX_GOAL_TOO_COMPLEX 2

// Success.
#define CRAFTDEX_OK 0

// The answer depends on the data of some slots, which craftdex_data_wanted lists. Repeat the call
// with it.
#define CRAFTDEX_NEEDS_DATA -1

// The answer is longer than `capacity`. Repeat the call with room for `*count`.
#define CRAFTDEX_SHORT_BUFFER -2

// A pointer that is needed is null.
#define CRAFTDEX_NULL_POINTER -3

// Text is not UTF-8.
#define CRAFTDEX_BAD_UTF8 -4

// A size, a position or some JSON is not what the call takes.
#define CRAFTDEX_BAD_ARGUMENT -5

// The book has no item, recipe or station of that name or number.
#define CRAFTDEX_UNKNOWN_NAME -6

// A recipe or a menu is not of this book.
#define CRAFTDEX_OTHER_BOOK -7

// A file could not be read or written.
#define CRAFTDEX_IO_ERROR -8

// The bytes are no archive, a damaged one, or one that needs a later release.
#define CRAFTDEX_BAD_ARCHIVE -9

// The sources have errors.
#define CRAFTDEX_BAD_SOURCES -10

// The grid does not match the recipe that was ordered, or any.
#define CRAFTDEX_NO_MATCH -11

// The recipe has no grid, or is too large for this one.
#define CRAFTDEX_DOES_NOT_FIT -12

// What must leave the grid does not fit in the inventory.
#define CRAFTDEX_NO_ROOM -13

// A fault in the library. Please report it.
#define CRAFTDEX_INTERNAL_ERROR -14

// A book with changes cannot answer that. Use the one that craftdex_patch_compile gives.
#define CRAFTDEX_NEEDS_COMPILE -15

// A workshop could not do what it was told.
#define CRAFTDEX_REFUSED -16

// A save is malformed, or does not fit the book.
#define CRAFTDEX_BAD_SAVE -17

// A recipe book. It never changes.
typedef struct craftdex_book craftdex_book;

// Sources, items, tags and single recipes, on their way into a book.
typedef struct craftdex_compiler craftdex_compiler;

// Some recipes of one book, such as those that a crafting table offers.
typedef struct craftdex_menu craftdex_menu;

// Changes to a book's recipes, such as plugins make.
typedef struct craftdex_patch craftdex_patch;

// The matcher for one station's recipes.
typedef struct craftdex_station craftdex_station;

// What an autocrafter holds. Change the few counts that have changed, and no plan reads the rest.
typedef struct craftdex_stock craftdex_stock;

// Follows one inventory, and tells which recipes each change makes craftable or takes away.
typedef struct craftdex_tracker craftdex_tracker;

// One player's items and work. Its options and commands are JSON, as `craftdex schema workshop`
// describes them.
typedef struct craftdex_workshop craftdex_workshop;

// Stands for a recipe of one book, and is above 0. In a compiled book, its low 32 bits are the
// recipe's position. Another book refuses it, so a save holds the recipe's name instead.
typedef int64_t craftdex_recipe;

// Some items of one kind. It is empty if its `item` or its `count` is 0.
typedef struct craftdex_slot {
    // The item's number in the book. One that the book lacks matches nothing.
    uint32_t item;
    // How many there are.
    uint32_t count;
    // How worn the item is.
    uint32_t damage;
    // The variant of the item, such as a dye's colour in older games.
    uint16_t aux;
    // Not 0 if the stack has data, such as a name or enchantments.
    uint16_t has_data;
} craftdex_slot;

// An inventory of up to 65,535 slots.
typedef struct craftdex_slots {
    // `len` slots.
    const struct craftdex_slot *slots;
    // As the `data` of a grid.
    const char *const *data;
    // The number of slots.
    size_t len;
} craftdex_slots;

// A recipe, and whether it can be made.
typedef struct craftdex_offer {
    // The recipe.
    craftdex_recipe recipe;
    // One of CRAFTDEX_VERDICT_*.
    uint32_t verdict;
} craftdex_offer;

// One input of a compile.
typedef struct craftdex_source {
    // One of CRAFTDEX_SOURCE_*.
    uint32_t kind;
    // A path. With `bytes`, it is only what diagnostics call them.
    const char *name;
    // Optional: the file's content.
    const uint8_t *bytes;
    // The number of `bytes`.
    size_t len;
} craftdex_source;

// A plain grid recipe. Give any other as JSON.
typedef struct craftdex_recipe_def {
    // Its name.
    const char *id;
    // Optional: where it is made, if not at "crafting".
    const char *station;
    // `len` ingredients, row by row: each an item, a "#tag", or null for an empty cell.
    const char *const *cells;
    // Their number.
    size_t len;
    // The cells in a row of its pattern, or 0 if it is shapeless.
    uint32_t width;
    // The item that it makes.
    const char *result;
    // How many.
    uint32_t count;
} craftdex_recipe_def;

// A crafting window of up to 16x16 cells.
typedef struct craftdex_grid {
    // `width * height` slots, row by row.
    const struct craftdex_slot *cells;
    // Optional until a call returns CRAFTDEX_NEEDS_DATA: one pointer for each cell. That of a cell
    // which `has_data` is a JSON object, or null until it is wanted. The others are not read.
    const char *const *data;
    // The number of columns.
    uint32_t width;
    // The number of rows.
    uint32_t height;
} craftdex_grid;

// What to craft from a grid.
typedef struct craftdex_order {
    // A recipe that the grid matches, or 0 for its winner.
    craftdex_recipe recipe;
    // The most crafts to make.
    uint32_t times;
    // A fresh random number, to roll the recipe's chances with. The same one gives the same rolls.
    // With 0 only what is certain is given, and whatever may be consumed is.
    uint64_t seed;
} craftdex_order;

// One change that the host makes. Make them all, in order, or none.
typedef struct craftdex_effect {
    // One of CRAFTDEX_EFFECT_*.
    uint32_t kind;
    // A cell or a slot, if the kind has one.
    uint32_t place;
    // The items.
    struct craftdex_slot stack;
    // Their data as a JSON object, which is yours to free, if the stack `has_data`, or null.
    char *data;
} craftdex_effect;

// A number of items that could share a slot. It may be more than any stack holds.
typedef struct craftdex_lot {
    // The item's number.
    uint32_t item;
    // Its variant.
    uint16_t aux;
    // How many.
    uint64_t count;
    // How worn they are.
    uint32_t damage;
    // Optional: their data, as a JSON object.
    const char *data;
} craftdex_lot;

// A list that belongs to a plan or a display.
typedef struct craftdex_lots {
    // `len` lots.
    const struct craftdex_lot *lots;
    // Their number.
    size_t len;
} craftdex_lots;

// What one cell of a display accepts.
typedef struct craftdex_ingredient {
    // The name of the tag, if it is just one tag, or null.
    const char *tag;
    // One of each item that will do. An empty cell has none.
    struct craftdex_lots members;
} craftdex_ingredient;

// All that a client's recipe book is sent of one recipe. Read it, and change nothing in it.
typedef struct craftdex_display {
    // One of CRAFTDEX_DISPLAY_*.
    uint32_t kind;
    // The cells in a row: all of them, unless it is shaped.
    uint32_t width;
    // `len` cells.
    const struct craftdex_ingredient *cells;
    // Their number.
    size_t len;
    // What they make, of the first items that will do.
    struct craftdex_lot result;
    // Where it is made.
    const char *station;
    // Recipes with the same group share a button. It is empty for none.
    const char *group;
    // The tab that it is on.
    const char *category;
    // How long it cooks.
    double seconds;
    // The experience of one craft, in millionths of a point.
    uint32_t xp_millionths;
} craftdex_display;

// A slot of the inventory, or a cell of the grid.
typedef struct craftdex_place {
    // CRAFTDEX_PLACE_SLOT or CRAFTDEX_PLACE_CELL.
    uint32_t kind;
    // Counted from 0.
    uint32_t index;
} craftdex_place;

// Items that go to a place which is empty or holds the same, within its stack size.
typedef struct craftdex_transfer {
    // CRAFTDEX_PLACE_SLOT or CRAFTDEX_PLACE_CELL.
    uint32_t from_kind;
    // The slot or the cell that they leave.
    uint32_t from;
    // CRAFTDEX_PLACE_SLOT or CRAFTDEX_PLACE_CELL.
    uint32_t to_kind;
    // The slot or the cell that they go to.
    uint32_t to;
    // How many.
    uint32_t count;
} craftdex_transfer;

// Crafts of one recipe, or the head of a block of steps that repeats.
typedef struct craftdex_step {
    // What is made, or 0 for a block.
    craftdex_recipe recipe;
    // How many crafts, or how many rounds of the block.
    uint64_t times;
    // How many of the following steps are inside the block, at any depth.
    size_t span;
    // What one craft consumes.
    struct craftdex_lots takes;
    // What one craft makes and hands back.
    struct craftdex_lots makes;
    // The tools that it needs and leaves as they are.
    struct craftdex_lots keeps;
    // The tools that it wears. A lot's `count` is the damage of one craft.
    struct craftdex_lots wears;
    // What is burnt for all of the crafts together.
    struct craftdex_lots fuel;
} craftdex_step;

// How to reach a goal, or what to gather for it. Read it, and change nothing in it.
typedef struct craftdex_plan {
    // One of CRAFTDEX_GOAL_*.
    uint32_t status;
    // 1 if it is proved that no plan has fewer crafts.
    uint32_t optimal;
    // How many crafts there are in all.
    uint64_t crafts;
    // `len` steps, in order.
    const struct craftdex_step *steps;
    // Their number.
    size_t len;
    // What is held at the end.
    struct craftdex_lots goal;
    // What to gather.
    struct craftdex_lots missing;
    // What is held at the end besides the goal. A plan from a kept stock leaves it empty.
    struct craftdex_lots leftovers;
} craftdex_plan;

// What your rule makes.
typedef struct craftdex_made {
    // The items. Their `has_data` is not read.
    struct craftdex_slot stack;
    // The cell whose data they start from, or -1, as it is at first.
    int32_t inherits;
    // Optional: a JSON object of the keys to set in that data. "!key" removes one. It stays yours,
    // and must last until this thread next calls the rule.
    const char *changes;
} craftdex_made;

// Your code, under the name that a book has for it. Set one of the two functions. Any thread that
// uses the book may call it, and it must give the same answer whenever it is shown the same stacks.
typedef struct craftdex_rule {
    // What recipes call it.
    const char *name;
    // A whole recipe. It is shown a grid with all its data, and the recipe's `meta` as JSON. If the
    // grid matches, it fills `made` and returns 1. Malformed `changes` count as no match.
    int32_t (*rule)(void *context,
                    const struct craftdex_grid *grid,
                    const char *meta,
                    struct craftdex_made *made);
    // A test on an ingredient, which returns 1 for a stack that passes. `data` is null for none.
    int32_t (*test)(void *context, const struct craftdex_slot *slot, const char *data);
    // What the function is passed. It must outlive the book and all that is made from that.
    void *context;
} craftdex_rule;

// What a tick tells, besides its effects.
typedef struct craftdex_tick {
    // How many ticks the present work takes in all, for a progress bar. It is 0 for none.
    uint64_t total_ticks;
    // The experience of what was made, in millionths of a point.
    uint64_t xp_millionths;
    // The recipes that were made, and then zeros.
    craftdex_recipe made[3];
} craftdex_tick;

// What a furnace counts, as the game saves it. Start with zeros.
typedef struct craftdex_furnace {
    // The ticks that the fire has left.
    uint32_t burn;
    // The ticks that the burning fuel began with.
    uint32_t burn_total;
    // The ticks that the input has been cooked for. Reset it when a player changes the input.
    uint64_t progress;
    // What the last tick told.
    struct craftdex_tick last;
} craftdex_furnace;

// What a brewing stand counts. Start with zeros.
typedef struct craftdex_brewing {
    // The ticks that the brew has left, or 0 for none.
    uint64_t remaining;
    // How many more brews the fuel that was taken pays for.
    uint32_t fuel;
    // The item that the brew began with. 0 stands for the one in the slot.
    uint32_t reagent;
    // What the last tick told.
    struct craftdex_tick last;
} craftdex_brewing;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "2.0.0". The text stays the library's.
const char *craftdex_version(void);

// Sets how many threads a compile, a `check` query or a batch may keep busy, from now on and for
// the whole process. With 0, as at first, it is one for each core.
void craftdex_set_threads(uint32_t count);

// Reads an archive into memory.
int32_t craftdex_book_open(const char *path, struct craftdex_book **out);

// Reads a copy of an archive.
int32_t craftdex_book_from_bytes(const uint8_t *bytes, size_t len, struct craftdex_book **out);

// Writes the book's archive. The file is replaced whole or not at all.
int32_t craftdex_book_save(const struct craftdex_book *book, const char *path);

// Frees a book.
void craftdex_book_free(struct craftdex_book *book);

// Answers a JSON request as the command `craftdex query` does. So a request that is malformed
// still gives CRAFTDEX_OK, and the answer `{"error": text}`.
int32_t craftdex_query(const struct craftdex_book *book, const char *request, char **answer);

// Frees text that the library handed over: an answer, a report or an item's data.
void craftdex_string_free(char *text);

// The recipes that fit a window. `station` is optional: without it they are those of the crafting
// table and the workshop.
int32_t craftdex_menu_new(const struct craftdex_book *book,
                          const char *station,
                          uint32_t width,
                          uint32_t height,
                          struct craftdex_menu **out);

// A menu of `len` recipes of any stations, such as an autocrafter's patterns.
int32_t craftdex_menu_of(const struct craftdex_book *book,
                         const craftdex_recipe *recipes,
                         size_t len,
                         struct craftdex_menu **out);

// A new menu of those of its recipes that are among `len` others, such as a player has unlocked.
int32_t craftdex_menu_only(const struct craftdex_menu *menu,
                           const craftdex_recipe *recipes,
                           size_t len,
                           struct craftdex_menu **out);

// Frees a menu.
void craftdex_menu_free(struct craftdex_menu *menu);

// Lists the menu's recipes that the inventory can make, in book order, and then any undecided.
int32_t craftdex_can_make(const struct craftdex_menu *menu,
                          const struct craftdex_slots *inventory,
                          struct craftdex_offer *out,
                          size_t capacity,
                          size_t *count);

// How many crafts of a recipe of the menu's book the inventory suffices for, or a status. Room for
// the results is not counted.
int64_t craftdex_largest_batch(const struct craftdex_menu *menu,
                               const struct craftdex_slots *inventory,
                               craftdex_recipe recipe);

// Compiles `len` sources, of which a later one wins.
//
// `options` is optional: a JSON object with any of `game`, `loader`, `packFormat`, `mods`,
// `aliases` (stations by recipe type), and the flags `closedCatalog`, `bundledMappings`,
// `strict` and `denyWarnings`.
//
// `report` is optional too. It gets what `craftdex compile --json` prints, also with
// CRAFTDEX_BAD_SOURCES, and otherwise null.
int32_t craftdex_book_compile(const struct craftdex_source *sources,
                              size_t len,
                              const char *options,
                              struct craftdex_book **out,
                              char **report);

// A compiler without sources. `options` is as for craftdex_book_compile.
int32_t craftdex_compiler_new(const char *options, struct craftdex_compiler **out);

// Frees a compiler.
void craftdex_compiler_free(struct craftdex_compiler *compiler);

// Stacks a source on the others.
int32_t craftdex_compiler_add_source(struct craftdex_compiler *compiler,
                                     const struct craftdex_source *source);

// Adds an item of your registry, with the number that your slots hold for it. Once there is one,
// add them all.
int32_t craftdex_compiler_add_item(struct craftdex_compiler *compiler,
                                   const char *name,
                                   uint32_t number,
                                   uint32_t max_stack);

// Adds `len` items and "#tags" to a tag.
int32_t craftdex_compiler_add_tag(struct craftdex_compiler *compiler,
                                  const char *name,
                                  const char *const *members,
                                  size_t len);

// Adds one recipe, above all sources. If it is faulty, the rest still compile, and the report has
// a warning whose `file` is its id.
int32_t craftdex_compiler_add_recipe(struct craftdex_compiler *compiler,
                                     const struct craftdex_recipe_def *recipe);

// Adds one recipe from JSON: the game's own if it has a `type`, and otherwise a book file's.
int32_t craftdex_compiler_add_recipe_json(struct craftdex_compiler *compiler,
                                          const char *id,
                                          const char *json);

// Compiles it all, with a `report` as for craftdex_book_compile. Then only free the compiler.
int32_t craftdex_compiler_compile(struct craftdex_compiler *compiler,
                                  struct craftdex_book **out,
                                  char **report);

// What a result slot shows: one craft of `recipe`, or with 0 of the winner. `*data` gets its data
// as a JSON object, or null if it has none.
int32_t craftdex_result(const struct craftdex_station *station,
                        const struct craftdex_grid *grid,
                        craftdex_recipe recipe,
                        struct craftdex_slot *out,
                        char **data);

// Lists the effects of as many crafts as the grid's stacks allow: TAKE, RESULT, EXTRA and
// REMAINDER. Returns the number of crafts, or a status.
int64_t craftdex_assemble(const struct craftdex_station *station,
                          const struct craftdex_grid *grid,
                          const struct craftdex_order *order,
                          struct craftdex_effect *out,
                          size_t capacity,
                          size_t *count);

// A shift-click on the result: as many crafts as the grid's stacks allow and the inventory has
// room for. Lists TAKE, ADD_TO_CELL and ADD_TO_SLOT. Returns the number of crafts, or a status.
int64_t craftdex_craft_into(const struct craftdex_station *station,
                            const struct craftdex_grid *grid,
                            const struct craftdex_slots *inventory,
                            const struct craftdex_order *order,
                            struct craftdex_effect *out,
                            size_t capacity,
                            size_t *count);

// How a client draws a recipe. `*out` gets null for one with nothing to draw, such as a repair.
int32_t craftdex_display_new(const struct craftdex_book *book,
                             craftdex_recipe recipe,
                             struct craftdex_display **out);

// Frees a display, with its lists and text.
void craftdex_display_free(struct craftdex_display *display);

// Lists the recipes that picking up a stack unlocks in a recipe book. `data` is its JSON object,
// and is optional until it is wanted.
int32_t craftdex_recipes_unlocked_by(const struct craftdex_book *book,
                                     const struct craftdex_slot *slot,
                                     const char *data,
                                     craftdex_recipe *out,
                                     size_t capacity,
                                     size_t *count);

// Lists the items of which picking up any one unlocks a recipe.
int32_t craftdex_recipe_unlocks(const struct craftdex_book *book,
                                craftdex_recipe recipe,
                                struct craftdex_slot *out,
                                size_t capacity,
                                size_t *count);

// The station of this name, such as "crafting" or "smelting".
int32_t craftdex_station_new(const struct craftdex_book *book,
                             const char *name,
                             struct craftdex_station **out);

// Frees a station.
void craftdex_station_free(struct craftdex_station *station);

// The recipe that wins the grid, 0 if none matches, or a status.
craftdex_recipe craftdex_find(const struct craftdex_station *station,
                              const struct craftdex_grid *grid);

// Matches plain items, without aux or data: `width * height` numbers, row by row, with 0 for an
// empty cell. This is the fastest call.
craftdex_recipe craftdex_find_items(const struct craftdex_station *station,
                                    const uint32_t *items,
                                    uint32_t width,
                                    uint32_t height);

// Matches `grids` grids of plain items, which lie one after another in `items`. `out` gets a
// recipe or 0 for each. A large batch is spread over threads.
int32_t craftdex_find_batch(const struct craftdex_station *station,
                            const uint32_t *items,
                            uint32_t width,
                            uint32_t height,
                            size_t grids,
                            craftdex_recipe *out);

// Lists every recipe that matches, winner first. At a stonecutter, the player picks from these.
int32_t craftdex_find_all(const struct craftdex_station *station,
                          const struct craftdex_grid *grid,
                          craftdex_recipe *out,
                          size_t capacity,
                          size_t *count);

// Lists the items that some recipe of the station accepts in `cell`, or with -1 in any. A client
// needs them to tell where a shift-click goes.
int32_t craftdex_station_inputs(const struct craftdex_station *station,
                                int32_t cell,
                                uint32_t *out,
                                size_t capacity,
                                size_t *count);

// The number of an item, or a status. `minecraft:` may be left out, here and in every other name.
int64_t craftdex_item_number(const struct craftdex_book *book, const char *name);

// A slot of `count` items, by a name such as "stick" or "dye@4", or by a label in any letter case.
int32_t craftdex_slot_named(const struct craftdex_book *book,
                            const char *name,
                            uint32_t count,
                            struct craftdex_slot *out);

// An item's full name, as a list of bytes whose last is zero.
int32_t craftdex_item_name(const struct craftdex_book *book,
                           uint32_t item,
                           char *out,
                           size_t capacity,
                           size_t *count);

// Gives the name that players see for an item, as craftdex_item_name gives its id.
int32_t craftdex_item_label(const struct craftdex_book *book,
                            uint32_t item,
                            char *out,
                            size_t capacity,
                            size_t *count);

// How many recipes the book has, or a status.
int64_t craftdex_recipe_count(const struct craftdex_book *book);

// The recipe at a position in book order, or a status.
craftdex_recipe craftdex_recipe_at(const struct craftdex_book *book, uint32_t position);

// The recipe of this name, or a status.
craftdex_recipe craftdex_recipe_named(const struct craftdex_book *book, const char *name);

// A recipe's full name, as a list of bytes whose last is zero.
int32_t craftdex_recipe_name(const struct craftdex_book *book,
                             craftdex_recipe recipe,
                             char *out,
                             size_t capacity,
                             size_t *count);

// Lists every recipe, in book order.
int32_t craftdex_recipes(const struct craftdex_book *book,
                         craftdex_recipe *out,
                         size_t capacity,
                         size_t *count);

// With no changes yet. If added recipes will need your rules, bind the book first.
int32_t craftdex_patch_new(const struct craftdex_book *book, struct craftdex_patch **out);

// Frees a patch.
void craftdex_patch_free(struct craftdex_patch *patch);

// Adds a recipe after all others, or in place of the one with its id. It may name any item and tag
// of the book, and no new one.
int32_t craftdex_patch_add(struct craftdex_patch *patch, const struct craftdex_recipe_def *recipe);

// Adds a recipe from JSON, in the form of craftdex_compiler_add_recipe_json.
int32_t craftdex_patch_add_json(struct craftdex_patch *patch, const char *id, const char *json);

// Removes a recipe, whether it is the book's or was added.
int32_t craftdex_patch_remove(struct craftdex_patch *patch, const char *name);

// The book with the changes so far. It matches, crafts, ticks, arranges, shows recipes and lists
// what can be made. Other calls give CRAFTDEX_NEEDS_COMPILE. An added recipe may have another
// craftdex_recipe in each such book.
int32_t craftdex_patch_book(const struct craftdex_patch *patch, struct craftdex_book **out);

// Makes one whole book with the changes so far, which takes as long as a compile.
int32_t craftdex_patch_compile(const struct craftdex_patch *patch, struct craftdex_book **out);

// Lists the stacks whose data this thread's last CRAFTDEX_NEEDS_DATA asked for. The repeated call
// may ask for more. A plan's goal counts as its grid, and any other list as the inventory.
int32_t craftdex_data_wanted(struct craftdex_place *out, size_t capacity, size_t *count);

// Lists the transfers, in order, that lay a recipe out in the grid for up to `more` further
// crafts. A grid that holds something else is cleared into the inventory first. Named and worn
// stacks are spared. Returns the number of crafts that the grid then holds, or a status.
//
// `missing` is optional: a byte for each cell, which gets 1 if the cell cannot be filled.
int64_t craftdex_arrange(const struct craftdex_book *book,
                         craftdex_recipe recipe,
                         const struct craftdex_grid *grid,
                         const struct craftdex_slots *inventory,
                         uint32_t more,
                         uint8_t *missing,
                         struct craftdex_transfer *out,
                         size_t capacity,
                         size_t *count);

// Plans how to hold `goal` at the end, the usual way. `among` is optional: without it,
// every recipe counts. `flags` is a sum of CRAFTDEX_PLAN_*. craftdex_stock_plan has every option.
int32_t craftdex_plan_new(const struct craftdex_book *book,
                          const struct craftdex_slots *goal,
                          const struct craftdex_slots *stock,
                          const struct craftdex_menu *among,
                          uint32_t flags,
                          struct craftdex_plan **out);

// Frees a plan, with its steps and lists.
void craftdex_plan_free(struct craftdex_plan *plan);

// A new book, in which the recipes that refer to these `len` rules work. Until then they match
// nothing. It fails if the book needs others too. Bind a book before you make anything from it.
int32_t craftdex_book_bind(const struct craftdex_book *book,
                           const struct craftdex_rule *rules,
                           size_t len,
                           struct craftdex_book **out);

// The cause of this thread's last negative status. It stays the library's, and lasts until the
// thread's next call.
const char *craftdex_last_error(void);

// A stock with nothing in it.
int32_t craftdex_stock_new(const struct craftdex_book *book, struct craftdex_stock **out);

// Frees a stock.
void craftdex_stock_free(struct craftdex_stock *stock);

// Says how many items like those of the lot there are. An item that the book lacks is ignored.
int32_t craftdex_stock_set(struct craftdex_stock *stock, const struct craftdex_lot *lot);

// Sets the lot's `count` to the number of such items that there are.
int32_t craftdex_stock_count(const struct craftdex_stock *stock, struct craftdex_lot *lot);

// Plans how to hold `len` lots at the end, and changes nothing. `among` is optional: without it,
// every recipe counts. So is `options`: a JSON object with options of the `plan` query.
int32_t craftdex_stock_plan(const struct craftdex_stock *stock,
                            const struct craftdex_lot *goal,
                            size_t len,
                            const struct craftdex_menu *among,
                            const char *options,
                            struct craftdex_plan **out);

// One tick of a furnace whose slots are the input, the fuel and the output. It moves the counters,
// and lists TAKE, ADD_TO_SLOT and DROP.
int32_t craftdex_tick_furnace(const struct craftdex_station *station,
                              const struct craftdex_slots *slots,
                              struct craftdex_furnace *furnace,
                              struct craftdex_effect *out,
                              size_t capacity,
                              size_t *count);

// Runs ticks of a brewing stand, whose slots are three bottles, the reagent and the fuel.
int32_t craftdex_tick_brewing(const struct craftdex_station *station,
                              const struct craftdex_slots *slots,
                              struct craftdex_brewing *stand,
                              struct craftdex_effect *out,
                              size_t capacity,
                              size_t *count);

// A tracker of a menu's recipes, for an empty inventory.
int32_t craftdex_tracker_new(const struct craftdex_menu *menu, struct craftdex_tracker **out);

// Frees a tracker.
void craftdex_tracker_free(struct craftdex_tracker *tracker);

// Takes note of what the slot at `position` now holds. `data` is its JSON object, and is
// optional until it is wanted. Returns how many verdicts changed, or a status.
int64_t craftdex_tracker_set_slot(struct craftdex_tracker *tracker,
                                  uint32_t position,
                                  const struct craftdex_slot *slot,
                                  const char *data);

// Follows another menu of the same book, as when the player unlocks a recipe. Returns how many
// verdicts changed, or a status.
int64_t craftdex_tracker_set_menu(struct craftdex_tracker *tracker,
                                  const struct craftdex_menu *menu);

// Lists the verdicts that the last new slot or menu changed, in no set order.
int32_t craftdex_tracker_changes(const struct craftdex_tracker *tracker,
                                 struct craftdex_offer *out,
                                 size_t capacity,
                                 size_t *count);

// Lists what can be made now, as craftdex_can_make does.
int32_t craftdex_tracker_list(const struct craftdex_tracker *tracker,
                              struct craftdex_offer *out,
                              size_t capacity,
                              size_t *count);

// An empty one, from options such as `{"slots": 36}`.
int32_t craftdex_workshop_new(const struct craftdex_book *book,
                              const char *options,
                              struct craftdex_workshop **out);

// Reads a save's text. Where a changed book refuses it, `items_only` of 1 cancels its jobs instead.
int32_t craftdex_workshop_from_json(const struct craftdex_book *book,
                                    const char *save,
                                    uint32_t items_only,
                                    struct craftdex_workshop **out);

// Reads a save from a file.
int32_t craftdex_workshop_load(const struct craftdex_book *book,
                               const char *path,
                               uint32_t items_only,
                               struct craftdex_workshop **out);

// Frees a workshop.
void craftdex_workshop_free(struct craftdex_workshop *workshop);

// Does all that a command says, or nothing. One is `{"queue": {"recipe": "torch", "quantity": 2}}`.
int32_t craftdex_workshop_run(struct craftdex_workshop *workshop,
                              const char *command,
                              char **answer);

// Its items, jobs and rolls, as the text of a save.
int32_t craftdex_workshop_to_json(const struct craftdex_workshop *workshop, char **save);

// Writes that text. The file is replaced whole or not at all.
int32_t craftdex_workshop_save(const struct craftdex_workshop *workshop, const char *path);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CRAFTDEX_H */
