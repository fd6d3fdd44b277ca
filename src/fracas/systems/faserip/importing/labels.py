"""The words that stat blocks use for their parts."""

from __future__ import annotations

import re
from functools import lru_cache

ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
_SHORT = (
    "fight fgt ftg",
    "agi agl agil",
    "str",
    "end",
    "rea rsn reas reasoning",
    "int itn intu",
    "psy psych",
)
ABILITY_NAMED = {
    word: name
    for name, short in zip(ABILITIES, _SHORT, strict=True)
    for word in (name, name[0], *short.split())
}
NUMBER_NAMED = {
    **dict.fromkeys(("health", "hlth", "hth", "hp", "h"), "health"),
    **dict.fromkeys(("karma", "kar", "k"), "karma"),
    **dict.fromkeys(("resources", "resource", "res"), "resources"),
    **dict.fromkeys(("popularity", "pop"), "popularity"),
}
SECTIONS = {
    "powers": r"(?:(?:known|super|superhuman|special|other|mutant) ?)?powers?"
    r"(?: (?:and|&) (?:abilities|equipment|gear|weapons))?|special abilities|defen[cs]es",
    "equipment": r"(?:equipment|weapons?|weaponry|gear|gadgets|devices|items|attacks?|possessions)"
    r"(?: ?(?:and|&|/) ?\w{1,12})?",
    "talents": r"(?:known )?(?:talents?|skills?)(?: ?(?:and|&|/) ?(?:skills|talents))?",
    "stunts": r"(?:power )?stunts?",
    "limits": r"limitations?|weakness(?:es)?|vulnerabilit(?:y|ies)|drawbacks?",
    "other": r"contacts?|background|history|biography|bio|origin|description|appearance|personality|notes?"
    r"|role-?playing notes|quotes?",
    "frame": r"(?:(?:primary|secondary|variable|vital|game|basic|base|character|faserip|msh) )?"
    r"(?:abilit(?:y|ies)|attributes|statistics|stats|stat block|sheet|information|info)|faserip"
    r"|(?:ability|attribute|stat)s?(?:\s{1,40}(?:rank number|rank|number|value|score|roll)s?){1,4}",
}


def pattern(words: str) -> re.Pattern[str]:
    return re.compile(words, re.IGNORECASE)


_NAMED = "|".join(f"(?P<{kind}>{words})" for kind, words in SECTIONS.items())
SECTION = pattern(rf"(?:{_NAMED})(?: ?\(\d{{1,2}}\))?(?: ?[:=\t]| -|$)\s*")
NAME = pattern(
    r"(?:(?P<own>(?:hero|villain|character|super|code)(?:'s)?[ _-]?name|character|hero|villain)"
    r"|(?P<plain>name)|(?P<other>alias|real[ _]name))(?: ?[:=\t]| -)\s*(?P<words>(?:(?!  )[^\t])+)"
)
FIELD = pattern(
    r"(?<![^\W_])(?P<label>health|hlth|karma|resources?|popularity|pop|res|hp|[hk](?=[:)=])"
    r"|h(?= ?\d{1,5}\W{1,3}k ?\d)|(?<=\d\W)k(?= ?\d))(?![^\W\d])"
    r"(?: ?\((?:f ?\+ ?a ?\+ ?s ?\+ ?e|r ?\+ ?i ?\+ ?p|fase|rip|max)\)| points| pool)?"
    r"(?P<mark>(?:[\s:=).]|(?<![\s:=])-|-(?!\d)){0,60}+)"
)


@lru_cache(maxsize=1024)
def ability_named(word: str) -> str | None:
    """Takes "F", "Fighting:", "(F)ighting" and "Fighting (F)"."""
    letters = re.sub(r"(?<=\w\w) ?\(\w{1,3}\)|[\W_]", "", word[:30]).lower()
    return ABILITY_NAMED.get(letters)


@lru_cache(maxsize=1024)
def label_named(word: str) -> str | None:
    return ability_named(word) or NUMBER_NAMED.get(word.strip(" :.)").lower())
