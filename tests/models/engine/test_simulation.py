import numpy as np
import pytest

from regretlab.models import run
from regretlab.models.engine.simulation import Match


def trace(scenario, index=0):
    match = Match(scenario, scenario.policies[index])
    return [match.step(scenario.era_after(played)) for played in range(scenario.last_round)]


def rewards_seen(scenario):
    """How many rewards UCB1 had seen as it made each choice."""
    return [int(decision.terms["pulls"][0].sum()) for decision, _ in trace(scenario)]


def test_policies_face_the_same_luck(scenario):
    built = scenario("ucb1", "thompson", rounds=20)
    for (_, ours), (_, theirs) in zip(trace(built, 0), trace(built, 1), strict=True):
        assert (ours.rewards == theirs.rewards).all()


def test_other_policies_never_alter_a_trace(play):
    assert play("thompson", rounds=50)[0] == play("exp3", "ucb1", "thompson", rounds=50)[2]


def test_the_seed_decides_the_luck(play):
    assert play("ucb1", rounds=50, seed=1) == play("ucb1", rounds=50, seed=1)
    assert play("ucb1", rounds=50, seed=1) != play("ucb1", rounds=50, seed=2)


@pytest.mark.parametrize("world", [{}, {"arms": 5}, {"kind": "beta"}, {"kind": "drift"}])
def test_a_visit_by_the_adversary_does_not_shift_later_luck(scenario, world):
    visit = [{"after": 5, "environment": {"kind": "adversary"}}, {"after": 9, "restore": True}]
    plain, visited = (
        trace(scenario("ucb1", environment=world, rounds=20, changes=c)) for c in ([], visit)
    )
    same = [(a.rewards == b.rewards).all() for (_, a), (_, b) in zip(plain, visited, strict=True)]
    assert same == [True] * 5 + [False] * 4 + [True] * 11


def test_each_block_of_runs_has_its_own_luck_and_all_count(scenario):
    built = scenario("uniform", rounds=30, runs=1500)
    rewards = []
    for block in (0, 1):
        match = Match(built, built.policies[0], block)
        for _ in range(30):
            match.step(built.eras[0])
        rewards.append(match.ledger.reward)
    assert (rewards[0][:500] != rewards[1]).any()
    everything = np.concatenate(rewards)
    reward = run(built).policies[0].reward
    assert reward.mean == pytest.approx(everything.mean())
    assert reward.stderr == pytest.approx(everything.std(ddof=1) / np.sqrt(1500))


def test_a_delayed_reward_arrives_after_the_choice_made_that_many_rounds_later(scenario):
    assert rewards_seen(scenario("ucb1", rounds=6, feedback={"delay": 2})) == [0, 0, 0, 1, 2, 3]


def test_a_batch_arrives_whole(scenario):
    assert rewards_seen(scenario("ucb1", rounds=7, feedback={"batch": 3})) == [0, 0, 0, 3, 3, 3, 6]


def test_rewards_in_flight_keep_their_due_round_when_the_delay_changes(scenario):
    changes = [{"after": 2, "feedback": {"delay": 0}}]
    built = scenario("ucb1", rounds=7, feedback={"delay": 3}, changes=changes)
    assert rewards_seen(built) == [0, 0, 0, 1, 3, 5, 6]


def test_progress_rises_to_one(scenario):
    shares = []
    run(scenario("ucb1", "greedy", rounds=450), progress=shares.append)
    assert shares == sorted(set(shares))
    assert shares[-1] == 1
