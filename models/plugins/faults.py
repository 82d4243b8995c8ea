"""Tells a user where in their own file something went wrong."""

import dis
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regretlab.models.core.errors import ScenarioError, described


class PolicyFault(ScenarioError):
    """A user's code failed, or gave an answer that cannot be used."""


@contextmanager
def blamed(form: type, method: str, path: str, round: int) -> Iterator[None]:
    """Whatever goes wrong meanwhile is put down to this method of a user's class."""
    try:
        yield
    except BaseException as error:
        code = getattr(getattr(form, method), "__code__", None)
        line = code.co_firstlineno if code else None
        raise fault_of(error, path, f"in round {round:,}", line) from None


def fault_of(error: BaseException, path: str, when: str, line: int | None = None) -> PolicyFault:
    """`line` serves where the error arose outside the user's code. Ctrl-C is raised again."""
    if _is_ctrl_c(error):
        raise error
    mine = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
    what, code = described(error), ""
    if isinstance(error, SyntaxError) and error.filename == path:
        line, code, what = error.lineno, error.text or "", f"{type(error).__name__}: {error.msg}"
    elif mine:
        line, code = mine[-1].lineno, mine[-1].line or ""
    if isinstance(error, PolicyFault):
        what = str(error)
    elif isinstance(error, SystemExit | KeyboardInterrupt):
        what += ". Your code cannot end the program. Remove this."
    elif isinstance(error, ModuleNotFoundError) and hasattr(sys, "frozen"):
        what += (
            ". The executable has only NumPy, part of SciPy and most of the standard library. "
            "For more, install Regret Lab with Python."
        )
    place = Path(path).name + (f", line {line}" if line else "")
    return PolicyFault(f"{place}, {when}: {what[:400]}\n{code.strip()}".strip())


def _is_ctrl_c(error: BaseException) -> bool:
    """A real interrupt strikes anywhere, whereas the user's own comes from a `raise` statement."""
    if not isinstance(error, KeyboardInterrupt):
        return False
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    return not last or dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] != "RAISE_VARARGS"
