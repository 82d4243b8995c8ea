"""What a scene says of a walker on a grid."""

import numpy as np

from regretlab.models.core.explanation import digits_to_part, figure
from regretlab.models.environments.grid import GridSettings
from regretlab.models.live.turn import Beat
from regretlab.models.scenes.telling import Telling
from regretlab.models.scenes.words import amount

_FATES = {
    "H": "falls into a hole, which ends the episode",
    "G": "reaches the goal, which ends the episode",
    "C": "falls off the cliff, and is put back at the start",
}


def grid_of(told: Telling) -> GridSettings:
    assert isinstance(told.world, GridSettings)
    return told.world


def entered(told: Telling) -> int:
    """The cell that this round's move stepped into."""
    return grid_of(told).entered(told.run.state, told.moment.arm, int(told.moment.outcome or 0))


def grid_sentence(told: Telling) -> str:
    who, places = told.lane.label, told.frame.scenario.task.structure.states
    if told.beat is Beat.LOOK:
        return f"The walker is in {places[told.run.state]}, and {who} must choose a direction."
    if told.beat is Beat.CHOOSE:
        return _choice(told)
    if told.beat is Beat.LEARN:
        return _lesson(told)
    cell, grid, way = entered(told), grid_of(told), told.names[told.moment.arm]
    fate = "stays where it is" if cell == told.run.state else f"comes to {places[cell]}"
    slips = " but slips," * (grid.slippery and told.moment.outcome != 1)
    reward = amount(told.moment.rewards[told.moment.arm])
    fate = _FATES.get(grid.cells[cell], fate)
    return f"The walker goes {way},{slips} and {fate}. That pays {reward}."


def _choice(told: Telling) -> str:
    who, why, way = told.lane.label, told.why, told.names[told.moment.arm]
    if not why.states:
        return f"{who} chooses to go {way}."
    if why.toss and why.toss.explores:
        return f"The coin says to explore, so {who} picks a direction at random: {way}."
    here = why.states.values[told.run.state]
    tie = ", and wins a tie by chance" if (here == here.max()).sum() > 1 else ""
    value = figure(here.max(), 2 if abs(here.max()) > 0.1 else 3)
    return f"{who} chooses to go {way}, which has the highest value here, {value}{tie}."


def _lesson(told: Telling) -> str:
    who, before, after = told.lane.label, told.why.states, told.why_after.states
    if not (before and after):
        return f"{who} takes note of the reward, but keeps no value for each cell."
    moves = np.abs(after.values - before.values)
    if not moves.any():
        return f"Nothing has surprised {who}, so its values stay as they are."
    state, arm = divmod(int(moves.argmax()), len(told.names))
    old, new = before.values[state, arm], after.values[state, arm]
    digits, place = digits_to_part(old, new, 2), told.frame.scenario.task.structure.states[state]
    is_this_step = (state, arm) == (told.run.state, told.moment.arm)
    opening = "The value" if is_this_step else f"{who} now learns from an earlier step: the value"
    change = f"goes from {figure(old, digits)} to {figure(new, digits)}"
    return f"{opening} of going {told.names[arm]} from {place} {change}."
