"""Three players in a real browser, at a phone's size, against the real window.

To keep a picture of each screen, name a folder in PHONE_PICTURES.
"""

import json
import os
import shutil

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from regretlab.resources import ready_lesson

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not BROWSER, reason="the system has no Chromium to act as a phone")
NAMES = ["<b>One</b>", "Two", "=Three"]


class Phone:
    def __init__(self, browser, address, name, dark):
        from playwright.sync_api import expect

        size, scheme = {"width": 320, "height": 568}, "dark" if dark else "light"
        self.context = browser.new_context(
            viewport=size, is_mobile=True, has_touch=True, color_scheme=scheme
        )
        self.page, self.expect, self.name = self.context.new_page(), expect, name
        self.heard, self.faults = [], []
        self.page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda text: self.heard.append(text)),
        )
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on(
            "console", lambda line: "Security Policy" in line.text and self.faults.append(line)
        )
        self.page.goto(address)

    def join(self):
        self.shows("Join the room")
        self.page.get_by_label("Nickname").fill(self.name)
        self.tap("Join")

    def tap(self, name):
        button = self.page.get_by_role("button", name=name)
        assert button.bounding_box()["height"] >= 48
        button.tap()

    def shows(self, text):
        self.expect(self.page.locator("body")).to_contain_text(
            text, use_inner_text=True, timeout=30_000
        )
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 320
        if folder := os.environ.get("PHONE_PICTURES"):
            self.page.wait_for_timeout(300)
            self.page.screenshot(path=f"{folder}/{''.join(filter(str.isalnum, text))}.png")


@pytest.fixture
def phones(lecturer):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        phones = [Phone(browser, lecturer.room.host.address, name, name == "Two") for name in NAMES]
        yield phones
        assert not [fault for phone in phones for fault in phone.faults]
        browser.close()


def clicker(lecturer, phase, key=Qt.Key.Key_PageDown):
    QTest.keyClick(lecturer.window.focusWidget(), key)
    lecturer.until(lambda: lecturer.room.host.board.phase == phase)
    picture(lecturer, f"{type(lecturer.room.host.board.activity).__name__}-{phase}")


def picture(lecturer, name):
    if folder := os.environ.get("PHONE_PICTURES"):
        QTest.qWait(300)
        lecturer.window.grab().save(f"{folder}/projector-{name}.png")


def start(lecturer, button, number):
    def fill_in():
        dialog = QApplication.activeModalWidget()
        dialog.numbers[-1].setValue(number)
        dialog.accept()

    QTimer.singleShot(0, fill_in)
    lecturer.click(lecturer.page.starters[button])
    lecturer.window.activateWindow()
    lecturer.until(
        lambda: lecturer.room.host.board.phase == "running" and lecturer.window.isActiveWindow()
    )


def test_three_players_go_through_all_three_activities(lecturer, phones):
    one, two, late = phones
    host = lecturer.room.host
    for phone in (one, two):
        phone.join()
        phone.shows("You are in")
    lecturer.until(lambda: len(host.board.names) == 2)
    assert "<b>One</b>" in lecturer.reads(lecturer.page.projector)
    assert one.page.locator("#who").inner_text() == "<b>One</b>"
    picture(lecturer, "lobby")

    lecturer.window.guide.open(ready_lesson("learning-online"))
    lecturer.press("V")
    one.shows("Choose an answer")
    one.tap("Online")
    late.join()
    late.tap("Active")
    late.shows("Your vote is in")
    lecturer.until(lambda: host.board.activity and host.board.activity.answered == 2)
    clicker(lecturer, "stopped")
    two.shows("The vote is over")
    clicker(lecturer, "running", Qt.Key.Key_PageUp)
    late.shows("Vote again")
    late.tap("Online")
    late.shows("Your vote is in")
    clicker(lecturer, "stopped")
    assert host.board.activity.counts == ((0, 1, 1), (0, 0, 1))
    assert not any('"answer"' in text for phone in phones for text in phone.heard)
    clicker(lecturer, "revealed")
    late.shows("You were right")
    clicker(lecturer, None)
    assert (lecturer.window.lesson.isVisible(), lecturer.window.guide.told) == (True, False)

    lecturer.press("Ctrl+R")
    start(lecturer, 1, 5)
    two.shows("Tap one.")
    for left in (4, 3):
        for phone in (late, one, two):
            phone.tap("Machine B")
            phone.shows(f"Pulls left: {left}")
    score = one.page.locator("h1").inner_text()
    one.page.reload()
    one.shows("Pulls left: 3")
    assert one.page.locator("h1").inner_text() == score
    two.context.set_offline(True)
    host.server.process.kill()  # Going offline alone leaves an open socket as it is.
    two.shows("The connection is lost")
    two.tap("Machine A")
    two.tap("Machine A")
    lecturer.until(lambda: "started again" in lecturer.message and host.address)
    two.context.set_offline(False)
    two.shows("Pulls left: 2")
    for left in ("Pulls left: 2", "Pulls left: 1", "That was your last pull"):
        one.tap("Machine C")
        one.shows(left)
    lecturer.until(lambda: [game[1] for game in host.board.activity.games] == [2, 5, 3])
    clicker(lecturer, "stopped")
    one.shows("The game is over")
    told = [json.loads(text) for phone in phones for text in phone.heard if '"play"' in text]
    assert {key for state in told for key in state} == {
        "amounts",
        *(
            "screen",
            "name",
            "activity",
            "phase",
            "turn",
            "names",
            "rounds",
            "pulls",
            "wins",
            "latest",
        ),
    }
    clicker(lecturer, "revealed")
    one.shows("The best machine was")
    earned = int(one.page.locator("h1").inner_text().split()[-1])
    lecturer.pick(lecturer.page.replay.menu(), "<b>One</b>")
    lecturer.window.controller.seek(5)
    lecturer.settle()
    mine, rival = (pane.view.told for pane in lecturer.window.panes.panes[:2])
    assert (mine.run.pulls.tolist(), mine.run.reward) == ([0, 2, 3, 0], earned)
    assert rival.lane.label == "Thompson"
    picture(lecturer, "replay")
    lecturer.press("Ctrl+R")
    clicker(lecturer, None)

    start(lecturer, 2, 2)
    for phone, taps in [(one, ["Like", "Like"]), (two, ["Pass"]), (late, ["Like"])]:
        for turn, tap in enumerate(taps, 1):
            phone.shows(f"({turn} of 2)")
            phone.tap(tap)
    one.shows("Thank you. Look at the projector")
    lecturer.until(lambda: sum(host.board.activity.likes) == 3)
    picture(lecturer, "taste")
    clicker(lecturer, "stopped")
    clicker(lecturer, "revealed")
    two.shows("likes this best")

    lecturer.pick(lecturer.page.remove.menu(), "=Three")
    late.shows("has removed you")
    host.close()
    one.shows("The room has closed")


def test_a_wrong_code_and_a_locked_room_are_explained(lecturer, phones):
    phone, host = phones[0], lecturer.room.host
    phone.page.goto(host.address[:-6] + "WRONG2")
    phone.join()
    phone.shows("No room has that code")
    lecturer.page.lock.click()
    lecturer.until(lambda: host.board.is_locked)
    phone.page.get_by_label("Room code").fill(host.code.lower())
    phone.tap("Join")
    phone.shows("The room is locked")
