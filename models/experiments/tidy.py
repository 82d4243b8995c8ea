"""Results as CSV, with a row for each observation."""

import json
from pathlib import Path
from typing import Any

from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.version import VERSION
from regretlab.models.evaluation.export import write_csv
from regretlab.models.scenarios.scenario import Scenario


def write_tidy(path: Path, records: list[dict[str, Any]], scenario: Scenario) -> None:
    """The scenario, as JSON, stands in the first row of the last column."""
    if not records:
        raise ScenarioError("There is nothing to export yet. Play some rounds first.")
    rows = [[*record.values(), VERSION, ""] for record in records]
    rows[0][-1] = json.dumps(scenario.to_dict(), ensure_ascii=False)
    write_csv(path, [[*records[0], "version", "scenario"], *rows])
