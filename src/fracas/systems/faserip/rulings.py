"""Our readings of the FASERIP text, where it is unclear or silent."""

from fracas.core.printed import WordedSetting
from fracas.core.rule_sets import Preset
from fracas.core.settings import Ruling, Setting

SETTINGS = (
    WordedSetting(
        "advantage-shift",
        "The columns that Advantage, a red evade, gains on that foe next round. It was published as 2.",
        1,
        range(1, 3),
        source="author",
        in_format_1=2,
        wording="Advantage, a red evade, gives +{}CS on that foe next round.",
    ),
    Setting(
        "side-initiative",
        "Each side rolls a d10 for initiative, +1 for each of 10, 20, 30, 40, 50 and 75 that its best "
        "Intuition is over. A 1 stays 1, ties are rolled again, and the whole side acts together.",
        False,
        source="author",
        otherwise="Each fighter or group rolls d100 plus Intuition for initiative. A 100 goes first and a 01 "
        "last. A tie goes to the higher Intuition, and then to chance.",
    ),
    Setting(
        "extra-attacks-only",
        "Multiple actions give extra close or shooting attacks, and nothing else.",
        False,
        source="author",
        otherwise="Each extra action is one more attack and one more reaction.",
    ),
    Setting(
        "declared-defenses",
        "An evade or a block is declared before initiative in place of the attack, and meets one attack.",
        False,
        source="author",
        otherwise="An evade or a block is a reaction, chosen as the attack comes.",
    ),
    Setting("white-evade-hits", "After a white evade, the attack is at least green.", False, source="author"),
    Setting("block-edged", "A block also works against edged attacks.", False, source="author"),
    Setting("dodge-charges", "A dodge also works against a charge.", False, source="author"),
    WordedSetting(
        "catch-shift",
        "The column shift to catch something aimed at you.",
        0,
        range(-6, 1),
        source="author",
        by_value={n: f"Catching something aimed at you is at {n}CS." for n in range(-6, 0)},
    ),
    Setting("thrown-edged-stuns", "A yellow thrown edged attack is a Stun.", False, source="author"),
    Setting(
        "take-on-a-tie",
        "A Take needs Strength at least equal to the holder's.",
        False,
        source="author",
        otherwise="A Take needs more Strength than the holder has.",
    ),
    Setting(
        "first-side-are-heroes",
        "With nobody marked as a hero, the first side has a hero's rules, such as losing Karma for a kill.",
        True,
        otherwise="Only those marked as heroes have a hero's rules, such as losing Karma for a kill.",
        in_format_1=False,
    ),
    Setting(
        "one-squeeze-a-round",
        "A hold deals its damage once a round, however many actions the holder has.",
        True,
        otherwise="A holder may squeeze with each of its actions.",
        in_format_1=False,
    ),
    Setting(
        "energy-is-lethal",
        "Edged, thrown edged, shooting and energy damage is lethal, for E/S.",
        True,
        otherwise="Only edged and shooting damage is lethal, for E/S.",
    ),
    Setting(
        "dying-fighters-act",
        "A fighter who is losing Endurance fights on while it has Health.",
        True,
        otherwise="A fighter who is losing Endurance is out of the fight.",
    ),
    Setting(
        "dying-rolls",
        "A dying fighter makes a new Kill check each round, on the lowered rank. Passing one stops the loss.",
        True,
        source="author",
        otherwise="A dying fighter loses a rank each round, with no roll, until it is aided.",
    ),
    Setting(
        "waking",
        "After 1-10 rounds, an unconscious fighter who is not dying rolls Endurance. Any color wakes it, "
        "with that much Health. White means another 1-10 rounds.",
        False,
        otherwise="An unconscious fighter does not wake during the fight.",
    ),
    Setting(
        "free-retarget",
        "A declared target that has fallen can be swapped with no roll.",
        True,
        otherwise="Swapping a target that has fallen is changing an action.",
    ),
    Setting(
        "recovery-in-fight",
        "Recovery comes after ten unhurt rounds, even in mid-fight.",
        False,
        otherwise="Recovery waits for a rest after the fight.",
    ),
)

CLASSIC = Preset(
    "classic",
    "The Advanced Set as TSR published it, which is the game that the house rules were written for.",
    {
        "advantage-shift": 2,
        "side-initiative": True,
        "extra-attacks-only": True,
        "declared-defenses": True,
        "white-evade-hits": True,
        "block-edged": True,
        "dodge-charges": True,
        "catch-shift": -3,
        "thrown-edged-stuns": True,
        "take-on-a-tie": True,
        "energy-is-lethal": False,
        "dying-fighters-act": False,
        "dying-rolls": False,
        "waking": True,
    },
)

RULINGS = (
    Ruling(
        "The round",
        "Everyone declares an action, initiative is rolled, and turns go from the highest down. A fighter "
        "has one attack and one reaction a round. Changing a declared action takes a yellow Agility FEAT, "
        "and costs 1CS for the rest of the round.",
        "author",
    ),
    Ruling(
        "Multiple actions",
        "Roll Fighting before declaring: against Remarkable for two actions, or Amazing for three. "
        "Everything that round is then at -1CS, or at -3CS if the roll fails.",
        "author",
    ),
    Ruling(
        "Dodging",
        "A dodge lowers every ranged attack that the dodger sees coming that round, and costs it 2CS.",
        "author",
    ),
    Ruling("Dodging while attacking", "A dodger may also attack, with no further roll.", "author"),
    Ruling(
        "Armor",
        "Body Armor comes off every hit, and counts 20 less against energy.",
        "author",
    ),
    Ruling(
        "Moving",
        "A fighter who also attacks moves at half speed, rounded up, unless it charges.",
        "author",
    ),
    Ruling(
        "Declaring",
        "Heroes declare last. A dodge is rolled as it is declared. Extra actions are attacks, each chosen "
        "when it comes. A declared evade or block takes one action, and leaves those.",
    ),
    Ruling(
        "Penalties for the round",
        "Those for dodging, multiple actions and a changed action fall on every later FEAT that round, "
        "Endurance checks too. A failed try for multiple actions leaves one attack. A failed try to change "
        "an action leaves the declared one, at no penalty.",
    ),
    Ruling(
        "Intensity",
        "A higher rank than the intensity needs green, the same rank yellow, and one lower red. Lower still "
        "fails, and three higher needs no roll. Shifts move the column, not the color needed.",
    ),
    Ruling(
        "Initiative",
        "In a group or a side that rolls as one, the member with the best Intuition rolls and acts first, "
        "and the rest follow in the GM's order.",
    ),
    Ruling("Holding an action", "A fighter who never interrupts acts at the end of the round."),
    Ruling(
        "Stuns",
        "A stun of N costs the next N turns, and all dodges and reactions until then. Of two stuns, the "
        "longer stands.",
    ),
    Ruling(
        "Slams",
        "A slammed fighter is that much further from everyone, and can be followed. It loses no turn, and is "
        "hurt only if the GM says that it hits something. A Stagger has no lasting effect.",
    ),
    Ruling(
        "Checks",
        "Slam, Stun and Kill need damage at least equal to the protection. A blow that takes the last of "
        "Health calls for one Kill check, and no other.",
    ),
    Ruling(
        "Dying",
        "After the first rank of Endurance, the next is at stake at the end of the following round. Another "
        "fighter's action spent on aid stops the loss, and 50 Karma puts it off for a round. Below Shift 0 "
        "is death. All this goes on after the fight is decided. A fighter who has fled is beyond aid.",
    ),
    Ruling(
        "Holds",
        "A hold ends when it is escaped or released, when the holder is stunned, or when either fighter "
        "moves, is slammed or falls. One Escape breaks every hold. A fully held fighter can only try to "
        "escape, and needs no roll to change to that. A partial hold hampers attacks and chosen defenses, "
        "but not escapes or checks.",
    ),
    Ruling(
        "Squeezing and throwing",
        "From the action after a full hold, grappling the same foe squeezes it for Strength, with no roll. "
        "A throw deals Strength and moves it one area. Armor counts against both.",
    ),
    Ruling(
        "Grabbing",
        "Grab takes a held thing whatever the Strengths. So does Break, but a white roll on its material "
        "(Good, if none is given) breaks it. A fixture comes loose only as for a Take, with its material as "
        "the other Strength, and is then a club. A taken weapon can be used.",
    ),
    Ruling(
        "Picking up",
        "Taking something from a fighter who is down or dead takes the turn, and needs no roll.",
    ),
    Ruling(
        "Weapons",
        "Ammunition and thrown weapons do not run out. A hand or thrown weapon with a material that hits "
        "armor of higher rank breaks if its wielder's Strength beats that material. A force field breaks "
        "nothing.",
    ),
    Ruling(
        "Evading, blocking and catching",
        "An evade works against any close attack, a charge included. A block adds to Body Armor, and stops "
        "a hold if it matches the grappler's Strength. Catching takes Remarkable Agility for thrown things, "
        "Amazing for arrows and Unearthly for bullets.",
    ),
    Ruling(
        "Charging",
        "A charge needs at least one area, and gains 1CS for each, up to 3. It deals the greater of "
        "Endurance and Body Armor, plus 2 for each area. A miss carries it on half as far again.",
    ),
    Ruling(
        "Rebound", "What the target's protection stops of a charge comes back on the charger, less its own."
    ),
    Ruling(
        "Fastball Special",
        "It comes on the thrower's turn and takes both fighters' attacks. Lifting a fighter takes Good "
        "Strength unless its sheet says otherwise. It is rolled as a charge, and adds 2 damage for each area "
        "covered and 2 for each area of the thrower's range. If the throw never comes, the friend may still "
        "roll to change its action. The friend picks the blow and its maneuvers as it is thrown.",
    ),
    Ruling(
        "Range",
        "Weapons and throws lose a column for each area past the first, and powers for each past their "
        "range. A round spent aiming helps the next ranged attack on that target. Ranks above Shift Z move "
        "and throw as Shift Z does.",
    ),
    Ruling(
        "Karma",
        "The 10 that announcing costs is added to the roll like any other points. A hero loses all Karma "
        "when someone dies of its blow.",
    ),
    Ruling("Ambush", "An ambusher's first attack blindsides, unless it has been hurt or held first."),
    Ruling(
        "Surprise",
        "A surprised fighter declares nothing and loses its first turn. Until then it has no dodge and no "
        "reaction.",
    ),
    Ruling(
        "Area attacks",
        "One roll strikes the target and everyone else within the radius of it, friends too, but not the "
        "attacker. It cannot be dodged or caught.",
    ),
    Ruling(
        "Bullseye",
        "It deals ordinary damage, and hits the spot that was named before the roll. The GM says what else "
        "follows.",
    ),
    Ruling(
        "Talents",
        "They add up, except that only the best weapon talent counts. Martial Arts D works in close combat, "
        "from the third round that both fighters are present.",
    ),
    Ruling(
        "Resting",
        "Any rest ends stuns and holds, and brings a force field back. A fighter who was knocked out gets up "
        "once it has healed some Health.",
    ),
    Ruling(
        "Leaving and arriving",
        "Fleeing takes a turn in which the fighter is free to move. A side with reinforcements still to come "
        "has not lost.",
    ),
)
