"""A walker on a grid, with the value and the best direction that each cell has so far."""

import numpy as np
from PySide6.QtCore import QRectF

from regretlab.gui.scenes.props import draw_prop
from regretlab.gui.scenes.shot import Shot
from regretlab.gui.style import theme
from regretlab.gui.widgets.drawing import figures
from regretlab.gui.widgets.drawing.brush import centred, mix
from regretlab.gui.widgets.drawing.grid_map import draw_map
from regretlab.models.core.explanation import figure
from regretlab.models.environments.grid import STEPS
from regretlab.models.live.turn import Beat
from regretlab.models.scenes.grid_talk import entered, grid_of
from regretlab.models.scenes.words import amount


def draw_grid(shot: Shot, area: QRectF) -> None:
    told, area = shot.told, draw_prop(shot, area)
    places = draw_map(shot.brush, area.adjusted(0, 22, 0, 0), grid_of(told))
    if told.why.states:
        title = "Each cell’s best direction, and the reward that it expects from there"
        x, y = area.center().x(), places[0].top() - 12
        shot.brush.text(x, y, title, theme.MUTED, 14, room=area.width())
        _draw_values(shot, places)
    if told.beat is not None:
        _draw_walker(shot, places)


def _turn(arm: int) -> float:
    """How far an arrow that points up is turned, for left, down, right and up."""
    return -90 * (arm + 1)


def _draw_values(shot: Shot, places: list[QRectF]) -> None:
    brush, before, after = shot.brush, shot.told.why.states, shot.told.why_after.states
    assert before
    assert after
    share, side = shot.done(Beat.LEARN), places[0].width()
    values = before.values + (after.values - before.values) * share
    seen = np.flatnonzero((after if share else before).visits.any(axis=1))
    best, told = values.max(axis=1), shot.told
    under_the_walker = entered(told) if told.has_reached(Beat.REWARD) else told.run.state
    if told.beat is None:
        under_the_walker = -1
    low, span = best[seen].min(initial=0), np.ptp(np.append(best[seen], 0)) or 1
    for state in seen.tolist():
        place, (x, y) = places[state].adjusted(1, 1, -1, -1), places[state].center().toTuple()
        has_moved = shot.told.beat is Beat.LEARN and (before.values != after.values)[state].any()
        fill = theme.faded(shot.colour, 0.04 + 0.4 * (best[state] - low) / span)
        brush.box(place, fill, shot.ink if has_moved else None, side / 12)
        has_room = side > 30
        ways = np.flatnonzero(values[state] == best[state]).tolist()
        for arm in ways if len(ways) < len(STEPS) else ():
            with brush.placed(x, y - side * 0.16 * has_room, side / 60, _turn(arm)):
                brush.line((0, 8 * (len(ways) == 1)), (0, -5), theme.INK, 2.5)
                brush.arrowhead(0, -8, 5, theme.INK)
        if has_room and state != under_the_walker:
            text = figure(best[state], 2 if abs(best[state]) < 1 else int(abs(best[state]) < 10))
            brush.text(x, y + side * 0.28, text, size=14 if side > 50 else 11, room=side - 2)


def _draw_walker(shot: Shot, places: list[QRectF]) -> None:
    brush, told, side = shot.brush, shot.told, places[0].width()
    x, y = places[told.run.state].center().toTuple()
    if told.has_reached(Beat.REWARD):
        there, share = places[entered(told)].center(), shot.done(Beat.REWARD)
        x, y = mix(x, there.x(), share), mix(y, there.y(), share)
    brush.disc(x, y, side * 0.34, theme.faded(theme.PAPER, 0.9), shot.ink, 1.5)
    figures.person(brush, x, y + side * 0.22, side * 0.48, shot.colour, shot.ink)
    if told.beat is Beat.CHOOSE and told.arm is not None:
        with brush.placed(x, y, side / 60, _turn(told.arm)):
            brush.arrowhead(0, -22 - 10 * shot.done(Beat.CHOOSE), 9, shot.ink)
    if told.beat is Beat.REWARD and told.arm is not None and (reward := told.paid(told.arm)):
        with brush.faint(shot.done(Beat.REWARD)):
            text = f"+{amount(reward)}" if reward > 0 else amount(reward)
            figures.payment(brush, centred(x, y + side * 0.34, min(side, 52), 20), text, reward > 0)
