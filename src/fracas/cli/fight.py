from __future__ import annotations

from fracas.cli.common import File, Json, Preset, Rules, Seed, Without, open_encounter, print_json


def fight(
    file: File,
    seed: Seed = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    as_json: Json = False,
) -> None:
    """Play one fight, and show every roll."""
    from fracas.analysis.story import narrate

    encounter = open_encounter(file, rules, without, preset)
    story = narrate(encounter, seed=seed)
    if as_json:
        print_json(vars(story) | {"events": [event.as_json() for event in story.events]}, encounter)
        return

    from fracas.reports.story import show_story
    from fracas.reports.terminal import console, show_heading, show_not_simulated

    out = console()
    show_heading(out, encounter, file, [f"Seed {story.seed}.", encounter.legend])
    show_story(out, story)
    show_not_simulated(out, encounter)
