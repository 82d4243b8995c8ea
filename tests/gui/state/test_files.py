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
    assert run(load_scenario(tmp_path / "talk.toml")) == user.frame.result()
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
    before = user.frame.result()
    (tmp_path / "bad.toml").write_text(FIRST_SCENARIO.read_text("utf-8").replace("0.7", "1.5"))
    drop(user, tmp_path / "bad.toml")
    assert user.message == "bad.toml: environment.means[0]: 1.5 is too high. Use at most 1."
    assert (user.round, user.frame.result()) == ("Round 40 of 600", before)


def test_unsaved_edits_are_not_lost_without_asking(user, other):
    user.press("A")
    answer("Cancel")
    drop(user, other)
    assert len(user.scenario.changes) == 1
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
    shutil.copy(Path(__file__).parents[2] / "formats" / "preferences-1.ini", place)
    user = start(scenario("ucb1"))
    assert list(user.offered(user.menu("&File", "Open &recent"))) == ["talk.toml", "a, b.toml"]


def click_on(text):
    """Answers the next question, and gives a list that will then hold its text."""
    asked = []

    def act(box):
        asked.append(box.text())
        if text == "Save a copy…":
            box.finished.connect(lambda: in_next_dialog(lambda dialog: dialog.accept()))
        next(b for b in box.buttons() if b.text().replace("&", "") == text).click()

    in_next_dialog(act)
    return asked


@pytest.mark.parametrize(
    ("choice", "on_disk", "in_window", "files"),
    [
        ("Cancel", 44, 33, 1),
        ("Reload", 44, 44, 1),
        ("Replace", 33, 33, 1),
        ("Save a copy…", 44, 33, 2),
    ],
)
def test_save_asks_before_replacing_a_file_that_changed_on_disk(
    user, other, scenario, choice, on_disk, in_window, files
):
    drop(user, other)
    user.press("A")
    save_scenario(scenario("greedy", rounds=44), other)
    asked = click_on(choice)
    user.press("Ctrl+S")
    assert asked == ["“R&D.toml” has changed on disk since you opened it."]
    assert (load_scenario(other).rounds, user.scenario.rounds) == (on_disk, in_window)
    assert len(list(other.parent.glob("*.toml"))) == files
    assert user.window.isWindowModified() == (choice == "Cancel")


def test_save_says_once_that_comments_would_be_lost(user, other):
    other.write_text("title = '# 1'  # My own words.\npolicies = [{kind = 'ucb1'}]")
    drop(user, other)
    user.press("A")
    asked = click_on("Cancel")
    user.press("Ctrl+S")
    assert ("has comments" in asked[0], "My own words" in other.read_text()) == (True, True)
    click_on("Replace")
    user.pick(user.menu("&File"), "&Save")
    user.pick(user.menu("&File"), "&Save")  # This one has nothing to ask.
    assert len(load_scenario(other).changes) == 1


@pytest.fixture
def table(user, tmp_path):
    """Opens a scenario that plays a table, and gives the table's file."""
    (tmp_path / "data.csv").write_text("a,b\n1,0\n0.5,0\n")
    (tmp_path / "s.toml").write_text(
        "environment = {kind = 'table', path = 'data.csv'}\npolicies = [{kind = 'favourite'}]"
    )
    drop(user, tmp_path / "s.toml")
    return tmp_path / "data.csv"


@pytest.mark.parametrize("name", ["data.csv", "s.toml"])
def test_an_export_may_not_replace_the_scenario_or_its_data(user, table, monkeypatch, name):
    before = table.with_name(name).read_bytes()
    monkeypatch.setattr(user.window.document, "_ask_where", lambda *_: table.with_name(name))
    user.pick(user.menu("&File"), "Export this run as a &log…")
    assert f"{name} is one of the files being read" in user.message
    assert table.with_name(name).read_bytes() == before


def test_the_window_and_its_experiment_keep_the_same_data_until_asked(user, table):
    window = user.window
    table.write_text("a,b\n0,1\n0.25,0\n0,1\n")
    user.qtbot.waitUntil(window.data_watch.isVisible)
    assert window.data_watch.message.text().startswith("data.csv has changed on disk")
    user.press("End", "Ctrl+E")
    user.click(window.experiment.go)
    user.qtbot.waitUntil(lambda: window.experiment.outcome is not None, timeout=120_000)
    for result in (user.frame.result(), window.experiment.outcome.sweep.cases[0].result):
        assert result.policies[0].reward.mean == 1.5
    window.experiment.close()
    user.click(window.data_watch.button)
    user.seek(3)
    assert user.frame.result().policies[0].reward.mean == 0.25
    assert not window.data_watch.isVisible()
