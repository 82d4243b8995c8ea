"""Writes the synthetic files in resources/samples: uv run python scripts/make_samples.py"""

from pathlib import Path

import numpy as np

from regretlab.models.evaluation.export import write_csv

rng = np.random.default_rng(7)
BUTTONS, MEANS = ["Green", "Blue", "Orange"], np.array([0.1, 0.16, 0.3])


def log():
    chances = np.array([0.6, 0.25, 0.15])
    arms = rng.choice(3, 1500, p=chances)
    clicks = rng.random(len(arms)) < MEANS[arms]
    yield ["Synthetic data: the true click rates are 0.1 for Green; 0.16 for Blue; 0.3 for Orange"]
    yield ["variant", "clicked", "propensity"]
    for arm, click in zip(arms, clicks, strict=True):
        yield [BUTTONS[arm], int(click), chances[arm]]


def summary():
    yield ["Synthetic data: the true rates are 0.1 for Green; 0.16 for Blue; 0.3 for Orange"]
    yield ["variant", "trials", "successes"]
    for name, mean, trials in zip(BUTTONS, MEANS, [400, 120, 40], strict=True):
        yield [name, trials, rng.binomial(trials, mean)]


def forecasts():
    days = np.arange(365)
    usual = 11 - 8 * np.cos(days / 365 * 2 * np.pi)
    actual = usual + np.convolve(rng.normal(size=369), np.ones(5), "valid")
    model = actual + rng.normal(size=365) * np.linspace(4, 0.4, 365)
    yield ["Synthetic data: a year of temperatures and three ways to forecast them"]
    yield ["day", "actual", "Almanac", "Yesterday", "New model"]
    for day, *row in zip(days, actual, usual, np.roll(actual, 1), model, strict=True):
        yield [day + 1, *np.round(row, 1)]


def messages():
    both = ["you", "the", "now", "today", "call", "your", "please", "new"]
    words = {
        "mail": ["lunch", "meeting", "home", "later", "thanks", "notes", "train", "free"],
        "spam": ["prize", "free", "winner", "claim", "cash", "offer", "urgent", "thanks"],
    }
    yield ["Synthetic data: words drawn at random for each label"]
    yield ["label", "text"]
    for label in rng.choice(["mail", "spam"], 800, p=[0.7, 0.3]):
        yield [label, " ".join(rng.choice(both * 2 + words[label], rng.integers(4, 9)))]


def prices():
    days = np.busday_offset("2024-01-02", np.arange(251))
    walks = np.exp(np.cumsum(rng.normal(0, [0.03, 0.04, 0.01], (251, 3)), axis=0))
    yield ["Synthetic data: three prices that walk at random"]
    yield ["date", "Mill", "Mine", "Bank"]
    for day, row in zip(days, walks * [40, 25, 80], strict=True):
        yield [day, *(f"${price:.2f}" for price in row)]


def polls():
    support = 48 + np.cumsum(rng.normal(0, 0.3, 300))
    yield ["Synthetic data: three polls, of which one leans high and one low"]
    yield ["actual", "High", "Low", "Noisy"]
    for truth in support:
        yield np.round([truth, *(truth + rng.normal([2, -3, 0], [1, 1, 3]))], 1)


def seesaw():
    yield ["Cash", "Stock"]
    yield from [[1, 2], [1, 0.5]] * 10


# Homework is set on the prices and the polls, so those two must never change.
for rows in [log, summary, forecasts, messages, prices, polls, seesaw]:
    folder = Path(__file__).parents[1] / "resources" / "samples"
    write_csv(folder / f"synthetic-{rows.__name__}.csv", rows())
