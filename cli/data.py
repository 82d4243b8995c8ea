"""The commands for logs."""

from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.table import Column, Table

from regretlab.cli.arguments import (
    AsJson,
    Plugins,
    ScenarioFile,
    check_outputs,
    files_of,
    flag_of,
    load_plugins,
    naming_flags,
    output,
    scenario_from,
)
from regretlab.cli.report import plain_console, print_json, progress_bar
from regretlab.models import ScenarioError, save_scenario
from regretlab.models.core.explanation import with_interval
from regretlab.models.core.settings import suggest
from regretlab.models.evaluation.cautions import ASSUMPTIONS
from regretlab.models.evaluation.evaluation import (
    USUAL_POLICIES,
    USUAL_ROUNDS,
    Evaluation,
    evaluate_file,
)
from regretlab.models.evaluation.export import export_log
from regretlab.models.evaluation.to_scenario import as_arms, as_prior_data
from regretlab.models.evaluation.wording import digits_for, p_text
from regretlab.models.tables.log import LogSource
from regretlab.models.tables.source import DataError


def _column(help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="COL", help=help, show_default=False)
    return option


def evaluate(
    log: Annotated[
        Path, typer.Argument(metavar="LOG", help="A CSV, TSV or xlsx file.", show_default=False)
    ],
    arm: Annotated[str, _column("The column of arms, by name or number.")],
    reward: Annotated[str, _column("The rewards; with --trials, the successes.")],
    propensity: Annotated[str | None, _column("The chance that each pull had.")] = None,
    trials: Annotated[str | None, _column("Read a summary, with these counts of trials.")] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="A policy to evaluate. Repeat for more."),
    ] = None,
    good: Annotated[
        str | None, typer.Option(metavar="VALUE", help="The reward that counts as a success.")
    ] = None,
    range: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="LOW HIGH", help="The least and most that a reward can be."),
    ] = None,
    lower_is_better: Annotated[
        bool, typer.Option("--lower-is-better", help="Rewards are costs.")
    ] = False,
    skip_bad_rows: Annotated[
        bool, typer.Option("--skip-bad-rows", help="Skip and count them.")
    ] = False,
    decimal: Annotated[
        str | None, typer.Option(metavar="point|comma", help="The decimal mark.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Of a text file, such as windows-1250.")
    ] = None,
    header_row: Annotated[
        int | None, typer.Option(metavar="N", help="Counted from 1; 0 for none.")
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")
    ] = None,
    rounds: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most that a policy plays.")
    ] = USUAL_ROUNDS,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, help="For the shuffles and resamples.")
    ] = 0,
    arms_to: Annotated[Path | None, output(help="Save the arms as a scenario.")] = None,
    prior_to: Annotated[Path | None, output(help="The same, with the log as prior data.")] = None,
    plugins: Plugins = None,
    as_json: AsJson = False,
) -> None:
    """Estimate from a log what its arms, and some policies, would have earned."""
    load_plugins(plugins)
    check_outputs([log], arms_to, prior_to)
    with naming_flags():
        source = LogSource.model_validate(
            {"path": str(log), "arm": arm, "reward": reward, "propensity": propensity}
            | {"trials": trials, "good": good, "range": range, "decimal": decimal}
            | {"lower_is_better": lower_is_better, "skip_bad_rows": skip_bad_rows}
            | {"encoding": encoding, "header_row": header_row, "sheet": sheet}
        )
    policies = [{"kind": kind} for kind in policy or USUAL_POLICIES]
    try:
        with progress_bar() as progress:
            evaluation = evaluate_file(source, policies, rounds, seed, progress)
    except DataError as error:
        raise ScenarioError(
            f"{error} The option is {flag_of(error.option)}." if error.option else str(error)
        ) from None
    for path, make in [(arms_to, as_arms), (prior_to, as_prior_data)]:
        if path:
            save_scenario(make(evaluation, log.name), path)
    if as_json:
        print_json(evaluation.to_dict())
    else:
        _print(evaluation)


def write_log(
    file: ScenarioFile,
    out: Annotated[Path, output(help="The CSV file to write.")],
    policy: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Its label. By default, the first.")
    ] = None,
    run: Annotated[int, typer.Option(metavar="N", min=1, help="Which run, counted from 1.")] = 1,
    plugins: Plugins = None,
) -> None:
    """Write one simulated run as a log, with propensities where the policy knows them."""
    scenario = scenario_from(file, plugins)
    check_outputs(files_of(file, scenario), out)
    labels = [each.label for each in scenario.policies]
    if policy is not None and policy not in labels:
        raise ScenarioError(f'--policy: none has the label "{policy}". {suggest(policy, labels)}')
    if run > scenario.runs:
        raise ScenarioError(f"--run: the scenario has {scenario.runs:,} runs. Use at most that.")
    with progress_bar() as progress:
        export_log(scenario, labels.index(policy or labels[0]), run - 1, out, progress)


def _table(first: str, *others: str) -> Table:
    numbers = (Column(title, justify="right", overflow="fold") for title in others)
    return Table(Column(first, overflow="fold"), *numbers, box=box.SIMPLE_HEAD, pad_edge=False)


def _print(evaluation: Evaluation) -> None:
    console, digits = plain_console(), digits_for(evaluation)
    arms = _table("Arm", "Rows", "Mean (95% interval)")
    for arm in evaluation.arms:
        arms.add_row(arm.name, f"{arm.rows:,}", with_interval(arm.mean, arm.interval, digits))
    closest = evaluation.comparisons[0]
    leads = _table(f"{closest.arm} against", f"Difference ({closest.confidence} interval)", "p")
    for pair in evaluation.comparisons:
        difference = with_interval(pair.difference, pair.interval, digits)
        leads.add_row(pair.against, difference, p_text(pair.p))
    fixed = _table("Fixed policy", "IPS", "SNIPS", "Eff. rows")
    for value in evaluation.fixed:
        fixed.add_row(
            value.label,
            with_interval(value.ips, value.ips_interval, digits),
            with_interval(value.snips, value.snips_interval, digits),
            f"{value.effective_sample:,.1f}",
        )
    learning = _table("Learning policy", "Method", "Rounds", "Rows used", "Mean per round")
    for method in ("queue", "replay"):
        for policy in evaluation.policies:
            if learned := policy.methods[method]:
                end = learned.end
                mean = with_interval(end.mean, end.interval, digits)
                learning.add_row(
                    policy.label, method, f"{end.rounds:,}", f"{end.rows_used:,.0f}", mean
                )
    console.print(
        f"Rows: {evaluation.rows:,}. Arms: {len(evaluation.arms):,}.", arms, leads, fixed, learning
    )
    for assumption in ASSUMPTIONS:
        console.print(assumption, style="dim")
    console.print()
    for finding in evaluation.findings:
        console.print(finding, style="bold")
    for warning in evaluation.warnings:
        console.print(f"Note: {warning}")
