"""Mending lines that the width of a page broke, as in text copied from a PDF."""

from __future__ import annotations

import re
from itertools import pairwise

from fracas.systems.faserip.importing.blocks import starts_with_an_ability
from fracas.systems.faserip.importing.labels import ABILITY_NAMED, FIELD, NUMBER_NAMED, SECTION, pattern
from fracas.systems.faserip.importing.markup import LONGEST_LINE, Line
from fracas.systems.faserip.importing.powers import is_known_power
from fracas.systems.faserip.importing.talents import is_one_talent
from fracas.systems.faserip.importing.values import RANK, value_at

NARROWEST = 20
# A page may be this much wider than the widest line that is plainly broken.
SLACK = 1.4
# How much of each line is looked at, on either side of a break.
NEAR = 100
LONGEST_LINK = 12
HYPHEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-$")
# The hyphen after one of these belongs to the word.
PREFIX = pattern(r"self|non|anti|semi|half|well|high|low|long|short|first|force|armou?r|throwing|body")
_LINKING = (
    r"an?|the|and|or|but|of|to|in|on|at|by|as|for|from|with|into|against|vs\.?|versus|that|which"
    r"|his|their|its|is|are|has|can|does|gives?|provides?|inflicts?"
)
UNFINISHED = re.compile(rf"(?:[,&(]|[^\W\d_]-|\w\w/|\w (?:{_LINKING}))$")
TITLE = re.compile(
    r"(?!(?:He|She|It|They|Th(?:is|ese)) [a-z])(?:(?:[^:.]|(?<=[A-Z ])\.){1,60}:|[^:,.]{1,40} - )"
)
SENTENCE_END = re.compile(r"(?<!\bvs)[.!?]\W?$")
RANK_IN_PROSE = re.compile(rf"(?i:{RANK})(?: ?\(\d+\))? [a-z]")
_LABELS = "|".join([*ABILITY_NAMED, *NUMBER_NAMED])
AWAITS_A_VALUE = pattern(rf"(?:{RANK}|\d)\W{{1,4}}(?:{_LABELS}) ?[:=)]?$")
AWAITS_A_NUMBER = pattern(rf"\S\W{{1,3}}{RANK}$")
ITS_NUMBER = re.compile(r"[(\[]\d{1,4}[)\]](?! ?[(\[]?\d)|\d{1,4}(?:[,;] [^\W\d]| [^\W\d][^:]*$)")


def unwrapped(lines: list[Line]) -> list[Line]:
    """Each paragraph on one line, with the number of its first."""
    width = _width_of_the_page(lines)
    names = _places_of_names(lines) if width else set()
    compounds = {word.casefold() for line in lines if "-" in line.text for word in _words(line.text)}
    result = lines[:1]
    for place, (above, line) in enumerate(pairwise(lines), 1):
        paragraph = result[-1].text
        is_full = _is_full(above, line, width) and place not in names
        if (
            _may_join(above, line)
            and len(paragraph) < LONGEST_LINE
            and _goes_on(paragraph, line.text, is_full)
        ):
            result[-1] = result[-1]._replace(text=_joined(paragraph, line.text, compounds))
        else:
            result.append(line)
    return result


def is_plainly_broken(above: str, below: str) -> bool:
    """Whether the words alone show that one line goes on in the other, whatever the width of the page."""
    end, start = above[-NEAR:], below[:NEAR]
    return _breaks_a_sentence(end, start) or _breaks_a_value(end, start) or _breaks_a_talent(end, start)


def _breaks_a_sentence(end: str, start: str) -> bool:
    if end.endswith("-") and HYPHEN.search(end) and start[0].isalpha():
        return not _opens_an_entry(start) or start[0].islower()
    is_unfinished = UNFINISHED.search(end[-LONGEST_LINK:])
    if not (is_unfinished or start[0].islower() or RANK_IN_PROSE.match(start)) or _opens_an_entry(start):
        return False
    # Some people write whole lists in lower case.
    if " " not in end or (end.islower() and len(end.split()) < 4):
        return False
    if is_unfinished:
        return not (end.islower() and is_known_power(end) and is_known_power(start))
    return not (is_known_power(start) or SECTION.fullmatch(end))


def _may_join(above: Line, line: Line) -> bool:
    is_set_apart = above.is_heading or line.is_heading or line.is_bold or line.is_bullet
    return bool(above.text and line.text) and not is_set_apart and "\t" not in above.text + line.text


def _opens_an_entry(text: str) -> bool:
    """A lone "attacks" ends a sentence, where "Attacks" heads a list."""
    is_a_heading = SECTION.match(text) and not text.islower()
    is_a_field = (field := FIELD.match(text)) and value_at(text, field.end()) and not text[0].islower()
    return bool(TITLE.match(text) or is_a_heading or is_a_field or starts_with_an_ability(text))


def _goes_on(paragraph: str, below: str, is_full: bool) -> bool:
    end, start = paragraph[-NEAR:], below[:NEAR]
    if is_plainly_broken(end, start):
        return True
    heading = SECTION.match(paragraph)
    if heading and heading.end() == len(paragraph):
        return False
    if heading and heading.lastgroup == "talents" and not SENTENCE_END.search(end):
        return (is_full or "," in end[-1] + start.partition(":")[0]) and not _ends_the_talents(start)
    if not is_full or (starts_with_an_ability(start) and not start[0].islower()):
        return False
    if _opens_an_entry(start):
        return bool(start[0].islower() or start[0] == "(" or UNFINISHED.search(end))
    is_prose = re.search(r"\b[a-z]{2}|[.!?]$", start)
    if SENTENCE_END.search(end):
        return bool(is_prose) and not is_known_power(start)
    # Where an entry has a title, the next one would have a title too.
    return bool(TITLE.match(paragraph) or (is_prose and not is_known_power(start)))


def _ends_the_talents(text: str) -> bool:
    """A line such as "Contacts: None" does, and "Pilot: (Gliders)" does not."""
    is_titled = TITLE.match(text) and not re.match(r"[^:]*(?:[,)]|: ?\(|ist:)", text)
    return bool(is_titled or starts_with_an_ability(text) or is_known_power(text))


def _breaks_a_value(end: str, start: str) -> bool:
    """As in "Health: 60 Karma:" above "110", or "Strength: Good" above "(10)"."""
    if ITS_NUMBER.match(start) and AWAITS_A_NUMBER.search(end):
        return True
    is_a_value = value_at(start.lstrip("(")) and not TITLE.match(start[:3])
    return bool(is_a_value and AWAITS_A_VALUE.search(end[-40:]))


def _breaks_a_talent(end: str, start: str) -> bool:
    """As in "Guns, Martial" above "Arts B, Law"."""
    head, tail = re.split("[,;:]", end)[-1].strip(), re.split("[,;:(]", start)[0].strip(" .")
    return bool(head and tail) and is_one_talent(f"{head} {tail}") and not is_one_talent(tail)


def _width_of_the_page(lines: list[Line]) -> int:
    """In characters, or 0 if the text shows no sign of having been wrapped."""
    broken = [
        len(above.text) + len(line.text.split()[0]) // 2
        for above, line in pairwise(lines)
        if _may_join(above, line) and is_plainly_broken(above.text, line.text)
    ]
    lengths, most = (
        [len(line.text) for line in lines if "\t" not in line.text],
        SLACK * max(broken, default=0),
    )
    if most < NARROWEST or sum(length > most for length in lengths) >= len(broken):
        return 0
    return max(length for length in lengths if length <= most)


def _is_full(above: Line, line: Line, width: int) -> bool:
    """Whether the first word of the line would not have fitted on the one above."""
    taken = len(above.text) + 2 * above.is_bullet
    return len(above.text) <= width < taken + 1 + len(line.text.partition(" ")[0])


def _places_of_names(lines: list[Line]) -> set[int]:
    """A line or two with capitals, just above a character's abilities, may be its name."""
    firsts = [place for place, line in enumerate(lines) if starts_with_an_ability(line.text) == "fighting"]
    return {
        place
        for first in firsts
        for place in range(max(first - 2, 0), first)
        if _is_like_a_name(lines[place])
    }


def _is_like_a_name(line: Line) -> bool:
    return line.text.istitle() or line.text.isupper()


def _words(text: str) -> list[str]:
    return re.findall(r"[\w-]+", text)


def _joined(above: str, below: str, compounds: set[str]) -> str:
    """A word that the page broke loses its hyphen, unless the text spells it with one elsewhere."""
    if not (head := HYPHEN.search(above[-NEAR:])):
        return f"{above} {below}"
    tail = re.split(r"\W", below, maxsplit=1)[0]
    is_one_word = tail.islower() or (tail.isupper() and head[1].isupper())
    is_compound = PREFIX.fullmatch(head[1]) or f"{head[0]}{tail}".casefold() in compounds
    return (above[:-1] if is_one_word and not is_compound else above) + below
