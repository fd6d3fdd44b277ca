"""Dividing a text among its characters, and finding the name of each."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise

from fracas.core.fields import LONGEST_NAME
from fracas.core.importer import Character, CharactersRead, excerpt
from fracas.core.no_bearing import NOT_USED
from fracas.systems.faserip.importing.blocks import Block, Hit, find_blocks, read_abilities
from fracas.systems.faserip.importing.details import is_game_data, read_details
from fracas.systems.faserip.importing.labels import NAME, SECTION
from fracas.systems.faserip.importing.markup import Line, plain_lines
from fracas.systems.faserip.importing.pages import without_page_breaks
from fracas.systems.faserip.importing.stacks import unstacked
from fracas.systems.faserip.importing.wrapping import unwrapped

FEWEST = 5
MOST_WORDS = 8
FURTHEST_NAME = 60
UNNAMED = "Unnamed"
NOT_A_NAME = re.compile(
    r"(?:re:|post(?:ed|s)?\b|joined\b|edit(?:ed)?\b|reply\b|page \d|by "
    r"|created by|written by|source\b|https?:|www\.)"
    r"|(?:s?he|it|they)\W*$|[\W\d]+$|.*(?:\bwrote|\d:\d\d.*|\b(?:19|20)\d\d)\W*$",
    re.IGNORECASE,
)
PARTICLES = ("al", "bin", "da", "de", "del", "der", "di", "du", "la", "le", "of", "the", "van", "von")
TRAIT = re.compile(r"\d|\b(?:to|from|against|vs|by|in|can|cannot|has|is)\b", re.IGNORECASE)
# What introduces a character's abilities in another form.
OTHER_FORM = re.compile(
    r"(?:(?:in|as|when|while|with|without|out of)\b.*|normal|human|(?:\S+ ){5}.*):$"
    r"|.*\b(?:forms?|follow(?:s|ing)|transformed|alter ego|become|(?:rais|chang|drop)\w* to)\b.*:$"
    r"|(?:(?:in |as )?\w+ form|alter ego)$",
    re.IGNORECASE,
)


@dataclass
class Share:
    """A block, and the lines that go with it."""

    block: Block
    above: list[Line]
    beside: Line | None
    """The words in front of the first ability."""
    below: list[Line] = field(default_factory=list)
    name: Line | None = None
    rivals: list[str] = field(default_factory=list)
    """Other lines that could have been the name."""
    real_name: str = ""


def read_stat_blocks(text: str, unit: str) -> CharactersRead:
    lines, page_numbers = without_page_breaks(plain_lines(text))
    lines = unstacked(unwrapped(lines))
    blocks = find_blocks(lines)
    shares = _shares(lines, [each for each in blocks if _is_a_character(each, lines)] or blocks)
    findings, kept = CharactersRead(), list[Share]()
    for share in shares:
        introduction = share.beside or next((line for line in reversed(share.above) if line.text), None)
        if kept and introduction and OTHER_FORM.match(introduction.text[-200:]) and not _has_a_name(share):
            ranks = ", ".join(f"{hit.ability} {hit.value.text}" for hit in share.block.in_order())
            form = Line(introduction.number, f"({introduction.text[-60:]} {ranks})", follows="its abilities")
            kept[-1].below += [
                *(line for line in share.above if line is not introduction),
                form,
                *share.below,
            ]
            continue
        start = _find_name(share, is_first=not kept)
        if kept:
            kept[-1].below += share.above[:start]
        else:
            findings.ignored += [
                f"{unit} {line.number}: {excerpt(line.text)}" for line in share.above[:start] if line.text
            ]
        share.above = share.above[start:]
        kept.append(share)
    findings.ignored += [
        f"{unit} {line.number}: {excerpt(line.text)} is a page number, and {NOT_USED}"
        for line in page_numbers
    ]
    findings.characters = [_character(share, lines, unit) for share in kept]
    return findings


def _is_a_character(block: Block, lines: list[Line]) -> bool:
    """A few abilities are a remark on the character above, unless they stand under a name."""
    first = block.in_order()[0]
    above = next((line for line in reversed(lines[max(first.line - 2, 0) : first.line]) if line.text), None)
    is_named = above is not None and _could_be_a_name(above) and not above.text.endswith(":")
    return len(block.hits) >= FEWEST or (is_named and first.start == 0 and first.ability == "fighting")


def _shares(lines: list[Line], blocks: list[Block]) -> list[Share]:
    """Cuts the abilities out. What lies between two blocks is at first the later one's."""
    shares: list[Share] = []
    last: Hit | None = None
    for block in blocks:
        first, *others = block.in_order()
        above, beside = _between(lines, last, first.line, first.start)
        if last and beside and last.line == first.line:  # Health 36. Boss: F Rm
            tail, _, name = re.sub(r"; ", ". ", beside.text).rpartition(". ")
            above, beside = [beside._replace(text=tail)], Line(beside.number, name)
        if last and above and above[0].follows:
            shares[-1].below.append(above.pop(0))
        shares.append(Share(block, above, beside))
        for last, hit in pairwise([first, *others]):
            whole, part = _between(lines, last, hit.line, hit.start)
            shares[-1].below += [line for line in (*whole, part) if line and line.text]
        last = others[-1]
    if shares:
        shares[-1].below += _between(lines, last, len(lines), 0)[0]
    return shares


def _between(lines: list[Line], last: Hit | None, end: int, column: int) -> tuple[list[Line], Line | None]:
    """What follows an ability, up to a line, and then that line's own words up to a column."""

    def piece(place: int, stop: int | None) -> Line | None:
        after = last if last and last.line == place else None
        text = lines[place].text[after.end if after else 0 : stop].strip(' \t,;."').rstrip("([- ")
        has_words = re.search(r"[^\W_]", text)
        return lines[place]._replace(text=text, follows=after.ability if after else "") if has_words else None

    rest = piece(last.line, None) if last and last.line < end else None
    whole = lines[last.line + 1 if last else 0 : end]
    return [rest, *whole] if rest else whole, piece(end, column) if column else None


def _has_a_name(share: Share) -> bool:
    return any(
        line.is_heading and _could_be_a_name(line) and not OTHER_FORM.match(line.text)
        for line in share.above[-4:]
    )


def _could_be_a_name(line: Line) -> bool:
    text = line.text.removesuffix(":")
    if not 0 < len(text) <= LONGEST_NAME or line.is_bullet or line.follows or SECTION.match(line.text):
        return False
    is_sentence = len(text.split()) > MOST_WORDS or (
        len(text.split()) > 3 and re.search(r"[a-z]{3}[.!?]\W?$", text)
    )
    is_field = re.search(r"[:=]|\t", text) and not line.is_heading
    return not (is_sentence or is_field or NOT_A_NAME.match(text) or is_game_data(line.text))


def _is_a_real_name(text: str) -> bool:
    """It has a name's capitals, and is no remark such as "Fears fire" or "Immune To Fire"."""
    words = re.findall(r"[^\W\d_][\w'\u2019-]*", text)
    return all(word[0].isupper() or word in PARTICLES for word in words) and not TRAIT.search(text)


def _find_name(share: Share, is_first: bool) -> int:
    """Returns where among the lines above the block this character starts."""
    above = share.above
    if share.beside:
        beside = Line(share.beside.number, re.sub(r" (?:has|have|with|stats:?)$", "", share.beside.text))
        if _could_be_a_name(beside):
            share.name = beside
            return len(above)
        above.append(share.beside._replace(is_bullet=True))
    start = _start_of_the_preamble(above, is_first)
    places = range(start, len(above))
    labelled = [(n, found) for n in places if (found := NAME.match(above[n].text))]
    plain = [n for n in places if _could_be_a_name(above[n])]
    best = _likeliest(above, plain, is_crowded=not is_first and start > 0 and plain[:1] == [start])
    for kind in ("own", "plain", "other"):
        for place, found in reversed(labelled):
            is_titled = best is not None and best < place and kind == "other"
            if found[kind] and not is_titled:
                share.name = above[place]._replace(text=found["words"].strip('" '))
                rest = above[place].text[found.end() :].strip()
                above[place] = above[place]._replace(text=rest)
                return min(n for n, _ in labelled)
    if best is None:
        return 0 if is_first else len(above)
    share.rivals = [above[n].text for n in plain if n != best and (is_first or n > best)]
    if best + 1 in plain and _is_a_real_name(above[best + 1].text):
        share.real_name = above[best + 1].text
    share.name, above[best] = above[best], Line(above[best].number, "")
    return best


def _start_of_the_preamble(above: list[Line], is_first: bool) -> int:
    """It reaches back to the last of the game's data on the character before."""
    is_past_a_name = is_past_a_gap = False
    for place in range(len(above) - 1, max(len(above) - FURTHEST_NAME, 0) - 1, -1):
        line = above[place]
        is_data = is_game_data(line.text) and not NAME.match(line.text)
        if (line.is_rule and is_past_a_name) or (
            is_data and not is_first and (is_past_a_name or is_past_a_gap)
        ):
            return place + 1
        is_past_a_name = is_past_a_name or _could_be_a_name(line) or bool(NAME.match(line.text))
        is_past_a_gap = is_past_a_gap or not line.text
    return max(len(above) - FURTHEST_NAME, 0)


def _likeliest(above: list[Line], places: list[int], is_crowded: bool) -> int | None:
    """A hero's name comes first in its paragraph, with the real name under it, unless a list runs into it."""
    if not places:
        return None
    first = places[-1]
    while first > 0 and above[first - 1].text:
        first -= 1
    nearest = [n for n in places if n >= first]
    is_touching = all(line.text for line in above[first:])
    among = nearest if is_touching else places
    if marked := [n for n in among if above[n].is_heading] or [n for n in among if above[n].is_bold]:
        return marked[-1]
    if capitals := [n for n in among if above[n].text.isupper()]:
        return capitals[0] if capitals[0] in nearest else capitals[-1]
    is_in_a_list = is_crowded and nearest[0] == places[0] and SECTION.fullmatch(above[places[0] - 1].text)
    return nearest[-1] if is_in_a_list else nearest[0]


def _character(share: Share, lines: list[Line], unit: str) -> Character:
    hits = share.block.in_order()
    character = Character(f"{unit} {(share.name or lines[hits[0].line]).number}")
    rest = [*share.above, Line(0, "", is_rule=True), *share.below]
    # A form may give the name after the abilities.
    if not share.name and (late := next((line for line in rest if NAME.match(line.text)), None)):
        rest.remove(late)
        share.name = late._replace(text=NAME.sub(r"\g<words>", late.text, count=1))
    if share.name:
        character.give("name", share.name.text.rstrip(": "), f"{unit} {share.name.number}", share.name.text)
    if share.rivals:
        character.assume(character.place, f"this is taken for the name, and not {excerpt(share.rivals[-1])}")
    if share.block.doubled > 2:
        character.refuse(
            character.place, "two sets of abilities stand side by side. Put one below the other."
        )
    read_abilities(character, {hit.ability: (f"{unit} {lines[hit.line].number}", hit.value) for hit in hits})
    if not character.faults:
        if not share.name:
            character.sheet = {"name": UNNAMED} | character.sheet
            character.assume(character.place, f'no name was found, so it is called "{UNNAMED}"')
        read_details(character, rest, unit, share.real_name)
    return character
