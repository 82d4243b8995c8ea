"""Each policy's file holds its whole rule, with an example that is true."""

import doctest
import inspect

import pytest

from regretlab.models.core.protocol import Structure, Task
from regretlab.models.policies import POLICIES
from regretlab.models.policies.base import Policy

TASK = Task(1, 10, ("A", "B"), Structure(features=("x",), states=("s",), factors=(("a", "b"),)))


@pytest.fixture(params=POLICIES)
def policy(request):
    return type(POLICIES[request.param]().build(TASK))


def test_it_chooses_and_learns_in_its_own_class(policy):
    assert policy.__bases__ == (Policy,)
    assert {"choose", "learn", "explain"} <= set(vars(policy))


def test_the_example_in_its_docstring_is_true(policy):
    failed, attempted = doctest.testmod(inspect.getmodule(policy), verbose=False)
    assert (failed, attempted > 0) == (0, True)
