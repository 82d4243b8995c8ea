"""Labelled examples in the order in which they came: text, numbers or words."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import Floats, Integers
from regretlab.models.core.limits import MAX_FEATURES, MAX_LABELS, MAX_STREAM_ROWS, MAX_WORLD_CELLS
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.tables import cells, roles
from regretlab.models.tables.blendable import Blendable
from regretlab.models.tables.columns import categories, listed, shortened
from regretlab.models.tables.experts_table import check_cells
from regretlab.models.tables.features import Features
from regretlab.models.tables.hindsight import best_linear_calls
from regretlab.models.tables.scale import Scale
from regretlab.models.tables.sheet import Sheet, naming
from regretlab.models.tables.source import ColumnName, DataError, Source

_WORD = re.compile(r"\w+|[$€£!]")


class StreamSource(Source):
    #: By default, a column with few values.
    label: ColumnName | None = None
    #: A column of numbers to predict, in place of a label.
    target: ColumnName | None = None
    #: By default a column of sentences, unless `columns` is given.
    text: ColumnName | None = None
    #: The features. By default, without text, all numbers but dates, and all words that repeat.
    columns: tuple[ColumnName, ...] | None = None


@dataclass(frozen=True)
class Stream:
    names: tuple[str, ...]
    labels: Integers
    feature_names: tuple[str, ...]
    #: Shape [rows, features]: whether the row has each word, or standardised numbers.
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
        shares = np.bincount(self.labels) / len(self.labels)
        by_chance = (1 - shares @ shares) * len(self.labels)
        return bool(np.count_nonzero(np.diff(self.labels)) < by_chance / 4)


@dataclass(frozen=True)
class Regression:
    """A stream whose target is a number. Its first feature is always 1."""

    blendable: Blendable
    notes: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return self.blendable.names


def read_stream(source: StreamSource, progress: Progress = unheard) -> Stream | Regression:
    with naming(source):
        sheet = Sheet.open(source)
        label, text, columns = _roles(source, sheet)
        found = sheet.read(source, [label, *([text] if text else columns)], progress)
        wanted, *given = found.columns
        truth = found.numbers(wanted) if source.target else np.empty(0)
        found.require(wanted)
        described = Features(sheet, found, [] if text else given)
        if described.numbers:
            found.leave_out_totals(described.numbers, None if source.target else wanted)
        kept = found.sound()
        if text:
            shown = [cells.tidy(given[0].texts[code]) for code in given[0].codes[kept]]
            feature_names, features = _words(shown)
            how = f"The features are the {len(feature_names):,} commonest words."
        else:
            feature_names, features = described.table(kept)
            shown, how = described.shown(kept), described.note
        unused = [name for name in sheet.names if name not in (c.name for c in found.columns)]
        notes = (*found.notes, *[f"Left out: {listed(unused)}."] * bool(unused))
        if source.target:
            return _regression(feature_names, features, truth[kept], (how, *notes))
        names, labels = categories(wanted, kept)
        if not 2 <= len(names) <= MAX_LABELS:
            raise DataError(
                f'column "{label}" holds {listed(names)}. Choose one with 2 to {MAX_LABELS} '
                "labels, or make it the target if it is a number."
            )
    calls = best_linear_calls(features, labels)
    wrong = f"{(calls != labels).sum():,} of {len(labels):,} wrong"
    notes = (how, f"The best linear model in hindsight gets {wrong}.", *notes)
    mixed = np.random.default_rng(0).permutation(len(labels))
    return Stream(tuple(names), labels, tuple(feature_names), features, shown, calls, mixed, notes)


def _regression(
    names: list[str], features: NDArray[Any], truth: Floats, notes: tuple[str, ...]
) -> Regression:
    if features.size > MAX_WORLD_CELLS:
        raise DataError(
            f"its features are past the limit of {MAX_WORLD_CELLS:,} numbers. Use fewer."
        )
    inputs, names = np.column_stack([np.ones(len(truth)), features]), ["(constant)", *names]
    # A reward is the squared error with a minus sign, in the file's own units.
    blendable = Blendable("linear", tuple(shortened(names)), inputs, truth, Scale(0, -1))
    blendable.yardsticks(len(truth))
    return Regression(blendable, notes)


def _roles(source: StreamSource, sheet: Sheet) -> tuple[str, str | None, list[str]]:
    if sheet.grid.length - sheet.above - 1 > MAX_STREAM_ROWS:
        raise DataError(f"a stream holds up to {MAX_STREAM_ROWS:,} rows. Use a part of it.")
    if source.label and source.target:
        raise DataError("a stream has a label or a target, not both. Remove one.")
    if not (label := source.target or source.label or roles.label_column(sheet)):
        raise DataError("no column looks like a label. Say which is the label.", "label")
    label = sheet.names[sheet.place_of(label)]
    if source.text and source.columns:
        raise DataError("a stream has text or other columns, not both. Remove one.")
    text = source.text or (None if source.columns else roles.text_column(sheet))
    usual = {*roles.numeric_columns(sheet), *roles.word_columns(sheet)} - {label}
    columns = list(source.columns or (name for name in sheet.names if name in usual))
    if not text:
        if not 1 <= len(columns) <= MAX_FEATURES:
            raise DataError(
                f"a stream needs a column of text, or 1 to {MAX_FEATURES:,} of numbers or words, "
                "beside its label. Check the columns."
            )
        check_cells(sheet, len(columns))
    return label, text, columns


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
