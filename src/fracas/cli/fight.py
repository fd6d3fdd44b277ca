from __future__ import annotations

from fracas.cli.common import (
    Data,
    File,
    Json,
    Number,
    Party,
    Preset,
    Rules,
    Seed,
    Without,
    open_encounter,
    print_json,
)


def fight(
    file: File,
    seed: Seed = None,
    number: Number = None,
    rules: Rules = None,
    without: Without = None,
    preset: Preset = None,
    campaign: Party = None,
    data: Data = None,
    as_json: Json = False,
) -> None:
    """Play one fight, and show every roll."""
    from fracas.analysis.story import narrate

    encounter = open_encounter(file, rules, without, preset, campaign, data)
    story = narrate(encounter, seed=seed, number=1 if number is None else number)
    if as_json:
        print_json(vars(story) | {"events": [event.as_json() for event in story.events]}, encounter)
        return

    from fracas.reports.story import show_story
    from fracas.reports.terminal import console, show_heading, show_not_simulated

    out = console()
    show_heading(
        out, encounter, file, [f"Seed {story.seed}{f', fight {number}' if number else ''}.", encounter.legend]
    )
    show_story(out, story)
    show_not_simulated(out, encounter)
