"""Tells a user where in their own file something went wrong."""

import traceback
from pathlib import Path

from regretlab.models.errors import ScenarioError


class PolicyFault(ScenarioError):
    """A user's code failed, or gave an answer that cannot be used."""


def fault_of(error: BaseException, path: str, when: str, line: int | None = None) -> PolicyFault:
    """`line` serves where the error arose outside the user's code."""
    mine = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    what, code = f"{type(error).__name__}: {error}", ""
    if isinstance(error, SyntaxError) and error.filename == path:
        line, code, what = error.lineno, error.text or "", f"{type(error).__name__}: {error.msg}"
    elif mine:
        line, code = mine[-1].lineno, mine[-1].line or ""
    if isinstance(error, PolicyFault):
        what = str(error)
    place = Path(path).name + (f", line {line}" if line else "")
    return PolicyFault(f"{place}, {when}: {what[:400]}\n{code.strip()}".strip())
