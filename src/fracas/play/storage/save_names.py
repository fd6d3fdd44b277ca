"""What fights and campaigns are called."""

from __future__ import annotations

import re
import shlex
import unicodedata
from collections.abc import Collection

from fracas.core.errors import BadInput
from fracas.core.fields import REORDERING
from fracas.core.words import first_free, quoted, slug

LONGEST = 200


def saved_name(name: str) -> str:
    """The name in any case or spacing. Look-alikes stand in for what a page's address cannot hold."""
    spelled = slug(name).replace("/", "\N{DIVISION SLASH}")
    return spelled if spelled.strip(".") else "\N{ONE DOT LEADER}" * len(spelled)


def checked_name(name: str) -> str:
    spelled = saved_name(name)
    if not spelled:
        raise BadInput(f"{quoted(name)} is no name: it has only spaces and dashes.")
    if len(spelled) > LONGEST:
        raise BadInput(f"{quoted(name)} is too long for a name. The limit is {LONGEST} characters.")
    if any(
        unicodedata.category(c) in ("Cc", "Cs") or unicodedata.bidirectional(c) in REORDERING for c in spelled
    ):
        raise BadInput(f"{quoted(ascii(name)[1:-1])} holds a control character.")
    return spelled


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself or, if that is taken, the first free one after it."""
    wanted = checked_name(name if slug(name) else "fight")
    return wanted if wanted not in taken else first_free(wanted[: LONGEST - 10], taken.__contains__)


def format_1_name(name: str) -> str:
    """Format 1 dropped all punctuation and symbols."""
    return slug(re.sub(r"[^\w\s-]", "", name))[:50] or "fight"


def file_stem(name: str) -> str:
    """Without what some file system refuses."""
    return re.sub(r'[<>:"\\|?*]', "-", saved_name(name))[:50]


def in_a_command(name: str) -> str:
    """Double quotes serve every shell, unless the name holds something that one of them would expand."""
    if re.fullmatch(r"[\w.-]+", name):
        return name
    return shlex.quote(name) if re.search(r'["$`!\\]', name) else f'"{name}"'
