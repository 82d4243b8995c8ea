import numpy as np
import pytest

from regretlab.models import ScenarioError
from regretlab.models.engine.estimate import Estimate
from regretlab.models.maths.bayes_table import expected_totals
from regretlab.models.maths.gittins_table import gittins_index


def index(a, b, gamma):
    return gittins_index(np.array([a - 1.0]), np.array([b - 1.0]), 1, 1, gamma)[0]


def index_by_bisection(a, b, gamma, depth):
    low, high = 0, 1
    for _ in range(24):
        sure = (low + high) / 2
        value = np.maximum((a + np.arange(depth + 1)) / (a + b + depth), sure) / (1 - gamma)
        for n in reversed(range(depth)):
            mean = (a + np.arange(n + 1)) / (a + b + n)
            playing = mean * (1 + gamma * value[1:]) + (1 - mean) * gamma * value[:-1]
            value = np.maximum(playing, sure / (1 - gamma))
        low, high = (sure, high) if playing[0] > sure / (1 - gamma) else (low, sure)
    return low


@pytest.mark.parametrize(
    ("a", "b", "gamma", "published"),
    [
        (1, 1, 0.9, 0.7029),
        (2, 1, 0.9, 0.8001),
        (1, 2, 0.9, 0.5001),
        (2, 2, 0.9, 0.6346),
        (3, 3, 0.9, 0.6010),
        (1, 1, 0.99, 0.8699),
    ],
)
def test_gittins_indices_are_the_published_ones(a, b, gamma, published):
    assert index(a, b, gamma) == pytest.approx(published, abs=6e-5)


@pytest.mark.parametrize(("gamma", "depth"), [(0.9, 150), (0.99, 900)])
def test_the_index_is_as_close_as_the_manual_says(gamma, depth):
    for a, b in [(140, 62), (3, 190), (200, 1), (20, 9), (700, 300), (200, 200), (10, 990)]:
        slack = 2e-4 if a + b <= 202 else 5e-4
        assert index(a, b, gamma) == pytest.approx(
            index_by_bisection(a, b, gamma, depth), abs=slack
        )


@pytest.fixture
def discounted(scenario, steps):
    def discounted(policy, means):
        totals = []
        for seed in range(12):
            built = scenario(policy, environment={"means": means}, rounds=90, runs=1000, seed=seed)
            earned = [np.array(means)[decision.arms] for _, decision, _ in steps(built)]
            totals += list(0.9 ** np.arange(90) @ earned)
        return Estimate.of(np.array(totals))

    return discounted


@pytest.mark.parametrize(
    ("kind", "value"), [("gittins", 6.364), ("thompson", 6.260), ("ucb1", 6.199)]
)
def test_discounted_rewards(discounted, agrees, kind, value):
    assert agrees(discounted(kind, [0.7, 0.5]), value, 0.006)


def test_gittins_gives_up_on_the_best_arm_in_one_run_in_nine(scenario, steps):
    stuck = []
    for seed in range(4):
        built = scenario("gittins", environment={"means": [0.7, 0.5]}, runs=1000, seed=seed)
        late = np.array([decision.arms for _, decision, _ in steps(built)])[500:]
        stuck += list(late.all(axis=0))
    assert np.mean(stuck) == pytest.approx(0.108, abs=0.02)


def test_greed_on_the_posterior_mean_beats_gittins_in_the_default_world(discounted):
    """With γ near 0 the index is the posterior mean."""
    means = [0.7, 0.5, 0.45, 0.3, 0.2]
    greedy, gittins = (discounted({"kind": "gittins", "gamma": g}, means) for g in (0.01, 0.9))
    assert greedy.mean > gittins.mean


def test_the_bayes_optimal_value():
    nothing = np.zeros((1, 2), dtype=np.intp)
    assert expected_totals(nothing, nothing, 1, 1, 60)[0] == pytest.approx(
        [38.562343] * 2, abs=1e-6
    )


def test_the_bayes_optimal_policy_on_known_means():
    """Carries the exact chance of every state forward, with ties split evenly."""
    means, total = np.array([0.3, 0.5]), 0
    states, chances = np.zeros((1, 4), dtype=np.intp), np.ones(1)
    for _ in range(60):
        worth = expected_totals(states[:, :2], states[:, 2:], 1, 1, 60)
        best = worth == worth.max(axis=1, keepdims=True)
        pulled = chances[:, None] * best / best.sum(axis=1, keepdims=True)
        total += (pulled @ means).sum()
        reached = np.hstack([pulled * means, pulled * (1 - means)]).ravel()
        codes = ((states[:, None] + np.eye(4, dtype=np.intp)) @ 64 ** np.arange(4)).ravel()
        codes, places = np.unique(codes[reached > 0], return_inverse=True)
        states = codes[:, None] // 64 ** np.arange(4) % 64
        chances = np.bincount(places, reached[reached > 0])
    assert total == pytest.approx(27.667782, abs=1e-6)


@pytest.mark.parametrize(("arms", "rounds"), [(3, 60), (2, 101)])
def test_the_exact_policy_is_refused_past_its_size(scenario, arms, rounds):
    with pytest.raises(ScenarioError, match="2 arms and up to 100 rounds"):
        scenario("bayes-optimal", environment={"arms": arms}, rounds=rounds)
