"""The grammar of dice, and what to say of text that does not fit it."""

from __future__ import annotations

import re
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from fracas.core.errors import BadInput, TooBig
from fracas.core.notation.terms import Arithmetic, Dice, Number, Pool, Term, Wrapped
from fracas.core.words import quoted

LONGEST = 200
MOST_DICE = 1000
MOST_SIDES = 1_000_000
GRAMMAR = r"""
?start: sum
?sum: product | sum (PLUS | MINUS) product -> arithmetic
?product: signed | product (TIMES | OVER) signed -> arithmetic
?signed: pool | "+" signed | "-" signed -> negative
?pool: member ("&" member)+ | member | NUMBER -> number
?member: "(" sum ")" -> brackets
       | [NUMBER] "d" (NUMBER | PERCENT | FATE) [EXPLODE] [KEEP [NUMBER] [EXPLODE]] -> dice
PLUS: "+"
MINUS: "-"
TIMES: "*"
OVER: "/"
PERCENT: "%"
FATE: "f"
EXPLODE: /!!?/
KEEP: /k ?[hl]?|d ?[hl]/
NUMBER: /[0-9]+/
%ignore " "
"""
# Unicode's own folding would also make a raised 2 part of a number.
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~"))}
SPELLINGS = str.maketrans("x\u00d7\u00f7\u2212\u2010\u2013\u2014[]", "**/----()")
JOIN = 'Join terms with + or -. Only dice join a pool, as in "d8 & d6 + 1".'
FORMS = 'Write dice like "3d6 + 2", "d%", "4d6kh3", "d6!" or "d8 & d6".'
# For the rest of the text from where it went wrong, the likely cause.
ADVICE = {
    r"[.,][0-9]": "Use whole numbers, with digits alone. To halve, write / 2.",
    r"&|[0-9]+$": JOIN,
    r"[0-9]* ?d": 'Join dice with +, or with "&" for the highest. To drop the lowest, write 4d6dl1.',
    r"\(": "To multiply, write *.",
    r"\)": "Check the brackets.",
    r"": FORMS,
}


@v_args(inline=True)
class _Terms(Transformer[Token, Term]):
    def number(self, digits: Token) -> Term:
        return Number(int(digits))

    def arithmetic(self, left: Term, sign: Token, right: Term) -> Term:
        return Arithmetic(left, str(sign), right)

    def negative(self, term: Term) -> Term:
        return Wrapped(term, "-")

    def brackets(self, term: Term) -> Term:
        return Wrapped(term, "(", ")")

    def pool(self, *members: Term) -> Term:
        return Pool(members)

    def dice(
        self,
        many: str | None,
        sides: str,
        bang: str | None,
        keep: str | None,
        some: str | None,
        late: str | None,
    ) -> Term:
        count, explodes = int(many or 1), bool(bang or late)
        faces = range(-1, 2) if sides == "f" else range(1, 101 if sides in ("%", "00") else int(sides) + 1)
        if count > MOST_DICE or faces.stop - 1 > MOST_SIDES:
            raise TooBig(f"the limits are {MOST_DICE:,} dice, and {MOST_SIDES:,} sides.")
        if not count or not faces:
            raise BadInput("it takes at least one die, with at least one side.")
        die = f"d{len(faces) if sides.isdigit() else sides.upper()}"
        if explodes and faces[-1] == 1:
            raise BadInput(f"a {die} cannot explode{'' if sides == 'f' else ', since it would never stop'}.")
        how, number = (keep or "").replace(" ", ""), int(some or 1)
        kept = count if not how else number if how[0] == "k" else count - number
        if not 0 < kept <= count:
            verb = "keep" if how[0] == "k" else "drop"
            raise BadInput(f"it cannot {verb} {number:,} of {count:,}{die}.")
        text = f"{count if many else ''}{die}{'!' * explodes}{f'{how}{number}' if how else ''}"
        return Dice(text, count, die, faces, explodes, kept, how not in ("kl", "dh"))


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=_Terms())


def read(typed: str) -> Term:
    text = " ".join(typed.split()).translate(FULL_WIDTH).lower().translate(SPELLINGS)
    if len(text) > LONGEST:
        raise TooBig(f"it is over the limit of {LONGEST} characters.")
    try:
        term = _parser().parse(text)
    except UnexpectedInput as error:
        has_ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise BadInput(_cause(text, len(text) if has_ended else error.pos_in_stream or 0)) from None
    assert isinstance(term, Term)
    if (count := sum(each.count for each in term.dice)) > MOST_DICE:
        raise TooBig(f"it has {count:,} dice, and the limit is {MOST_DICE:,}.")
    return term


def _cause(text: str, place: int) -> str:
    if rest := text[place:]:
        advice = next(advice for start, advice in ADVICE.items() if re.match(start, rest))
        return f"{quoted(rest)} does not fit{' there' * bool(place)}. {advice}"
    if not text:
        return f"it is empty. {FORMS}"
    if text.endswith("d"):
        return 'give the sides after the "d", as in 3d6.'
    if text[-1] in "+-*/&":
        return f"something must follow the last {text[-1]}."
    return (
        "a bracket is never closed."
        if text.count("(") > text.count(")")
        else f"its last term is not dice. {JOIN}"
    )
