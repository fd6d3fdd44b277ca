"""The odds of a dice expression, as a chart."""

from __future__ import annotations

from fractions import Fraction
from itertools import accumulate, groupby

from rich.console import Console

from fracas.reports.terminal import bar, percent, say, table

MOST_ROWS = 40
RARE = Fraction(1, 10_000)


def mean_of(chances: dict[int, Fraction]) -> Fraction:
    return sum((total * chance for total, chance in chances.items()), Fraction(0))


def show_distribution(out: Console, expression: str, chances: dict[int, Fraction], note: str) -> None:
    say(out, expression, "bold")
    say(out, f"From {min(chances):,} to {max(chances):,}, with a mean of {float(mean_of(chances)):,.2f}.")
    if note:
        say(out, note, "dim")
    rows, left = table(">Total", ">Chance", ">At least", ""), Fraction(1)
    bands = _bands(chances)
    tallest = max(bands.values())
    for label, chance in bands.items():
        rows.add_row(label, _percent(chance), _percent(left), bar(out, float(chance / tallest)))
        left -= chance
    out.print()
    out.print(rows)


def _percent(chance: Fraction) -> str:
    if chance < RARE:
        return f"<{percent(RARE, 2)}"
    return f">{percent(1 - RARE, 2)}" if 1 - RARE < chance < 1 else percent(chance, 2)


def _bands(chances: dict[int, Fraction]) -> dict[str, Fraction]:
    """With many totals, each rare end is one row, and the rest are in rows of equal width."""
    if len(chances) <= MOST_ROWS:
        return {f"{total:,}": chance for total, chance in chances.items()}
    totals, up_to = list(chances), list(accumulate(map(float, chances.values())))
    first = next(total for total, share in zip(totals, up_to, strict=True) if share >= float(RARE))
    last = next(total for total, share in zip(totals, up_to, strict=True) if share > float(1 - RARE))
    widths = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    width = next(each for each in widths if (last - first) // each < MOST_ROWS)
    start = first - (first - 1) % width

    def row_of(total: int) -> int:
        return min(max((total - start) // width, -1), (last - start) // width + 1)

    runs = [list(run) for _, run in groupby(totals, row_of)]
    return {
        " to ".join(f"{end:,}" for end in sorted({run[0], run[-1]})): sum(
            map(chances.__getitem__, run), Fraction(0)
        )
        for run in runs
    }
