// A tour of the library, in C and C++ alike. It needs an archive of a bundled book:
//   craftdex compile console-extended -o console.cdx && ./tour console.cdx

#include <craftdex.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))

static craftdex_book *book;

static int64_t must(int64_t outcome) {
    if (outcome < 0) {
        fprintf(stderr, "craftdex: %s\n", craftdex_last_error());
        exit(1);
    }
    return outcome;
}

static craftdex_slot slot(const char *name, uint32_t count) {
    craftdex_slot named;
    must(craftdex_slot_named(book, name, count, &named));
    return named;
}

// A name has at most 512 bytes.
static char name[513];

static const char *item_name(uint32_t item) {
    size_t length;
    must(craftdex_item_name(book, item, name, sizeof name, &length));
    return name;
}

static const char *recipe_name(craftdex_recipe recipe) {
    size_t length;
    must(craftdex_recipe_name(book, recipe, name, sizeof name, &length));
    return name;
}

static void craft_torches(const craftdex_station *table) {
    const craftdex_slot cells[] = {slot("coal", 3), slot("stick", 5)};
    const craftdex_grid grid = {cells, NULL, 1, 2};
    printf("the grid matches %s\n", recipe_name(must(craftdex_find(table, &grid))));

    const craftdex_order all = {0, UINT32_MAX, 0};
    craftdex_effect effects[8];
    size_t count;
    must(craftdex_assemble(table, &grid, &all, effects, LENGTH(effects), &count));
    for (size_t i = 0; i < count; i++) {
        const char *verb = effects[i].kind == CRAFTDEX_EFFECT_TAKE ? "take" : "give";
        printf("%s %" PRIu32 " %s\n", verb, effects[i].stack.count,
               item_name(effects[i].stack.item));
        craftdex_string_free(effects[i].data);
    }
}

// A host turns its items' data into JSON only when a recipe reads it.
static void fade_a_firework(const craftdex_station *table) {
    craftdex_slot cells[] = {slot("firework_charge", 1), slot("dye@1", 1)};
    cells[0].has_data = 1;
    const char *json[] = {"{\"Explosion\": {\"Type\": 1}}", NULL};
    craftdex_grid grid = {cells, NULL, 2, 1};

    craftdex_slot result;
    char *data;
    int32_t status = craftdex_result(table, &grid, 0, &result, &data);
    if (status == CRAFTDEX_NEEDS_DATA) {
        grid.data = json;
        status = craftdex_result(table, &grid, 0, &result, &data);
    }
    must(status);
    printf("faded: %s %s\n", item_name(result.item), data);
    craftdex_string_free(data);
}

static void follow_a_bag(void) {
    craftdex_menu *menu;
    craftdex_tracker *tracker;
    must(craftdex_menu_new(book, NULL, 2, 2, &menu));
    must(craftdex_tracker_new(menu, &tracker));

    const craftdex_slot planks = slot("planks", 2);
    must(craftdex_tracker_set_slot(tracker, 0, &planks, NULL));
    craftdex_offer offers[64];
    size_t count;
    must(craftdex_tracker_list(tracker, offers, LENGTH(offers), &count));
    for (size_t i = 0; i < count; i++) {
        printf("two planks make %s\n", recipe_name(offers[i].recipe));
    }
    craftdex_tracker_free(tracker);
    craftdex_menu_free(menu);
}

static void plan_a_pickaxe(void) {
    const craftdex_slot pickaxe = slot("wooden_pickaxe", 1), logs = slot("log", 2);
    const craftdex_slots goal = {&pickaxe, NULL, 1}, stock = {&logs, NULL, 1};
    craftdex_plan *plan;
    must(craftdex_plan_new(book, &goal, &stock, NULL, 0, &plan));
    for (size_t i = 0; i < plan->len; i++) {
        const craftdex_step *step = &plan->steps[i];
        printf("step: %" PRIu64 " x %s\n", step->times,
               step->recipe ? recipe_name(step->recipe) : "the steps below");
    }
    craftdex_plan_free(plan);
}

static void search(void) {
    char *answer;
    must(craftdex_query(book, "{\"query\": \"search\", \"text\": \"cake\"}", &answer));
    puts(answer);
    craftdex_string_free(answer);
}

int main(int argc, char **argv) {
    craftdex_station *table;
    must(craftdex_book_open(argc > 1 ? argv[1] : "console.cdx", &book));
    must(craftdex_station_new(book, "crafting", &table));

    craft_torches(table);
    fade_a_firework(table);
    follow_a_bag();
    plan_a_pickaxe();
    search();

    craftdex_station_free(table);
    craftdex_book_free(book);
    return 0;
}
