"""What the GM's dialogs hold. Each is made as it opens, so play does not redraw it."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from markupsafe import Markup

from fracas.core.errors import BadInput
from fracas.core.words import look_up
from fracas.play.commands.base import Command, Look
from fracas.play.commands.catalog import looking
from fracas.play.commands.help import help_on
from fracas.play.commands.reply import answers_in_words
from fracas.play.history.journal import Entry
from fracas.play.history.log import GM
from fracas.play.live import LiveFight
from fracas.play.stepping.questions import Dice
from fracas.play.views.choice_odds import left_out_of, odds_of_attacks
from fracas.play.views.command_forms import forms_of, whom_control
from fracas.play.views.forms import Respondent
from fracas.reports.roster import sheet_in_words
from fracas.web.server.open_table import OpenTable
from fracas.web.views import screens
from fracas.web.views.pages import part

RECENT_ENTRIES = 3


def tools(live: LiveFight, words: Collection[str] = ()) -> Markup:
    draft = live.draft()
    if not (forms := forms_of(draft, words)):
        raise BadInput("That is of no use just now.")
    return part("tools", forms=forms, whom=whom_control(draft), ticked=())


def sheet(live: LiveFight, name: str) -> Markup:
    """A fighter's sheet, with the tools that can be used on it."""
    draft = live.draft()
    stage, forms = draft.stage, [each for each in forms_of(draft) if each.takes_fighters]
    fighter = look_up("fighter", name, stage.fighters)
    keys = sheet_in_words(stage.encounter.fighters[fighter.sheet_number])
    if place := stage.referee.place_of(fighter):
        keys["area"] = place
    return part("tools", forms=forms, sheet=keys, fighter=fighter.name, condition=fighter.condition())


def history(live: LiveFight, most: int = screens.ENTRIES_IN_THE_LOG) -> Markup:
    entries = [each for each in reversed(live.history(min(most, screens.ENTRIES_IN_THE_LOG))) if each.number]
    return part(
        "history", entries=[(each, each.text or answers_in_words(each.facts, each.asked)) for each in entries]
    )


def correction(live: LiveFight, entry: Entry) -> Markup:
    """The entry's own form, as it was filled in."""
    then = live.as_it_was(entry.parent)
    command: Command | None = entry.command
    if command and command.title:
        draft, ticked = then.draft(), command.values().get("fighters", ())
        forms = forms_of(draft, given=command)
        return part("correcting", entry=entry, forms=forms, whom=whom_control(draft), ticked=ticked)
    given: dict[str, str] = {}
    for fact in (each for each in entry.facts if each.by_person or each.key == entry.asked):
        if isinstance(fact.answer, Dice):
            given |= {"dice": fact.answer.in_words()} if fact.key == entry.asked else {}
            break
        given.setdefault(fact.key.purpose, str(fact.answer))
    form = None if entry.is_a_command or entry.revisions else Respondent(then).form()
    return part("correcting", entry=entry, form=form, given=given, is_gm=True)


def late_options(live: LiveFight) -> Markup:
    return part("late", options=live.passed_over())


async def shown(table: OpenTable, look: Look) -> Markup:
    live = table.live
    match look:
        case looking.ShowOdds() if look.attacker:
            return await _odds(table, look)
        case looking.ShowOdds():
            return tools(live, [look.word])
        case looking.ShowHistory():
            return history(live, max(look.entries, screens.ENTRIES_IN_THE_LOG))
        case looking.ShowLog():
            return part(
                "lines", heading="The log", lines=live.log(GM, min(look.entries, screens.ENTRIES_IN_THE_LOG))
            )
        case looking.ShowStatus():
            return screens.for_the_gm(table)["order"]
        case looking.ShowForecast():
            return screens.for_the_gm(table)["forecast"] or Markup("<p>The fight is over.</p>")
        case looking.ShowPlayers():
            seen = live.settled().log(live.side_of(""), RECENT_ENTRIES)
            return screens.for_a_player(table, "")["order"] + part("lines", heading="Their log", lines=seen)
        case looking.ShowHelp():
            return part("help", help=help_on(live.stage.referee.roll_words, look.command))
        case looking.ShowAnswers():
            return part("help", help=help_on(live.stage.referee.roll_words, "answering"))
    raise BadInput("The fight is saved already. Just close this page.")


async def _odds(table: OpenTable, look: looking.ShowOdds) -> Markup:
    asked = partial(odds_of_attacks, attacks=look.attacks(table.live.stage))
    if not (found := await table.server.odds_analyst.look(table.name, table.id, table.live.head, asked)):
        raise BadInput("There is no attack to give odds for. Name two standing fighters.")
    return part("asked_odds", odds=found, sentence=left_out_of(table.live, found))
