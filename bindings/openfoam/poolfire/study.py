# SPDX-License-Identifier: GPL-3.0-or-later
"""The ethanol pool fire: simulate, reduce, train closures, run them, and compare.

Closures learn from other meshes and inlet velocities than those they are scored on. A step whose
result exists is skipped, so an interrupted study goes on where it was.
"""

import argparse
import csv
import re
from pathlib import Path

import numpy as np
from cases import Case, step_seconds
from numpy.typing import NDArray

TRAINING_RUNS = {"coarse": (65, 0.04, 2.5), "fine": (85, 0.06, 1.8)}  # cells, m/s and s
SCORED_CELLS, SCORED_VELOCITIES = 75, (0.05, 0.084)
RESTART, INSTANT, SETTLED = 0.5, 1.0, 1.5
CANDIDATES = {
    "MM-17": "",
    "PCREM-16": "CH3CH2O",
    "PCREM-15": "CH3CH2O,CH3CHOH",
    "PCREM-13": "CH3CH2O,CH3CHOH,HO2,C2H2",
}
FIELDS = ("T", "CO2", "H2O", "CO", "OH")


def read_fields(case: Case, first: float, last: float) -> NDArray[np.float64]:
    """Each field's mean over the times, with T counted from the air's."""
    fields: NDArray[np.float64] = case.read(FIELDS, first, last).mean(axis=1)
    fields[0] -= 300
    return fields


def relative_errors(found: NDArray[np.float64], wanted: NDArray[np.float64]) -> list[float]:
    return list(np.linalg.norm(found - wanted, axis=1) / np.linalg.norm(wanted, axis=1))


def compare(reduced: Case, detailed: Case, end: float) -> dict[str, float]:
    at_instant = (read_fields(case, INSTANT, INSTANT) for case in (reduced, detailed))
    figures = dict(zip(FIELDS, relative_errors(*at_instant), strict=True))
    ours, theirs = (case.mean_heat_release(RESTART, end) for case in (reduced, detailed))
    figures["heat_release"] = ours / theirs - 1
    if end > SETTLED:
        # The detailed run goes on for a second window, whose difference is its sampling noise.
        mean = read_fields(detailed, SETTLED, end)
        figures["mean_T"] = relative_errors(read_fields(reduced, SETTLED, end), mean)[0]
        figures["noise"] = relative_errors(read_fields(detailed, end, 2 * end - SETTLED), mean)[0]
    return figures


def inspect(reduced: Case, end: float) -> dict[str, float]:
    """A run's soundness and cost. A NaN in any mass fraction makes the least one NaN."""
    with np.load(reduced.path / "constant" / "closure.npz") as closure:
        species = [str(name) for name in closure["species"][: len(closure["units"])]]
    counts = np.array(re.findall(r"^pcrem: (\S+) of (\S+) cells", reduced.log(), re.M), float)
    return {
        "species": len(species),
        "least_fraction": float(reduced.read(species, RESTART, end).min()),
        "flagged": counts[:, 0].sum() / counts[:, 1].sum(),
        "seconds_per_step": float(np.mean(step_seconds(reduced.log()))),
    }


def simulate(
    study: Case, name: str, cells: int, velocity: float, options: argparse.Namespace
) -> Case:
    case = study.at(study.path / name)
    if not case.path.exists():
        case.create(options.mechanism, options.thermo, cells, velocity)
    return case


def train(study: Case, options: argparse.Namespace) -> None:
    for name, (cells, velocity, end) in TRAINING_RUNS.items():
        print(f"Simulating {name}", flush=True)
        simulate(study, name, cells, velocity, options).run(end)
    data = (*TRAINING_RUNS, "--mechanism=fine/constant/mechanism.yaml")
    if not (study.path / "reduction").exists():
        print(
            study.tool("reduce", *data, "--variables=mm17", "--pcs=10", "--out=reduction"),
            flush=True,
        )
    for name in options.candidates:
        if not (study.path / f"{name}.npz").exists():
            drop = [f"--drop={CANDIDATES[name]}"] if CANDIDATES[name] else []
            settings = ("--variables=mm17", "--time-steps=1e-4,2.5e-3", "--set=hold=density")
            print(study.tool("closure", *data, *drop, *settings, f"--out={name}.npz"), flush=True)


def score(study: Case, velocity: float, options: argparse.Namespace) -> list[dict[str, object]]:
    detailed = simulate(study, f"detailed-{velocity:g}", SCORED_CELLS, velocity, options)
    # Stopping here makes this run, too, go on from the files that the reduced ones start from.
    detailed.run(RESTART)
    detailed.run(max(options.end, 2 * options.end - SETTLED))
    rows: list[dict[str, object]] = []
    for name in options.candidates:
        reduced = study.at(study.path / f"{name}-{velocity:g}")
        if not reduced.path.exists():
            detailed.reduce(study.path / f"{name}.npz", reduced.path, RESTART)
        reduced.run(options.end)
        figures = compare(reduced, detailed, options.end) | inspect(reduced, options.end)
        rows.append({"candidate": name, "velocity": velocity, **figures})
        print(
            f"{name} at {velocity:g} m/s:",
            *(f"{k} {v:.4f}" for k, v in figures.items()),
            flush=True,
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mechanism", type=Path, help="San Diego's, as Chemkin or YAML")
    parser.add_argument("directory", type=Path, help="for the cases and results.csv")
    parser.add_argument("--thermo", type=Path)
    parser.add_argument("--pcrem", default="pcrem", help="the tool, by name or absolute path")
    parser.add_argument("--end", type=float, default=5, help="of the reduced runs: 1 s or more")
    parser.add_argument("--candidates", nargs="+", choices=CANDIDATES, default=list(CANDIDATES))
    parser.add_argument("--velocities", nargs="+", type=float, default=SCORED_VELOCITIES)
    options = parser.parse_args()
    options.directory.mkdir(parents=True, exist_ok=True)
    study = Case(options.directory.resolve(), options.pcrem)
    train(study, options)
    rows = [row for velocity in options.velocities for row in score(study, velocity, options)]
    with (study.path / "results.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
