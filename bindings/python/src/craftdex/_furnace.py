"""A station that cooks."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Literal, TypedDict, cast

from craftdex import _native
from craftdex._book import Book, native_of
from craftdex._json import encode, stack
from craftdex.answers import NamedStack


class FurnaceState(TypedDict):
    """Its slots, the ticks that its fire will `burn`, and those that the input has cooked."""

    station: str
    input: NamedStack | None
    fuel: NamedStack | None
    output: NamedStack | None
    burn: int
    progress: int


class Furnace:
    """Cooks the one-cell recipes of a station."""

    def __init__(self, book: Book, station: str = "smelting") -> None:
        self._book = book
        self._native = _native.Furnace(native_of(book), station)

    @staticmethod
    def from_json(book: Book, text: str) -> Furnace:
        """Reads a save."""
        furnace = Furnace.__new__(Furnace)
        furnace.__setstate__((book, text))
        return furnace

    def to_json(self) -> str:
        """The text of its save."""
        return self._native.to_json()

    def state(self) -> FurnaceState:
        """What it holds, and how far it has come."""
        return cast("FurnaceState", self._run("state"))

    def insert(
        self,
        slot: Literal["input", "fuel"],
        item: str,
        count: int = 1,
        *,
        aux: int | None = None,
        damage: int = 0,
        data: Mapping[str, Any] | None = None,
    ) -> int:
        """Puts items in, and returns how many did not fit."""
        return cast("int", self._run("insert", [slot, stack(item, count, aux, damage, data)]))

    def take(
        self, slot: Literal["input", "fuel", "output"], count: int | None = None
    ) -> NamedStack | None:
        """Takes up to so many items out, or all."""
        return cast(
            "NamedStack | None", self._run("take", [slot, 2**32 - 1 if count is None else count])
        )

    def take_leftovers(self) -> list[NamedStack]:
        """The remainders that could not stay in their slot."""
        return cast("list[NamedStack]", self._run("takeLeftovers"))

    def advance(self, ticks: int) -> int:
        """Lets ticks of 50 ms pass, and returns how many items were cooked."""
        return cast("int", self._run("advance", ticks))

    def collect_xp(self) -> int:
        """Takes the whole points of experience. The fraction stays."""
        return cast("int", self._run("collectXp"))

    def _run(self, command: str, argument: object = None) -> object:
        return json.loads(self._native.run(encode({command: argument})))

    def __getstate__(self) -> tuple[Book, str]:
        return self._book, self.to_json()

    def __setstate__(self, state: tuple[Book, str]) -> None:
        self._book, save = state
        self._native = _native.Furnace.from_json(native_of(self._book), save)

    def __repr__(self) -> str:
        return f"<Furnace {self.state()}>"
