"""Finding the header among a file's first rows, below any title."""

from statistics import median_high

from regretlab.models.tables import cells

_MOST_TITLE_ROWS = 20


def find_header(rows: list[list[str]]) -> tuple[int, bool]:
    """The index of the table's first row, and whether that row is a header."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    width = median_high([count for count in filled if count])
    # A header may leave the column of an index unnamed.
    full = [i for i, count in enumerate(filled) if count >= max(width - 1, min(width, 2))]
    first = full[0]
    for later in full[1:4]:
        set_apart = filled[later] > filled[first] or not all(filled[first:later])
        if later < _MOST_TITLE_ROWS and set_apart and _names_columns(rows, later, strictly=True):
            first = later
    return first, _names_columns(rows, first, strictly=False)


def _names_columns(rows: list[list[str]], index: int, strictly: bool) -> bool:
    """A header differs from the rows below it: its cells do not recur, and few are values."""
    row = [cells.tidy(cell) for cell in rows[index]]
    below = [r for r in rows[index + 1 :] if r != rows[index] and any(r)]
    values = [cells.is_value(cell) for cell in row]
    counts = [str(n) for n in range(len(row) + 1)]
    if not strictly and len(row) > 2 and row in (counts[:-1], counts[1:], ["", *counts[:-2]]):
        return True
    words_over_values = False
    for place, cell in enumerate(row):
        column = [other[place] for other in below if place < len(other) and other[place].strip()]
        if cell and not values[place] and cells.key(cell) in map(cells.key, column):
            return False
        if column and not values[place] and not cells.is_missing(cell):
            words_over_values |= sum(map(cells.is_value, column[:20])) > len(column[:20]) / 2
    return words_over_values or not (strictly or any(values))


def stock_header(rows: list[list[str]]) -> tuple[list[str], list[str]] | None:
    """From the three header rows of yfinance: every column's name, and those of the prices."""
    firsts = [cells.tidy(row[0]).casefold() if row else "" for row in rows[:3]]
    if sorted(firsts[:2]) != ["price", "ticker"] or not "".join(firsts[2:]).startswith("date"):
        return None
    fields, tickers = (
        [cells.tidy(cell) for cell in rows[firsts.index(name)][1:]] for name in ("price", "ticker")
    )
    price = next(
        (field for field in ("Adj Close", "Close") if field in fields), "".join(fields[:1])
    )
    pairs = list(zip(tickers, fields, strict=False))
    names = [ticker if field == price else f"{ticker} {field}" for ticker, field in pairs]
    return [cells.tidy(rows[2][0]), *names], [ticker for ticker, field in pairs if field == price]
