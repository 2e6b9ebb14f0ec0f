// The hot calls allocate nothing once they are warm. `test` has valgrind count the allocations of
// one round and of many.

#include "kit.h"

int main(int argc, char **argv) {
    craftdex_book *book;
    craftdex_menu *menu;
    craftdex_tracker *tracker;
    OK(craftdex_book_open("sampler-1.cdx", &book));
    craftdex_station *table = table_of(book);
    OK(craftdex_menu_new(book, NULL, 3, 3, &menu));
    OK(craftdex_tracker_new(menu, &tracker));
    const craftdex_slot oak = slot(book, "oak", 5), cells[9] = {oak, {0}, {0}, oak};
    const uint32_t items[9] = {oak.item, 0, 0, oak.item};
    const craftdex_grid grid = {cells, NULL, 3, 3};

    for (int rounds = argc > 1 ? atoi(argv[1]) : 1; rounds > 0; rounds--) {
        craftdex_recipe found;
        craftdex_slot made;
        craftdex_effect effects[8];
        craftdex_offer offers[32];
        char *data;
        size_t count;
        OK(craftdex_find_batch(table, items, 3, 3, 1, &found));
        CHECK(found > 0 && craftdex_find(table, &grid) == found);
        CHECK(craftdex_find_items(table, items, 3, 3) == found);
        OK(craftdex_result(table, &grid, 0, &made, &data));
        CHECK(craftdex_assemble(table, &grid, &(craftdex_order){0, 2, 0}, effects, 8, &count) == 2);
        OK(craftdex_can_make(menu, &(craftdex_slots){cells, NULL, 9}, offers, 32, &count));
        CHECK(craftdex_tracker_set_slot(tracker, 0, &oak, NULL) > 0);
        OK(craftdex_tracker_list(tracker, offers, 32, &count));
        CHECK(craftdex_tracker_set_slot(tracker, 0, &cells[1], NULL) > 0);
    }
    craftdex_tracker_free(tracker);
    craftdex_menu_free(menu);
    craftdex_station_free(table);
    craftdex_book_free(book);
    return 0;
}
