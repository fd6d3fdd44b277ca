"""One invented character in many layouts, and a few whole pages."""

ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
WREN = dict(zip(ABILITIES, (10, 30, 6, 20, 4, 40, 50), strict=True))
NAMES = ("Good", "Remarkable", "Typical", "Excellent", "Poor", "Incredible", "Amazing")
CODES = ("Gd", "Rm", "Ty", "Ex", "Pr", "In", "Am")
ROLLS = (41, 28, 17, 63, "09", 88, "00")


def each(pattern, joint="\n", numbers=None, names=NAMES, codes=CODES):
    rows = zip(ABILITIES, names, codes, numbers or WREN.values(), ROLLS, strict=True)
    return joint.join(
        pattern.format(a=a, A=a.title(), L=a[0].upper(), rest=a[1:], name=name, code=code, n=n, roll=roll)
        for a, name, code, n, roll in rows
    )


def layouts(e=each):
    return {
        "words": "Tin Wren\n" + e("{A}: {name} ({n})"),
        "no colons": "Tin Wren\n\n" + e("{A} {name} {n}"),
        "letters": "Tin Wren\n" + e("{L} {code} ({n})"),
        "letters and codes": "Tin Wren\nAda Pell\n\n" + e("{L}) {code}{n}"),
        "lower case": "Tin Wren\n" + e("{L} {code}").lower(),
        "dots": "Tin Wren\n========\n" + e("{A}.......{name} [{n}]"),
        "dashes": "Tin Wren\n" + e("{A} \u2013 {name} \u2013 {n}"),
        "initials": "Tin Wren\n" + e("({L}){rest}: {name}/{n}"),
        "both labels": "Tin Wren\n" + e("{A} ({L}): {n}"),
        "number first": "Tin Wren\n" + e("{L}: {n} ({code})", " "),
        "numbers alone": "Tin Wren: " + e("{L}{n}", " "),
        "one line": "Tin Wren - " + e("{L} {code}", ", "),
        "one bare line": "Tin Wren " + e("{L} {code}", " "),
        "one line of words": "Tin Wren\n" + e("{A} {name}", " "),
        "in brackets": "Tin Wren (" + e("{L}:{code}", "; ") + ")",
        "a sentence": "Tin Wren\nShe has " + e("{name} {A}", ", ") + ".",
        "rolls": "Tin Wren\n" + e("{L}: {roll} {name}"),
        "rolls and numbers": "Tin Wren\n" + e("{A}: {roll} - {name} ({n})"),
        "rolls in brackets": "Tin Wren\n" + e("{A} ({roll}) {code} {n}"),
        "rolls and slashes": "Tin Wren\n" + e("{L} {roll} / {name} / {n}").replace("41", "40"),
        "rolled": "Tin Wren\n" + e("{A}: rolled {roll} = {name}"),
        "rolls in front": "Tin Wren\n" + e("{roll} {A}: {name}"),
        "second forms": "Tin Wren\n" + e("{L}) {code}{n} (Mn75)"),
        "second forms by number": "Tin Wren\n" + e("{L}: {n} (75)"),
        "second forms after a slash": "Tin Wren\n" + e("{A}: {name} ({n}) / Monstrous (75)"),
        "second forms in words": "Tin Wren\n" + e("{A}: {name} [Monstrous when angry]"),
        "grid": "Tin Wren\nF A S E R I P\n" + e("{code}", " "),
        "stacked": "Tin Wren\nF   A   S   E   R   I   P\n" + e("{code}", "  ") + "\n" + e("{n}", "  "),
        "stacked, numbers first": "Tin Wren\nF A S E R I P\n" + e("{n}", " ") + "\n" + e("{code}", " "),
        "stacked with rolls": "Tin Wren\nF A S E R I P\nRoll "
        + e("{roll}", " ")
        + "\nRank "
        + e("{code}", " "),
        "stacked in brackets": "Tin Wren\nF A S E R I P\n" + e("{code}", " ") + "\n" + e("({n})", " "),
        "grid of pairs": "Tin Wren\nF A S E R I P\n" + e("{code} {n}", " "),
        "grid with brackets": "Tin Wren\nF A S E R I P\n" + e("{code} ({n})", " "),
        "grid with tabs": "Tin Wren\n" + e("{A}", "\t") + "\n" + e("{name} ({n})", "\t"),
        "named row": "Name F A S E R I P\nTin Wren " + e("{code}", " "),
        "acronym": "Tin Wren\nFASERIP: " + e("{code}", "/"),
        "acronym above": "Tin Wren\nFASERIP\n" + e("{n}", ", "),
        "no header": "Tin Wren: " + e("{code}", " "),
        "a cell to a line": "Tin Wren\n" + e("{A}\n{name}\n{n}"),
        "a column of labels": "Tin Wren\n" + e("{L}") + "\n" + e("{code}") + "\n" + e("{n}"),
        "markdown list": "# Our gang\n\n## Tin Wren\n\n### Abilities\n\n" + e("- **{A}:** {name} ({n})"),
        "markdown rows": "## Tin Wren\n\n| Ability | Rank | Number |\n|---|:-:|--:|\n"
        + e("| **{A}** | {name} | {n} |"),
        "markdown columns": "**Tin Wren**\n\n| F | A | S | E | R | I | P |\n|-|-|-|-|-|-|-|\n| "
        + e("{code} {n}", " | ")
        + " |",
        "markdown rank and number": "Tin Wren\n\n| | F | A | S | E | R | I | P |\n|--|--|\n| Rank | "
        + e("{code}", " | ")
        + " |\n| Number | "
        + e("{n}", " | ")
        + " |",
        "forum": "Re: Our heroes\nPosted by gm_kit\n\n[size=150][b]Tin Wren[/b][/size]\n[code]\n"
        + e("[b]{L}[/b] [color=red]{code}[/color] ({n})")
        + "\n[/code]",
        "colored": "Tin Wren\n" + e("\x1b[1;32m{L}\x1b[0m {code}"),
        "quoted": "> Tin Wren\n>\n" + e("> {A}: {name}"),
        "wiki table": '== Tin Wren ==\n{| class="wikitable"\n! '
        + e("{L}", " !! ")
        + "\n|-\n| "
        + e("{code}", " || ")
        + "\n|}",
        "infobox": "{{Character\n| name = Tin Wren\n" + e("| {a} = {name} ({n})") + "\n}}",
        "html": "<h2>Tin Wren</h2><p>" + e("<b>{A}:</b>&nbsp;{name}", "<br>") + "</p>",
        "html table": "<h1>Tin Wren</h1>\n<table>\n"
        + e("<tr>\n<td>{A}</td>\n<td>{name}</td>\n</tr>")
        + "</table>",
        "form": "Player: Kit\nReal Name: Ada Pell\nHero Name: Tin Wren\nHeight: 5'4\"\n\nPrimary Abilities:\n"
        + e("{A} = {name}"),
        "biography first": "TIN WREN\nReal name: Ada Pell\n\nA good thief. I am told that she is "
        "never seen twice.\n\nSTATISTICS\n" + e("{L} {code} ({n})"),
        "alphabetical": "Tin Wren\n" + "\n".join(sorted(e("{A}: {name}").split("\n"))),
        "double spaced": "Tin Wren\n\nAda Pell\n\n" + e("{A}: {name}", "\n\n"),
        "with remarks": "Tin Wren\n" + e("{A}: {name} - a remarkable showing"),
    }


FAN_SITE = """Slag Abbot
Brother Anselm Roake

F) In40
A) Ty6
S) Am50
E) Mn75
R) Gd10
I) Ex20
P) Rm30

Health: 171 Karma: 60
Resources: Pr Pop: -10

Known Powers:
Body Resistance: Rm protection vs. Physical, Gd protection vs. Energy
Resistance to Fire and Heat: Am
Cinder Spit: Ex Energy damage, range 4 areas
Molten Core: Anselm's blood runs hot. He has the following power stunts:
-Melt locks with Rm ability

Equipment:
Bell Clapper: In material, Rm Blunt damage

Talents: Martial Arts A, C, Theology, Weapon Specialist: (Bell Clapper)

Contacts: The Foundry Order

Moth Queen
Ilse Varga

F) Ty6
A) Rm30
S) Pr4
E) Ex20
R) Ex20
I) In40
P) Am50

Health: 60 Karma: 110

Known Powers:
Force Field: In
Flight: Ex airspeed

Talents: None
"""

HANDBOOK = """GALLOWS JILL
STATISTICS
F  RM (30)      Health: 100
A  IN (40)
S  GD (10)      Karma: 36
E  EX (20)
R  TY (6)       Resources: TY (6)
I  EX (20)
P  GD (10)      Popularity: 0

BACKGROUND
Real Name: Gillian Oake
Occupation: Bounty hunter

KNOWN POWERS
Armor Skin: In her years on the marsh, Jill grew a bark that is a good
match for most knives. It gives her Excellent protection from physical
attacks.
Claws: Her nails are of Remarkable material strength, and inflict Good
edged damage.
Danger Sense
She is never surprised by anything that is of Incredible rank or less.

Weakness: Fire does +1CS damage to her.

TALENTS: Jill has learned Wrestling and Marksmanship in her travels.
"""

MODULE = """The Pier Nine crew

Name          F   A   S   E   R   I   P   Health  Karma
Thug 1        Gd  Ty  Gd  Gd  Pr  Ty  Ty  36      16
Agent X       Ex  Ex  Gd  Ex  Gd  Gd  Ty  70      26
The Anchor    Rm  Pr  Shift X  Un  Fe  Pr  Gd  284  16
"""
