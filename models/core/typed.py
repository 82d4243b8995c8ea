"""Numbers as people type them."""

import re

from regretlab.models.core.errors import ScenarioError

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, .']\d{3})+")
_BETWEEN_NUMBERS = re.compile(r"\s*(?:→|->|;|\bto\b|,\s|\s)\s*")


def read_number(text: str, whole: bool = False) -> float | str:
    """Reads 0.5, 0,5 and 50% alike, and 5,000 as a whole number.

    Other text comes back as it is, for the settings to accept ("auto") or refuse by name.
    """
    text = text.strip().replace("−", "-")
    if _THOUSANDS.fullmatch(text) and whole:
        return int(re.sub(r"\D", "", text))
    if _THOUSANDS.fullmatch(text) and "," in text:
        plain, decimal = text.replace(",", ""), text.replace(",", ".", 1)
        raise ScenarioError(f"{text} could mean {plain} or {decimal}. Type the one that you mean.")
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        return text.lower()
    return float(f"{number / 100:.15g}") if text.endswith("%") else number


def read_numbers(text: str) -> list[float | str]:
    """Reads "0.3 → 0.9", "0.3 to 0.9" and "1 0 0 1"."""
    return [read_number(part) for part in _BETWEEN_NUMBERS.split(text.strip())]


def read_counts(text: str) -> list[float | str]:
    """Reads "70 50 1,200", "70, 50, 30" and "70,50,30"."""
    parts = _BETWEEN_NUMBERS.split(text.strip())
    return [
        read_number(part, whole=True) for part in (parts if len(parts) > 1 else text.split(","))
    ]


def read_series(text: str) -> list[float | str]:
    """Reads "0.01 0.1", "0,01; 0,1" and "0.01,0.1". Whole numbers come back as integers."""
    parts = [part for part in _BETWEEN_NUMBERS.split(text.strip()) if part]
    if len(parts) == 1 and ("." in text or text.count(",") > 1):
        parts = text.split(",")
    elif len(parts) == 1 and "," in text:
        raise ScenarioError(f"{parts[0]} could be one value or two. Put spaces between the values.")
    numbers = [read_number(part, whole="." not in part) for part in parts]
    return [int(n) if isinstance(n, float) and n.is_integer() else n for n in numbers]


def write_number(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)
