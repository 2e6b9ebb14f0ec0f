"""What the calls raise. A file that cannot be read or written is an `OSError` instead."""

import json

from craftdex.answers import CompileAnswer, Diagnostic, PreviewAnswer


class CraftdexError(Exception):
    """The base of them all. Its text names the cause and the place."""

    def __str__(self) -> str:
        return str(self.args[0]) if self.args else ""


class ArchiveError(CraftdexError):
    """The bytes are no archive that this release opens."""


class CompileError(CraftdexError):
    """The sources have errors."""

    def __init__(self, message: str, report: str) -> None:
        super().__init__(message, report)
        self.report: CompileAnswer = json.loads(report)
        self.diagnostics: list[Diagnostic] = self.report["diagnostics"]


class RequestError(CraftdexError, ValueError):
    """The call is malformed, or names what the book lacks."""


class RefusedError(CraftdexError):
    """A workshop refused, and changed nothing. For a craft, `preview` tells what is missing."""

    def __init__(self, message: str, preview: str | None) -> None:
        super().__init__(message, preview)
        self.preview: PreviewAnswer | None = json.loads(preview or "null")


class SaveError(CraftdexError):
    """A save is damaged, or does not fit the book."""
