"""Files that ship with the program."""

from pathlib import Path

SCENARIOS = Path(__file__).parent / "scenarios"
FIRST_SCENARIO = SCENARIOS / "five-arms.toml"


def ready_scenarios() -> list[Path]:
    """The scenario files that ship with the program, by name."""
    return sorted(SCENARIOS.glob("*.toml"))
