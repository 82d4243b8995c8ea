"""The student's progress, as the window keeps it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from regretlab.models import ScenarioError
from regretlab.models.classroom.homework import Assignment, student_key
from regretlab.models.classroom.notebook import Notebook, Pages
from regretlab.resources import LESSONS


class Diary(QObject):
    failed = Signal(str)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._notebook = Notebook()

    def keep_in(self, folder: Path) -> None:
        self._notebook = Notebook(folder / "progress.json")
        self._change(lambda pages: pages)

    def done_in(self, lesson: Path) -> tuple[str, ...]:
        """The titles of its steps that are done."""
        return self._notebook.pages.done.get(_key(lesson), ())

    def tick(self, lesson: Path, title: str) -> None:
        def ticked(pages: Pages) -> Pages:
            titles = dict.fromkeys([*self.done_in(lesson), title])
            return pages.edited(done=pages.done | {_key(lesson): tuple(titles)})

        self._change(ticked)

    def reset(self) -> None:
        """Homework stays."""
        self._change(lambda pages: pages.edited(done={}))

    def student_of(self, assignment: Assignment) -> str:
        return self._notebook.pages.students.get(assignment.fingerprint, "")

    def sign(self, assignment: Assignment, student: str) -> None:
        self._change(lambda p: p.edited(students=p.students | {assignment.fingerprint: student}))

    def answers_to(self, assignment: Assignment, student: str) -> list[tuple[str, ...]]:
        """One entry for each exercise, which is empty until it is answered."""
        everyone = self._notebook.pages.answers.get(assignment.fingerprint, {})
        given, count = everyone.get(student_key(student), ()), len(assignment.exercises)
        return [*given, *[()] * count][:count]

    def answer(
        self, assignment: Assignment, student: str, place: int, given: tuple[str, ...]
    ) -> None:
        def answered(pages: Pages) -> Pages:
            mine = self.answers_to(assignment, student)
            mine[place] = given
            everyone = pages.answers.get(assignment.fingerprint, {}) | {student_key(student): mine}
            return pages.edited(answers=pages.answers | {assignment.fingerprint: everyone})

        self._change(answered)

    def _change(self, edit: Callable[[Pages], Pages]) -> None:
        try:
            self._notebook.read()
        except ScenarioError as error:
            self.failed.emit(str(error))
        try:
            if (pages := edit(self._notebook.pages)) != self._notebook.pages:
                self._notebook.write(pages)
        except ScenarioError as error:
            self.failed.emit(str(error))


def _key(lesson: Path) -> str:
    """A ready lesson's name outlives the folder of the program."""
    return lesson.stem if lesson.parent == LESSONS else str(lesson)
