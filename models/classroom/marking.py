"""Marks a folder of hand-ins by working every answer out again."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from regretlab.models.classroom.homework import (
    Assignment,
    HandIn,
    load_assignment,
    parsed,
    student_key,
)
from regretlab.models.core.atomic import is_same_file
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.progress import Progress, unheard
from regretlab.models.core.toml_text import read_table
from regretlab.models.evaluation.export import write_csv
from regretlab.models.lessons.exercises import EXERCISES

MAX_FILES = 20_000
_MOST_BYTES = 100_000
#: What a spreadsheet would turn into a number or a date, and so spoil: 007, 3-4, 1e5 and the like.
_SPOILED = re.compile(r"0\d+|\d{12,}|\d+([-/.,:eE ]\d+)+%?|true|false", re.IGNORECASE)


@dataclass(frozen=True)
class Marked:
    student: str
    #: Within the folder.
    file: str
    #: From 0 to 1 for each exercise, or None where there is no answer.
    scores: tuple[float | None, ...]

    @property
    def total(self) -> float:
        return sum(filter(None, self.scores))


@dataclass(frozen=True)
class Marks:
    assignment: Assignment
    rows: tuple[Marked, ...]
    #: Each file that was not marked, and why.
    left_out: tuple[tuple[str, str], ...]

    @property
    def titles(self) -> list[str]:
        return [
            f"{n}. {EXERCISES[name].title}" for n, name in enumerate(self.assignment.exercises, 1)
        ]

    @property
    def hardest_first(self) -> list[tuple[str, float]]:
        """Each exercise, with the mean score of the class."""
        columns = zip(*(row.scores for row in self.rows), strict=True)
        means = [sum(filter(None, scores)) / len(self.rows) for scores in columns]
        return sorted(zip(self.titles, means, strict=False), key=lambda pair: pair[1])

    def save(self, path: Path) -> None:
        """As CSV, with a row for each student. Raises `ScenarioError`."""
        rows: list[list[object]] = [["student", "total", "out of", *self.titles, "file"]]
        for row in self.rows:
            student = f"'{row.student}" if _SPOILED.fullmatch(row.student) else row.student
            scores = ["" if score is None else _short(score) for score in row.scores]
            rows.append([student, _short(row.total), len(scores), *scores, row.file])
        write_csv(path, rows)


def _short(score: float) -> float:
    return int(score) if score == int(score) else round(score, 2)


def files_in(folder: Path) -> list[Path]:
    """At any depth, but for what systems leave in folders unasked. Raises `ScenarioError`."""
    if not folder.is_dir():
        unpack = " Unpack the archive first." * (folder.suffix.lower() == ".zip")
        raise ScenarioError(f"{folder} is not a folder. Name the folder of hand-ins.{unpack}")
    files = []
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        litter = any(part.startswith(".") or part == "__MACOSX" for part in parts)
        if path.is_file() and not litter and path.name.lower() not in ("thumbs.db", "desktop.ini"):
            files.append(path)
        if len(files) > MAX_FILES:
            raise ScenarioError(
                f"{folder} holds over {MAX_FILES:,} files. Name the folder of hand-ins."
            )
    return sorted(files)


def mark_folder(assignment_file: Path, folder: Path, progress: Progress = unheard) -> Marks:
    """Raises `ScenarioError` for the assignment or the folder, but never for a hand-in."""
    assignment, left_out = load_assignment(assignment_file), []
    by_student: defaultdict[str, list[tuple[HandIn, str]]] = defaultdict(list)
    for path in files_in(folder):
        name = path.relative_to(folder).as_posix()
        try:
            if not is_same_file(path, assignment_file):
                hand_in = _read(path, assignment)
                by_student[student_key(hand_in.student)].append((hand_in, name))
        except ScenarioError as error:
            left_out.append((name, str(error)))
    rows = []
    for done, key in enumerate(sorted(by_student)):
        progress(done / len(by_student))
        (latest, name), *others = sorted(by_student[key], key=lambda pair: -_moment(pair[0]))
        for other, file in others:
            what = "a copy of" if other.answers == latest.answers else "not later than"
            left_out.append((file, f"it is {what} the same student’s {name}, which was marked."))
        rows.append(Marked(latest.student, name, _scores(assignment, latest)))
    return Marks(assignment, tuple(rows), tuple(sorted(left_out)))


def _moment(hand_in: HandIn) -> float:
    with suppress(OverflowError, OSError, ValueError):
        return hand_in.saved.timestamp() if hand_in.saved else 0
    return 0


def _read(path: Path, assignment: Assignment) -> HandIn:
    if path.suffix.lower() in (".zip", ".7z", ".rar"):
        raise ScenarioError("it is an archive. Unpack it, and mark again.")
    is_text = path.suffix.lower() in (".toml", ".txt", "") and path.stat().st_size <= _MOST_BYTES
    try:
        table = read_table(path) if is_text else {}
        hand_in = parsed(HandIn, table) if {"answers", "student"} & table.keys() else None
    except ScenarioError as error:
        raise ScenarioError(f"it is damaged, or is not a hand-in: {error}") from None
    if hand_in is None:
        raise ScenarioError("it is not a hand-in.")
    if hand_in.assignment != assignment.fingerprint:
        raise ScenarioError(f"it answers another assignment (“{hand_in.title}”).")
    if len(hand_in.answers) != len(assignment.exercises):
        raise ScenarioError("it is damaged: it has not one entry for each exercise.")
    return hand_in


def _scores(assignment: Assignment, hand_in: HandIn) -> tuple[float | None, ...]:
    def score(place: int, answers: tuple[str, ...]) -> float:
        try:
            return assignment.problem(hand_in.student, place).judge(answers).score
        except ScenarioError:
            return 0

    return tuple(score(*pair) if pair[1] else None for pair in enumerate(hand_in.answers))
