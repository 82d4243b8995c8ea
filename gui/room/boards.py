"""The picture of each activity on the projector."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRectF

from regretlab.gui.style import theme
from regretlab.gui.widgets.drawing.brush import LEFT, RIGHT, Brush
from regretlab.models.charts.colours import assign_colours
from regretlab.models.charts.scales import round_up, ticks
from regretlab.models.classroom.room.play import PlayBoard
from regretlab.models.classroom.room.taste import TasteBoard
from regretlab.models.classroom.room.vote import VoteBoard
from regretlab.models.maths.densities import beta_outlines


def draw_vote(brush: Brush, area: QRectF, vote: VoteBoard, players: int, is_running: bool) -> None:
    """The bars wait until a vote is over, so that they sway nobody."""
    brush.paragraph(QRectF(area.x(), area.y(), area.width(), 64), vote.question, size=22, bold=True)
    step = min((area.height() - 104) / len(vote.choices), 76)
    left, most = area.x() + area.width() * 0.46, area.width() * 0.54 - 96
    for place, choice in enumerate(vote.choices):
        top, is_right = area.y() + 70 + place * step, place == vote.answer
        row = QRectF(area.x(), top, area.width(), step - 6)
        brush.box(
            row, theme.SELECTION if is_right else theme.WASH, theme.ACCENT if is_right else None
        )
        words = QRectF(row.x() + 6, top, left - row.x() - 14, step - 6)
        brush.paragraph(words, f"{'✓ ' * is_right}{choice}", size=18, bold=is_right)
        for number, counts in enumerate(vote.counts):
            height, share = (step - 16) / len(vote.counts), counts[place] / max(sum(counts), 1)
            bar = QRectF(left, top + 5 + number * height, max(most * share, 2), height - 2)
            brush.box(
                bar, theme.ACCENT if number == len(vote.counts) - 1 else theme.FAINT, radius=3
            )
            brush.text(
                bar.right() + 6, bar.center().y(), f"{share:.0%} ({counts[place]})", anchor=LEFT
            )
    text = f"{vote.answered:,} of {players:,} have answered."
    if len(vote.counts) > 1:
        text += " In each pair, the first vote is above and the second below."
    size = 20 if is_running else 15
    brush.text(area.center().x(), area.bottom() - 14, text, size=size, room=area.width())


def top_ten(play: PlayBoard, names: dict[int, str]) -> list[tuple[int, float]]:
    """Each with their score. Of two with the same, the one who needed fewer pulls comes first."""
    ranked = sorted((g for g in play.games if g[0] in names), key=lambda game: (-game[2], game[1]))
    return [(player, reward) for player, _, reward, _ in ranked[:10]]


def draw_play(
    brush: Brush,
    area: QRectF,
    play: PlayBoard,
    name_of: Callable[[int], str],
    names: dict[int, str],
) -> None:
    chart = QRectF(area.x() + 34, area.y() + 28, area.width() - 290, area.height() - 84)
    tops = [curve[-1] for *_, curve in play.rivals] + [regret for *_, regret in play.games]
    top = round_up(max(*tops, 1))

    def at(round: float, regret: float) -> tuple[float, float]:
        return (
            chart.x() + chart.width() * round / play.rounds,
            chart.bottom() - chart.height() * regret / top,
        )

    title = "Regret (lower is better). Each dot is a player."
    brush.text(
        area.x(), area.y() + 10, title, theme.MUTED, 14, anchor=LEFT, room=area.width() - 170
    )
    for value, text in ticks(0, top, 5):
        brush.line(at(0, value), at(play.rounds, value), theme.RULE, 1)
        brush.text(chart.x() - 6, at(0, value)[1], text, theme.MUTED, 13, anchor=RIGHT)
    for value, text in ticks(0, play.rounds, 5, 1):
        brush.text(at(value, 0)[0], chart.bottom() + 12, text, theme.MUTED, 13)
    brush.text(chart.right() + 30, chart.bottom() + 12, "pulls", theme.MUTED, 13)
    for pulls, regret in {(pulls, round(regret, 2)) for _, pulls, _, regret in play.games}:
        brush.disc(*at(pulls, regret), 3, theme.faded(theme.MUTED, 0.55))
    lines = [*play.rivals, *[("The class", "crowd", play.regret)] * bool(play.games)]
    colours = assign_colours([kind for _, kind, _ in lines], [None] * len(lines))
    lowest = chart.bottom() + 8
    for (label, kind, curve), colour in sorted(
        zip(lines, colours, strict=True), key=lambda pair: pair[0][2][-1]
    ):
        points = [at(*point) for point in enumerate(curve.tolist())]
        brush.path(points, theme.policy_colour(colour), 4 if kind == "crowd" else 2)
        lowest = min(points[-1][1], lowest - 16)
        brush.text(chart.right() + 8, lowest, label, theme.policy_ink(colour), 14, True, LEFT, 84)
    _draw_leaders(
        brush, QRectF(area.right() - 156, area.y(), 156, area.height() - 30), play, name_of, names
    )
    done = sum(pulls == play.rounds for _, pulls, *_ in play.games)
    text = f"Players: {len(names):,}. Begun: {len(play.games):,}. Finished: {done:,}."
    if play.means:
        text = "The true means: " + ", ".join(
            f"{chr(65 + arm)} {mean:g}" for arm, mean in enumerate(play.means)
        )
    brush.text(area.center().x(), area.bottom() - 12, text, size=17, room=area.width())


def _draw_leaders(
    brush: Brush,
    area: QRectF,
    play: PlayBoard,
    name_of: Callable[[int], str],
    names: dict[int, str],
) -> None:
    brush.box(area, theme.WASH)
    brush.text(area.center().x(), area.y() + 15, "Highest scores", bold=True)
    step = (area.height() - 34) / 10
    for place, (player, score) in enumerate(top_ten(play, names)):
        y = area.y() + 30 + (place + 0.5) * step
        brush.text(area.x() + 8, y, name_of(player), anchor=LEFT, room=area.width() - 46)
        brush.text(area.right() - 8, y, f"{round(score, 1):g}", bold=True, anchor=RIGHT)


def draw_taste(brush: Brush, area: QRectF, taste: TasteBoard) -> None:
    brush.paragraph(
        QRectF(area.x(), area.y(), area.width(), 34), taste.question, size=20, bold=True
    )
    step = min((area.height() - 84) / len(taste.options), 90)
    left, width = area.x() + area.width() * 0.36, area.width() * 0.64 - 110
    colour = theme.policy_colour(assign_colours(["thompson"], [None])[0])
    means, heights = beta_outlines(np.array(taste.likes) + 1.0, np.array(taste.passes) + 1.0)
    for arm, option in enumerate(taste.options):
        base = area.y() + 36 + (arm + 1) * step
        words = QRectF(area.x(), base - step + 2, left - area.x() - 10, step - 2)
        if arm == taste.favourite:
            brush.box(words, theme.SELECTION, theme.ACCENT)
        brush.paragraph(words.adjusted(4, 0, -4, 0), option, bold=arm == taste.favourite)
        xs, ys = left + width * means[arm], base - (step - 8) * heights[arm]
        points = list(zip(xs.tolist(), ys.tolist(), strict=True))
        brush.line((left, base), (left + width, base), theme.FAINT, 1)
        brush.shape(
            [(points[0][0], base), *points, (points[-1][0], base)], theme.faded(colour, 0.3)
        )
        brush.path(points, colour)
        tally = f"{taste.likes[arm]:,} of {taste.likes[arm] + taste.passes[arm]:,} liked"
        brush.text(area.right(), base - 26, tally, size=14, anchor=RIGHT, room=104)
        if taste.waiting[arm]:
            brush.text(
                area.right(),
                base - 9,
                f"{taste.waiting[arm]:,} deciding",
                theme.MUTED,
                13,
                anchor=RIGHT,
            )
    for share in (0, 0.5, 1):
        brush.text(left + width * share, base + 12, f"{share:.0%}", theme.MUTED, 13)
    text = f"Thompson’s belief about how often each is liked. Finished players: {taste.finished:,}."
    brush.text(area.center().x(), area.bottom() - 10, text, theme.MUTED, 14, room=area.width())
