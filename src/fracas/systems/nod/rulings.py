"""Nod's system in brief: what its author gives, and what we supply."""

from fracas.core.printed import WordedSetting
from fracas.core.settings import Ruling, Setting

SETTINGS = (
    WordedSetting(
        "initiative",
        "With none, fighters act as their actions were queued: the GM sets that order, or it is shuffled "
        "once. Otherwise this stat is rolled each round, with ties at random.",
        "none",
        ("none", "coolness", "quickness", "sixth-sense", "prowess"),
        "author",
        wording="Everyone rolls {} for initiative each round, with ties at random.",
        by_value={"none": "There is no initiative roll. The GM sets the order, or it is shuffled once."},
    ),
    WordedSetting(
        "critical-damage",
        "What a critical hit does to damage. Soak is rolled once.",
        "rolled-twice",
        ("rolled-twice", "doubled", "normal"),
        by_value={
            "rolled-twice": "A critical hit rolls its damage twice and adds them. Soak is rolled once.",
            "doubled": "A critical hit doubles its damage roll, before soak.",
            "normal": "A critical hit deals ordinary damage.",
        },
    ),
    WordedSetting(
        "critical-failure-face",
        "A hit, dodge or grip roll with no die above this is a critical failure. With 0 there are none.",
        2,
        range(6),
        wording="A hit, dodge or grip roll with no die above {} is a critical failure. An attacker who rolls "
        "one misses, and a defender is hit unless both did. Each rolls a mishap, which the GM may soften.",
        by_value={0: "There are no critical failures."},
    ),
    Setting(
        "grapple-with-hit",
        "Every grapple roll uses grip or hit, whichever is the fighter's better.",
        True,
        source="author",
        otherwise="Every grapple roll uses grip, however good the fighter's hit is.",
        in_format_1=False,
    ),
    Setting(
        "mental-armor",
        "Armor adds to mental toughness as well as to physical.",
        False,
        otherwise="Armor adds to physical toughness only.",
    ),
    WordedSetting(
        "hours-to-heal",
        "The hours of rest that heal a point on each track. Care halves them.",
        6,
        range(1, 1001),
        wording="Each {} hours of rest heal a point on each track. Care halves the time.",
    ),
)

RULINGS = (
    Ruling("Hitting", "Hit is rolled against dodge, and must be higher.", "author"),
    Ruling(
        "Soak and armor", "The soak roll comes off damage one for one. Armor adds to toughness.", "author"
    ),
    Ruling(
        "Falling and dying",
        "Damage that reaches toughness knocks a fighter out, and the rest lowers its soak. With no soak left "
        "it is dead.",
        "author",
    ),
    Ruling("Scores", "A score rolls a d6 for every 3 points, plus the remainder: 10 is 3d6+1."),
    Ruling(
        "Scores left out",
        "Soak is 8, crit 16, armor 0 and the rest 10. The key `dice` gives any score other dice.",
    ),
    Ruling("Critical hits", "A hit is critical when its total is above the attacker's crit."),
    Ruling(
        "Critical failures",
        "An attacker who rolls one misses, and a defender is hit unless both did. Each rolls a mishap, which "
        "by default does no damage and is not softened. `[mishaps]` replaces the tables.",
    ),
    Ruling(
        "Damage",
        "It rolls the Power of the attack's kind, with the weapon's bonus added to the score. Physical and "
        "mental damage have a track each and share one soak.",
    ),
    Ruling(
        "Grapples",
        "A grapple roll against dodge starts one, and opposed grapple rolls keep, change or break it. A "
        "grappled fighter can only attack its holder, break free or take over the hold. A holder who changes "
        "the grapple pins its foe or loses it, and a pinned fighter can only break free. A holder rolls to "
        "keep its hold when the foe struggles, and after attacking anyone else.",
    ),
    Ruling("The unconscious", "They do not dodge. Only a person at the table ever attacks one."),
)
