"""Runs a user's file, and registers the policies in it."""

import hashlib
import linecache
import os
import re
import sys
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from pydantic import Field, create_model

from regretlab.models.core.declarations import Needs
from regretlab.models.core.errors import ScenarioError
from regretlab.models.core.settings import Number, Whole
from regretlab.models.plugins.adapter import UserSettings
from regretlab.models.plugins.faults import PolicyFault, fault_of
from regretlab.models.plugins.forms import ArrayPolicy, SimplePolicy
from regretlab.models.policies import POLICIES
from regretlab.models.scenarios.scenario import Scenario

_TYPES: dict[type, Any] = {bool: bool, int: Whole, float: Number}
_RESERVED = {"arms", "rounds", "round", "runs", "random", "state", "features", "why", "scores"}
_RESERVED |= {"needs"}  # Every kind of policy declares these, so it cannot name a setting.
_MEANT_FOR_LEARN = {"update", "observe", "feedback", "train", "record", "fit", "reward"}
#: By path and source. An earlier version stays, since checkpoints and undo may hold it.
_LOADED: dict[tuple[str, bytes], dict[str, type["LoadedSettings"]]] = {}


class LoadedSettings(UserSettings):
    source: ClassVar[bytes]

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        """The source travels with the settings, so a worker needs no copy of the file."""
        return _restore, (self.path, self.source, dict(self))


def load_plugin(path: str | os.PathLike[str]) -> list[str]:
    """Run a Python file, and give the kinds of the policies that it defines.

    Loading it again replaces them. Raises `ScenarioError`.
    """
    path = Path(path).resolve()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise ScenarioError(
            f"{path.name}: cannot be read: {error.strerror}. Check the path."
        ) from None
    found = _load(str(path), source)
    POLICIES.update(found)
    return list(found)


def loaded_files() -> list[Path]:
    """Every file of policies that this process has run."""
    return list(dict.fromkeys(Path(path) for path, _ in _LOADED))


def with_latest_code(scenario: Scenario) -> Scenario:
    """After a reload. A setting that was at its default takes the new default."""
    return scenario.edited(policies=[_renewed(policy) for policy in scenario.policies])


def _renewed(policy: Any) -> Any:
    if not isinstance(policy, LoadedSettings):
        inner = {
            name: _renewed(value) for name, value in policy if isinstance(value, LoadedSettings)
        }
        return policy.edited(**inner)
    old, new = type(policy).model_fields, POLICIES[policy.kind].model_fields
    kept = {name: value for name, value in policy if name in new and value != old[name].default}
    return kept | {"kind": policy.kind}


def _restore(path: str, source: bytes, values: dict[str, Any]) -> LoadedSettings:
    settings = _load(path, source)[values["kind"]]
    POLICIES.setdefault(values["kind"], settings)
    return settings.model_construct(**values)


def _load(path: str, source: bytes) -> dict[str, type[LoadedSettings]]:
    if (path, source) not in _LOADED:
        module = _execute(path, source)
        forms = [
            form
            for form in vars(module).values()
            if isinstance(form, type)
            and issubclass(form, SimplePolicy | ArrayPolicy)
            and form.choose not in (SimplePolicy.choose, ArrayPolicy.choose)
        ]
        if not forms:
            raise PolicyFault(
                f"{Path(path).name} holds no policy. Write a class on SimplePolicy or ArrayPolicy, "
                "with a method called choose."
            )
        _LOADED[path, source] = dict(_settings_for(form, path, source) for form in forms)
    return _LOADED[path, source]


def _execute(path: str, source: bytes) -> ModuleType:
    digest = hashlib.sha256(os.fsencode(path) + source).hexdigest()[:16]
    module = sys.modules[f"regretlab_plugin_{digest}"] = ModuleType(f"regretlab_plugin_{digest}")
    module.__file__ = path
    try:
        code = compile(source, path, "exec", dont_inherit=True)
        linecache.cache[path] = len(source), None, decode_source(source).splitlines(True), path
        exec(code, vars(module))
    except BaseException as error:
        raise fault_of(error, path, "while loading") from None
    return module


def _settings_for(form: type, path: str, source: bytes) -> tuple[str, type[LoadedSettings]]:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_", " ", form.__name__).split()
    kind = "user:" + "-".join(words).lower()
    own = {
        name
        for base in form.__mro__
        if base not in (SimplePolicy, ArrayPolicy)
        for name in vars(base)
    }
    if not own & {"learn", "learn_all"} and (meant := sorted(own & _MEANT_FOR_LEARN)):
        raise PolicyFault(f"{Path(path).name}: {meant[0]} would never be called. Name it learn.")
    fields: dict[str, Any] = {"kind": (str, kind)}
    for name in (n for base in form.__mro__[::-1] for n in vars(base) if n not in _RESERVED):
        if name[0] != "_" and type(value := getattr(form, name)) in _TYPES:
            if hasattr(LoadedSettings, name) or name in LoadedSettings.model_fields:
                raise PolicyFault(f'{Path(path).name}: the name "{name}" is taken. Use another.')
            title = name.replace("_", " ").capitalize()
            fields[name] = (
                _TYPES[type(value)],
                Field(value, title=title, description=f"self.{name}"),
            )
    about = (form.__doc__ or f"From {Path(path).name}.").strip()
    settings = create_model(form.__name__, __base__=LoadedSettings, __doc__=about, **fields)
    settings.title, settings.form, settings.path, settings.source = (
        " ".join(words)[:70],
        form,
        path,
        source,
    )
    inherited = (SimplePolicy.learn_all, ArrayPolicy.learn_all)
    settings.needs = Needs(full_feedback=getattr(form, "learn_all", None) not in inherited)
    settings.can_be_queued = not settings.needs.full_feedback
    return kind, settings
