from math import log, pi, sqrt

import numpy as np
import pytest
from scipy import optimize, stats

from regretlab.models.core.choosing import draw, highest
from regretlab.models.core.explanation import standing
from regretlab.models.engine.bounds import bounds_of
from regretlab.models.environments.arms import BernoulliArms
from regretlab.models.maths.beta_draws import draw_beta
from regretlab.models.maths.divergence import kl, kl_upper_bound


@pytest.mark.parametrize(
    ("a", "b"), [(1, 1), (0.5, 0.5), (1.3, 0.7), (2, 40), (900, 9000), (5e6, 5e6), (1, 1e7)]
)
def test_beta_draws_follow_the_beta_distribution(a, b):
    shape = (1000, 200)
    draws = draw_beta(np.full(shape, float(a)), np.full(shape, float(b)), np.random.default_rng(0))
    assert stats.kstest(draws.ravel(), stats.beta(a, b).cdf).pvalue > 1e-3


@pytest.mark.parametrize("mean", [0, 1e-6, 0.01, 0.3, 0.5, 0.9, 0.999, 1 - 1e-7])
@pytest.mark.parametrize("allowance", [1e-7, 1e-4, 0.01, 0.3, 1, 5, 16])
def test_the_kl_bound_matches_a_root_finder(mean, allowance):
    def excess(q):
        return kl(np.array(float(mean)), q) - allowance

    top = 1 - 1e-15
    root = 1 if excess(top) < 0 else optimize.brentq(excess, mean, top, xtol=1e-14)
    found = kl_upper_bound(np.array([float(mean)]), np.array([allowance]))
    assert found[0] == pytest.approx(root, abs=1e-9)


def test_ties_break_uniformly_among_the_tied():
    arms, chance = highest(np.tile([1.0, 0, 1, 1], (9000, 1)), np.random.default_rng(0))
    assert np.bincount(arms) == pytest.approx([3000, 0, 3000, 3000], abs=4 * sqrt(2000))
    assert (chance == 1 / 3).all()


@pytest.mark.parametrize("runs", [3, 255, 256, 1000])
@pytest.mark.parametrize("width", [2, 5, 12, 13, 40])
@pytest.mark.parametrize("levels", [3, 10**9])
def test_every_route_to_the_highest_takes_the_leader_that_the_die_names(runs, width, levels):
    scores = np.random.default_rng(1).integers(levels, size=(runs, width)).astype(float)
    scores[scores == 2] = np.inf
    dice, twin = np.random.default_rng(2), np.random.default_rng(2)
    arms, chances = highest(scores, dice)
    leaders = [np.flatnonzero(row == row.max()) for row in scores]
    cast = twin.random(runs) if max(map(len, leaders)) > 1 else np.zeros(runs)
    assert arms.tolist() == [
        tied[int(die * len(tied))] for tied, die in zip(leaders, cast, strict=True)
    ]
    assert chances.tolist() == [1 / len(tied) for tied in leaders]
    assert dice.random() == twin.random()


@pytest.mark.parametrize("means", [[0, 0.3, 1], [0, 0.3, 1 - 2**-40], [2**-40, 0.3, 0.999]])
def test_one_row_of_means_pays_as_a_row_for_each_run_does(means):
    shared, own = (
        BernoulliArms().draw(np.tile(means, (rows, 1)), 500, np.random.default_rng(3))
        for rows in (1, 500)
    )
    assert (shared == own).all()
    assert shared.mean(axis=0) == pytest.approx(means, abs=0.07)


def test_an_arm_with_no_chance_is_never_drawn():
    chances = np.tile([0, 0.3, 0.7 - 1e-16, 0], (2, 1))
    assert draw(chances, np.array([0, 1 - 2**-53])).tolist() == [1, 2]


def test_a_narrow_lead_gets_the_digits_that_show_it():
    assert standing(np.array([0.85712, 0.85708]), 0, ("A", "B")) == ("above B’s 0.85708", 5)


def at_the_end(scenario):
    return {b.name: float(b.at(np.array(float(b.until)))) for b in bounds_of(scenario)}


def test_the_bounds_at_the_horizon(scenario):
    built = scenario(
        "eg", "exp3", "ucb1", environment={"means": [0.7, 0.5]}, feedback={"kind": "full"}
    )
    assert at_the_end(built) == pytest.approx(
        {
            "EG bound": sqrt(2000 * log(2)),
            "Exp3 bound": sqrt(4000 * log(2)),
            "UCB1 bound, these gaps": 8 * log(1000) / 0.2 + (1 + pi**2 / 3) * 0.2,
            "UCB1 bound, any gaps": 2 * sqrt(16_000 * log(1000)) + 2 * (1 + pi**2 / 3),
        }
    )


def test_lai_robbins_says_that_a_run_can_lie_below_it(scenario):
    ((name, value),) = at_the_end(scenario("thompson", environment={"means": [0.7, 0.5]})).items()
    assert "below" in name
    assert value == pytest.approx(log(1000) * 0.2 / (0.5 * log(0.5 / 0.7) + 0.5 * log(0.5 / 0.3)))


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({"environment": {"kind": "adversary", "arms": 3}}, {"Exp3 bound"}),
        ({"environment": {"kind": "adversary", "arms": 3, "sees": "choice"}}, set()),
        ({"environment": {"kind": "drift"}}, {"Exp3 bound"}),
        ({"environment": {"arms": 3}}, {"Exp3 bound", "UCB1 bound, any gaps"}),
        ({"feedback": {"delay": 5}}, set()),
    ],
)
def test_a_bound_appears_only_where_its_assumptions_hold(scenario, keys, names):
    assert set(at_the_end(scenario("exp3", "ucb1", **keys))) == names


def test_a_retuned_policy_has_no_bound_and_a_change_ends_the_others(scenario):
    built = scenario(
        {"kind": "ucb1", "scale": 0.5},
        {"kind": "exp3", "gamma": 0.1},
        changes=[{"after": 300, "environment": {"kind": "adversary"}}],
    )
    assert [(bound.policy, bound.until) for bound in bounds_of(built)] == [(None, 300)]
