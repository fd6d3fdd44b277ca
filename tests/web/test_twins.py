"""Twin fights differ by one secret. Until it touches something, players are sent the same bytes in both."""

import re
from contextlib import closing, suppress
from random import Random
from types import SimpleNamespace

import pytest

import fracas
from fracas.play.stepping.questions import RollQuestion, is_put_to
from fracas.play.views.forms import Respondent
from fracas.play.views.sight import players_options
from fracas.reports import recap
from fracas.web.server.open_table import OpenTable
from fracas.web.views import screens
from play.tables import CHECKS, GAMES, SHEETS
from staging import encounter

pytestmark = pytest.mark.slow

SEATS = ("Anvil", "Wren", "")
SEEDS = 4
MOST_QUESTIONS = 60
# Words that are in the players' text already, which a secret's name must not disturb.
EVERYDAY_WORDS = ("Club", "Charge", "stunned", "attack", "dodging", "Round", "nothing", "Roof", "Karma")
WARY = "effect anvil wary"
PISTOL = {"name": "Pistol", "type": "shooting", "damage": 10, "material": 20}
FASERIP_RULES = ([], [], ["all"], ["turn-actions", "soak", "variable-damage", "flailing-attack"])


class Twin:
    def __init__(self, folder, game, fighters, keys):
        self.saves = fracas.Saves(folder)
        self.saves.rows("PRAGMA synchronous = OFF")
        self.saves.start(encounter(game, *fighters, **keys), "twin", 1).say("dice all real")
        self.table = OpenTable(SimpleNamespace(saves=self.saves), self.saves.find("twin"))
        self.live, self.tickets = self.table.live, {}

    def close(self):
        self.saves.close()

    def sent(self):
        """A ticket is a keyed hash, so all that it shows is whether it has changed."""
        pages = [
            f"{seat} {name} {html}"
            for seat in SEATS
            for name, html in screens.for_a_player(self.table, seat).items()
        ]
        pages.append(recap.as_text([recap.part_of(self.live, "The fight", True)]))
        return [re.sub(r'data-ticket="\w+"', self._numbered, each) for each in pages]

    def _numbered(self, ticket):
        return f"ticket {self.tickets.setdefault(ticket[0], len(self.tickets))}"

    def pass_for(self, hidden):
        """The hidden fighter does nothing, and lots leave the order as it is."""
        while question := self.live.question:
            if isinstance(question, RollQuestion) and question.is_a_lot:
                self.live.enter(question.roll.size)
            elif isinstance(question, RollQuestion) and question.key.fighter == hidden:
                # Under some house rules, to win initiative is to take a stance from someone else.
                self.live.enter(1) if self.live.encounter.house_rules else self.live.accept()
            elif question.key.fighter == hidden or question.key.purpose == "queue":
                self.live.answer("nothing" if "nothing" in question.options else question.declined)
            elif len(visible := self._visible_options()) == 1 and not is_put_to(question, SEATS):
                self.answer(*visible)  # A foe knows of its hidden friend, and so has one more choice.
            else:
                return

    def _visible_options(self):
        question = self.live.question
        is_a_choice = not isinstance(question, RollQuestion) and question.options
        return players_options(question, "heroes", self.live.now.secrets) if is_a_choice else {}

    def answer(self, answer):
        """A player answers from its own form. A name is as the players know it."""
        question = self.live.question
        if isinstance(answer, str) and is_put_to(question, SEATS):
            seat = Respondent(self.live, question.key.fighter)
            seat.send(seat.ticket(), {question.key.purpose: answer})
        elif isinstance(answer, str):
            self.live.answer(self._visible_options()[answer])
        else:
            self.live.answer(answer)


def an_answer(random, question):
    if isinstance(question, RollQuestion):
        return fracas.Dice(question.roll.faces_of(random.randrange(question.roll.size)))
    if not question.options:
        return question.decision.least
    return random.choice(
        [each for each in question.options if each not in ("flee", *question.decision.secret)]
    )


def scene(game, random):
    sheet = SHEETS[game] | {"tactics": "plain"}
    cast = [("Anvil", "heroes"), ("Wren", "heroes"), ("The Figure", "villains"), ("Thug", "villains")]
    fighters = [sheet | {"name": name, "side": side} for name, side in cast[: random.choice([3, 4])]]
    if game != "faserip":
        return fighters, {"rulings": {"penalties-as-bonuses": True}} if game == "action-cards" else {}
    fighters[0] |= {"attacks": [PISTOL]}
    return fighters, {"areas": [{"name": "Street"}, {"name": "Roof"}], "rules": random.choice(FASERIP_RULES)}


def a_hidden_foe(game, random, fighters, keys):
    name = random.choice(["Lurker", *EVERYDAY_WORDS])
    sheet = SHEETS[game] | {"name": name, "side": random.choice(["villains", "cultists"])}
    sheet |= random.choice([{"hidden": True}, {"hidden": True, "alias": "The Figure"}, {"arrives": 50}])
    if game == "faserip":
        sheet |= {"area": random.choice(["Street", "Roof"]), "attacks": [PISTOL]}
    fighters.insert(random.randint(1, len(fighters)), sheet)
    return name


def a_true_name(game, random, fighters, keys):
    fighters[2] |= {"name": random.choice(["Vesper", *EVERYDAY_WORDS]), "alias": "The Figure"}


def a_secret_rule(game, random, fighters, keys):
    name = {"name": random.choice(["Moonbane", "Club", "Round", "Karma"]), "secret": True}
    keys |= random.choice(
        [
            {"modifiers": [name | {"when": ["round is above 1"], "to_hit": -2, "to_damage": 2}]},
            {"modifiers": [name | {"rolls": {"evade": -2, "stun": -2}}]},
            {"maneuvers": [name | {"to_hit": 1, "to_be_hit": 1}]},
            {"rows": [name | {"row": "shooting", "results": ["miss", "hit", "stun", "stun"]}]},
        ]
    )


def a_secret_effect(random):
    whom, name = random.choice(["anvil", "wren", "figure"]), random.choice(EVERYDAY_WORDS)
    terms = random.choice(["", "-2 attack", "-2", "+2 damage", "+1 to be hit", "-1 defense for 2 rounds"])
    return f'effect {whom} "{name}" {terms} secret'


def has_touched(live, hidden):
    events = [*live.history(1)[0].events, *live.now.unfinished]
    is_in_the_working = any(
        "'is_secret': True" in repr(each.facts) for each in events if each.kind != "effect"
    )
    is_named = any(each.facts.get("rule") in live.now.secrets.rules for each in events)
    return is_in_the_working or is_named or (hidden and hidden not in live.now.secrets.hidden)


def give_both_an_order(plain, secret, random, hidden):
    check = f"check anvil {CHECKS[plain.encounter.system]}"
    line = random.choice(
        ["damage wren 1", check, "effect wren stunned -1 attack", "tell Something stirs", WARY]
    )
    is_timed = line == WARY and hidden and secret.stage.fighters[hidden].arrives > 1
    plain.say(line)
    secret.say(f'{line} until the start of "{hidden}" next turn' if is_timed else line)


def is_between_steps(live):
    """At the start of a round, an order's place in the log would show only when the GM gave it."""
    return not live.now.unfinished


def play_twins(folder, game, seed, add_secret):
    random = Random(f"{game} {seed}")
    fighters, keys = scene(game, random)
    with closing(Twin(folder / "plain", game, fighters, keys)) as plain:
        hidden = add_secret and add_secret(game, random, fighters, keys)
        with closing(Twin(folder / "secret", game, fighters, keys)) as secret:
            for compared in range(MOST_QUESTIONS):
                plain.pass_for(None)
                secret.pass_for(hidden)
                if has_touched(secret.live, hidden) or not plain.live.question:
                    return compared
                assert secret.sent() == plain.sent()
                if not add_secret and random.random() < 0.15:
                    secret.live.say(random.choice([a_secret_effect(random), "note The floor is weak"]))
                elif random.random() < 0.15 and is_between_steps(plain.live):
                    give_both_an_order(plain.live, secret.live, random, hidden)
                else:
                    answer = an_answer(random, plain.live.question)
                    plain.answer(answer)
                    secret.answer(answer)
            for twin in (plain, secret):
                with suppress(fracas.BadInput):  # It may have just ended by itself.
                    twin.live.say("end")
            assert has_touched(secret.live, hidden) or secret.sent() == plain.sent()
            return MOST_QUESTIONS


KINDS = [
    *((game, secret) for game in GAMES for secret in (a_hidden_foe, a_true_name, None)),
    ("faserip", a_secret_rule),
]


@pytest.mark.parametrize(
    ("game", "add_secret"), KINDS, ids=lambda each: getattr(each, "__name__", each or "an_effect")
)
def test_a_secret_that_has_touched_nothing_changes_no_byte(game, add_secret, tmp_path):
    compared = [play_twins(tmp_path / str(seed), game, seed, add_secret) for seed in range(SEEDS)]
    assert sum(compared) > 8 * SEEDS
