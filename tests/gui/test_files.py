import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, QSettings, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox

from regretlab.models import load_scenario, run, save_scenario
from regretlab.resources import FIRST_SCENARIO


def in_next_dialog(act):
    QTimer.singleShot(0, lambda: act(QApplication.activeModalWidget()))


def name_the_file(path):
    def act(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    in_next_dialog(act)


def answer(button):
    in_next_dialog(lambda box: box.button(getattr(QMessageBox.StandardButton, button)).click())


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    rest = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(user.window, QDragEnterEvent(QPointF(600, 300), *rest))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(600, 300), *rest))
    user.settle()


@pytest.fixture
def other(scenario, tmp_path):
    path = tmp_path / "R&D.toml"
    save_scenario(scenario("greedy", rounds=33), path)
    return path


def test_a_saved_session_gives_the_windows_numbers(user, tmp_path):
    user.seek(100)
    user.press("A")
    user.seek(600)
    assert user.window.isWindowModified()
    name_the_file(tmp_path / "talk")
    user.press("Ctrl+S")
    assert run(load_scenario(tmp_path / "talk.toml")) == user.session.result()
    assert user.window.windowTitle().startswith("talk.toml")
    assert not user.window.isWindowModified()


def test_a_file_opens_from_the_dialog_and_again_from_the_recent_list(user, other):
    name_the_file(other)
    user.press("Ctrl+O")
    assert user.round == "Round 0 of 33"
    user.pick(user.menu("&Scenarios"), "Stock tips")
    assert user.keys == ["regret", "pulls", "weights", "recent"]
    assert user.window.document.path is None
    user.pick(user.menu("&File", "Open &recent"), "R&&D.toml")
    assert user.round == "Round 0 of 33"


def test_a_dropped_file_opens(user, other):
    drop(user, other)
    assert [line.label for line in user.view("regret").lines] == ["Greedy"]


def test_a_bad_file_leaves_the_session_untouched(user, tmp_path):
    user.seek(40)
    before = user.session.result()
    (tmp_path / "bad.toml").write_text(FIRST_SCENARIO.read_text("utf-8").replace("0.7", "1.5"))
    drop(user, tmp_path / "bad.toml")
    assert user.message == "bad.toml: environment.means[0]: 1.5 is too high. Use at most 1."
    assert (user.round, user.session.result()) == ("Round 40 of 600", before)


def test_unsaved_edits_are_not_lost_without_asking(user, other):
    user.press("A")
    answer("Cancel")
    drop(user, other)
    assert len(user.session.scenario.changes) == 1
    answer("Cancel")
    assert not user.window.close()
    answer("Discard")
    drop(user, other)
    assert user.round == "Round 0 of 33"


def test_a_failed_save_says_so_and_keeps_the_edits_unsaved(user, tmp_path):
    user.press("A")
    assert not user.window.document.save_to(tmp_path / "gone" / "s.toml")
    assert "could not be saved" in user.message
    assert user.window.isWindowModified()


def test_the_frozen_preferences_are_read(start, scenario):
    place = Path(QSettings().fileName())
    place.parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "formats" / "preferences-1.ini", place)
    user = start(scenario("ucb1"))
    assert list(user.offered(user.menu("&File", "Open &recent"))) == ["talk.toml", "a, b.toml"]
