"""Each feature as a whole command, start-up included."""

from __future__ import annotations

import subprocess
import sys
from contextlib import suppress

from benchmarks.interfaces.jobs import ANSWERS, POINTS_WITHIN, Job

FRACAS = (sys.executable, "-m", "fracas")


def run(job: Job) -> None:
    def command(feature: str, *words: object) -> None:
        with job.timing(feature):
            subprocess.run([*FRACAS, *map(str, words)], cwd=job.folder, check=True, capture_output=True)

    (job.folder / "rows.csv").write_text(job.rows)
    file, seed, fights = job.file, ("--seed", 1), ("--fights", job.fights_at_a_setting)
    command("import", "import", "rows.csv", "--system", job.encounter.system)
    command("open", "check", file)
    command("handout", "handout", file)
    command("one attack", "odds", file, "--attacker", job.attacker, "--target", job.target)
    with suppress(subprocess.CalledProcessError):  # It refuses over 40 different fighters.
        command("grid", "odds", file, "--grid")
    command("story", "fight", file, *seed)
    command("sim", "sim", file, "--fights", job.fights, *seed)
    command("odds", "odds", file, *seed)
    command("compare", "compare", file, "--rule", job.rule, "--within", POINTS_WITHIN, *seed)
    command("balance", "balance", file, *fights, *seed)
    command("sweep", "sweep", file, job.lever, *fights, *seed)
    play(job)


def play(job: Job) -> None:
    words = [*FRACAS, "play", job.file, "--seed", "1", "--data", job.folder]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as table:
        table.stdin.write("\n" * ANSWERS + "forecast\nquit\n")
        table.stdin.close()
        # It echoes each line when it is ready for it.
        echoes = (line for line in table.stdout if line.strip() in (">", "> forecast", "> quit"))
        for feature, lines in (("start", 1), ("answer", ANSWERS), ("forecast", 1)):
            with job.timing(feature, lines):
                for _ in range(lines):
                    next(echoes)
        table.stdout.read()
