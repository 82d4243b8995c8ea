"""The sentence of each beat, with this round's numbers in it."""

import numpy as np

from regretlab.models.core.explanation import digits_to_part, figure, sum_shown
from regretlab.models.live.turn import Beat
from regretlab.models.scenes.belief import Belief, percent
from regretlab.models.scenes.game_talk import game_sentence
from regretlab.models.scenes.telling import Telling
from regretlab.models.scenes.words import amount, counted, listed


def sentence(told: Telling) -> str:
    between_rounds = told.beat in (None, Beat.LEARN) or not told.frame.round
    if between_rounds and (text := game_sentence(told)):
        return text
    if told.beat is None:
        earned, rounds = amount(told.run.reward), counted(told.frame.round, "round")
        return f"{told.lane.label} has earned {earned} in {rounds}. Pause to follow one of them."
    return [_look, _choose, _reward, _learn][told.beat](told)


def about_arm(told: Telling, arm: int) -> str:
    """What the policy makes of one arm, for a user who has clicked it."""
    belief, who, name = told.belief, told.lane.label, told.names[arm]
    count, value = int(told.seen.counts[arm]), belief.values[arm]
    seen = f"{who} {_verb(told, 'has')} seen {counted(count, 'reward')} from {name}"
    if belief.shape == "curves":
        return (
            f"{seen}, and believes that its mean is about {figure(value, 2)}. The curve, "
            f"{belief.label(arm)}, is widest at the means that it finds most likely."
        )
    if np.isnan(value):
        return f"{seen}, and so cannot yet tell how good it is."
    if belief.shape == "bars":
        top = figure(belief.second[arm], 2)
        return f"{seen}. It puts the mean at {figure(value, 2)}, but it could be as high as {top}."
    if belief.shape == "weights":
        return f"{seen}, and gives it {percent(value, 1)} of the weight, which is its chance."
    if belief.shape == "queues":
        return f"{seen}, of which {value:,.0f} wait in its queue until they are asked for."
    return f"{seen}, and its {belief.name} is {_value(belief, arm)}."


def _verb(told: Telling, verb: str) -> str:
    return {"has": "have"}.get(verb, verb.removesuffix("s")) if told.is_player else verb


def _value(belief: Belief, row: int) -> str:
    return belief.label(row).removeprefix(f"{belief.name} ")


def _look(told: Telling) -> str:
    who, belief, structure = told.lane.label, told.belief, told.frame.scenario.task.structure
    has = _verb(told, "has")
    if not told.frame.round:
        return told.frame.scenario.notes or f"{who} {has} not played yet. Press Play, or Next beat."
    if told.picture == "messages":
        assert told.moment.message is not None
        held = told.world.describe(told.moment.message)
        return f"A message arrives ({held}), and {who} must say which kind it is."
    if told.picture == "river":
        step = (told.frame.round - 1) % structure.episode + 1
        where = f"{structure.states[told.run.state]}, at step {step} of {structure.episode}"
        return f"The swimmer is in {where}, and {who} must choose a direction."
    opening = ""
    if told.world.is_hostile:
        opening = "The adversary is watching. "
    elif structure.states:
        opening = f"The next visitor is “{structure.states[told.run.state]}”. "
    elif None not in (calls := [told.call(arm) for arm in range(len(told.names))]):
        opening = f"The calls are in: {calls.count(True)} up and {calls.count(False)} down. "
    return opening + _knowledge(told, belief)


def _knowledge(told: Telling, belief: Belief) -> str:
    who, values = told.lane.label, belief.values
    if belief.shape == "queues":
        waiting = counted(int(values.sum()), "reward")
        return f"{who} holds {waiting} in its queues, for its base policy to ask for."
    if belief.name == "chance":
        return f"{who} takes no notice of what it has seen."
    if untried := int(np.isnan(values).sum()):
        unknown = f"{untried:,} of the {len(values):,} {told.noun}s"
        return f"{who} {_verb(told, 'has')} seen no reward yet from {unknown}."
    if values.min() == values.max():
        is_flat = belief.shape == "curves" and belief.first.max() == belief.second.max() == 1
        flat = " A flat curve says that any mean is as likely as any other." * bool(is_flat)
        return f"To {who}, every {told.noun} looks as good as every other so far.{flat}"
    best = int(values.argmax())
    leaders = listed([told.rows[row] for row in np.flatnonzero(values == values[best])])
    figures = (
        percent(values[best], 1)
        if belief.shape == "weights"
        else figure(values[best], belief.digits)
    )
    doubt = {
        "curves": ". A curve is wide at the means that it finds likely",
        "bars": ". The bonus on top shows how much better each could be",
    }
    return (
        f"So far {who} {_verb(told, 'gives')} the highest {belief.name}, {figures}, "
        f"to {leaders}{doubt.get(belief.shape, '')}."
    )


def _choose(told: Telling) -> str:
    who, why, scores = told.lane.label, told.why, told.scores
    name, noun = told.rows[why.arm] if why.options else told.names[why.arm], told.noun
    if why.toss and told.picture != "river":
        digits = digits_to_part(why.toss.number, why.toss.epsilon, 2)
        coin, limit = figure(why.toss.number, digits), f"{why.toss.epsilon:.3g}"
        if why.toss.explores:
            deed = f"explores: it picks {name} at random"
            return f"The coin gives {coin}, which is below {limit}, so {who} {deed}."
        mean = told.belief.values[why.arm]
        merit = "is untried" if np.isnan(mean) else f"has the highest mean, {figure(mean, 2)}"
        deed = f"exploits: it picks {name}, which {merit}"
        return f"The coin gives {coin}, which is not below {limit}, so {who} {deed}."
    if scores and why.posteriors and scores.name == "draw":
        draw = figure(scores.values[why.arm], scores.digits)
        return (
            f"{who} draws a random guess from each curve, and picks the {noun} with the highest "
            f"guess: {name}, with {draw}."
        )
    if why.spin is not None and why.chances is not None:
        chance = percent(why.chances[why.arm], 1)
        return f"{who} spins a wheel of its weights. It stops on {name}, whose chance was {chance}."
    if scores and why.intervals and np.isfinite(top := scores.values[why.arm]):
        mean = why.intervals.mean[why.arm]
        tie = ", and wins the tie by chance" if (scores.values == top).sum() > 1 else ""
        working = sum_shown(mean, top - mean, scores.digits)
        return f"{who} picks the highest bar. {name} has {working}{tie}."
    return f"{who} {why.sentence}."


def _reward(told: Telling) -> str:
    moment, who, names = told.moment, told.lane.label, told.names
    name, reward = names[moment.arm], amount(moment.rewards[moment.arm])
    is_late = all(arrival.round != moment.round for arrival in told.turn.arrivals)
    if told.picture == "messages":
        truth, verdict = names[moment.rewards.argmax()], "right" if reward == "1" else "wrong"
        text = f"The message really is “{truth}”, so {who} was {verdict} and earns {reward}"
    elif moment.next_state is not None:
        moves = "stays in" if moment.next_state == told.run.state else "ends up in"
        state = told.frame.scenario.task.structure.states[moment.next_state]
        text = f"The swimmer tries to go {name}, {moves} {state}, and earns {reward}"
    elif told.target is not None:
        guess = "saw the choice" if told.world.offers.watches == "choice" else "guessed right"
        guess = guess if told.target == moment.arm else "guessed wrong"
        text = f"The adversary {guess} and emptied {names[told.target]}, so {name} pays {reward}"
    elif moment.outcome is not None and told.call(moment.arm) is not None:
        went, verdict = "up" if moment.outcome else "down", "right" if reward == "1" else "wrong"
        text = f"It went {went}, so {name} was {verdict} and following {name} pays {reward}"
    elif told.sees_all:
        best = amount(moment.rewards.max())
        text = f"{name} pays {reward}. The others show their rewards too, and the best is {best}"
    else:
        text = f"{name} pays {reward}"
        text += (
            ""
            if is_late
            else f", and {who} never {_verb(told, 'learns')} what the others would have paid"
        )
    return f"{text}, but this news is still on its way to {who}." if is_late else f"{text}."


def _learn(told: Telling) -> str:
    arrivals, who = told.turn.arrivals, told.lane.label
    if not arrivals:
        flying = counted(len(told.turn.in_flight[0]), "reward")
        return f"Nothing reaches {who} in this round. It is still waiting for {flying}."
    arm, reward, round, _ = arrivals[-1]
    news = f"{told.names[arm]} paid {amount(reward)}"
    if told.picture == "messages":
        news = f"The call “{told.names[arm]}” was {'right' if reward else 'wrong'}"
    elif told.picture == "river":
        news = f"Going {told.names[arm]} paid {amount(reward)}"
    elif told.sees_all:
        news = f"{who} {_verb(told, 'sees')} what every {told.noun} paid"
    if len(arrivals) > 1:
        news = f"{len(arrivals):,} late rewards arrive"
    elif round != told.frame.round:
        news = f"The news arrives that in round {round:,}, {told.names[arm]} paid {amount(reward)}"
    return f"{news}, {_change(told, arm)}."


def _change(told: Telling, arm: int) -> str:
    before, after = told.beliefs
    who, what = told.lane.label, {"w =": "weight", "Q": "value"}.get(after.name, after.name)
    if told.rows == told.names and before.differs(after, arm) and not told.sees_all:
        row = arm
    else:
        moves = np.abs(np.nan_to_num(after.values) - np.nan_to_num(before.values))
        own = told.rows == told.names and np.isclose(moves[arm], moves.max(), rtol=0, atol=1e-12)
        row = arm if own else int(moves.argmax())
    if not before.differs(after, row):
        if told.picture == "river" and told.why.states:
            return f"and {who} takes note of it, but its values here stay as they are for now"
        return f"and {who}’s {what}s stay as they are"
    name, old, new = told.rows[row], _value(before, row), _value(after, row)
    # The sentence has already named an arm whose one reward has just come.
    is_named = told.rows == told.names and row == arm and len(told.turn.arrivals) == 1
    is_named = is_named and not told.sees_all and told.picture not in ("messages", "river")
    name, whose = ("it", "its") if is_named else (name, f"{name}’s")
    if after.shape == "curves":
        return f"so the belief about {name} goes from {old} to {new}"
    if after.shape == "queues":
        return f"so {whose} queue grows from {before.values[row]:,.0f} to {after.values[row]:,.0f}"
    if after.shape == "bars":
        mean, bonus = (
            figure(x, after.digits)
            for x in (after.values[row], after.second[row] - after.values[row])
        )
        if np.isnan(before.values[row]):
            return f"so {name} now has a mean of {mean} and a bonus of {bonus}"
        was = figure(before.second[row] - before.values[row], after.digits)
        return f"so {whose} mean becomes {mean}, and its bonus goes from {was} to {bonus}"
    if np.isnan(before.values[row]):
        return f"so {whose} {what} is now {new}"
    if old == new:
        return f"so {whose} {what} changes a little, and is still about {new}"
    return f"so {whose} {what} goes from {old} to {new}"
