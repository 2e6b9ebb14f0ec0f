"""Times `find_batch` beside Rust's own batch of the same grids, on one thread.

Usage: bench.py ARCHIVE
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import timeit
from array import array
from collections.abc import Iterator
from functools import partial

import craftdex
from craftdex import Book
from craftdex.answers import RecipeEntry

GRIDS = 65_536


def hit(book: Book, recipe: RecipeEntry) -> list[int]:
    rows, cells = recipe["gridIngredients"], [0] * 9
    top, left = random.randint(0, 3 - len(rows)), random.randint(0, 3 - len(rows[0]))
    for y, row in enumerate(rows, top):
        for x, position in enumerate(row, left):
            if position is not None:
                item = random.choice(recipe["ingredients"][position]["items"])
                cells[3 * y + x] = book.item_number(item.partition("@")[0])
    return cells


def stream(book: Book) -> Iterator[int]:
    """Half of the grids are hits, and half are hits with one cell changed."""
    entries = (book.inspect(name)["recipes"][0] for name in book.recipes)
    recipes = [it for it in entries if it["station"] == "crafting" and it["grid"]]
    for _ in range(GRIDS):
        cells = hit(book, random.choice(recipes))
        if random.random() < 0.5:
            cells[random.randrange(9)] = random.choice(hit(book, random.choice(recipes)))
        yield from cells


def in_rust(archive: str, grids: bytes) -> float:
    with tempfile.NamedTemporaryFile() as file:
        file.write(grids)
        file.flush()
        command = ["cargo", "run", "-q", "-r", "-p", "craftdex-bindings", "--example", "batch"]
        one_thread = {**os.environ, "RAYON_NUM_THREADS": "1"}
        return float(subprocess.check_output([*command, archive, file.name], env=one_thread))


def main(archive: str) -> None:
    random.seed(7)
    craftdex.set_threads(1)
    book = Book.open(archive)
    narrow = array("I", stream(book))
    rust = in_rust(archive, narrow.tobytes())
    print(f"Rust: {rust:.1f} ns a grid")
    for grids in (narrow, array("q", narrow)):
        times = timeit.repeat(partial(book.find_batch, grids), number=1, repeat=201)
        python = statistics.median(times) * 1e9 / GRIDS
        print(f"Python, {8 * grids.itemsize} bits: {python:.1f} ns, {python / rust:.2f} times Rust")


if __name__ == "__main__":
    main(sys.argv[1])
