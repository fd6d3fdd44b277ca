"""Checking that a rule's state is all in the snapshot."""


def reloaded(scene, fresh):
    """The fresh scene, given the other's saved state."""
    fresh.fight.restore_fields(scene.fight.fields())
    return fresh
