"""Action Cards in brief: what its author gives, and what we supply."""

from fracas.core.settings import Ruling, Setting

SETTINGS = (
    Setting("reshuffle", "When a deck is shuffled.", "every-pull", ("every-pull", "when-empty")),
    Setting(
        "detailed-defenses",
        "The author's optional parries, blocks and dodges. Off, every defense is a dodge that armor does "
        "not hinder.",
        True,
    ),
    Setting("wide-margin", "The steps above the defense that add 1 to damage.", 3, range(1, 9)),
    Setting("most-from-a-mob", "The most that extra mooks add to an attack.", 3, range(7)),
    Setting(
        "death-checks", "The successes that save a dying fighter, or failures that kill it.", 3, range(1, 10)
    ),
    Setting("all-out-attack", "The author's optional All-Out Attack.", True),
    Setting(
        "penalties-as-bonuses",
        "As the author advises, a penalty to an attack or defense, other than a wound's, is the opponent's "
        "bonus.",
        False,
    ),
    Setting(
        "aim-benefit",
        "What aiming gives, unless the GM says otherwise.",
        "attack",
        ("attack", "damage", "repull"),
    ),
    Setting("bloody-heap-checks", "A Bloody Heap checks to stay up, unless the GM says otherwise.", False),
)

RULINGS = (
    Ruling("Contests", "OK or better succeeds, and the attacker must beat the defender.", "author"),
    Ruling(
        "Defenses",
        "One parry a round, with a weapon and up close. Two blocks, with a shield. Any number of dodges, "
        "which lose ties in medium armor, and drop a step too in heavy.",
        "author",
    ),
    Ruling(
        "Going all out",
        "All-Out Attack gives +1 to the attack and its damage, and a repull, for no defense until the next "
        "action. All-Out Defense gives a repull.",
        "author",
    ),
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
        "within 0-6. Win Big, Moment of Glory, Deadlock and the failing cards are never modified. "
        "`[[decks]]` replaces the cards.",
    ),
    Ruling("Order", "A Physical pull each round, with ties at random. One action a turn."),
    Ruling(
        "Attacks",
        "Attack, parry and block pull Combat, and dodge Physical. A failed attack needs no defense. "
        "Deadlock on either side is no hit. A wide margin is 3 steps, and a defense that is absent or "
        "failed counts as 2. Devices and magic are ranged unless marked.",
    ),
    Ruling("Repulls", "Each fitting ability gives one, on attack or defense. The new card stands."),
    Ruling(
        "Set-ups",
        "Aid gives a repull or +1 to damage. Aid and aiming add up, and last until the next attack. All-Out "
        "Defense lifts the limits on parries and blocks. Mooks cannot go all out.",
    ),
    Ruling(
        "Ganging up",
        "Each named attacker gets +1 for each before it on that target this round. A side's mooks on one "
        "target make one attack, with the first one's weapon, at +1 for each extra, up to +3.",
    ),
    Ruling(
        "Near death",
        "A wound penalty is also a bonus to damage against the fighter. At Death's Door it must pass a "
        "Physical check before each action, and any wound puts it out. It then pulls Physical at each "
        "round's end, and needs three successes before three failures.",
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
        "lasting injury to end one level lower. The GM may also settle a tie with a special card. "
        "Simulation does none of these.",
    ),
)
