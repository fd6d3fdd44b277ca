"""Pasted text without its Markdown, BBCode, wiki markup or HTML."""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from fracas.core.fields import REORDERING

LONGEST_LINE = 20_000
BREAK = re.compile(
    r"</?(?:br|p|div|tr|li|ul|ol|table|dt|pre)\b[^<>]{0,300}>|</h\d>|(?=<h\d)|\[/?(?:tr|br|li)\]|(?=\[\*\])",
    re.IGNORECASE,
)
CELL = re.compile(r"</t[dh]>|\[/t[dh]\]|\|\||!!", re.IGNORECASE)
TAG = re.compile(
    r"</?(?:[biuas]|strong|em|span|font|center|h\d|t[dh]|tbody|thead|dd|dl|hr|img|small|big|sup|code|html"
    r"|body|head|title|meta|caption|blockquote)(?: [^<>]{0,300})?/?>|<!doctype html>|\[edit(?: source)?\]"
    r"|\[/?(?:[biu]|color|size|font|center|left|right|quote|code|url|spoiler|table|t[dh]|list|h\d|hr)"
    r"(?:[= ][^\[\]]{0,200})?\]",
    re.IGNORECASE,
)
LINK = re.compile(
    r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]|\[([^\[\]]{1,200})\]\(\w{0,5}:?/[^()\s]{0,300}\)"
)
HEADING = re.compile(r"#{1,6} |#{1,6}(?=[^\W\d])|={2,6}(?!=)|\+{1,3} ")
BOLD = re.compile(r"(?:\*\*|__|'''|\[b\]|<b>|<strong>)", re.IGNORECASE)
EMPHASIS = re.compile(r"\*+|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|'{2,5}|`+")
BULLET = re.compile(r"(?:\[\*\]|\*(?!\*)|[-\u2022\u00b7\u25aa\u25cf\u25e6>]++(?!\d)|\d{1,2}[.)] )\s*")
RULE = re.compile(r"([-=_*~#+])(?: ?\1){2,}+")
WIKI_FRAME = re.compile(r"\{\|.*|\|[-}].*|\{\{[\w ]{0,60}|\}\}|```\w{0,20}")
COLOR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
# A soft hyphen, and the two characters that some PDF readers give for one.
SOFT_HYPHENS = "\u00ad\x02\ufffe"
SOFT_BREAK = re.compile(f"[{SOFT_HYPHENS}] *+$")
DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


class Line(NamedTuple):
    number: int
    text: str
    """Empty for a blank line. A table's cells are parted by tabs."""
    is_heading: bool = False
    is_bold: bool = False
    is_bullet: bool = False
    is_rule: bool = False
    follows: str = ""
    """The ability whose rank comes just before this, on the same line."""
    starts_a_page: bool = False


def plain_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    for number, written in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        for page, on_a_page in enumerate(written.split("\f")):
            lines += [Line(number, "", starts_a_page=True)] * bool(page)
            lines += _lines_in(number, on_a_page) if on_a_page.strip() or "\f" not in written else []
    return _underlined(_single_spaced(lines))


def _lines_in(number: int, written: str) -> Iterator[Line]:
    for part in [part for part in BREAK.split(SOFT_BREAK.sub("-", written)) if part.strip()] or [""]:
        for start in range(0, len(part) or 1, LONGEST_LINE):
            line = _line(number, part[start : start + LONGEST_LINE])
            # Markup with no words in it, such as a table's frame, is no gap between paragraphs.
            if line.text or line.is_rule or not written.strip("> \t\xa0"):
                yield line


def clean(text: str) -> str:
    """Without controls, ligatures and odd spaces."""
    if text.isascii() and text.replace("\t", " ").isprintable():
        return text
    return "".join(map(_cleaned, unicodedata.normalize("NFC", text)))


def _cleaned(letter: str) -> str:
    kind = unicodedata.category(letter)
    if letter in SOFT_HYPHENS or letter == "\u200b" or unicodedata.bidirectional(letter) in REORDERING:
        return ""
    if "\uff01" <= letter <= "\uff5e" or "\ufb00" <= letter <= "\ufb06":  # Wide letters, and ligatures.
        return unicodedata.normalize("NFKC", letter)
    if "\u2500" <= letter <= "\u257f":  # The frame of a drawn table.
        return "|" if letter in "\u2502\u2503\u2551" else "-"
    return " " if kind[0] == "Z" or (kind in ("Cc", "Cs") and letter != "\t") else letter


def _line(number: int, written: str) -> Line:
    if not written:
        return Line(number, "")
    text = clean(COLOR_CODE.sub("", written)).strip().lstrip("> ")
    if RULE.fullmatch(text) or text.lower() in ("[hr]", "<hr>"):
        return Line(number, "", is_rule=True)
    if WIKI_FRAME.fullmatch(text):
        return Line(number, "")
    is_heading = bool(HEADING.match(text) or re.match(r"(?i)[<\[]h\d|.{0,30}\[size=", text))
    is_bold = bool(BOLD.match(text))
    text = LINK.sub(lambda found: found[1] or found[2], TAG.sub("", CELL.sub("|", text)))
    text = clean(html.unescape(re.sub(r"&#(?=\d{9})", "", text))).translate(DASHES).strip()
    bullet = None if is_bold else BULLET.match(text)
    text = EMPHASIS.sub("", text[bullet.end() :] if bullet else text)
    text = text.strip("#=+~ ") if is_heading else text
    text = "\t".join(cell.strip() for cell in re.split(r"[|\t]", text.removeprefix("!"))).strip("\t ")
    return Line(number, text if re.search(r"[^\W_]", text) else "", is_heading, is_bold, bool(bullet))


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Text that has a blank line after every line loses those."""
    is_double = not any(above.text and below.text for above, below in pairwise(lines))
    if not is_double:
        return lines
    return [
        line
        for above, line in zip([Line(0, ""), *lines], lines, strict=False)
        if line.is_rule or not above.text
    ]


def _underlined(lines: list[Line]) -> list[Line]:
    """A line that opens a paragraph, with a rule below it, is a heading."""
    for place in range(len(lines) - 1):
        if lines[place].text and lines[place + 1].is_rule and not (place and lines[place - 1].text):
            lines[place : place + 2] = (
                lines[place]._replace(is_heading=True),
                Line(lines[place + 1].number, ""),
            )
    return lines
