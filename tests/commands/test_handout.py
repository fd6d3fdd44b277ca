import html
import re
from pathlib import Path

import pytest

import fracas
from fracas.core.game import find_game, game_ids
from fracas.core.printed import WordedSetting
from fracas.files.encounters.loading import examples
from fracas.reports.handout import handout
from samples import DUEL


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def duel(head="", hero="", tail="", **abilities):
    """Anvil has Fighting 20, Agility 40, Strength 20 and Endurance 30."""
    text = DUEL.replace("\n", f"\n{head}\n", 1).replace('side = "heroes"', f'side = "heroes"\n{hero}')
    for name, rank in abilities.items():
        text = re.sub(rf"{name} = .*", f'{name} = "{rank}"', text, count=1)
    return text + tail


def pair(system, hero="", tail=""):
    ours, theirs = 'name = "Wren"\nside = "heroes"', 'name = "Grub"\nside = "pests"'
    return fracas.loads(f'system = "{system}"\n[[fighters]]\n{ours}\n{hero}\n[[fighters]]\n{theirs}\n{tail}')


def words(encounter):
    if isinstance(encounter, str):
        encounter = fracas.loads(encounter)
    body = handout(encounter).partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def by_heading(charts):
    return {row[0]: list(row[1:]) for chart in charts for row in chart.rows}


def card_rows(text):
    return by_heading(fracas.loads(text).hero_card(0).charts)


@pytest.mark.parametrize("name", examples())
def test_every_example_gets_cards_and_gives_nothing_of_its_foes_away(command, name):
    encounter, report = fracas.load(name), command("handout", name, "--json").json
    page = html.unescape(Path(report["file"]).read_text(encoding="utf-8"))
    heroes = [each.name for each in encounter.fighters if each.side == "heroes" and each.arrives == 1]
    assert re.findall(r"<header>\s*<h2>(.*)</h2>", page) == report["cards"] == heroes
    secrets = [encounter.title, encounter.about, *(each.notes for each in encounter.fighters)]
    secrets += [each.name for each in encounter.fighters if each.name not in heroes]
    assert [each for each in secrets if each and each in page] == []
    assert find_game(encounter.system).credit in page
    assert "`" not in page
    for chart in [*encounter.charts(), *encounter.hero_card(0).charts]:
        assert {len(row) for row in chart.rows} == {len(chart.header)}


def test_a_party_gets_its_cards_whatever_its_side_is_called(command):
    Path("a.toml").write_text(DUEL.replace("heroes", "watch"))
    assert command("handout", "a.toml", "--json").json["cards"] == ["Anvil"]
    assert command("handout", "a.toml", "--hero", "Villains", "--json").json["cards"] == ["Rook"]
    assert 'Did you mean "Anvil"?' in command("handout", "a.toml", "--hero", "Anvl").err


def test_a_reinforcement_gets_a_card_only_by_its_own_name(command):
    late = "[[fighters]]" + DUEL.split("[[fighters]]")[2].replace("Rook", "Cavalry") + "arrives = 3"
    Path("a.toml").write_text(DUEL + late.replace("villains", "heroes"))
    for options in ([], ["--hero", "heroes"]):
        assert "arriving later: Cavalry" in command("handout", "a.toml", *options).out
        assert "Cavalry" not in Path("a-handout.html").read_text(encoding="utf-8")
    assert command("handout", "a.toml", "--hero", "Cavalry", "--json").json["cards"] == ["Cavalry"]


def test_only_an_earlier_handout_is_replaced(command):
    assert [command("handout", "nod-duel", "--out", "a.html").code for _ in range(2)] == [0, 0]
    Path("a.html").write_text("my notes")
    assert "Nothing was written" in command("handout", "nod-duel", "--out", "a.html").err
    assert Path("a.html").read_text() == "my notes"


def test_an_edited_handout_is_kept_and_an_unedited_one_is_just_replaced(command):
    path = Path("a.html")
    command("handout", "street-fight", "--out", path)
    assert command("handout", "nod-duel", "--out", path, "--json").json["backup"] is None
    fresh = path.read_bytes()
    for kept in ("a-edited.html", "a-edited-2.html"):
        path.write_bytes(edited := fresh.replace(b"<body>", f"<body>Bring dice: {kept}".encode()))
        assert f"kept as {kept}" in command("handout", "nod-duel", "--out", path).out
        assert (Path(kept).read_bytes(), path.read_bytes()) == (edited, fresh)
    assert len(list(Path().glob("*.html"))) == 3


def test_a_handout_with_no_checksum_is_kept(command):
    Path("a.html").write_text(old := handout(fracas.load("street-fight")).rpartition("<!--")[0], "utf-8")
    assert command("handout", "street-fight", "--out", "a.html", "--json").json["backup"] == "a-edited.html"
    assert Path("a-edited.html").read_text("utf-8") == old


def test_names_stay_text():
    text = duel(tail='[[maneuvers]]\nname = "<u>Lunge"\nauthor = "<u>Jo"\nto_hit = 1')
    page = handout(fracas.loads(text.replace("Anvil", "<u>{{ 6 * 7 }}").replace("Shockwave", "<u>Wave")))
    assert "<u>" not in page
    assert all(f"&lt;u&gt;{name}" in page for name in ("Lunge", "Jo", "Wave", "{{ 6 * 7 }}"))


@pytest.mark.parametrize("rules", ["", "psychic", "martial-arts", "all"])
def test_exactly_the_house_rules_in_force_are_printed_with_their_authors(rules):
    encounter = fracas.loads(DUEL, rules=rules.split())
    printed = re.findall(r"<p><b>([^<]*)</b>(?:, by ([^.]*))?\.", html.unescape(handout(encounter)))
    assert printed == [(rule.name, rule.author) for rule in encounter.house_rules]


def test_a_changed_number_is_on_the_page_and_the_card():
    text = duel('rules = ["critical-blow"]', tail="[rulings]\ncritical-blow-to-hit = -3")
    assert "at -3CS to hit and +1CS damage" in words(text)
    assert card_rows(text)["… Critical Blow"][:3] == ["30", "Good", "46+: Hit"]


def test_a_ruling_that_a_house_rule_replaces_is_left_out():
    assert "Rebound." in words(DUEL)
    assert "Rebound." not in words(duel('rules = ["charge-through-or-by"]'))


def test_the_classic_preset_changes_the_rulings_the_results_and_the_card():
    classic = duel('preset = "classic"')
    assert ("rolls a d10" in words(classic), "d100 plus" in words(classic)) == (True, False)
    assert by_heading(fracas.loads(classic).charts())["Throwing edged"] == ["Miss", "Hit", "Stun", "Kill"]
    assert (card_rows(DUEL)["Catch"][0], card_rows(classic)["Catch"][0]) == ("Incredible", "Good")


@pytest.mark.parametrize(
    "rule",
    [
        '[[modifiers]]\nname = "Curse"\nsecret = true\nto_hit = -2\nto_damage = -1',
        '[[maneuvers]]\nname = "Curse"\nsecret = true\nto_hit = 2',
        '[[rows]]\nname = "Curse"\nsecret = true\nrow = "blunt"\nresults = ["Miss", "Kill", "Kill", "Kill"]',
        '[[modifiers]]\nname = "Curse"\nwhen = ["target is Rook"]\nto_hit = -2',
    ],
)
def test_a_secret_rule_leaves_no_trace(command, rule):
    Path("a.toml").write_text(duel(tail=rule))
    assert "Left out as secret: Curse." in command("handout", "a.toml").out
    assert Path("a-handout.html").read_text(encoding="utf-8") == handout(fracas.loads(DUEL))


def test_nothing_of_the_foe_or_the_plan_changes_the_page():
    head = 'title = "Trap"\nabout = "A trap"\nrules = ["all"]'
    planned = duel(head, 'ambush = true\nnotes = "A clone"\norders = ["focus on Rook"]', "force_field = 50")
    planned = planned.replace('tactics = "plain"', "").replace('agility = "Excellent"', "agility = 100")
    assert handout(fracas.loads(planned)) == handout(fracas.loads(DUEL, rules=["all"]))


def test_a_card_has_the_thresholds_of_the_shifted_column():
    rows = card_rows(duel(hero='talents = ["Martial Arts B", "Acrobatics"]'))
    assert rows["Fists"][:5] == ["20", "Remarkable", "36+: Hit", "66+: Slam", "95+: Stun"]
    assert rows["Dodge"] == ["Amazing", "None", "26+: -2CS", "56+: -4CS", "91+: -6CS"]
    assert rows["Block"] == ["Excellent", "armor 0", "41+: armor 2", "71+: armor 6", "95+: armor 30"]


def test_a_charge_is_shown_from_one_area_and_not_at_all_with_no_speed():
    assert card_rows(DUEL)["Charge"][:3] == ["32", "Incredible", "31+: Hit"]
    assert "Charge" not in card_rows(duel(hero="speed = 0"))


def test_a_card_counts_a_modifier_that_always_holds_and_not_one_that_passes():
    rule = '[[modifiers]]\nname = "Fury"\nto_hit = 1\nto_damage = 2\nwhen = ["{}"]'
    assert card_rows(duel(tail=rule.format("attack is blunt")))["Fists"][:2] == ["40", "Remarkable"]
    assert card_rows(duel(tail=rule.format("distance is 0")))["Fists"][:2] == ["20", "Excellent"]


def test_a_maneuver_is_shown_under_the_first_attack_that_it_fits():
    rows = list(card_rows(duel(tail='[[maneuvers]]\nname = "Lunge"\nattacks = ["blunt"]\nto_hit = 1')))
    assert rows[rows.index("Fists") + 1] == "… Lunge"


def test_the_ends_of_the_table():
    lowest = card_rows(duel('rules = ["color-shift", "critical-blow"]', agility="Shift 0"))
    assert lowest["Shockwave"][2:5] == ["66+: Hit", "95+: Bullseye", "100+: Stun"]
    assert lowest["… Critical Blow"][2:5] == ["100+: Hit", "-", "-"]
    highest = card_rows(duel('rules = ["critical-blow"]', agility="Class 1000"))
    assert highest["… Critical Blow"][1:5] == ["Class 1000", "2+: Hit", "36+: Bullseye", "76+: Stun"]


@pytest.mark.parametrize(
    ("fighting", "said"),
    [
        ("Good", "your Fighting is too low."),
        ("Remarkable", "2 on 66+."),
        ("Monstrous", "2 with no roll and 3 on 21+."),
    ],
)
def test_multiple_actions(fighting, said):
    assert f"Multiple actions: {said}" in words(duel(fighting=fighting))


def test_only_a_hero_who_can_catch_is_told_how():
    assert "Catch" not in card_rows(duel(agility="Excellent"))
    assert "You can catch: thrown things, arrows" in fracas.loads(duel(agility="Amazing")).hero_card(0).notes


def test_a_mental_attack_is_rolled_on_psyche_if_its_rule_is_on():
    text = DUEL.replace('"force"', '"mental"')
    assert "Left to the GM: Shockwave" in words(text)
    assert card_rows('rules = ["psychic"]\n' + text)["Shockwave"][1:4] == ["Good", "46+: Hit", "76+: Stun"]


@pytest.mark.parametrize("system", sorted(set(game_ids()) - {"faserip"}))
def test_each_value_of_a_setting_has_a_sentence_of_its_own(system):
    for setting in find_game(system).encounter.game_settings:
        assert isinstance(setting, WordedSetting) == bool(setting.allowed)
        said = [setting.in_force(value) for value in setting.allowed or (True, False)]
        assert len(set(said)) == len(said)
        assert all(each.endswith(".") for each in said if each or setting.allowed)


@pytest.mark.parametrize(
    ("system", "change", "gone", "said"),
    [
        ("action-cards", "[rulings]\ndetailed-defenses = false", "parry", "Every defense is a dodge"),
        ("action-cards", "[rulings]\nall-out-attack = false", "All-Out Attack", "All-Out Defense"),
        ("action-cards", "[rulings]\nwide-margin = 5", "margin is 3", "margin is 5"),
        ("nod", "[rulings]\ncritical-failure-face = 0", "mishap", "no critical failures"),
        ("nod", '[mishaps]\nattacker = [{ text = "the ghost laughs" }]', "ghost", "ask the GM"),
        ("nuclear-beasts", "[rulings]\nno-retreat-penalty = 5", "at -2", "at -5"),
        ("nuclear-beasts", '[range_dice]\nextreme = "3d12"', "2d12", "Extreme 3d12"),
    ],
)
def test_what_a_file_changes_is_not_contradicted(system, change, gone, said):
    page = words(pair(system, tail=change))
    assert (gone in page, said in page) == (False, True)


def test_an_action_cards_hero():
    hero = """shield = true
        attacks = [{ name = "Axe", weight = "medium", bonus = 1 }]
        abilities = [{ name = "Woodcraft", helps = "Axe" }]
        edges = [{ card = 6, area = "combat" }]"""
    encounter = pair("action-cards", hero, 'cards = [{ name = "Doom", result = 5 }]')
    rows, page = by_heading(encounter.hero_card(0).charts), by_heading(encounter.charts())
    assert (rows["Axe"], rows["Unarmed"]) == (["close", "1", "Physical +3"], ["close", "0", "Physical"])
    assert (rows["Parry"], rows["Block"]) == (["Combat", "0", "1"], ["Combat", "0", "2"])
    assert rows["6"][0] == "OK +1"
    assert (page["OK"], page["a Bloody Heap"]) == (["3", "Grazed"], ["5", "-1", "7 days"])
    assert "Doom" not in words(encounter)
    assert "Dodge" not in by_heading(pair("action-cards", "mook = true").hero_card(0).charts)


def test_a_nuclear_beasts_hero():
    hero = 'speed = "d10"\nmelee = "d8"\nmuscles = "d12"\nshield = "d4"\nattacks = [{ name = "Knife" }]'
    encounter = pair("nuclear-beasts", hero, '[[weapons]]\nname = "Doom"\ndice = "d12"')
    rows = by_heading(encounter.hero_card(0).charts)
    assert rows["Knife"][:4] == ["d10 & d8", "d12 & d6", "best 2 of d12 & d6", "best 3 of d12 & d6 & d4"]
    assert rows["Block"][:2] == ["d10 & d8 & d4", "d10 & d8 & 3d4"]
    margins = [row[1] for row in encounter.charts()[0].rows]
    assert margins == ["-4 or less", "-3 to -1", "0 to 3", "4 to 7", "8 to 11", "12 or more"]
    assert "Doom" not in words(encounter)


def test_a_hero_of_nods_system():
    hero = 'hit = 14\narmor = 3\ndice = { dodge = "2d10" }\nattacks = [{ name = "Cane", bonus = 2 }]'
    card = pair("nod", hero).hero_card(0)
    assert (card.facts["Physical toughness"], card.facts["Mental toughness"]) == ("13", "10")
    assert by_heading(card.charts)["Roll"] == ["4d6+2", "2d10", "4d6+2", "2d6+2"]
    assert by_heading(card.charts)["Cane"] == ["physical", "4d6", "8d6"]
