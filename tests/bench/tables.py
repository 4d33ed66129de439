"""Prints Markdown tables a row at a time, as docs/performance.md holds them."""

from measuring import Cost

COST = "Seconds", "CPU seconds", "Peak MB"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    """A cost fills the three columns of `COST`."""
    print("|", " | ".join(map(text_of, cells)), "|", flush=True)


def text_of(cell: object) -> str:
    if isinstance(cell, Cost):
        return " | ".join([text_of(cell.seconds), text_of(cell.cpu_seconds), f"{cell.megabytes:,.0f}"])
    if isinstance(cell, float):
        return f"{cell:.{3 if cell < 0.1 else 2 if cell < 10 else 1}f}"
    return str(cell)
