// What the tests share. Each file is a program, which ends at its first failed check.

#include <craftdex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(int holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nlast error: %s\n", file, line, what, craftdex_last_error());
        exit(1);
    }
}

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == CRAFTDEX_OK)
#define REFUSED(call, status, cause)                                                               \
    CHECK((call) == (status) && strstr(craftdex_last_error(), cause) != NULL)

static inline craftdex_book *compiled(uint32_t kind, const char *name) {
    const craftdex_source source = {kind, name, NULL, 0};
    craftdex_book *book;
    OK(craftdex_book_compile(&source, 1, NULL, &book, NULL));
    return book;
}

static inline craftdex_station *table_of(const craftdex_book *book) {
    craftdex_station *table;
    OK(craftdex_station_new(book, "crafting", &table));
    return table;
}

static inline craftdex_slot slot(const craftdex_book *book, const char *name, uint32_t count) {
    craftdex_slot named;
    OK(craftdex_slot_named(book, name, count, &named));
    return named;
}
