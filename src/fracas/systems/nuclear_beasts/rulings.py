"""Nuclear Beasts in brief: what its author gives, and what we supply."""

from fracas.core.printed import WordedSetting
from fracas.core.settings import Ruling, Setting

SETTINGS = (
    Setting(
        "attacker-wins-ties",
        "A margin of 0 is a hit, or an escape.",
        True,
        otherwise="A margin of 0 is not enough to hit, or to escape.",
    ),
    WordedSetting(
        "margin-per-wound",
        "Each this much damage over soak is one more wound.",
        4,
        range(1, 25),
        wording="Every {} damage over soak is one more wound.",
    ),
    WordedSetting(
        "survival-target",
        "What a fallen fighter must roll, before its excess wounds.",
        4,
        range(1, 25),
        wording="To live, a fallen fighter must reach {} plus its excess wounds.",
    ),
    WordedSetting(
        "no-defense",
        "What a close attack is rolled against when it meets no defense. With zero, no defense roll counts "
        "as less.",
        "zero",
        ("zero", "flat-4"),
        in_format_1="flat-4",
        by_value={
            "zero": "A close attack that meets no defense is against 0, and no defense roll counts as less.",
            "flat-4": "A close attack that meets no defense is against 4.",
        },
    ),
    WordedSetting(
        "no-retreat-penalty",
        "What comes off a dodge that gives no ground.",
        2,
        range(13),
        wording="A dodge that gives no ground is at -{}.",
        by_value={0: "A dodge that gives no ground has no penalty."},
    ),
    Setting(
        "fend-spends-action",
        "A fend needs the fender's action for the round, and spends it.",
        True,
        otherwise="A fend costs no action.",
    ),
    WordedSetting(
        "risk",
        "A roll whose highest die is no more than this botches.",
        1,
        range(12),
        "author",
        wording="The usual Risk is {0}: a roll with no die above {0} botches.",
        by_value={0: "The usual Risk is 0, so low dice alone never botch."},
    ),
    WordedSetting(
        "initiative",
        "Speed & Perception, rolled each round; or the order of the file.",
        "rolled",
        ("rolled", "fixed"),
        "author",
        by_value={
            "rolled": "Everyone rolls Speed & Perception for initiative each round.",
            "fixed": "There is no initiative roll. The GM gives an order, which holds for the whole fight.",
        },
    ),
    WordedSetting(
        "hours-to-heal",
        "The hours of rest that heal a hit point. Care halves them.",
        48,
        range(1, 1001),
        wording="Each {} hours of rest heal a hit point. Care halves the time.",
    ),
)

RULINGS = (
    Ruling(
        "Pools",
        "A pool's result is its highest die, plus any modifier. A skill that a fighter lacks adds no die.",
        "author",
    ),
    Ruling(
        "Degrees of success",
        "The margin over the opponent's result, or over 4: -4 is a Botch, -3 a Failure, 0 a Partial "
        "Success, 4 a Success, 8 Critical and 12 Extraordinary.",
        "author",
    ),
    Ruling(
        "Attacks",
        "Speed & Melee, Speed & Wrestling, or Perception & Ranged. A close weapon's dice join Muscles, "
        "against Muscles & Guts & armor. A Critical adds the best two damage dice and an Extraordinary "
        "three, with a d4 for each that is missing.",
        "author",
    ),
    Ruling(
        "Defenses",
        "Parry and fend roll Speed & Melee, and a block adds the shield. A dodge rolls Speed & Acrobatics, "
        "and needs cover against a ranged attack. A firearm goes through a block.",
        "author",
    ),
    Ruling("Initiative ties", "If it is rolled, the larger Speed die goes first, and then it is at random."),
    Ruling(
        "Wounds",
        "Damage that matches soak is a wound. All ones deals nothing. A Partial Success that hits is a full "
        "hit, and a Botch only a miss.",
    ),
    Ruling(
        "Hit points",
        "Each wound costs one, and brings no penalty. At 0 a fighter is down, and rolls Guts & Endurance to "
        "live.",
    ),
    Ruling("Starting hit points", "3, unless `hit_points` says otherwise."),
    Ruling(
        "Choosing a defense",
        "One for each attack, chosen before the roll. Parry stops only Melee, and needs no weapon. A close "
        "dodge gives no ground if the dodger stays, is cornered, or is at either end of a hold. A retreat "
        "has no cost.",
    ),
    Ruling(
        "Fending",
        "It needs the longer reach, and freedom from holds. The higher roll hits, and a tie hits nobody.",
    ),
    Ruling(
        "Range",
        "The target rolls the range's dice, joined with any defense. A shot within a hold is point blank. "
        "There is no map, so anyone can close on anyone. A thrown weapon adds Muscles.",
    ),
    Ruling(
        "Range dice",
        "From point blank to extreme, 2d4, 2d6, 2d8, 2d10 or 2d12. `[range_dice]` replaces them.",
    ),
    Ruling(
        "Wrestling",
        "One hit grabs. A second pins, or throws for Muscles damage and ends the hold. A grabbed fighter "
        "can only attack its holder or escape, with opposed Speed & Wrestling. A pinned one can only "
        "escape, and has no defense. A holder who attacks anyone else lets go.",
    ),
    Ruling(
        "Weapons",
        "With reach: fist none (0), knife d6 (0), sword d8 & d6 (1), axe 2d8 (1), club 3d6 (1), spear "
        "d10 (2). Pistol d10 & d8, rifle d12 & d10. `[[weapons]]` adds to them or replaces them. A melee "
        "weapon with no `reach` has 1. Armor or a shield is usually d6, d8 or d10.",
    ),
)
