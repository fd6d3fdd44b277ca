"""Taking out what lies between two pages of text that was copied from a PDF."""

from __future__ import annotations

import re
from itertools import groupby

from fracas.systems.faserip.importing.labels import pattern
from fracas.systems.faserip.importing.markup import Line
from fracas.systems.faserip.importing.wrapping import is_plainly_broken

NUMBER = re.compile(r"[0-9]{1,3}")
PAGE_NUMBER = pattern(r"(?:page|pg?\.) ?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?|(?:- )?\d{1,3} -")
# A label, or a single word as in a table's cell.
AWAITS_A_NUMBER = re.compile(r".*:|[^\W\d]+")


def without_page_breaks(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The text, and the page numbers that were in it."""
    runs = [(is_gap, list(run)) for is_gap, run in groupby(lines, _may_lie_between_pages)]
    kept: list[Line] = []
    numbers: list[Line] = []
    for place, (is_gap, run) in enumerate(runs):
        above = kept[-1].text if kept else ""
        below = runs[place + 1][1][0].text if place + 1 < len(runs) else ""
        found = _page_numbers(run, above, below) if is_gap else set()
        numbers += sorted(found)
        if is_gap and (found or any(line.starts_a_page for line in run)) and above and below:
            # The margins of a page are no gap between paragraphs, though they may hide one.
            has_no_gap = is_plainly_broken(above, below)
            run = [line for line in run if line.text or not has_no_gap]
        kept += [line for line in run if line not in found]
    return kept, numbers


def _may_lie_between_pages(line: Line) -> bool:
    is_a_number = NUMBER.fullmatch(line.text) or PAGE_NUMBER.fullmatch(line.text)
    return bool(is_a_number) or not (line.text or line.is_rule)


def _page_numbers(gap: list[Line], above: str, below: str) -> set[Line]:
    """A bare number may be a rank or a table's cell, so it must end a page or interrupt a sentence."""
    found = {line for line in gap if PAGE_NUMBER.fullmatch(line.text)}
    bare = [line for line in gap if NUMBER.fullmatch(line.text)]
    if found or not bare:
        return found
    is_awaited = len(bare) == 1 and AWAITS_A_NUMBER.fullmatch(above)
    if any(line.starts_a_page for line in gap):
        return set() if is_awaited else {bare[-1]}
    return {bare[0]} if len(bare) == 1 and above and below and is_plainly_broken(above, below) else set()
