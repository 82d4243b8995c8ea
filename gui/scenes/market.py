"""A portfolio's holdings: how the prices left them, the trades, and the day's new prices."""

import numpy as np
from PySide6.QtCore import QRectF

from regretlab.gui.scenes.shot import Shot
from regretlab.gui.style import theme
from regretlab.gui.widgets.drawing.brush import LEFT, RIGHT, centred
from regretlab.models.charts.scales import round_up
from regretlab.models.core.explanation import significant
from regretlab.models.live.turn import Beat
from regretlab.models.scenes.blend_talk import change, inputs_of, wealth_of

_NARROWEST, _WIDEST = 66, 170


def draw_market(shot: Shot, area: QRectF) -> None:
    brush, told, ratios = shot.brush, shot.told, inputs_of(shot.told)
    target, planned = (belief.values for belief in told.beliefs)
    held = target if told.turn.scenery is None else told.turn.scenery
    drifted = target * ratios / (target @ ratios)
    shares = (
        held
        + (target - held) * shot.done(Beat.CHOOSE)
        + (drifted - target) * shot.done(Beat.REWARD)
    )
    shares = planned if told.beat is None else shares
    arms = sorted(np.argsort(-target, kind="stable")[: int(area.width() / _NARROWEST)].tolist())
    width, base = min(area.width() / len(arms), _WIDEST), area.bottom() - 52
    reach = round_up(
        max(part[arms].max() for part in (held, target, drifted, planned)), (1, 2, 5, 10)
    )
    unit, y = (base - area.top() - 66) / reach, area.top() + 10
    some = f", in the {len(arms)} largest of {len(target):,}" * (len(arms) < len(target))
    key = (
        "The dashes mark tomorrow’s shares"
        if told.beat is Beat.LEARN
        else f"Shares of its wealth{some}"
    )
    brush.text(area.left(), y, key, theme.MUTED, 14, anchor=LEFT, room=area.width() - 160)
    brush.text(
        area.right(), y, f"Wealth {significant(wealth_of(told))}", size=18, bold=True, anchor=RIGHT
    )
    for place, arm in enumerate(arms):
        x, half = area.center().x() + (place - (len(arms) - 1) / 2) * width, min(width * 0.32, 40)
        top, trade = base - unit * shares[arm], target[arm] - held[arm]
        brush.box(
            QRectF(x - half, top, 2 * half, base - top), theme.faded(shot.colour, 0.55), radius=3
        )
        brush.line((x - half - 4, base), (x + half + 4, base), theme.MUTED, 2)
        mark = {Beat.CHOOSE: held, Beat.REWARD: target, Beat.LEARN: planned}.get(
            told.beat or Beat.LOOK
        )
        if mark is not None:
            level = base - unit * mark[arm]
            brush.line((x - half - 4, level), (x + half + 4, level), theme.INK, 1.2, dashed=True)
            top = min(top, level)
        brush.text(x, top - 11, f"{shares[arm]:.1%}", size=14, bold=True, room=width - 4)
        if told.beat is Beat.CHOOSE and abs(trade) > 1e-9:
            deed = f"{'buys' if trade > 0 else 'sells'} {abs(trade):.1%}"
            brush.text(x, top - 29, deed, shot.ink, 13, room=width - 2)
        brush.text(x, base + 13, told.names[arm], size=14, bold=True, room=width - 4)
        if told.has_reached(Beat.REWARD):
            with brush.faint(shot.done(Beat.REWARD)):
                rose = ratios[arm] > 1
                tag = centred(x, base + 37, min(width - 4, 84), 22)
                brush.box(tag, theme.ACCENT if rose else theme.PAPER, theme.ACCENT, 6, 1.5)
                ink = theme.PAPER if rose else theme.INK
                brush.text(x, base + 37, change(ratios[arm]), ink, 14, True, room=tag.width() - 4)
