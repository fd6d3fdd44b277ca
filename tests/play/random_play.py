"""A GM who types at random, and what must hold after every line."""

import re
from collections import Counter
from functools import cache

import fracas
from fracas.core.engine.participant import AWAITED, STANDING
from fracas.play.stepping.questions import RollQuestion
from fracas.play.views.forecast import forecast
from fracas.play.views.table_view import view_of
from play.tables import CHECKS, NUMBERS, brawl, moment

SECRET_RULE = {"name": "Moonbane", "secret": True, "to_hit": -1, "to_damage": 1}
SECRET_WORDS = ("Moonbane", "Hexmark", "Tripwire")
EDITS = {
    "faserip": ("strength Amazing", "endurance Feeble", "karma +20", "stunned 2", "ranks-lost 2"),
    "action-cards": ("armor heavy", "mook true", "shield true"),
    "nuclear-beasts": ("speed d12", "cover true", "hp 0"),
    "nod": ("armor 3", "mental-damage 5", "physical_toughness 1"),
}
ENDS = ("", "for 2 rounds", "until the end of the round", "until the start of {}'s next turn")
ENDS += ("until the end of {}'s next turn",)


@cache
def with_secrets(game):
    return brawl(
        game,
        {"name": "Lurker", "side": "villains", "hidden": True},
        {"name": "Vesper", "side": "villains", "alias": "The Figure"},
        {"name": "Latecomer", "side": "villains", "arrives": 2},
        **({"modifiers": [SECRET_RULE]} if game == "faserip" else {}),
    )


def dice_for(random, roll):
    return " ".join(map(str, roll.faces_of(random.randrange(roll.size))))


def an_answer(random, live):
    question = live.question
    if isinstance(question, RollQuestion):
        roll = question.roll
        dice = random.choice(list(roll.names)) if question.is_a_card else dice_for(random, roll)
        return random.choice([dice] * 5 + ["", "mod -2 smoke", "damage 7", f"karma 10 {dice}", "init"])
    if question is None or not question.options:
        return random.choice(["", "0", "3"])
    option, target = random.choice(question.options), random.choice(list(live.stage.fighters))
    wordy = [f"{option} {target}", f"{option} {target} {random.randint(1, 100)}", f"{option} {target} !"]
    return random.choice([option, option, "actions 2", "same", "skip", *wordy])


def an_order(random, live):
    game, names = live.encounter.system, list(live.stage.fighters)
    who, other = random.choice(names), random.choice(names)
    crowd = random.choice([who] * 6 + [f"{who}, {other}", "villains", "heroes"])
    amount = random.choice([0, 1, 2, 4, 6] if game == "action-cards" else [0, 1, 5, 30, 90, 500])
    scope = random.choice(["", "attack", "defense", "against", "damage", "checks"])
    effect = f"{random.choice([-2, 1]):+} {scope} {random.choice(ENDS).format(other)}"
    attack = live.stage.fight.attack_names(live.stage.fighters[who])[0][:1]
    leaving = random.choice(["flee", "surrender", "remove", "knockout", "kill"])
    return random.choice(
        [
            *[f"damage {crowd} {amount}"] * 3,
            f"damage {who} -5",
            f"heal {crowd} {amount}",
            f"heal {who}",
            f"set {who} {NUMBERS[game]} {random.choice(['', '+', '-'])}{amount}",
            f"set {who} {random.choice(EDITS[game])}",
            f"check {crowd} {random.choice([CHECKS[game], 'stun', 'kill', 'slam'])}",
            f"check {who} {CHECKS[game]}",
            f"effect {crowd} Dazzled {effect}",
            f"effect {who} Hexmark secret {effect}",
            f"clear {who}",
            f"add {random.choice(['Medic to heroes', 'thug x2', 'Vesper', 'Lurker', 'Hound to strays'])}",
            f"return {who}{random.choice(['', ' !'])}",
            f"order {who} {other}",
            f"put {who} in {random.choice([*live.stage.referee.places(), 'nowhere'])}",
            f"hide {who}",
            f"reveal {who}",
            f"alias {who} as Masked One",
            f"side {who} {random.choice(['heroes', 'villains', 'strays'])}",
            f"{leaving} {crowd}",
            f"{leaving} {who}",
            "note Tripwire by the door",
            "tell The roof creaks",
            random.choice(["end", "end heroes", "declare off", "declare on"]),
            f"{random.choice(['auto', 'manual'])} {who}",
            f"dice {crowd} {random.choice(['real', 'program'])}",
            f"{who} {''.join(attack)} {other} !",
        ]
    )


def a_second_thought(random, live):
    if random.random() < 0.2 and (passed := live.passed_over()):
        option = random.choice(passed)
        return f'late "{option.key.fighter}" {option.key.purpose} {random.choice(option.worth_saying or "1")}'
    number = max(live.history(1)[0].number - random.choice([0, 0, 1, 2, 5, 12]), 1)
    return random.choice(
        [
            *["undo", "redo"] * 2,
            "undo 3",
            f"override {random.choice(['', 'attack', 'initiative'])} {random.choice([1, 4, 9, 55, 99])}",
            f"drop {number}",
            f"correct {number} {an_order(random, live)}",
            f"correct {number} {random.randint(1, 100)}",
            f"correct {number} nothing",
        ]
    )


def a_line(random, live):
    if live.correcting and random.random() < 0.4:
        return random.choice(["accept", "accept", "reject"])
    kind = random.choices([None, an_answer, an_order, a_second_thought], [5, 5, 5, 2])[0]
    return kind(random, live) if kind else random.choice(["", "", "go"])


def names_in(text, everyone):
    pattern = "|".join(map(re.escape, sorted(everyone, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{pattern})(?!\w)", text))


def kept_from_players(live):
    fighters, seating = live.stage.fighters, live.now.position.seating
    unseen = {
        name for name in fighters if name in live.now.secrets.hidden or fighters[name].status == AWAITED
    }
    return {name for name in unseen | set(seating.aliases) if fighters[name].side_name != "heroes"}


def check_the_view(live):
    view, everyone = view_of(live, "heroes"), live.stage.fighters
    assert not names_in(repr(view), everyone) & kept_from_players(live)
    for each in view.fighters:
        assert not each.marks
        assert each.side == "heroes" or not (each.condition or each.gauges or each.effects)
    shown = repr(view) + repr(live.log("heroes")) + repr(live.events_for("heroes"))
    assert not [word for word in SECRET_WORDS if word in shown]


def check_the_news(live, secret_before, known):
    """What one line adds to the players' log."""
    fighters = live.stage.fighters
    events = [*live.history(1)[0].events, *live.now.unfinished]
    news = [event for event in events if event.is_visible_to("heroes")]
    still_secret = secret_before & kept_from_players(live)
    for event in news:
        words = event.for_players().tell()
        if words not in known:
            assert not names_in(words, fighters) & still_secret, words
        if event.side not in ("", "heroes"):
            assert not re.search(r"Health|Karma|hit points|\d+ of \d+|rolls \d", words), words


def check_the_turns(live):
    """Each attack is made on a turn, and a fighter has one turn in a round unless the GM forces another."""
    referee = live.stage.referee
    if referee.has_order():
        done, to_come = referee.turns()
        assert len({*done, *to_come}) == len(done) + len(to_come)
    entries = live.history()
    forced = {entry.asked.round for entry in entries if entry.text.endswith("!") and entry.asked}
    turns, last = Counter(), None
    for key in dict.fromkeys(fact.key for entry in entries for fact in entry.facts):
        if key.purpose == "attack" and key.turn == key.fighter and last != key[:2]:
            last = key[:2]
            turns[last] += 1
    assert not [turn for turn, count in turns.items() if count > 1 and turn[0] not in forced]


def check_the_fighters(live):
    if not live.now.has_results:
        assert all(each.vigor() > 0 for each in live.stage.fighters.values() if each.status == STANDING)


def outlook(live):
    now = live.now
    waiting = now.position.unsaid, now.position.modifiers, now.position.actions
    return live.question and live.question.key, live.conditions(), now.state, now.clock, now.secrets, waiting


def check_a_needless_correction(live, random):
    """Taking out a note changes nothing, so the same dice must lead to the same place."""
    notes = [each.number for each in live.history() if each.is_a_command and each.text.startswith("note")]
    if notes and not live.correcting:
        before, dropping = outlook(live), f"drop {random.choice(notes)}"
        live.say(dropping)
        assert not live.entries_to_replay(), dropping
        assert outlook(live) == before, dropping
        live.say("undo")


def play(encounter, random, folder, lines, said):
    saves = fracas.Saves(folder)
    saves.db.execute("PRAGMA synchronous = OFF")
    try:
        live = saves.start(encounter, "fight", random.randrange(1000))
        live.say("note Tripwire")
        for _ in range(lines):
            live = _say_one(saves, live, random, said)
    finally:
        saves.close()


def _say_one(saves, live, random, said):
    before, secret, line = moment(live), kept_from_players(live), a_line(random, live)
    known = {event.for_players().tell() for event in live.now.unfinished}
    was_correcting = live.correcting
    said.append(line)
    try:
        live.say(line)
    except fracas.FracasError:
        said[-1] += "   (refused)"
        assert moment(live) == before
        return live
    after = moment(live)
    check_the_view(live)
    check_the_turns(live)
    check_the_fighters(live)
    is_new = not line.startswith(("undo", "redo", "accept", "reject")) and not was_correcting
    if is_new and not line.startswith(("override", "drop", "correct")):
        check_the_news(live, secret, known)
    reopened = saves.open(live.journal.name)
    assert moment(reopened) == after
    if is_new and not live.correcting and random.random() < 0.3:
        live.say("undo")
        assert moment(live) == before
        live.say("redo")
        assert moment(live) == after
    if random.random() < 0.05:
        check_a_needless_correction(live, random)
        assert moment(live) == after
    if random.random() < 0.05:
        assert forecast(live.stages, live.now.position, 0).fights == 1
        assert moment(live) == after
    return reopened if random.random() < 0.1 else live
