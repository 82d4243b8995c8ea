r"""The little TeX that formulas are written in: \frac, \sqrt, ^, _, braces, \quad and symbols."""

import re
from collections.abc import Iterator

from regretlab.models.core.settings import suggest

_TOKEN = re.compile(r"\\[A-Za-z]+ ?|\d+(?:\.\d+)?e[-+]\d+|[A-Za-z]+|\\?.")
_GREEK = "alpha α beta β gamma γ delta δ epsilon ε eta η theta θ lambda λ mu μ pi π sigma σ Delta Δ"
_SIGNS = "sum Σ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ approx ≈ sim ∼ propto ∝ pm ± times × cdot · to → gets ←"
_PAIRS = f"{_GREEK} {_SIGNS} infty ∞ dots … ldots … varepsilon ε % %".split()
SYMBOLS = {"~": "∼"} | {f"\\{name}": sign for name, sign in zip(*[iter(_PAIRS)] * 2, strict=True)}
SYMBOLS |= {f"\\{name}": name for name in ("ln", "log", "exp", "max", "min")}
SYMBOLS |= {"\\left": "", "\\right": "", "\\,": " "}
_ARGUMENTS = {r"\frac": 2, r"\sqrt": 1, r"\hat": 1, r"\bar": 1, "^": 1, "_": 1}
_DEEPEST = 8


def parts_of(tex: str) -> list[list[str]]:
    r"""The tokens of each part between \quad marks, where a line may break."""
    return [list(_tokens(part.strip())) for part in tex.split(r"\quad")]


def _tokens(tex: str) -> Iterator[str]:
    for token in _TOKEN.findall(tex):
        word = token.rstrip() or token
        if word in SYMBOLS:  # unlike in TeX, spaces are kept as typed
            yield from filter(None, (SYMBOLS[word], token[len(word) :]))
        else:
            yield word


def checked(tex: str) -> str:
    """Raises `ValueError` unless the formula can be typeset."""
    if re.search(r"[\x00-\x09\x0b-\x1f]", tex):
        raise ValueError("a backslash was lost. Put the formula in 'single quotes'")
    for tokens in parts_of(tex):
        rest = iter(tokens)
        for token in rest:
            _check_atom(token, rest, 0)
    return tex.replace("\n", " ")


def _check_atom(token: str | None, rest: Iterator[str], depth: int) -> None:
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply. Split it in two")
    if token is None or token == "}":
        raise ValueError(r"its braces do not pair up, or \frac, \sqrt, ^ or _ lacks a part")
    if token == "{":
        while (inner := next(rest, None)) != "}":
            _check_atom(inner, rest, depth + 1)
    elif token in _ARGUMENTS:
        for _ in range(_ARGUMENTS[token]):
            _check_atom(next(rest, None), rest, depth + 1)
    elif token.startswith("\\"):
        known = [name for name in (*_ARGUMENTS, *SYMBOLS, r"\quad") if name.startswith("\\")]
        raise ValueError(f"{token} cannot be typeset. {suggest(token, known)}")
