"""Reading one large JSON text a piece at a time, so that only one piece is ever in memory."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from fracas.core.errors import TooBig

CHUNK = 1 << 20
SPACE = re.compile(r"[ \t\n\r]*")
DECODER = json.JSONDecoder()


class JsonPieces:
    """The caller walks the lists and objects that may be long, and takes each other value whole.

    What is not JSON, or not of the shape that is walked, raises `ValueError`.
    """

    def __init__(self, file: TextIO, longest: int, most_commas: int) -> None:
        self._file, self._longest, self._most_commas = file, longest, most_commas
        self._text, self._at = "", 0

    def _read_more(self) -> bool:
        left = self._text[self._at :]
        self._text, self._at = left + self._file.read(max(CHUNK, len(left))), 0
        return len(self._text) > len(left)

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            spaces = SPACE.match(self._text, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise ValueError(f"expected one of {marks}")
        self._at += 1
        return mark

    def _piece(self) -> tuple[Any, str]:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError:
                value, end = None, len(self._text)
            if end - self._at > self._longest:
                raise TooBig(f"one part of it is over the limit of {self._longest:,} characters.")
            if self._text.count(",", self._at, end) > self._most_commas:
                raise TooBig(f"one part of it is over the limit of {self._most_commas:,} values.")
            # Something follows every piece, so one that reaches the end of what is read may be cut short.
            if end < len(self._text):
                text, self._at = self._text[self._at : end], end
                return value, text
            if not self._read_more():
                raise ValueError("it ends too soon")

    def value(self) -> Any:
        return self._piece()[0]

    def text(self) -> str:
        """The next value, as JSON."""
        return self._piece()[1]

    def _within(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take("," + closing) == ",":
            yield

    def items(self) -> Iterator[None]:
        """Stops before each item of a list."""
        return self._within("[", "]")

    def keys(self) -> Iterator[str]:
        """Stops before each value of an object."""
        for _ in self._within("{", "}"):
            key = str(self.value())
            self._take(":")
            yield key
