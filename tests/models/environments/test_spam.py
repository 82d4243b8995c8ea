import numpy as np
import pytest

from regretlab.models import ScenarioError, load_scenario, run
from regretlab.resources import SCENARIOS

SPAM = {"kind": "spam"}


def test_the_rules_have_their_exact_errors(scenario, steps):
    built = scenario("eg", environment=SPAM, rounds=300, runs=1000)
    errors = 1 - np.mean([payout.comparators.mean(axis=0) for *_, payout in steps(built)], axis=0)
    by_name = dict(zip(built.task.structure.advisers, errors, strict=True))
    assert len(by_name) == 16
    assert min(by_name, key=by_name.get) == "“either word”"
    for name, error in [("“either word”", 0.2), ("“never spam”", 0.4), ("“has drug”", 0.25)]:
        assert by_name[name] == pytest.approx(error, abs=0.003)


def test_always_saying_not_spam_costs_a_fifth_a_round_against_the_best_rule(play, agrees):
    (result,) = play("favourite", environment=SPAM, rounds=1000, runs=200)
    assert agrees(result.regret, 200)
    assert agrees(result.reward, 600)


@pytest.mark.parametrize("kind", ["perceptron", "logistic-regression"])
def test_a_classifier_learns_as_a_plain_loop_does(scenario, steps, kind):
    built = scenario(kind, environment=SPAM, rounds=200, runs=2)
    weights = np.zeros(3)
    for match, decision, payout in steps(built):
        x, label = np.array([1, *decision.context.features[1]]), payout.rewards[1, 1]
        assert match.policy.explain(decision, 1).coefficients.values == pytest.approx(weights)
        if kind == "logistic-regression":
            weights += built.policies[0].eta * (label - 1 / (1 + np.exp(-weights @ x))) * x
        elif (2 * label - 1) * (weights @ x) <= 0:
            weights += (2 * label - 1) * x


def test_eg_over_the_rules_keeps_its_bound(play):
    (result,) = play("eg", environment=SPAM, rounds=1000, runs=50)
    assert 0 < result.regret.mean < np.sqrt(2 * 1000 * np.log(16))


def test_when_spam_moves_on_only_the_filter_trained_once_is_left_behind():
    eg, _, logistic, once = run(load_scenario(SCENARIOS / "spam-moves-on.toml", runs=30)).policies
    assert once.regret.mean > 3 * max(eg.regret.mean, logistic.regret.mean)


def test_a_dodging_spammer_gets_all_spam_past_a_filter_that_has_stopped_learning(scenario, steps):
    change = {"after": 200, "environment": SPAM | {"spammer": "dodges"}}
    built = scenario(
        {"kind": "train-once", "train": 150},
        environment=SPAM,
        changes=[change],
        rounds=400,
        runs=20,
    )
    caught = [((d.arms == 1) & (p.rewards[:, 1] == 1)).sum() for _, d, p in steps(built)]
    assert sum(caught[150:200]) > 200
    assert sum(caught[200:]) == 0


def test_a_spammer_who_avoids_a_word_never_uses_it(scenario, steps):
    built = scenario("eg", environment=SPAM | {"spammer": "avoids"}, rounds=100)
    spam = np.vstack([d.context.features[p.rewards[:, 1] == 1] for _, d, p in steps(built)])
    assert len(spam) == pytest.approx(4000, abs=200)
    assert not spam[:, 0].any()


def test_a_classifier_is_refused_where_there_are_no_messages(scenario):
    with pytest.raises(ScenarioError, match="needs messages"):
        scenario("perceptron")
