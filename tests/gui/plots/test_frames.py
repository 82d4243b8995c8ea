"""Views need a frame, and nothing behind it."""

import pickle
from dataclasses import replace

import pytest

from regretlab.gui.panes.catalogue import CATALOGUE
from regretlab.models import load_scenario
from regretlab.models.live.frame import Frame
from regretlab.models.live.outline import Outline
from regretlab.models.live.simulator import Answer, Simulator, Wish
from regretlab.models.live.suitable_views import suits
from regretlab.resources import SCENARIOS


def picture(key, frame):
    view = CATALOGUE[key].view()
    view.resize(500, 300)
    view.choose(key, frame.outline)
    view.show_frame(frame)
    image = view.grab().toImage()
    view.deleteLater()
    return image


def answer(simulator, wish):
    simulator.take(wish)
    while not isinstance(message := simulator.work(), Answer):
        pass
    return message.numbers


@pytest.mark.parametrize("name", ["five-arms", "spam", "riverswim", "queue"])
def test_a_frame_made_for_one_view_draws_it_as_the_whole_frame_does(prepared, name):
    outline = Outline.of(load_scenario(next(SCENARIOS.glob(f"*{name}*")), runs=3))
    simulator = Simulator()
    whole = answer(simulator, Wish(0, 40, views=frozenset(CATALOGUE), outline=outline, opened=True))
    for key in (key for key in CATALOGUE if suits(key, outline)):
        part = answer(simulator, Wish(0, 40, views=frozenset([key])))
        assert len(pickle.dumps(part)) < len(pickle.dumps(whole))
        assert picture(key, Frame.of(part, outline)) == picture(key, Frame.of(whole, outline)), key


def test_a_frame_stays_as_it_was_while_the_simulation_goes_on(scenario):
    outline = Outline.of(scenario("ucb1", "thompson", "exp3", feedback={"delay": 3}, runs=3))
    for selected in range(3):
        simulator = Simulator()
        wish = Wish(0, 40, None, frozenset(CATALOGUE), replace(outline, selected=selected), True)
        then = pickle.dumps(numbers := answer(simulator, wish))
        answer(simulator, Wish(1, 400))
        assert pickle.dumps(numbers) == then
