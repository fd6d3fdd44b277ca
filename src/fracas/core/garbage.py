"""The garbage collector's settings, for processes that are ours. A program that imports us keeps its own."""

import atexit
import gc

# Starting up and studying match-ups make many objects and no garbage, so Python's usual 700 is wasted work.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def collect_seldom() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Nor is a last collection of any use.
