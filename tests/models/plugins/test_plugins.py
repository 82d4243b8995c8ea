import pytest

from regretlab.models import ScenarioError, load_plugin, run
from regretlab.models.live.session import Session
from regretlab.resources import POLICY_TEMPLATE

TURNS = """from regretlab.models import SimplePolicy
class TakeTurns(SimplePolicy):
    stride = 1
    def start(self):
        self.calls, self.cannot_be_pickled = 0, lambda: 0
    def choose(self):
        self.calls += self.stride
        return self.calls % self.arms
"""
KIND = "user:take-turns"


@pytest.fixture
def load(tmp_path):
    def load(source):
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return load_plugin(tmp_path / "mine.py")

    return load


def test_an_adversary_rehearses_on_a_copy_and_so_foresees_a_fixed_rule(load, play):
    load(TURNS)
    (result,) = play(KIND, environment={"kind": "adversary", "arms": 2}, rounds=100, runs=2)
    assert (result.reward.mean, result.pulls) == (0, (50, 50))


def test_an_adversary_does_not_see_a_policys_own_dice(load, play, agrees):
    load(TURNS.replace("self.calls % self.arms", "self.random.randrange(2)"))
    (result,) = play(KIND, environment={"kind": "adversary", "arms": 2}, rounds=60, runs=20)
    assert agrees(result.reward, 30)


def test_behind_queues_each_run_is_asked_only_when_it_has_been_fed(load, scenario, steps):
    load(TURNS)
    queued = {"kind": "queue", "base": {"kind": KIND}}
    *_, (match, _, _) = steps(
        scenario(queued, feedback={"delay": 4, "random": True}, rounds=80, runs=6)
    )
    calls = [learner.calls for learner in match.policy.base.learners]
    assert calls == (match.policy.queues.taken.sum(axis=1) + 1).tolist()


@pytest.mark.parametrize(
    "source", [TURNS, POLICY_TEMPLATE.read_text("utf-8")], ids=["lambda", "template"]
)
def test_it_rewinds_like_any_other(load, scenario, source):
    built = scenario(*load(source), rounds=200, runs=3)
    session = Session(built)
    session.play(150)
    session.seek(70)
    session.play(200)
    assert session.result() == run(built)


def test_it_plays_in_workers_that_never_see_the_file(load, scenario, tmp_path):
    load(TURNS)
    (tmp_path / "mine.py").unlink()
    built = scenario({"kind": KIND, "stride": 2}, "ucb1", rounds=20, runs=2)
    assert run(built, jobs=2) == run(built)


def test_learn_all_asks_for_full_feedback(load, play):
    rule = "self.calls = rewards.index(max(rewards)) - 1"
    load(f"{TURNS}    def learn_all(self, rewards):\n        {rule}\n")
    with pytest.raises(ScenarioError, match="every arm's reward"):
        play(KIND)
    (result,) = play(KIND, environment={"means": [1, 0]}, feedback={"kind": "full"}, rounds=10)
    assert result.pulls == (9, 1)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("% self.arms", "% (3 - self.round)", "mine.py, line 8, in round 3: ZeroDivisionError"),
        ("% self.arms", "", "mine.py, line 6, in round 5: choose gave 5, which is not an arm"),
        ("return self.calls % self.arms", "pass", "choose gave None"),
        ("def start(self):", "def start(self)", "mine.py, line 4, while loading: SyntaxError"),
        ("stride = 1", "import sys; sys.exit()", "line 3, while loading: SystemExit"),
        ("def start(self)", "def update(self, arm, reward)", "update would never be called"),
        ("def choose", "def pick", "holds no policy"),
        ("SimplePolicy", "ArrayPolicy", "one arm for each run"),
    ],
)
def test_a_fault_names_the_users_file_and_line(load, play, old, new, complaint):
    with pytest.raises(ScenarioError, match=complaint):
        play(*load(TURNS.replace(old, new)), rounds=9, runs=2)


def test_a_scenario_says_which_policy_is_missing(scenario):
    with pytest.raises(ScenarioError, match='"user:take-turns" is not loaded'):
        scenario(KIND)


@pytest.mark.parametrize(
    "making", ["calls = [0]", "def __init__(self): self.calls = [0] * self.arms"]
)
def test_each_run_has_its_own_memory_however_it_is_made(load, play, making):
    head, rule = TURNS.partition("    stride")[0], "self.calls[0] += 1; return self.calls[0] // 4"
    load(f"{head}    {making}\n    def choose(self): {rule}\n")
    assert play(KIND, rounds=5, runs=3)[0].pulls == (3, 2, 0, 0, 0)


@pytest.mark.parametrize("stride", [1, 20])
def test_a_fault_stops_every_lane_at_the_round_before(load, scenario, stride):
    load(TURNS.replace("% self.arms", "% self.arms if self.calls != 28 else -1"))
    session = Session(scenario("thompson", KIND, "ucb1", rounds=100, runs=3))
    while not session.fault:
        session.play(stride)
    session.work()
    assert session.round == 27
    straight = run(session.scenario.edited(rounds=27))
    assert session.result().policies == straight.policies


UNPRINTABLE = "type('Odd', (Exception,), {'__str__': lambda self: 1 / 0})()"


@pytest.mark.parametrize("place", ["stride = 1", "return self.calls % self.arms"])
@pytest.mark.parametrize(
    ("raised", "complaint"),
    [
        ("SystemExit(0)", "SystemExit: 0. Your code cannot end the program"),
        ("KeyboardInterrupt", "KeyboardInterrupt. Your code cannot end the program"),
        ("GeneratorExit", "GeneratorExit"),
        (UNPRINTABLE, "Odd: .its message cannot be printed"),
    ],
)
def test_whatever_a_policy_raises_is_its_own_fault(load, play, place, raised, complaint):
    with pytest.raises(ScenarioError, match=rf"mine\.py, line \d.*{complaint}"):
        play(*load(TURNS.replace(place, f"raise {raised}")), rounds=2, runs=1)


def test_a_real_ctrl_c_is_not_blamed_on_the_policy_that_was_playing(load, play):
    load(TURNS.replace("return", "import signal; signal.raise_signal(signal.SIGINT); return"))
    with pytest.raises(KeyboardInterrupt):
        play(KIND, rounds=2, runs=1)
