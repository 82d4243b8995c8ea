"""Labelled examples in the order in which they came: text, or numeric features."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import Floats, Integers
from regretlab.models.core.limits import MAX_FEATURES, MAX_STREAM_ROWS
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.tables import cells, roles
from regretlab.models.tables.columns import categories, listed
from regretlab.models.tables.experts_table import check_cells
from regretlab.models.tables.hindsight import best_linear_calls
from regretlab.models.tables.sheet import Sheet, naming
from regretlab.models.tables.source import ColumnName, DataError, Source

_WORD = re.compile(r"\w+|[$€£!]")


class StreamSource(Source):
    #: By default, a column with two values.
    label: ColumnName | None = None
    #: By default a column of sentences, unless `columns` is given.
    text: ColumnName | None = None
    #: The numeric features. By default, without text, all that are not a date or an index.
    columns: tuple[ColumnName, ...] | None = None


@dataclass(frozen=True)
class Stream:
    names: tuple[str, ...]
    labels: Integers
    feature_names: tuple[str, ...]
    #: Shape [rows, features]: whether the text holds each word, or standardised numbers.
    features: NDArray[Any]
    #: Each row as a person would read it.
    shown: list[str]
    #: What the best linear model in hindsight calls each row.
    best_calls: Integers
    #: One true shuffle of the rows, from which each run's order is made.
    mixed: Integers
    notes: tuple[str, ...]

    @property
    def is_sorted(self) -> bool:
        """Whether the label changes less than a quarter as often as it would by chance."""
        share = self.labels.mean()
        by_chance = 2 * share * (1 - share) * len(self.labels)
        return bool(np.count_nonzero(np.diff(self.labels)) < by_chance / 4)


def read_stream(source: StreamSource, progress: Progress = unheard) -> Stream:
    with naming(source):
        sheet = Sheet.open(source)
        label, text, numeric = _roles(source, sheet)
        found = sheet.read(source, [label, *([text] if text else numeric)], progress)
        found.require(found.columns[0])
        numbers = [] if text else [found.numbers(column) for column in found.columns[1:]]
        if numbers:
            found.leave_out_totals(numbers, found.columns[0])
        kept = found.sound()
        names, labels = categories(found.columns[0], kept)
        if len(names) != 2:
            raise DataError(f'column "{label}" holds {listed(names)}. Choose one with two labels.')
        if text:
            shown = [
                cells.tidy(found.columns[1].texts[code]) for code in found.columns[1].codes[kept]
            ]
            feature_names, features = _words(shown)
            how = f"The features are the {len(feature_names):,} commonest words."
        else:
            values = np.column_stack(numbers)[kept]
            shown = ["  ".join(f"{value:.4g}" for value in row) for row in values[:, :8].tolist()]
            feature_names, features = [c.name for c in found.columns[1:]], _standardised(values)
            how = f"The features are {listed(feature_names)}, scaled to mean 0 and variance 1."
    calls = best_linear_calls(features, labels)
    wrong = f"{(calls != labels).sum():,} of {len(labels):,} wrong"
    best = f"The best linear model in hindsight gets {wrong}."
    mixed = np.random.default_rng(0).permutation(len(labels))
    unused = [name for name in sheet.names if name not in (c.name for c in found.columns)]
    notes = (how, best, *found.notes, *[f"Left out: {listed(unused)}."] * bool(unused))
    return Stream(tuple(names), labels, tuple(feature_names), features, shown, calls, mixed, notes)


def _roles(source: StreamSource, sheet: Sheet) -> tuple[str, str | None, list[str]]:
    if sheet.grid.length - sheet.above - 1 > MAX_STREAM_ROWS:
        raise DataError(f"a stream holds up to {MAX_STREAM_ROWS:,} rows. Use a part of it.")
    if not (label := source.label or roles.label_column(sheet)):
        raise DataError("no column holds just two labels. Say which is the label.", "label")
    label = sheet.names[sheet.place_of(label)]
    if source.text and source.columns:
        raise DataError("a stream has text or columns of numbers, not both. Remove one.")
    text = source.text or (None if source.columns else roles.text_column(sheet))
    numeric = list(source.columns or (n for n in roles.numeric_columns(sheet) if n != label))
    if not text:
        if not 1 <= len(numeric) <= MAX_FEATURES:
            raise DataError(
                f"a stream needs a column of text, or 1 to {MAX_FEATURES:,} of numbers, beside its "
                "label. Check the columns."
            )
        check_cells(sheet, len(numeric))
    return label, text, numeric


def _words(texts: list[str]) -> tuple[list[str], NDArray[Any]]:
    """The commonest words, counted without a look at the labels, and which texts hold each."""
    held = [set(_WORD.findall(text.casefold())) for text in texts]
    counts = Counter(word for words in held for word in words)
    if not counts:
        raise DataError("the column of text holds no words. Choose another.")
    common = sorted(counts, key=lambda word: (-counts[word], word))[:MAX_FEATURES]
    places = {word: place for place, word in enumerate(common)}
    features = np.zeros((len(texts), len(common)), dtype=bool)
    for row, words in zip(features, held, strict=True):
        row[[places[word] for word in words if word in places]] = True
    return common, features


def _standardised(values: Floats) -> Floats:
    varies = np.ptp(values, axis=0) > 0
    scaled: Floats = (
        varies * (values - values.mean(axis=0)) / np.where(varies, values.std(axis=0), 1)
    )
    return scaled
