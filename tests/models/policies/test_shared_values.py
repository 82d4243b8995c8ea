import numpy as np
import pytest

from regretlab.models import ScenarioError

FACTORS, VISITORS = {"kind": "factors"}, {"kind": "contextual"}


def test_a_mean_is_the_base_plus_its_levels(scenario, steps):
    built = scenario("uniform", environment=FACTORS)
    means = dict(zip(built.names, next(steps(built))[2].expected[0], strict=True))
    assert len(means) == 64
    assert (means["Bold · Dog · Big"], means["Long · None · Red"]) == (0.8, 0.1)


def test_linucb_agrees_with_ridge_regression_solved_afresh(scenario, steps):
    built = scenario("linucb", environment=FACTORS, rounds=400, runs=2)
    arms = np.array([np.eye(4)[list(levels)].ravel() for levels in np.ndindex(4, 4, 4)])
    gram, moment = np.eye(12), np.zeros(12)
    for _, decision, payout in steps(built):
        widths = np.sqrt((arms * np.linalg.solve(gram, arms.T).T).sum(axis=1))
        index = arms @ np.linalg.solve(gram, moment) + built.policies[0].alpha * widths
        assert decision.terms["index"][1] == pytest.approx(index, abs=1e-8)
        pulled = arms[decision.arms[1]]
        gram += np.outer(pulled, pulled)
        moment += pulled * payout.rewards[1, decision.arms[1]]


@pytest.mark.parametrize("world", [FACTORS, VISITORS], ids=["64 arms", "visitors"])
def test_the_linear_policies_beat_ucb1(play, world):
    *linear, ucb1 = play(
        "linucb", "linear-thompson", "ucb1", environment=world, rounds=1500, runs=20
    )
    assert max(result.regret.mean for result in linear) < ucb1.regret.mean / 3


def test_regret_among_visitors_is_against_each_visitors_best_arm(play, agrees):
    # "Plain · Cat" has means 0.6 and 0.55, and each visitor's best arm has 0.85.
    (result,) = play("favourite", environment=VISITORS, rounds=200)
    assert agrees(result.regret, 200 * (0.25 + 0.3) / 2)


def test_effects_that_push_a_mean_past_1_are_refused(scenario):
    with pytest.raises(ScenarioError, match=r"Bold · Dog · Big would have a mean of 1\.1"):
        scenario("linucb", environment=FACTORS | {"base": 0.5})
