import json

import pytest

from fracas import BadInput
from fracas.files.rosters.importing import import_characters
from stat_block_samples import NAMES, WREN

BY_VALUE = {key: {"rank": rank, "value": n} for (key, n), rank in zip(WREN.items(), NAMES, strict=True)}
BY_NUMBER = {key: {"rank": rank.lower(), "number": 0} for key, rank in zip(WREN, NAMES, strict=True)}


def actor(abilities=BY_VALUE, items=(), name="Tin Wren", **system):
    return {"name": name, "type": "hero", "system": {"abilities": abilities, **system}, "items": list(items)}


def item(name, type, **system):
    return {"name": name, "type": type, "system": system}


def read(data):
    return import_characters(json.dumps(data))


def wren(**keys):
    return [{"name": "Tin Wren", "side": "heroes", **WREN, **keys}]


def test_an_actor_with_values_and_flagged_items():
    items = [
        item("Weapons Specialist", "talent", specialty="Carbine"),
        item("Glow", "power", rank="Good", value=8, isForceField=True),
        item(
            "Shove", "power", rank="Amazing", value=50, isAttackPower=True, battleEffectsColumn="Fo", damage=0
        ),
        item("Air Control", "power", rank="Poor", value=4, isAttackPower=False, battleEffectsColumn="Fo"),
        item("Carbine", "equipment", damage="15", damageType="S", range="7", materialStrength="Good"),
        item("Coat", "equipment", rank="Typical", value=6, protection="Excellent", damage=""),
        item("Aunt Sal", "contact"),
    ]
    imported = read(
        actor(items=items, attributes={"health": {"value": 12, "max": 66}, "karma": {"value": 70}})
    )
    assert imported.sheets == wren(
        health=66,
        karma=70,
        body_armor=20,
        force_field=8,
        powers=["Air Control: 4"],
        talents=["Weapons Specialist (Carbine)"],
        attacks=[
            {"name": "Shove", "type": "force", "damage": 50},
            {"name": "Carbine", "type": "shooting", "damage": 15, "material": 10, "range": 7},
        ],
    )
    assert [each.split('"')[1] for each in imported.ignored] == ["12", "Air Control: 4", "Aunt Sal"]


def test_an_actor_whose_number_0_means_the_standard_one():
    items = [
        item("Spark", "power", rank="shiftx", number=0, effectsColumn="energy"),
        item(
            "Disc", "weapon", rank="typical", damage="good", material="excellent", effectsColumn="throwEdged"
        ),
    ]
    abilities = BY_NUMBER | {"strength": {"rank": "typical", "number": 7}}
    data = actor(
        abilities, items, health={"value": 67, "max": 67}, defense={"bodyArmor": 20, "forceField": 0}
    )
    assert read(data).sheets == wren(
        strength=7,
        health=67,
        body_armor=20,
        attacks=[
            {"name": "Spark", "type": "energy", "damage": 150},
            {"name": "Disc", "type": "throwing-edged", "damage": 10, "material": 20},
        ],
    )


def test_an_actor_with_bare_numbers_and_powers_known_by_name():
    powers = [{"name": "Body Resistance", "value": 30}, {"name": "Flight", "value": 20}]
    data = actor(WREN, resources={"health": {"value": 66, "max": 66}}, powers=powers)
    assert read(data).sheets == wren(health=66, body_armor=30, powers=["Flight: 20"])


def test_a_rank_that_disagrees_with_its_number_is_told():
    imported = read(actor(BY_VALUE | {"fighting": {"rank": "Good", "value": 30}}))
    assert imported.sheets == wren(fighting=30)
    assert '30 is Remarkable, not "Good"' in imported.assumed[0]


@pytest.mark.parametrize(
    "pack",
    [
        json.dumps,
        lambda actors: "\n".join(map(json.dumps, actors)),
        lambda actors: json.dumps({"actors": actors}),
    ],
    ids=["list", "compendium", "world"],
)
def test_many_actors_old_and_new(pack):
    old = {"name": "Lead Owl", "type": "villain", "data": {"abilities": BY_VALUE}}
    imported = import_characters(pack([actor(), old, item("Van", "vehicle")]))
    assert [(each["name"], each["side"]) for each in imported.sheets] == [
        ("Tin Wren", "heroes"),
        ("Lead Owl", "villains"),
    ]
    assert imported.ignored == ['entry 3: "Van" is no character']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(actor({"str": {"value": 10}, "dex": {"value": 12}})), "no character of FASERIP"),
        (json.dumps(actor(BY_VALUE | {"psyche": {"rank": "Wondrous"}})), "abilities.psyche: .* fan-made"),
        (json.dumps(actor(BY_VALUE | {"psyche": None})), "abilities.psyche: it has no rank"),
        (json.dumps(actor(), indent=1)[:-9], r"line \d+: this is not JSON"),
        ("[" * 100_000, "nested too deep"),
        ("[]", "no character"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(BadInput, match=message):
        import_characters(text, "actor.json")
