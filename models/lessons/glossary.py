"""The terms of the course, each with a one-line meaning."""

import re
from functools import cache

from regretlab.models.core.toml_text import read_table
from regretlab.resources import GLOSSARY


@cache
def glossary() -> dict[str, str]:
    return dict(sorted(read_table(GLOSSARY).items(), key=lambda entry: entry[0].casefold()))


@cache
def _any_term() -> re.Pattern[str]:
    longest_first = sorted(glossary(), key=len, reverse=True)
    return re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, longest_first))})s?(?![\w-])", re.I)


def with_terms(text: str) -> list[tuple[str, str | None]]:
    """The text in pieces. The first mention of each term is a piece of its own, with that term."""
    pieces: list[tuple[str, str | None]] = []
    unmet, end = {term.casefold(): term for term in glossary()}, 0
    for found in _any_term().finditer(text):
        if term := unmet.pop(found[1].casefold(), None):
            pieces += [(text[end : found.start()], None), (found[0], term)]
            end = found.end()
    return [*pieces, (text[end:], None)]
