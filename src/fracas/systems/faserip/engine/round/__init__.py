"""The course of a round: declaring, initiative, turns and movement."""
