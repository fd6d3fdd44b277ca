"""A key that a power, a house rule or a hazard adds to the sheets of fighters or of areas."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal, final

from librt.vecs import vec
from mypy_extensions import i64

if TYPE_CHECKING:
    from fracas.systems.faserip.engine.state.fight import FaseripFight
    from fracas.systems.faserip.engine.state.fighter import Fighter

# For `titles`: up to three words ahead of a defense's name, none of which makes it an attack on that defense.
ADJECTIVES: Final = r"(?:(?!(?:ignor|pierc|bypass|penetrat|no\b|destroy))[\w'-]+ ){0,3}"


@final
class SheetKey:
    """From this one declaration come the file's check, the builder's field, the importer and the hero's card.

    `titles` is a regular expression for what a stat block calls the power. For ranks by kind, its group
    `before` or `after` holds the kinds. `headings` are other names for a spreadsheet's column.
    """

    def __init__(
        self,
        name: str,
        about: str,
        *,
        holds: Literal["rank", "number", "ranks by kind"] = "rank",
        on: Literal["fighter", "area"] = "fighter",
        label: str = "",
        titles: str = "",
        headings: tuple[str, ...] = (),
    ) -> None:
        self.name: Final = name
        self.about: Final = about
        self.holds: Final = holds
        self.on: Final = on
        self.label: Final = label or name.replace("_", " ").capitalize()
        self.titles: Final = titles
        self.headings: Final = headings

    def of(self, fighter: Fighter) -> int:
        """The number on the fighter's sheet, or 0."""
        number: int = fighter.character.sheet.value_for(self) or 0
        return number

    def by_fighter(self, fight: FaseripFight) -> vec[i64]:
        """The same by `fighter.index`, which is quicker to read during a fight."""
        return vec[i64]([self.of(each) for each in fight.fighters])

    def by_kind(self, fighter: Fighter) -> dict[str, int]:
        numbers: dict[str, int] = fighter.character.sheet.value_for(self) or {}
        return numbers

    def around(self, fight: FaseripFight, fighter: Fighter) -> int:
        """The number on the sheet of the area that the fighter is in, or 0."""
        areas = fight.encounter.areas
        number: int = (areas[fighter.spot].value_for(self) or 0) if areas and not fighter.away else 0
        return number
