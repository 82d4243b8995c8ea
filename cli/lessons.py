"""The commands for lessons."""

from pathlib import Path
from typing import Annotated

import typer

from regretlab.cli.arguments import Plugins, load_plugins, locate
from regretlab.models.lessons.checking import Verdict, check_step, view_fault
from regretlab.models.lessons.lesson import load_lesson
from regretlab.models.live.outline import Outline
from regretlab.resources import ready_lessons


def list_lessons() -> None:
    """List the ready lessons, whose names `open` and `check-lesson` accept."""
    for path in ready_lessons():
        print(f"{path.stem:32}{load_lesson(path).title}")


def check_lesson(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A lesson, or a ready one's name.")],
    seeds: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000, help="Each step's own, and more.")
    ] = 5,
    plugins: Plugins = None,
) -> None:
    """Play a lesson on several seeds, and exit with status 1 if a claim or a view fails."""
    load_plugins(plugins)
    failed = total = 0
    views_suit = True
    for number, step in enumerate(load_lesson(locate(file)).steps, 1):
        print(f"{number}. {step.title}", flush=True)
        if step.scenario and (fault := view_fault(step, Outline.of(step.scenario))):
            print(f"   FAILS {fault}")
            views_suit = False
        for verdicts in zip(*(check_step(step, shift) for shift in range(seeds)), strict=True):
            print(f"   {_line(verdicts)}")
            total += 1
            failed += not all(verdict.holds for verdict in verdicts)
    print(f"Claims that hold on every seed: {total - failed} of {total}.")
    raise typer.Exit(0 if views_suit and not failed else 1)


def _line(verdicts: tuple[Verdict, ...]) -> str:
    claim, values = verdicts[0].claim, [verdict.value for verdict in verdicts]
    seen = " to ".join(dict.fromkeys(f"{end(values):.4g}" for end in (min, max)))
    line = f"“{claim.says}”: {claim.measure}{' ratio' if claim.over else ''} {seen}"
    if not (wrong := [str(verdict.seed) for verdict in verdicts if not verdict.holds]):
        return f"ok    {line}"
    limits = [("at least", claim.least), ("at most", claim.most)]
    wanted = " and ".join(f"{words} {limit:g}" for words, limit in limits if limit is not None)
    return f"FAILS {line}, not {wanted} (seed {', '.join(wrong)})"
