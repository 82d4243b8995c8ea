"""What the user has said about a file, and the form that asks for it."""

from typing import Any

from regretlab.gui.setup.entries import FormEntry
from regretlab.models.evaluation.evaluation import USUAL_POLICIES
from regretlab.models.tables import roles
from regretlab.models.tables.book_grid import BookGrid
from regretlab.models.tables.sheet import Sheet

KINDS = {
    "A log: one pull a row": "log",
    "A summary: one arm a row": "summary",
    "A table of experts or stocks": "table",
    "A labelled stream": "stream",
    "Features and a target": "regression",
}
_MOST_OUTCOMES = 12
_ENCODINGS = {
    "(find it)": None,
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western (Windows-1252)": "windows-1252",
    "Central European (1250)": "windows-1250",
    "Cyrillic (1251)": "windows-1251",
    "Greek (1253)": "windows-1253",
    "Turkish (1254)": "windows-1254",
    "Hebrew (1255)": "windows-1255",
    "Arabic (1256)": "windows-1256",
    "Baltic (1257)": "windows-1257",
    "Japanese (Shift JIS)": "cp932",
    "Chinese (GB 18030)": "gb18030",
    "Chinese (Big5)": "cp950",
    "Korean (949)": "cp949",
    "Mac Roman": "mac-roman",
}


def encoding_entry(chosen: str | None) -> FormEntry:
    """It stands apart from the other choices, since it may be needed before there is a preview."""
    shown = next(title for title, name in _ENCODINGS.items() if name == chosen)
    about = "How the file’s bytes stand for letters. Change it if the preview looks wrong."
    return FormEntry(
        "encoding", "Encoding", about, shown, lambda t: {"encoding": _ENCODINGS[t]}, (*_ENCODINGS,)
    )


class Choices:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.kind, self._by_kind = roles.guess(sheet)
        #: The columns that would be experts or features, if they had no other role.
        self.ticked = roles.numeric_columns(sheet)
        self.ticked_features = [*self.ticked, *roles.word_columns(sheet)]
        self.policies = list(USUAL_POLICIES)
        #: The options that an error has shown to be needed.
        self.asked: set[str] = set()
        #: Values of the reward column that the preview does not reach.
        self.outcomes: list[str] = []
        self._shared: dict[str, Any] = {}

    @property
    def values(self) -> dict[str, Any]:
        return self._by_kind[self.kind] | self._shared

    @property
    def is_log(self) -> bool:
        return self.kind in ("log", "summary")

    def update(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            if name == "kind":
                self.kind = value
            elif name in ("decimal", "skip_bad_rows"):
                self._shared[name] = value
            else:
                self._by_kind[self.kind][name] = value
        if "reward" in values:
            self._by_kind[self.kind].pop("good", None)
            self.outcomes = []

    @property
    def in_use(self) -> list[str]:
        return self.ticked if self.kind == "table" else self.ticked_features

    @property
    def columns(self) -> list[str] | None:
        """The experts or the numeric features, where this kind of file has them."""
        if self.is_log or self.values.get("text"):
            return None
        taken = self.roles(with_columns=False)
        return [name for name in self.sheet.names if name in self.in_use and name not in taken]

    def roles(self, with_columns: bool = True) -> dict[str, str]:
        """The role of each column that has one."""
        named = {e.shown: e.title.lower() for e in self.entries() if e.path in _COLUMN_ROLES}
        found = {name: str(named[name]) for name in self.sheet.names if name in named}
        noun = "expert" if self.kind == "table" else "feature"
        return found | dict.fromkeys((with_columns and self.columns) or (), noun)

    def source(self) -> dict[str, Any]:
        """The settings that the form shows, by their names in a file."""
        shown = {entry.path for entry in self.entries()} - {
            "kind",
            "feedback",
            "sheet",
            "header_row",
        }
        source = {name: value for name, value in self.values.items() if name in shown}
        return source if self.columns is None else source | {"columns": self.columns}

    def entries(self) -> list[FormEntry]:
        values, sheet = self.values | {"kind": self.kind}, self.sheet
        columns: dict[str, Any] = {name: name for name in sheet.names}
        optional = {"(none)": None, **columns}

        def choice(path: str, title: str, options: dict[str, Any], about: str = "") -> FormEntry:
            shown = next(
                (n for n, o in options.items() if o == values.get(path)), next(iter(options))
            )
            return FormEntry(
                path, title, about, shown, lambda n: {path: options[n]}, tuple(options)
            )

        def flag(path: str, title: str, about: str = "") -> FormEntry:
            return FormEntry(path, title, about, bool(values.get(path)), lambda on: {path: on})

        found = [choice("kind", "This file is", KINDS)]
        if self.kind == "log":
            about = "The chance that the logging policy gave the arm that it pulled."
            found += [choice("arm", "Arm", columns), choice("reward", "Reward", columns)]
            found.append(choice("propensity", "Propensity", optional, about))
            outcomes, numeric = (
                self.outcomes or roles.outcomes(sheet, values["reward"]),
                roles.is_numeric(sheet, values["reward"]),
            )
            if len(outcomes) <= _MOST_OUTCOMES or not numeric:
                goods = {
                    "(the higher)" if numeric else "(choose)": None,
                    **{o: o for o in sorted(outcomes)},
                }
                found.append(
                    choice("good", "Good value", goods, "It counts as 1, and all others as 0.")
                )
            if numeric and len(outcomes) > 2 and not values.get("good"):
                found.append(flag("lower_is_better", "Lower is better"))
        elif self.kind == "summary":
            found += [choice("arm", "Arm", columns), choice("trials", "Trials", columns)]
            found += [
                choice("reward", "Successes", columns),
                flag("lower_is_better", "Fewer is better"),
            ]
        elif self.kind == "table":
            found.append(
                choice(
                    "values",
                    "The numbers are",
                    _titled("rewards", "losses", "forecasts", "prices", "ratios"),
                )
            )
            if values["values"] == "forecasts":
                found.append(choice("target", "Target", {"(choose)": None, **columns}))
                found.append(choice("error", "Error", _titled("absolute", "squared")))
            about = "Full: a policy sees every expert’s reward. Bandit: only that of its own pick."
            if values["values"] not in ("prices", "ratios"):
                found.append(choice("feedback", "Feedback", _titled("full", "bandit"), about))
            if "date_order" in self.asked:
                orders = {"(choose)": None, "Day first": "day-first", "Month first": "month-first"}
                found.append(choice("date_order", "The dates have", orders))
        elif self.kind == "regression":
            found.append(choice("target", "Target", columns))
        else:
            found += [choice("label", "Label", columns), choice("text", "Text", optional)]
            found.append(flag("shuffle", "Shuffle the rows"))
        if "decimal" in self.asked:
            found.append(
                choice("decimal", "Decimal mark", {"(choose)": None, **_titled("point", "comma")})
            )
        if "skip_bad_rows" in self.asked:
            found.append(flag("skip_bad_rows", "Skip bad rows", "They are counted in the result."))
        if isinstance(sheet.grid, BookGrid) and len(sheet.grid.sheets) > 1:
            values["sheet"] = sheet.grid.sheet
            found.append(choice("sheet", "Sheet", {name: name for name in sheet.grid.sheets}))
        values["header_row"] = sheet.header_row
        rows = {"None": 0} | {f"Row {n}": n for n in range(1, max(sheet.header_row, 10) + 1)}
        return [*found, choice("header_row", "Header", rows)]


_COLUMN_ROLES = ("arm", "reward", "propensity", "trials", "target", "label", "text")


def _titled(*words: str) -> dict[str, Any]:
    return {word.capitalize(): word for word in words}
