"""Undoing one attack, again and again."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec

from fracas.core.engine.fight import Fight
from fracas.core.engine.participant import NOBODY, Participant
from fracas.core.engine.tape import Playback, Recorder, Tape


@final
class Rewind:
    """Keeps only those whom the attack can change, so it costs the same in a crowd as in a duel."""

    def __init__(self, fight: Fight, cast: list[Participant]) -> None:
        involved = list(cast)
        for fighter in cast:
            if fighter.holding != NOBODY:
                involved.append(fight.participants[fighter.holding])
            if fighter.held:
                involved += [each for each in fight.participants if each.holding == fighter.index]
        self._fight: Final = fight
        self._involved: Final = vec[Participant](involved)
        recorder = Recorder()
        fight.keep_own(recorder)
        for fighter in involved:
            fighter.keep(recorder)
        self._before: Final = Playback(recorder.snapshot())

    def undo(self) -> None:
        tape: Tape = self._before.rewound()
        self._fight.keep_own(tape)
        someone_fell = False
        for fighter in self._involved:
            status = fighter.status
            fighter.keep(tape)
            someone_fell = someone_fell or fighter.status != status
        if someone_fell:
            self._fight.muster()
