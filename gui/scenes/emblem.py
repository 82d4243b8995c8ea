"""A small picture of a scenario, for the start page. It needs no simulation."""

from math import exp

from PySide6.QtCore import QRectF

from regretlab.gui.style import theme
from regretlab.gui.widgets.drawing import figures
from regretlab.gui.widgets.drawing.brush import Brush, centred
from regretlab.gui.widgets.drawing.grid_map import draw_map
from regretlab.models import Scenario
from regretlab.models.charts.colours import assign_colours
from regretlab.models.environments.grid import GridSettings

WIDTH, HEIGHT = 360, 150
_GROUND = 138


#: A scenario, or what the cells of its table hold, such as "prices".
Subject = Scenario | str | None


def draw_emblem(brush: Brush, subject: Subject) -> None:
    if isinstance(subject, Scenario):
        if isinstance(subject.environment, GridSettings):
            draw_map(brush, QRectF(20, 12, WIDTH - 40, _GROUND - 8), subject.environment)
        else:
            _draw_arms(brush, subject)
    elif subject == "forecasts":
        _draw_balance(brush)
    elif subject in ("prices", "ratios"):
        _draw_prices(brush)
    else:
        _draw_bells(brush)


def _draw_bells(brush: Brush) -> None:
    for index, (middle, spread) in enumerate([(130, 55), (200, 30), (245, 18)]):
        heights = (
            (x, exp(-(((x - middle) / spread) ** 2)) * 2_100 / spread) for x in range(20, 341, 4)
        )
        brush.path(
            [(x, _GROUND - height) for x, height in heights], theme.policy_colour(index + 1), 3
        )


def _draw_balance(brush: Brush) -> None:
    for index, (x, height) in enumerate([(75, 62), (170, 92), (285, 70)]):
        figures.person(brush, x, 112, height, theme.policy_colour(index + 1), theme.MUTED)
    brush.line((35, 114), (325, 114), theme.MUTED, 4)
    brush.arrowhead(180, 128, 14, theme.ACCENT)


def _draw_prices(brush: Brush) -> None:
    for index, rise in enumerate((0, 8)):
        points = [(30 + 30 * day, _GROUND - 8 - rise * day - 26 * (day % 2)) for day in range(11)]
        brush.path(points, theme.policy_colour(index + 1), 3)


def _draw_arms(brush: Brush, scenario: Scenario) -> None:
    world, kinds = scenario.environment, [policy.kind for policy in scenario.policies]
    colours = [theme.policy_colour(place) for place in assign_colours(kinds, [None] * len(kinds))]
    picture = world.offers.picture
    is_hostile = any(era.world.settings.is_hostile for era in scenario.eras)
    is_late = any(era.feedback.longest_wait for era in scenario.eras)
    has_guest = is_hostile or bool(world.offers.structure.states and picture == "pages")
    count = min(len(scenario.names), 4 - has_guest)
    width = 84
    left = (WIDTH - width * (count + has_guest)) / 2
    if picture == "river":
        brush.box(QRectF(30, 80, 250, 58), theme.SELECTION)
        figures.swimmer(brush, 130, 82, colours[-1], 1)
        figures.star(brush, 310, 78, 24, theme.ACCENT)
    elif picture == "messages":
        for arm, name in enumerate(scenario.names):
            figures.letter(brush, sheet := QRectF(left + arm * 104 - 20, 20, 94, 118))
            with brush.placed(sheet.center().x(), 66, turn=-10):
                brush.text(0, 0, name.upper(), colours[-1 - arm % len(colours)], 14, True, room=70)
    means = world.means_after(0, scenario.rounds) or [0.5] * count
    for arm in range(count if picture not in ("river", "messages") else 0):
        place = QRectF(left + arm * width, 58, width, _GROUND - 58 - 14 * is_late)
        x, colour = place.center().x(), colours[-1 - arm % len(colours)]
        if picture == "advisers":
            figures.person(brush, x, _GROUND, (100, 70, 86, 60)[arm], colour, theme.MUTED)
        elif picture == "pages":
            parts = [levels[arm % len(levels)] for levels in world.offers.structure.factors]
            figures.page(brush, place.adjusted(0, -36, 0, 0), parts, colour)
        else:
            window, plate = figures.machine(
                brush, place, scenario.names[arm], theme.MUTED, arm == 0
            )
            brush.box(window.united(plate), theme.WASH)
            height = 4 + 44 * min(max(means[arm], 0), 1)
            brush.box(QRectF(x - 12, 54 - height, 24, height), colour, radius=3)
        if is_late:
            brush.box(centred(x, _GROUND - 4, 64, 11), theme.WASH, theme.FAINT, 5, 1.2)
            brush.disc(x - 20 + 14 * arm, _GROUND - 4, 4, theme.MUTED)
    if is_hostile:
        figures.adversary(brush, left + (count + 0.5) * width + 10, _GROUND, 112)
    elif has_guest:
        figures.person(
            brush, left + (count + 0.5) * width, _GROUND, 80, theme.SELECTION, theme.ACCENT
        )
