"""Noticing that a file which a scenario plays has changed on disk."""

from regretlab.models.scenarios.scenario import Scenario


def changed_files_notice(scenario: Scenario) -> str:
    """It is empty while every file still holds the data that is being played."""
    names = dict.fromkeys(r.path.name for r in scenario.readings if r.is_out_of_date)
    if not names:
        return ""
    subject = f"{' and '.join(names)} {'has' if len(names) == 1 else 'have'}"
    return f"{subject} changed on disk. Plots and experiments still use the earlier data."
