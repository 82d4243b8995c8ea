import numpy as np
import pytest

from regretlab.models import ScenarioError, load_scenario, run
from regretlab.resources import SCENARIOS

LATE = [{}, {"delay": 20}, {"delay": 20, "random": True}, {"batch": 15}]


def hunch(arm):
    return {"kind": "queue", "heuristic": {"kind": "favourite", "arm": arm}}


@pytest.mark.parametrize(
    ("policy", "regret"), [("ucb1", 237), ("queue", 218), (hunch(4), 239), (hunch(0), 210)]
)
def test_regret_under_a_delay_of_100(play, agrees, policy, regret):
    (result,) = play(policy, rounds=5000, runs=30, feedback={"delay": 100})
    assert agrees(result.regret, regret, 5)


def test_the_worst_heuristic_alone_has_linear_regret(play):
    (result,) = play({"kind": "favourite", "arm": 4}, rounds=5000, runs=2)
    assert result.regret.mean == pytest.approx(2500)


@pytest.mark.parametrize("late", LATE)
@pytest.mark.parametrize("base", ["ucb1", "thompson", "exp3"])
def test_real_pulls_exceed_the_bases_by_at_most_the_most_outstanding(scenario, steps, base, late):
    built = scenario({"kind": "queue", "base": {"kind": base}}, feedback=late, rounds=300, runs=5)
    most = np.zeros((5, 5))
    for match, decision, _ in steps(built):
        most = np.maximum(most, decision.terms["flying"])
        # The base's own count includes the request that it is waiting on.
        asked = match.policy.queues.taken + np.eye(5)[decision.terms["request"]]
        assert (match.ledger.pulls - asked <= most).all()


@pytest.mark.parametrize("late", LATE)
def test_the_worst_heuristic_adds_a_bounded_number_of_pulls(scenario, steps, late):
    built = scenario(hunch(4), feedback=late, rounds=1000, runs=10)
    surplus = max((m.ledger.pulls - m.policy.queues.taken).max() for m, _, _ in steps(built))
    assert surplus <= 2 * (built.feedback.longest_wait + 1)


def test_a_random_delay_is_uniform_up_to_twice_its_mean(scenario, steps):
    built = scenario("ucb1", feedback={"delay": 5, "random": True}, rounds=14, runs=1000)
    seen = [match.policy.tally.pulls.sum(axis=1).mean() for match, _, _ in steps(built)]
    expected = np.cumsum(np.minimum(np.arange(1, 15), 11) / 11)
    assert seen == pytest.approx(expected, abs=0.17)


@pytest.mark.parametrize("first", LATE)
@pytest.mark.parametrize("then", LATE)
def test_no_reward_is_lost_or_doubled_when_the_delay_changes(scenario, steps, first, then):
    change = {"after": 33, "feedback": then}
    built = scenario("ucb1", feedback=first, changes=[change], rounds=100, runs=3)
    for match, _, _ in steps(built):
        flying, dues = match.in_flight.pending(2, match.round)
        seen = match.policy.tally.pulls[2]
        assert (seen + np.bincount(flying, minlength=5) == match.ledger.pulls[2]).all()
        assert (dues > match.round).all()


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"heuristic": {"kind": "exp3"}}, "Exp3 as its heuristic"),
        ({"base": {"kind": "eg"}}, "EG as its base"),
        ({"base": {"kind": "queue"}}, "as its base"),
        ({"wins": [1, 2]}, "for 2 arms"),
        (hunch(5), "does not exist"),
    ],
)
def test_a_queue_that_cannot_work_is_refused(scenario, parts, reason):
    with pytest.raises(ScenarioError, match=reason):
        scenario({"kind": "queue", **parts})


def test_prior_data_counts_as_rewards_seen(learner):
    posteriors = learner("thompson", wins=[8, 0], losses=[2, 5]).why().posteriors
    assert (posteriors.a.tolist(), posteriors.b.tolist()) == ([9, 1], [3, 6])
    index = learner("ucb1", wins=[90, 0], losses=[10, 1]).term("index")
    assert index == pytest.approx([1.2038, 3.0381], abs=5e-5)


def test_the_base_reads_queued_prior_data_before_any_real_pull(scenario, steps):
    primed = {"kind": "queue", "base": {"kind": "greedy"}, "wins": [30, 0], "losses": [0, 40]}
    _, decision, _ = next(steps(scenario(primed, environment={"arms": 2}, runs=4)))
    assert decision.terms["waiting"].tolist() == [[0, 39]] * 4
    assert decision.arms.tolist() == [0] * 4


def test_good_data_helps_and_bad_data_harms_unless_it_is_only_a_hunch():
    results = run(load_scenario(SCENARIOS / "prior-data.toml", rounds=600, runs=20)).policies
    none, good, bad, queued, as_hunch = (result.regret.mean for result in results)
    assert good < none / 5
    assert min(bad, queued) > 5 * max(none, as_hunch)
