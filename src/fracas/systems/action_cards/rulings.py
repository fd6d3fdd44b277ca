"""Action Cards in brief: what its author gives, and what we supply."""

from fracas.core.printed import WordedSetting
from fracas.core.settings import Ruling, Setting

SETTINGS = (
    WordedSetting(
        "reshuffle",
        "When a deck is shuffled.",
        "every-pull",
        ("every-pull", "when-empty"),
        by_value={
            "every-pull": "Your whole deck is shuffled before every pull.",
            "when-empty": "A pulled card stays out until your deck is empty, and then all are shuffled.",
        },
    ),
    Setting(
        "detailed-defenses",
        "The author's optional defenses are in play. One parry a round, with a weapon and up close. Two "
        "blocks, with a shield. Both pull Combat, and All-Out Defense lifts their limits. Any number of "
        "dodges, which lose ties in medium armor, and drop a step too in heavy.",
        True,
        otherwise="Every defense is a dodge, which armor does not hinder.",
    ),
    WordedSetting(
        "wide-margin",
        "The steps above the defense that add 1 to damage.",
        3,
        range(1, 9),
        wording="A wide margin is {} or more steps above the defense.",
    ),
    WordedSetting(
        "most-from-a-mob",
        "The most that extra mooks add to an attack.",
        3,
        range(7),
        wording="Mooks who attack together get +1 for each after the first, up to +{}.",
        by_value={0: "Mooks who attack together get no bonus for their numbers."},
    ),
    WordedSetting(
        "death-checks",
        "The successes that save a dying fighter, or failures that kill it.",
        3,
        range(1, 10),
        wording="A dying fighter lives after {0} successes, or dies after {0} failures.",
        by_value={1: "A dying fighter lives if its first pull succeeds, and dies if it fails."},
    ),
    Setting(
        "all-out-attack",
        "The author's optional All-Out Attack is in play: +1 to the attack and its damage, and a repull, for "
        "no defense until the next action.",
        True,
    ),
    Setting(
        "penalties-as-bonuses",
        "As the author advises, a penalty to an attack or defense, other than a wound's, is the opponent's "
        "bonus.",
        False,
        otherwise="A penalty comes off the pull of the fighter who has it.",
    ),
    WordedSetting(
        "aim-benefit",
        "What aiming gives, unless the GM says otherwise.",
        "attack",
        ("attack", "damage", "repull"),
        wording="Aiming gives +1 to the next {} pull, unless the GM says otherwise.",
        by_value={"repull": "Aiming gives a repull on the next attack, unless the GM says otherwise."},
    ),
    Setting(
        "aid-helps-defense",
        "A repull from aid can be spent on an attack or on a defense.",
        True,
        source="author",
        otherwise="A repull from aid can be spent only on an attack.",
        in_format_1=False,
    ),
    Setting(
        "bloody-heap-checks",
        "A Bloody Heap must pass a Physical check before each action, unless the GM says otherwise.",
        False,
        otherwise="A Bloody Heap needs no check to stay up, unless the GM calls for one.",
    ),
)

RULINGS = (
    Ruling("Contests", "OK or better succeeds, and the attacker must beat the defender.", "author"),
    Ruling("All-Out Defense", "It gives a repull on each defense until the next action.", "author"),
    Ruling(
        "Damage",
        "Physical for muscle, Combat for a device, Knowledge for magic. Weapons add 1 to 3 and armor takes "
        "off 1 to 3. A wide margin adds 1, and a Moment of Glory 2.",
        "author",
    ),
    Ruling(
        "Wounds",
        "A worse wound sets the level, and any other raises it by one. Levels 5 and 6 are -1 and -2. A mook "
        "has no defense, and is out at its second wound or at one of level 4.",
        "author",
    ),
    Ruling(
        "Healing",
        "The six levels take 2 hours, 12 hours, a day, 3 days, a week and two weeks. Treatment halves that.",
        "author",
    ),
    Ruling(
        "The deck",
        "The results are a ladder from Catastrophic, 0, to Moment of Glory, 8, and a modified one stays "
        "within 0-6. Win Big, Moment of Glory, Deadlock and the failing cards are never modified.",
    ),
    Ruling("Other decks", "`[[decks]]` replaces the cards."),
    Ruling("Order", "A Physical pull each round, with ties at random. One action a turn."),
    Ruling(
        "Attacks",
        "An attack pulls Combat, and a dodge Physical. A failed attack needs no defense. "
        "Deadlock on either side is no hit. For the margin, a defense that is absent or "
        "failed counts as 2. Devices and magic are ranged unless marked.",
    ),
    Ruling("Repulls", "Each fitting ability gives one, on attack or defense. The new card stands."),
    Ruling(
        "Set-ups",
        "Aid gives a repull or +1 to damage. Aid and aiming add up, and last until they are spent or the "
        "next attack is over. Mooks cannot go all out.",
    ),
    Ruling(
        "Ganging up",
        "Each named attacker gets +1 for each before it on that target this round. A side's mooks on one "
        "target make one attack, with the first one's weapon.",
    ),
    Ruling(
        "Near death",
        "A wound penalty is also a bonus to damage against the fighter. At Death's Door it must pass a "
        "Physical check before each action, and any wound puts it out. It then pulls Physical at each "
        "round's end, until it lives or dies.",
    ),
    Ruling(
        "Rest",
        "Part of the time heals part of the way, and rests add up. Any rest wakes the unconscious. A "
        "knocked-out ability returns with the last wound, after 2 hours at least.",
    ),
    Ruling("Shaking off", "A Physical pull, less the wound level, removes one level."),
    Ruling(
        "Bargains",
        "The GM may knock out an ability in place of a wound of level 1 or 2, and a player may take a "
        "lasting injury to end one level lower. The GM may also settle a tie with a special card.",
    ),
    Ruling("Bargains in simulation", "`fracas sim` and `fracas odds` make none."),
)
