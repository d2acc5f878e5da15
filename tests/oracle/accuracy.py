"""The accuracy that a reduction of the pool fire must reach with 10 PCs, read from metrics.csv."""

import csv
import operator
import statistics
from pathlib import Path
from typing import NamedTuple

# Table 1 of the PCREM paper: the RMSE of each scalar in its [-1, 1] scale.
PAPER_RMSE = {
    "C2H2": 0.0074,
    "C2H4": 0.0059,
    "C2H5OH": 0.0015,
    "CH2O": 0.0038,
    "CH3": 0.0022,
    "CH3CH2O": 0.0043,
    "CH3CHO": 0.0031,
    "CH3CHOH": 0.0053,
    "CO": 0.0029,
    "CO2": 0.0022,
    "H": 0.0020,
    "H2": 0.0024,
    "H2O": 0.0022,
    "H2O2": 0.0054,
    "HO2": 0.0042,
    "O2": 0.0015,
    "OH": 0.0016,
    "T": 0.0022,
}
SOURCES = [f"S_PC{pc}" for pc in range(1, 11)]


class Figure(NamedTuple):
    """A measured figure and the bound that it must keep."""

    name: str
    value: float
    bound: float
    at_most: bool = False

    @property
    def met(self) -> bool:
        return bool((operator.le if self.at_most else operator.ge)(self.value, self.bound))

    def __str__(self) -> str:
        return (
            f"{self.name}: {self.value:.4g} (at {'most' if self.at_most else 'least'} {self.bound})"
        )


def scaled(metrics: Path, figure: str, subset: str = "all") -> dict[str, float]:
    """One figure of every target, in scaled units."""
    with metrics.open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["units"] == "scaled"]
    return {row["target"]: float(row[figure]) for row in rows if row["subset"] == subset}


def gains(metrics: Path) -> dict[str, float]:
    """The paper's RMSE divided by ours, for each scalar."""
    rmse = scaled(metrics, "rmse")
    return {name: published / rmse[name] for name, published in PAPER_RMSE.items()}


def least(name: str, values: dict[str, float], bound: float) -> Figure:
    worst = min(values, key=values.__getitem__)
    return Figure(f"{name} ({worst})", values[worst], bound)


def random_split(metrics: Path) -> list[Figure]:
    gain, r2 = gains(metrics), scaled(metrics, "r2")
    return [
        least("least gain over Table 1", gain, 2),
        Figure("geometric mean gain", statistics.geometric_mean(gain.values()), 5),
        least("least scalar R²", {name: r2[name] for name in PAPER_RMSE}, 0.98),
    ]


def time_split(metrics: Path) -> list[Figure]:
    r2, l1 = scaled(metrics, "r2"), scaled(metrics, "relative_l1", "hot")
    median_l1 = statistics.median(l1[name] for name in SOURCES)
    return [
        least("least gain over Table 1", gains(metrics), 5),
        Figure("median source R²", statistics.median(r2[name] for name in SOURCES), 0.99),
        least("least source R²", {name: r2[name] for name in SOURCES}, 0.9),
        Figure("median source L1 error over hot rows", median_l1, 0.10, at_most=True),
    ]
