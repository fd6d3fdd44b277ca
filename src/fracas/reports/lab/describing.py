"""The report for each kind of result."""

from __future__ import annotations

from dataclasses import replace

from fracas.analysis.balancing.balance import Balance
from fracas.analysis.balancing.sweep import Sweep
from fracas.analysis.comparing.results import Comparison
from fracas.analysis.simulation import Simulation
from fracas.analysis.whole_fight import ExactOdds
from fracas.core.sheets import Encounter
from fracas.reports.lab.balance import balance_report
from fracas.reports.lab.comparison import comparison_report
from fracas.reports.lab.report import Report
from fracas.reports.lab.simulation import exact_report, simulation_report
from fracas.reports.lab.sweep import sweep_report

Result = Simulation | ExactOdds | Comparison | Balance | Sweep


def report(result: Result, encounter: Encounter, name: str = "The encounter") -> Report:
    """The name stands in for a missing title."""
    return replace(_of_its_kind(result, encounter, name), left_out=result.left_out)


def _of_its_kind(result: Result, encounter: Encounter, name: str) -> Report:
    match result:
        case Simulation():
            return simulation_report(result, encounter, name)
        case ExactOdds():
            return exact_report(result, encounter, name)
        case Comparison():
            return comparison_report(result, encounter, name)
        case Balance():
            return balance_report(result, encounter, name)
        case Sweep():
            return sweep_report(result, encounter, name)
