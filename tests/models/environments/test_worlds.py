from math import sqrt

import numpy as np
import pytest

from regretlab.models.engine.simulation import Match


@pytest.fixture
def payouts(scenario):
    def payouts(world, **keys):
        built = scenario("uniform", environment=world, **keys)
        match = Match(built, built.policies[0])
        return [match.step(built.era_after(played))[1] for played in range(built.last_round)]

    return payouts


def drawn(payouts):
    return np.concatenate([payout.rewards for payout in payouts])


def expected(payouts):
    return np.concatenate([payout.expected for payout in payouts])


def test_bernoulli_arms_pay_one_as_often_as_their_means(payouts):
    rewards = drawn(payouts({"means": [0, 0.3, 1]}, rounds=100, runs=999))
    assert set(rewards.ravel()) == {0, 1}
    assert (rewards[:, [0, 2]] == [0, 1]).all()
    assert rewards[:, 1].mean() == pytest.approx(0.3, abs=4 * sqrt(0.21 / len(rewards)))


def test_beta_arms_have_the_stated_mean_and_variance(payouts):
    world = {"kind": "beta", "means": [0, 0.3, 1], "concentration": 6}
    rewards = drawn(payouts(world, rounds=100, runs=1000))
    assert (rewards[:, [0, 2]] == [0, 1]).all()
    assert rewards[:, 1].mean() == pytest.approx(0.3, abs=4 * sqrt(0.03 / len(rewards)))
    assert rewards[:, 1].var() == pytest.approx(0.21 / 7, rel=4 * sqrt(2 / len(rewards)))


def test_drawn_means_differ_by_run_and_hold_within_one(payouts):
    first, second = payouts({"arms": 3}, rounds=2, runs=1000)
    assert (first.expected == second.expected).all()
    assert first.expected.std(axis=0) == pytest.approx(sqrt(1 / 12), abs=0.02)


def test_drift_goes_from_the_means_in_round_one_to_the_final_means_at_the_horizon(payouts):
    means = expected(payouts({"kind": "drift", "means": [0.8, 0.2]}, rounds=3))
    assert means == pytest.approx(np.array([[0.8, 0.2], [0.5, 0.5], [0.2, 0.8]]))


def test_drift_goes_on_from_edited_means(payouts):
    world = {"kind": "drift", "means": [1, 0], "final_means": [0, 0]}
    means = expected(payouts(world, rounds=5, changes=[{"after": 2, "means": [0.2, 1]}]))
    assert means[:, 0] == pytest.approx([1, 0.75, 0.2, 0.1, 0])


def test_experts_improve_fade_hold_and_repeat(payouts):
    experts = [
        {"kind": "improving", "start": 0.2, "end": 0.8},
        {"kind": "fading", "start": 1, "end": 0},
        {"kind": "fixed", "accuracy": 0.6},
        {"kind": "sequence", "pattern": [0.5, 1]},
    ]
    rounds = payouts({"kind": "experts", "experts": experts}, rounds=3, runs=1000)
    accuracy = np.array([[0.2, 1, 0.6, 0.5], [0.5, 0.5, 0.6, 1], [0.8, 0, 0.6, 0.5]])
    assert expected(rounds) == pytest.approx(accuracy)
    paid = np.array([payout.rewards.mean(axis=0) for payout in rounds])
    assert paid == pytest.approx(accuracy, abs=4 * 0.5 / sqrt(1000))
    assert (rounds[0].rewards[:, 3] == 0.5).all()


def test_the_alternating_sequence(payouts):
    rows = expected(payouts({"kind": "alternating"}, rounds=4))
    assert rows.tolist() == [[0.5, 0], [0, 1], [1, 0], [0, 1]]


def test_a_recorded_world_ends_where_its_rows_do(payouts):
    rows = [[1, 0], [0.25, 0.5]]
    assert expected(payouts({"kind": "sequence", "rewards": rows}, rounds=9)).tolist() == rows


def test_the_adversary_zeroes_one_arm_and_catches_a_random_policy_only_by_chance(play, agrees):
    (uniform,) = play("uniform", environment={"kind": "adversary", "arms": 4}, rounds=100)
    assert agrees(uniform.reward, 75)


def test_restore_returns_to_the_world_as_it_was_last_edited(payouts):
    changes = [
        {"after": 1, "means": [0.3, 0.4]},
        {"after": 2, "environment": {"means": [0.5, 0.6]}},
        {"after": 3, "restore": True},
        {"after": 4, "restore": True},
    ]
    means = expected(payouts({"means": [0.1, 0.2]}, rounds=5, changes=changes))
    assert means[:, 0].tolist() == [0.1, 0.3, 0.5, 0.3, 0.1]


def test_changes_apply_by_round_and_within_a_round_in_file_order(payouts):
    changes = [
        {"after": after, "means": [mean, 0]} for after, mean in [(2, 0.9), (1, 0.2), (1, 0.3)]
    ]
    means = expected(payouts({"means": [0.1, 0]}, rounds=3, changes=changes))
    assert means[:, 0].tolist() == [0.1, 0.3, 0.9]
