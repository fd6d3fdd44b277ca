"""What a GM's command is: a typed value, from whose class its parser, help, completion and form all come."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from inspect import cleandoc
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from fracas.core.engine.participant import STANDING, Participant
from fracas.core.errors import BadInput
from fracas.core.words import look_up, quoted

if TYPE_CHECKING:
    from fracas.play.commands.action_step import ActionStep
    from fracas.play.history.log import Line
    from fracas.play.live import LiveFight
    from fracas.play.stepping.draft import Draft
    from fracas.play.stepping.step_runner import Moment

CATALOG = "fracas.play.commands.catalog"


class Heading(Enum):
    """The parts of the help, and of the browser's tools."""

    HARM = "Harm, help and effects"
    CAST = "Who is in the fight, and where"
    SECRETS = "Secrets"
    SEATING = "Who answers"
    PACE = "Pace"
    WHOLE_FIGHT = "The log, and the whole fight"
    GOING_BACK = "Going back"
    LOOKING = "Looking"


@dataclass
class Reader:
    """The words of a typed line that are still to be read."""

    draft: Draft
    words: list[str]
    is_forced: bool = False
    ends_in_an_explosion: bool = False
    """The line's last ! touches a die, so it forces nothing if that die is rolled."""

    def take(self, count: int | None = None) -> str:
        """That many words, or all that are left."""
        taken, self.words = self.words[:count], [] if count is None else self.words[count:]
        return " ".join(taken).replace(" ,", ",")

    def skip(self, *fillers: str) -> None:
        if self.words and self.words[0].lower() in fillers:
            self.take(1)


@dataclass(frozen=True)
class Control:
    """How a form asks for one value."""

    kind: Literal["text", "number", "choice", "switch", "fighters", "text by fighter"]
    options: Sequence[tuple[Any, str]] = ()
    """Values with their labels. For a text they are only suggestions."""
    example: str = ""


@dataclass(frozen=True)
class Argument:
    """The kind of one of a command's fields: `amount: Annotated[str, Amount("Amount")]`."""

    label: str

    def read(self, reader: Reader) -> Any:
        """Takes its words from the line. None leaves the field at its default."""
        raise NotImplementedError

    def control(self, draft: Draft) -> Control:
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        return str(value)


class Command(BaseModel):
    """A subclass with a `word` is a command. Its docstring is its help, and its fields are read in order."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, str_max_length=1000)

    word: ClassVar[str] = ""
    other_words: ClassVar[tuple[str, ...]] = ()
    example: ClassVar[str] = ""
    """What follows the word."""
    heading: ClassVar[Heading | None] = None
    """With none, it is for Fracas's own use, and cannot be typed."""
    title: ClassVar[str] = ""
    """Of its form. With none, only a typed line or a button of its own gives it."""
    button: ClassVar[str] = ""

    is_forced: bool = False

    @classmethod
    def usage(cls) -> str:
        return f"{cls.word} {cls.example}".strip()

    @classmethod
    def summary(cls) -> str:
        return cleandoc(cls.__doc__ or "").partition("\n\n")[0]

    @classmethod
    def is_of_use(cls, draft: Draft) -> bool:
        """Whether its form is worth showing in this fight."""
        return True

    @classmethod
    def arguments(cls) -> dict[str, Argument]:
        fields = cls.model_fields.items()
        return {name: each for name, field in fields for each in field.metadata if isinstance(each, Argument)}

    @classmethod
    def read_values(cls, reader: Reader) -> dict[str, Any]:
        """A command whose words can come in any order overrides this."""
        return {name: argument.read(reader) for name, argument in cls.arguments().items()}

    @classmethod
    def read(cls, reader: Reader) -> Self:
        values = {name: value for name, value in cls.read_values(reader).items() if value is not None}
        if reader.words:
            raise BadInput(
                f'{quoted(reader.take())} is more than that takes. Say it like this: "{cls.usage()}".'
            )
        return cls.of(values | {"is_forced": reader.is_forced})

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            argument = cls.arguments().get(str(problem["loc"][0]) if problem["loc"] else "")
            cause = "it is missing" if problem["type"] == "missing" else problem["msg"].lower()
            label = argument.label if argument else cls.word.capitalize()
            raise BadInput(f'{label}: {cause}. Say it like "{cls.usage()}".') from None

    def values(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def in_words(self) -> str:
        """For the list of entries. It is never read back."""
        given = self.values()
        words = [each.spell(getattr(self, name)) for name, each in self.arguments().items() if name in given]
        return " ".join([self.word, *words, *["!"] * self.is_forced])


class FightCommand(Command):
    """It makes an entry."""

    only_answers: ClassVar[bool] = False
    """A correction then plays its answers again, and not the command."""

    def run(self, draft: Draft) -> Moment:
        raise NotImplementedError


class GmAction(FightCommand):
    """Something that the GM does to each of some fighters, as a step of its own between the fight's."""

    may_roll: ClassVar[bool] = False
    may_reopen_the_fight: ClassVar[bool] = False
    settles_the_fight: ClassVar[bool] = True
    """Whether the fight's end is looked for afterwards."""
    is_seen_to_wait: ClassVar[bool] = True

    fighters: tuple[str, ...] = ()

    def suits(self, fighter: Participant) -> bool:
        """Which of a group or a side it is meant for."""
        return fighter.status == STANDING

    def run(self, draft: Draft) -> Moment:
        draft.do(*self.for_each(draft.members(self.fighters, self.suits)))
        return draft.play()

    def for_each(self, names: Iterable[str]) -> list[Self]:
        return [self.model_copy(update={"fighters": (name,)}) for name in names]

    def carry_out(self, step: ActionStep) -> None:
        """On `step.fighter`. It may ask `step.table` for dice, and may refuse."""
        raise NotImplementedError


class HistoryCommand(Command):
    """It moves among the entries, or changes an earlier one."""

    heading = Heading.GOING_BACK

    def run(self, live: LiveFight) -> list[Line]:
        raise NotImplementedError


class Look(Command):
    """It changes nothing. The terminal and the browser each show it in their own way."""

    heading = Heading.LOOKING


@cache
def all_commands() -> dict[str, type[Command]]:
    """By word, in the order of the headings."""
    modules = [
        import_module(f"{CATALOG}.{each.name}") for each in iter_modules(import_module(CATALOG).__path__)
    ]
    found = [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Command) and each.word
        if each.__module__ == module.__name__
    ]
    order = [*Heading, None]
    return {each.word: each for each in sorted(found, key=lambda each: order.index(each.heading))}


@cache
def typed_commands() -> dict[str, type[Command]]:
    """By each word that a line can start with."""
    typed = [each for each in all_commands().values() if each.heading]
    return {each.word: each for each in typed} | {word: each for each in typed for word in each.other_words}


def command_of(word: str, values: Mapping[str, Any]) -> Command:
    """As a form posts it."""
    return look_up("command", word, typed_commands()).of(values)
