"""Gaussian arms, against independent runs of Sutton and Barto's testbed."""

import numpy as np
import pytest
from scipy.stats import norm

from regretlab.models import Scenario, ScenarioError, run, sweep
from regretlab.models.engine.bounds import bounds_of
from regretlab.models.engine.simulation import Match
from regretlab.models.live.session import Session


def gaussian(*policies, rounds=1000, runs=1000, **world):
    keys = {"environment": {"kind": "gaussian", **world}, "policies": list(policies)}
    return Scenario.from_dict({"rounds": rounds, "runs": runs, **keys})


@pytest.mark.parametrize(
    ("policy", "regret", "error", "share"),
    [
        ({"kind": "greedy", "initial": 0}, 520, 7, 0.36),
        ({"kind": "epsilon-greedy", "initial": 0, "epsilon": 0.01}, 349, 5, 0.59),
        ({"kind": "epsilon-greedy", "initial": 0, "epsilon": 0.1}, 235.0, 1.4, 0.80),
        ({"kind": "greedy", "initial": 5, "step": 0.1}, 241.9, 0.4, 0.86),
        ({"kind": "ucb1", "scale": 2**0.5}, 148.7, 0.4, 0.86),
        ({"kind": "gradient-bandit", "step": 0.1}, 186.6, 1.0, 0.85),
        ({"kind": "gaussian-thompson"}, 69.2, 0.4, 0.92),
    ],
)
def test_the_testbed(policy, regret, error, share, agrees):
    (result,) = run(gaussian(policy, arms=10, runs=2000)).policies
    assert agrees(result.regret, regret, error)
    best = result.tracks["best-share"]
    # Four standard errors of one round's share, and the rounding of the reference.
    assert best.mean[best.xs > 900].mean() == pytest.approx(share, abs=4 * best.stderr[-1] + 0.005)


def test_the_best_of_ten_drawn_means_averages_1_539():
    scenario = gaussian({"kind": "uniform"}, arms=10, runs=20_000)
    best = np.concatenate(
        [Match(scenario, scenario.policies[0], b).opening_means().max(axis=1) for b in range(20)]
    )
    assert best.mean() == pytest.approx(1.539, abs=4 * best.std() / len(best) ** 0.5)


def test_explore_then_commit_errs_as_often_as_the_formula_says(agrees):
    policy, wrong = {"kind": "explore-then-commit", "each": 100}, norm.cdf(-0.2 * 50**0.5)
    (result,) = run(gaussian(policy, means=[0, -0.2], runs=8000)).policies
    assert (wrong, 20 + 160 * wrong) == pytest.approx((0.0786, 32.58), abs=0.005)
    assert set(result.regrets.round(6)) == {20, 180}
    assert agrees(result.regret, 32.58)


def test_without_its_baseline_the_gradient_bandit_suffers_from_a_shift_of_all_rewards():
    policies = {"kind": "gradient-bandit"}, {"kind": "gradient-bandit", "baseline": False}
    level, shifted = (
        run(gaussian(*policies, arms=10, runs=100, centre=c)).policies for c in (0, 4)
    )
    assert shifted[0].regret.mean == pytest.approx(level[0].regret.mean)
    assert shifted[1].regret.interval[0] > 1.5 * level[1].regret.mean


def test_means_that_walk_spread_like_the_root_of_time_and_a_constant_step_follows_them():
    greedy = {"kind": "epsilon-greedy"}
    scenario = gaussian(greedy, greedy | {"step": 0.1}, means=[0] * 5, walk=0.1, runs=200)
    session = Session(scenario)
    session.play(1000)
    assert session.result() == run(scenario)
    means = session.lanes[1].match.world.means(1000)
    assert means.std() == pytest.approx(0.1 * 999**0.5, rel=4 / (2 * means.size) ** 0.5)
    assert session.result().ranking()[1].is_clearly_behind
    assert session.result().ranking()[0].policy.label.endswith("(2)")


@pytest.mark.parametrize("kind", ["thompson", "kl-ucb", "ucb1-tuned", "exp3", "gittins"])
def test_what_needs_bounded_rewards_says_so(kind):
    with pytest.raises(ScenarioError, match="needs bounded rewards"):
        gaussian({"kind": kind})
    assert bounds_of(gaussian({"kind": "ucb1"})) == []


def test_the_gap_can_be_swept_below_a_best_mean_of_zero():
    swept = sweep(gaussian({"kind": "favourite", "arm": 1}, means=[0, -1], runs=1), {"gap": [2]})
    assert swept.regret.item() == 2000


def test_monitored_ucb_recovers_from_a_switch_that_ucb1_is_slow_to_see(play):
    changes = [{"after": 2000, "means": [0.2, 0.8]}]
    world = {"means": [0.8, 0.7]}
    watchful, plain = play(
        "monitored-ucb", "ucb1", environment=world, changes=changes, rounds=3000, runs=100
    )
    assert watchful.regret.interval[1] < plain.regret.interval[0]
