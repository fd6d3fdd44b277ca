"""Our readings of the FASERIP text, where it is unclear or silent."""

from fracas.core.settings import Ruling, Setting

SETTINGS = (
    Setting(
        "advantage-shift",
        "The columns that a red evade gains: 2 as first published, or 1 as our text has it.",
        2,
        range(1, 3),
    ),
    Setting("dying-fighters-act", "A fighter who is losing Endurance fights on while it has Health.", True),
    Setting(
        "waking",
        "After 1-10 rounds, an unconscious fighter who is not dying rolls Endurance. Any color wakes it, "
        "with that much Health. White means another 1-10 rounds.",
        False,
    ),
    Setting("free-retarget", "A declared target that has fallen can be swapped with no roll.", True),
    Setting(
        "recovery-in-fight",
        "Recovery comes after ten unhurt rounds even in mid-fight. Otherwise it waits for a rest.",
        False,
    ),
)

RULINGS = (
    Ruling(
        "Declaring",
        "Heroes declare last. A dodge is rolled as it is declared. Extra actions are attacks, each chosen "
        "when it comes.",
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
        "A tie that Intuition does not settle is settled at random. In a group, the member with the best "
        "Intuition rolls and acts first, and the rest follow in file order.",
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
        "Edged, thrown edged, shooting and energy damage is lethal. The next Kill check ends the following "
        "round, on the lowered rank. Passing it stops the loss, as does another fighter's action spent on "
        "aid. Below Shift 0 is death. Checks and aid go on after the fight is decided. A fighter who has "
        "fled is beyond aid.",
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
        "Grab takes the thing whatever the Strengths. So does Break, but a white roll on its material "
        "(Good, if none is given) breaks it. A taken weapon can be used, and a fixture torn loose is a club.",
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
        "A charge needs at least one area, and adds 2 damage for each. What the target's protection stops "
        "comes back on the charger, less its own. A miss carries it on half as far again.",
    ),
    Ruling(
        "Fastball Special",
        "It comes on the thrower's turn and takes both fighters' attacks. Lifting a fighter takes Good "
        "Strength unless its sheet says otherwise. It is rolled as a charge, and adds 2 damage for each area "
        "covered and 2 for each area of the thrower's range. If the throw never comes, the friend may still "
        "roll to change its action.",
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
    Ruling("Bullseye", "It deals ordinary damage. The GM says what else follows."),
    Ruling(
        "Talents",
        "They add up, except that only the best weapon talent counts. Martial Arts D works in close combat, "
        "from the third round that both fighters are present.",
    ),
    Ruling(
        "Resistance",
        "Its number comes off damage of its kind, on top of armor or a field.",
    ),
    Ruling(
        "Regeneration",
        "A conscious fighter regains a tenth of the power's number, rounded up, at the end of each round.",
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
