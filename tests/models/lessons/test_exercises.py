from math import log, log10, sqrt

import numpy as np
import pytest

from regretlab.models import ScenarioError, run
from regretlab.models.lessons.exercises import EXERCISES
from regretlab.models.lessons.exercises.choices import TurnTaking
from regretlab.models.lessons.exercises.goals import Goal
from regretlab.models.lessons.exercises.problem import read_answer
from regretlab.models.live.outline import Outline
from regretlab.models.live.simulator import frame_at


@pytest.mark.parametrize("name", EXERCISES)
def test_on_fifty_seeds_the_right_answer_passes_and_a_wrong_one_gets_a_hint(name):
    problems = [EXERCISES[name].problem(seed) for seed in range(50)]
    assert len({problem.scenario.seed for problem in problems}) == 50
    for problem in problems:
        assert problem.judge(problem.right_answers).score == 1
        if isinstance(problem, Goal):
            assert problem.judge([str(problem.dial.start)]).score == 0
        elif isinstance(problem, TurnTaking):
            wrong = [next(iter(choice.hints)) for choice in problem.choices]
            assert problem.judge(wrong).score == 0
        else:
            for value, hint in problem.mistakes:
                verdict = problem.judge([f"{value:.2f}"])
                assert (verdict.score, verdict.text) == (0, hint)


def tallies(problem, round):
    """The wins and the pulls of each arm, as the student sees them under the machines."""
    seen = frame_at(Outline.of(problem.scenario), round).selected.run.turn.seen_before
    return seen.sums, seen.counts


@pytest.mark.parametrize("seed", range(5))
def test_an_index_and_its_common_mistakes_agree_with_a_calculation_by_hand(seed):
    problem = EXERCISES["ucb-index"].problem(seed)
    wins, pulls = tallies(problem, problem.round)
    arm, total = "ABC".index(problem.question[-2]), pulls.sum()
    mean, n = wins[arm] / pulls[arm], pulls[arm]
    assert f"t = {total:g} " in problem.question
    assert problem.judge([f"{mean + sqrt(2 * log(total) / n):.2f}"]).score == 1
    assert "base 10" in problem.judge([f"{mean + sqrt(2 * log10(total) / n):.2f}"]).text
    assert "left out the bonus" in problem.judge([f"{wins[arm]:g}/{n:g}"]).text
    assert "swapped" in problem.judge([f"{1 - mean + sqrt(2 * log(total) / n):.2f}"]).text


@pytest.mark.parametrize("seed", range(5))
def test_the_choices_of_greedy_agree_with_the_tallies_and_every_tie_is_allowed(seed):
    problem = EXERCISES["be-greedy"].problem(seed)
    for round, choice in enumerate(problem.choices, problem.round):
        means = np.divide(*tallies(problem, round))
        assert choice.allowed == tuple("ABC"[arm] for arm in np.flatnonzero(means == means.max()))


def test_a_goal_is_marked_on_other_luck_by_a_regret_that_can_be_worked_out_by_hand():
    problem = EXERCISES["tune-epsilon"].problem(0)
    # At ε = 1 it picks evenly among arms whose gaps are 0, 0.3 and 0.45, for 240 rounds.
    marked = problem.dial.regret(1, problem.scenario.seed)
    stderr = sqrt(240 * np.var([0, 0.3, 0.45]) / 300)
    assert marked == pytest.approx(240 * 0.75 / 3, abs=4 * stderr)
    assert marked != run(problem.tried("1")).policies[0].regret.mean
    assert "explores too much" in problem.judge(["100%"]).text


@pytest.mark.parametrize("text", ["0.75", "0,75", "3/4", "75%", " 75 % ", ".75", "=3 / 4", "1,5/2"])
def test_an_answer_may_be_typed_in_many_ways(text):
    assert read_answer(text) == 0.75


def test_a_comma_before_three_digits_is_a_decimal_comma():
    assert (read_answer("1,048"), read_answer("−2")) == (1.048, -2)


@pytest.mark.parametrize("text", ["", "three", "1/0", "nan", "1e999", "1/2/3", "1.2.3"])
def test_what_is_no_number_is_refused_with_an_example(text):
    with pytest.raises(ScenarioError, match="such as"):
        read_answer(text)
