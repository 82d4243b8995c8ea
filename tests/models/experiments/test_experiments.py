import multiprocessing
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import numpy as np
import pytest

from regretlab.models import ScenarioError, load_plugin, run, sweep
from regretlab.models.experiments.sweeps import Plan
from regretlab.models.experiments.varying import varied


def test_any_number_of_workers_gives_the_same_digits(scenario):
    built = scenario("thompson", "exp3", runs=2300, rounds=30)
    with ThreadPoolExecutor(3) as threads:
        alone, *others = run(built), run(built, jobs=2), run(built, executor=threads)
    for other in others:
        assert (other.to_dict(), other.curve_records()) == (alone.to_dict(), alone.curve_records())
    assert multiprocessing.active_children() == []


def test_a_curve_over_several_blocks_ends_on_the_result(play):
    (policy,) = play("ucb1", runs=1300, rounds=250)
    curve = policy.curve
    assert (len(curve.rounds), curve.rounds[-1]) == (100, 250)
    ends = curve.regret[-1], curve.regret_stderr[-1], curve.reward[-1]
    assert ends == pytest.approx((policy.regret.mean, policy.regret.stderr, policy.reward.mean))


def test_a_difference_is_paired_and_has_students_interval(scenario):
    result = run(scenario("uniform", "ucb1", environment={"arms": 3}, runs=10, rounds=200))
    first, second = result.ranking()
    gaps = result.policies[0].regrets - result.policies[1].regrets
    reach = 2.262157 * gaps.std(ddof=1) / np.sqrt(10)
    assert first.policy.label == "UCB1"
    assert second.behind.interval == pytest.approx((gaps.mean() - reach, gaps.mean() + reach))


def test_each_case_of_a_sweep_is_what_its_scenario_gives_alone(scenario):
    built = scenario("epsilon-greedy", "ucb1", runs=5, rounds=40)
    vary = {"policies.0.epsilon": np.array([0.0, 0.5, 1.0]), "delay": [0, 7]}
    swept = sweep(built, vary)
    alone = scenario(
        {"kind": "epsilon-greedy", "epsilon": 0.5}, "ucb1", runs=5, rounds=40, feedback={"delay": 7}
    )
    assert swept.cases[3].result == run(alone)
    assert swept.regret[1, 1, 0] == run(alone).policies[0].regret.mean
    assert len(swept.records()) == 12
    assert len(Plan(built, vary).work.pieces) == 6 + 2


def test_the_gap_and_the_arms_can_be_varied(scenario):
    built = scenario("ucb1", environment={"means": [0.2, 0.7, 0.5]})
    assert varied(built, {"gap": 0.1}).environment.means == (0.6, 0.7, 0.6)
    assert varied(built, {"arms": 4}).environment.means == (0.7, 0.2, 0.5, 0.2)


@pytest.mark.parametrize(
    ("vary", "complaint"),
    [
        ({"policies.0.scal": [1]}, 'Did you mean "scale"'),
        ({"policies.3.scale": [1]}, 'there is no "3"'),
        ({"policies.0.scale": [1, -1]}, "scale = -1.*too low"),
        ({"gap": [0.9]}, "between 0 and the best mean"),
        ({"arms": [2.5]}, "whole number"),
        ({"seed": []}, "no values"),
        ({"seed": range(401)}, "400 cases"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(scenario, vary, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        sweep(scenario("ucb1", rounds=10**7), vary)


class Failing(Executor):
    def __init__(self, error):
        self.error = error

    def submit(self, *_):
        (future := Future()).set_exception(self.error)
        return future


@pytest.mark.parametrize(
    ("error", "cause"),
    [(MemoryError(), "ran out of memory"), (ImportError("no regretlab"), "ImportError: no regre")],
)
def test_a_workers_error_is_named_for_what_it_is(scenario, error, cause):
    with pytest.raises(ScenarioError, match=cause) as failure:
        run(scenario("ucb1", rounds=2), executor=Failing(error))
    assert ("memory" in str(failure.value)) == isinstance(error, MemoryError)


def test_a_worker_that_a_policy_ends_is_not_blamed_on_memory(scenario, tmp_path):
    rule = "class Quits(SimplePolicy):\n    def choose(self): os._exit(7)"
    (tmp_path / "mine.py").write_text(f"import os\nfrom regretlab.models import *\n{rule}")
    with pytest.raises(ScenarioError, match="it ended with status 7"):
        run(scenario(*load_plugin(tmp_path / "mine.py"), "ucb1", rounds=2), jobs=2)
