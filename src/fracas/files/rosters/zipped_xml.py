"""The XML parts of a zip archive, read within limits on the time and memory that they take."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from typing import cast
from xml.etree.ElementTree import Element, XMLPullParser

from fracas.core.errors import BadInput

MOST_PARTS = 10_000
MOST_UNZIPPED = 50_000_000
MOST_TAGS = 3_000_000
# A real workbook unzips to some 10 times its size. A small one may unzip to any multiple.
MOST_GROWTH = 200
SMALL = 500_000
LONGEST_ELEMENT = 4_000_000
CHUNK = 65_536


class Allowance:
    """What is left of a limit."""

    def __init__(self, most: int, unit: str) -> None:
        self.left, self.limit = most, f"{most:,} {unit}"

    def spend(self, amount: int, who: str = "it") -> None:
        self.left -= amount
        if self.left < 0:
            raise BadInput(f"{who} is over the limit of {self.limit}.")


class ZippedXml:
    """A zip archive whose parts are refused if they would take too long, or too much memory, to parse."""

    def __init__(self, data: bytes) -> None:
        # Opening an archive lists its parts, so their signatures are counted first.
        Allowance(MOST_PARTS, "zipped parts").spend(data.count(b"PK\x01\x02"))
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self.names = set(self._archive.namelist())
        self._bytes = Allowance(MOST_UNZIPPED, "bytes")
        self._tags = Allowance(MOST_TAGS, "XML tags")
        self._in_proportion = SMALL
        """How many more bytes the parts that were read so far may unzip to."""

    def read(self, name: str) -> bytes:
        """The size that a part claims to unzip to is not believed. A part that is read twice counts twice."""
        member = self._archive.getinfo(name)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput("it is not compressed as a workbook is. Save it again as xlsx.")
        self._in_proportion += MOST_GROWTH * member.compress_size
        with self._archive.open(member) as part:
            xml = part.read(min(self._bytes.left, self._in_proportion) + 1)
        self._bytes.spend(len(xml), "unzipped, it")
        self._in_proportion -= len(xml)
        if self._in_proportion < 0:
            raise BadInput(f"unzipped, it is over the limit of {MOST_GROWTH} times its zipped size.")
        self._tags.spend(xml.count(b"<") - xml.count(b"</"))
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):  # The zeros are those of UTF-16.
            raise BadInput("it declares XML entities, which no spreadsheet does. Save it again as xlsx.")
        return xml


def count_of(tag: bytes, xml: bytes) -> int:
    """About how many such elements it holds, without parsing it."""
    return xml.count(b"<" + tag) + xml.count(b":" + tag)


def elements(xml: bytes, *tags: str) -> Iterator[tuple[str, Element]]:
    """Each element with one of these tags, in any namespace. It is emptied when the next is asked for."""
    parser: XMLPullParser[Element] = XMLPullParser()
    latest = 0
    for start in range(0, len(xml), CHUNK):
        if start - latest > LONGEST_ELEMENT:
            raise BadInput(f"one row or setting in it is over the limit of {LONGEST_ELEMENT:,} bytes.")
        parser.feed(xml[start : start + CHUNK])
        for _, element in cast("Iterator[tuple[str, Element]]", parser.read_events()):
            if (tag := element.tag.rpartition("}")[2]) in tags:
                yield tag, element
                element.clear()
                latest = start
    parser.close()
