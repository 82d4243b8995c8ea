import pytest

from regretlab.models import ScenarioError

RIVER = {"kind": "riverswim"}
BEST_EPISODE = 3.397264


def test_staying_on_the_bank_costs_the_best_value_less_its_crumbs(play):
    (result,) = play("favourite", environment=RIVER, rounds=20, runs=1)
    assert result.regret.mean == pytest.approx(BEST_EPISODE - 20 * 0.005, abs=1e-6)


@pytest.mark.parametrize("policy", ["uniform", "psrl", {"kind": "favourite", "arm": 1}])
def test_regret_and_reward_add_up_to_the_best_value(play, policy):
    (result,) = play(policy, environment=RIVER, rounds=200, runs=400)
    margin = 4 * (result.regret.stderr + result.reward.stderr)
    assert result.regret.mean + result.reward.mean == pytest.approx(10 * BEST_EPISODE, abs=margin)


@pytest.mark.parametrize(("kind", "crosses"), [("psrl", 1), ("optimistic", 1), ("q-learning", 0)])
def test_who_has_learned_to_cross_after_90_episodes(scenario, steps, kind, crosses):
    built = scenario(kind, environment=RIVER, rounds=2000, runs=30)
    across = [decision.context.states == 5 for _, decision, _ in steps(built)]
    assert (sum(across[1800:]) > 0).mean() == pytest.approx(crosses, abs=0.07)


def test_the_adversary_cannot_follow_the_river(scenario):
    change = {"after": 5, "environment": {"kind": "adversary"}}
    with pytest.raises(ScenarioError, match="cannot follow"):
        scenario("psrl", environment=RIVER, changes=[change])
