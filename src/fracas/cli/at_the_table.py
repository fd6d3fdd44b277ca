"""The terminal's side of a live fight: it reads a line, and shows what came of it."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from fracas.core.errors import BadInput, FracasError
from fracas.core.purposes import AIMING
from fracas.core.short_names import fit
from fracas.play.campaign.campaigns import Campaign, Outdated
from fracas.play.commands.base import Command, Look
from fracas.play.commands.catalog import looking
from fracas.play.commands.catalog.going_back import Accept, Late, Redo, Undo
from fracas.play.commands.help import help_on
from fracas.play.live import LiveFight
from fracas.play.parsing.completion import vocabulary
from fracas.play.parsing.typed_dice import names_of
from fracas.play.parsing.typed_line import is_named_by_keyword, keyword_of
from fracas.play.stepping.questions import DecisionQuestion, RollQuestion
from fracas.play.storage.save_names import in_a_command
from fracas.play.views import prompts
from fracas.play.views.choice_odds import left_out_of
from fracas.play.views.forecast import forecast
from fracas.play.views.table_view import view_of
from fracas.reports import table as shown
from fracas.reports.outdated import show_outdated
from fracas.reports.table import say
from fracas.reports.terminal import console, show_left_out, table

RECENT_ENTRIES = 3


class LineCompleter(Completer):
    def __init__(self, at_the_table: AtTheTable) -> None:
        self.table = at_the_table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, word = document.text_before_cursor.split(" ")
        for each in vocabulary(self.table.live, self.table.prompt, before):
            if each.startswith(word.lower()) or fit(word, each) is not None:
                yield Completion(each, -len(word))


class AtTheTable:
    def __init__(self, live: LiveFight, campaign: Campaign | None = None) -> None:
        self.live, self.campaign, self.out = live, campaign, console()
        self._outdated: list[Outdated] = []
        self.prompt: prompts.Prompt | None = None
        self._shown_head = live.head
        self._shown: object = None

    def run(self) -> None:
        shown.show_lines(self.out, self.live.log(entries=RECENT_ENTRIES))
        self._ask()
        for line in self._lines():
            try:
                command = self.live.command_in(line)
                if isinstance(command, looking.Quit):
                    break
                self._take(line, command)
            except FracasError as error:
                say(self.out, str(error), "red")
                if self.live.head != self._shown_head:
                    self._ask()
        if self.live.question:
            say(
                self.out,
                f"Saved. To go on: fracas play --resume {in_a_command(self.live.journal.name)}",
                "dim",
            )

    def _lines(self) -> Iterator[str]:
        if not sys.stdin.isatty():
            for line in sys.stdin:
                say(self.out, f"> {line.rstrip()}")
                yield line
            return
        session: PromptSession[str] = PromptSession(
            completer=LineCompleter(self),
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=4,
        )
        while True:
            try:
                yield session.prompt("> ")
            except KeyboardInterrupt:
                if not session.default_buffer.text:
                    return
            except EOFError:
                return

    def _take(self, line: str, command: Command | None) -> None:
        live = self.live
        if isinstance(command, Look):
            self._look(command)
            return
        if isinstance(command, Late) and command.only_lists:
            shown.show_passed_over(self.out, live.passed_over())
            return
        before, was_correcting = live.history(1)[0], live.correcting
        news = live.say(line)
        if live.correcting and not was_correcting and live.entries_to_replay():
            news = live.log(entries=1)
        shown.show_lines(self.out, news)
        if was_correcting and not live.correcting and not isinstance(command, Redo):
            verdict = "kept." if isinstance(command, Accept) else 'dropped. "redo" brings it back.'
            say(self.out, f"The correction is {verdict}")
        elif live.correcting and not was_correcting and isinstance(command, Undo | Redo):
            say(self.out, "The correction is on trial again.")
        elif isinstance(command, Undo | Redo):
            verb, entry = ("Took", before) if isinstance(command, Undo) else ("Put", live.history(1)[0])
            one = f"entry {entry.number}, {entry.text or 'Enter'}"
            say(self.out, f"{verb} back {one if command.entries == 1 else f'{command.entries} entries'}.")
        is_headed = any(each.level == "heading" for each in news)
        # The rounds after the last blow are only for the dying, and the log says all that they change.
        if is_headed and live.question and not (live.correcting or live.stage.fight.length):
            shown.show_view(self.out, view_of(live), is_brief=True)
        self._ask(may_be_brief=True, is_result_told=bool(news) and news[-1].level == "heading")

    def _ask(self, may_be_brief: bool = False, is_result_told: bool = False) -> None:
        live = self.live
        self._shown_head, self.prompt = live.head, prompts.prompt_of(live)
        self._tell_of_later_fights()
        if live.correcting:
            shown.show_changes(self.out, live.changes(), live.entries_to_replay())
        if self.prompt is None:
            self._shown = None
            shown.show_view(self.out, view_of(live), is_brief=is_result_told)
            which = " --fight" * bool(self.campaign and self.campaign.name == live.journal.name)
            recap = f"fracas saves recap {in_a_command(live.journal.name)}{which}"
            say(self.out, f'The fight is over, and "quit" leaves. For a recap: {recap}', "dim")
            return
        attack = self.prompt.attack if self.prompt.question.key.purpose in AIMING else None
        odds = prompts.odds_of(live, attack) if attack else prompts.odds_before_roll(live)
        if may_be_brief and self._shown == (self.prompt, odds):
            say(self.out, self.prompt.question.prompt, "bold yellow")
        else:
            shown.show_prompt(self.out, self.prompt, live.stage.referee.unit, odds, left_out_of(live, [odds]))
        self._shown = self.prompt, odds

    def _tell_of_later_fights(self) -> None:
        if self.campaign is None:
            return
        try:
            outdated = self.campaign.outdated()
        except FracasError as error:
            say(self.out, f"The rest of the campaign cannot be checked: {error}", "yellow")
            self.campaign = None
            return
        if outdated != self._outdated:
            show_outdated(self.out, self.campaign.name, outdated)
        self._outdated = outdated

    def _look(self, look: Look) -> None:
        live, out = self.live, self.out
        match look:
            case looking.ShowStatus():
                shown.show_view(out, view_of(live))
            case looking.ShowPlayers():
                shown.show_lines(out, live.log(live.players_side, RECENT_ENTRIES))
                shown.show_view(out, view_of(live, live.players_side))
            case looking.ShowOdds():
                self._odds(look)
            case looking.ShowForecast():
                shown.show_forecast(out, forecast(live.stages, live.now.position))
            case looking.ShowLog():
                shown.show_lines(out, live.log(entries=look.entries))
            case looking.ShowHistory():
                shown.show_history(out, live.history(look.entries))
            case looking.ShowHelp():
                self._help(look.command)
            case looking.ShowAnswers():
                self._help_now()

    def _odds(self, look: looking.ShowOdds) -> None:
        live, prompt = self.live, self.prompt
        if look.attacker:
            found = {str(each.attack): prompts.odds_of(live, each) for each in look.attacks(live.stage)}
        elif prompt and isinstance(prompt.question, DecisionQuestion):
            found = {each: prompts.odds_of_option(live, prompt, each) for each in prompt.question.options}
        else:
            found = {}
        if not any(found.values()):
            raise BadInput(
                'There is no attack to give odds for. Name two standing fighters: "odds slag annie".'
            )
        for label, odds in found.items():
            if odds is not None:
                on = f" on {odds.query.target}" if label == odds.query.attack else ""
                say(self.out, f"{label}{on}: {shown.in_a_sentence(odds)}", indent=2)
        show_left_out(self.out, left_out_of(live, found.values()))

    def _help_now(self) -> None:
        self._ask()
        question = self.prompt.question if self.prompt else None
        if isinstance(question, RollQuestion) and (names := names_of(question)):
            say(self.out, f"By name: {', '.join(names)}.", "dim", 2)
        for extra in self.prompt.extras if self.prompt else ():
            asks = extra.question.prompt.removeprefix(f"{extra.question.key.fighter}: ")
            say(self.out, f"{_how_to_say(extra.question)}: {asks}", "dim", 2)
        if passed := dict.fromkeys(each.key.purpose for each in self.live.passed_over()):
            say(self.out, f'"late" takes what has just gone by: {", ".join(passed)}.', "dim", 2)
        say(self.out, '"help" lists every command.', "dim", 2)

    def _help(self, topic: str) -> None:
        for heading, entries in help_on(self.live.stage.referee.roll_words, topic).items():
            rows = table(heading, "")
            rows.columns[0].width = 28
            for usage, summary in entries:
                rows.add_row(usage, summary)
            self.out.print()
            self.out.print(rows)


def _how_to_say(extra: DecisionQuestion) -> str:
    if not is_named_by_keyword(extra):
        return ", ".join(extra.options[1:])
    return keyword_of(extra) + " N" * (not extra.is_yes_or_no)
