"""The table that holds Raystage's figures against the project's targets."""

from statistics import geometric_mean
from typing import NamedTuple

from race_options import judged
from tables import heading, row

REFERENCE, OURS = "cycles", "raystage"
LEAST_LEAD, LEAST_MEAN_LEAD, LEAST_SCALING = 2, 4, 1.9
MOST_DRIFT, MOST_BLUR, MOST_MEMORY = 0.05, 0.1, 0.5


class Figures(NamedTuple):
    seconds: float  # to the reference's noise
    drift: float
    blur: float
    megabytes: float


class Standing(NamedTuple):
    figures: dict[str, Figures]  # of the renderers that finished
    failed: list[str]
    scaling: float | None  # Raystage's speed on two threads over one


def fastest_peer(figures: dict[str, Figures]) -> str:
    return min(figures.keys() - {OURS}, key=lambda name: figures[name].seconds)


def lead(figures: dict[str, Figures]) -> float:
    return figures[fastest_peer(figures)].seconds / figures[OURS].seconds


def judged_lead(ratio: float, least: float, failed: list[str]) -> str:
    """A peer that failed may have been the fastest."""
    return f"{ratio:.2f}x (without {', '.join(failed)})" if failed else judged(f"{ratio:.2f}x", ratio >= least)


def print_targets(standings: dict[str, Standing]) -> None:
    heading(
        "Targets",
        "Scene",
        "Fastest peer",
        f"Lead, at least {LEAST_LEAD}x",
        f"Drift, under {MOST_DRIFT:.0%}",
        f"Blur, under {MOST_BLUR}",
        f"Memory over Cycles's, at most {MOST_MEMORY}",
        f"Two threads over one, at least {LEAST_SCALING}x",
    )
    leads = []
    for scene, (figures, failed, scaling) in standings.items():
        if OURS not in figures:
            row(scene, "", "failed", *[""] * 4)
            continue
        ours, memory = figures[OURS], figures[OURS].megabytes / figures[REFERENCE].megabytes
        leads.append(lead(figures))
        row(
            scene,
            fastest_peer(figures),
            judged_lead(leads[-1], LEAST_LEAD, failed),
            judged(f"{ours.drift:.1%}", ours.drift < MOST_DRIFT),
            judged(f"{ours.blur:.2f}", ours.blur < MOST_BLUR),
            judged(f"{memory:.2f}", memory <= MOST_MEMORY),
            judged(f"{scaling:.2f}x", scaling >= LEAST_SCALING) if scaling else "not measured",
        )
    if leads:
        gaps = [f"{name} on {scene}" for scene, standing in standings.items() for name in standing.failed]
        mean = judged_lead(geometric_mean(leads), LEAST_MEAN_LEAD, gaps)
        print(f"\nGeometric mean of the leads, at least {LEAST_MEAN_LEAD}x: {mean}")
