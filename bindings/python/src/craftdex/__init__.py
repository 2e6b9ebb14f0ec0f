"""A crafting engine: match grids, list what a player can make, and plan many steps."""

from craftdex import _native
from craftdex._book import Book, Source
from craftdex._furnace import Furnace, FurnaceState
from craftdex._workshop import Event, Job, Workshop
from craftdex.errors import (
    ArchiveError,
    CompileError,
    CraftdexError,
    RefusedError,
    RequestError,
    SaveError,
)

__version__ = _native.VERSION
__all__ = [
    "ArchiveError",
    "Book",
    "CompileError",
    "CraftdexError",
    "Event",
    "Furnace",
    "FurnaceState",
    "Job",
    "RefusedError",
    "RequestError",
    "SaveError",
    "Source",
    "Workshop",
    "set_threads",
]


def set_threads(count: int) -> None:
    """Limits the threads of one compile, check or batch. With 0 there is one for each core."""
    _native.set_threads(count)
