import numpy as np
import pytest

from regretlab.models import load_scenario, run
from regretlab.resources import SCENARIOS


def test_one_pull_fades_to_a_third_in_ten_idle_rounds(learner):
    fed = learner("discounted-ucb", gamma=0.9).feed(0, 1)
    for _ in range(10):
        fed.policy.commit(fed.choose())
    assert fed.policy.tally.pulls[0, 0] == pytest.approx(0.3487, abs=5e-5)


def test_a_window_holds_only_the_latest_rewards(learner):
    fed = learner("sliding-window-ucb", window=4, scale=1).feed(0, 1, 1, 1, 0, 1).feed(1, 0)
    bonus = np.sqrt(2 * np.log(4) / np.array([3, 1]))
    assert fed.term("index") == pytest.approx(np.array([2 / 3, 0]) + bonus)


@pytest.mark.parametrize("name", ["sudden-switch", "slow-drift"])
def test_forgetting_pays_in_a_world_that_changes(name):
    results = run(load_scenario(SCENARIOS / f"{name}.toml", runs=20)).policies
    regret = {result.kind: result.regret.mean for result in results}
    forgetful = max(regret["sliding-window-ucb"], regret["discounted-ucb"])
    assert forgetful < min(regret["ucb1"], regret["thompson"]) - 50
