# SPDX-License-Identifier: GPL-3.0-or-later
"""Making, running and reading copies of the pool fire."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

TEMPLATE = Path(__file__).parent / "case"
INLET_WIDTH = 0.107  # m, to the nearest odd number of cells


def step_seconds(log: str) -> list[float]:
    """The CPU time of each step but the first of a run, at which the clock starts again."""
    clock = [float(figure) for figure in re.findall(r"^ExecutionTime = (\S+)", log, re.M)]
    return [float(seconds) for seconds in np.diff(clock) if seconds >= 0]


@dataclass(frozen=True)
class Case:
    """A case's directory. `launcher` goes before each of OpenFOAM's programs."""

    path: Path
    pcrem: str | Path = "pcrem"
    launcher: Sequence[str] = ()

    def at(self, path: Path) -> "Case":
        return replace(self, path=path.resolve())

    def tool(self, *arguments: object) -> str:
        return self._call(self.pcrem, *arguments, "--quiet")

    def foam(self, *command: object) -> str:
        return self._call(*self.launcher, *command)

    def _call(self, *command: object) -> str:
        words = [str(word) for word in command]
        done = subprocess.run(words, cwd=self.path, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(f"{' '.join(words)}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return done.stdout

    def edit(self, name: str, pattern: str, replacement: str) -> None:
        path = self.path / name
        text, count = re.subn(pattern, replacement, path.read_text(), flags=re.MULTILINE)
        if count == 0:
            raise ValueError(f"{path} has no {pattern}")
        path.write_text(text)

    def set(self, **parameters: float) -> None:
        for key, value in parameters.items():
            self.edit("system/parameters", rf"^{key}\s[^;]*;", f"{key} {value:.10g};")

    def create(self, mechanism: Path, thermo: Path | None, cells: int, velocity: float) -> None:
        shutil.copytree(TEMPLATE, self.path)
        source = [mechanism.resolve(), *(["--thermo", thermo.resolve()] if thermo else [])]
        self.tool("mechanism", *source, "--out", "constant/mechanism.yaml")
        self.tool(
            "mechanism", *source, "--out=chem.inp", "--thermo-out=therm", "--transport-out=tran"
        )
        results = ("constant/reactions", "constant/thermo")
        self.foam("chemkinToFoam", "chem.inp", "therm", "constant/sutherland", *results)
        # The air is at the polynomials' lower bound, which round-off would cross.
        self.edit("constant/thermo", r"Tlow .*;", "Tlow 200;")
        inlet_cells = 2 * round((INLET_WIDTH * cells - 1) / 2 - 0.01) + 1
        self.set(cells=cells, inletCells=inlet_cells, inletVelocity=velocity)
        self.foam("blockMesh")

    def copy(self, path: Path, time: float) -> "Case":
        """Another case that starts from one of this one's times."""
        for name in ("0", f"{time:g}", "constant", "system"):
            shutil.copytree(self.path / name, path / name)
        return self.at(path)

    def reduce(self, closure: Path, path: Path, time: float) -> "Case":
        self.foam("pcremReduceCase", "-time", f"{time:g}", closure.resolve(), path.resolve())
        return self.at(path)

    def use_stock_chemistry(self, method: str = "standard") -> None:
        """OpenFOAM's own seulex, alone or under TDAC."""
        solver = f"{{ solver ode; method {method}; }}"
        self.edit("constant/chemistryProperties", r"\{ solver pcrem; \}", solver)

    def use_stock_thermo(self) -> None:
        self.edit("constant/thermophysicalProperties", "pcremPsiThermo", "hePsiThermo")

    def times(self) -> list[float]:
        names = (path.name for path in self.path.iterdir())
        return sorted(float(name) for name in names if re.fullmatch(r"[\d.]+(e-\d+)?", name))

    def run(self, until: float, solver: Sequence[str] = ("fireFoam",)) -> list[float]:
        """Go on from the last time, and return the CPU seconds that each step took."""
        if self.times()[-1] >= until:
            return []
        self.set(endTime=until)
        log = self.foam(*solver)
        with (self.path / "log").open("a") as file:
            file.write(log)
        return step_seconds(log)

    def log(self) -> str:
        return (self.path / "log").read_text()

    def read(self, names: Sequence[str], first: float, last: float) -> NDArray[np.float64]:
        """Fields as [name, time, cell]."""
        self.tool("convert", ".", f"--times={first:g}:{last:g}", "--out=fields.npz")
        with np.load(self.path / "fields.npz") as columns:
            n_times = len(np.unique(columns["t"]))
            return np.array([columns[name].reshape(n_times, -1) for name in names])

    def mean_heat_release(self, first: float, last: float) -> float:
        files = (self.path / "postProcessing" / "heatRelease").glob("*/*.dat")
        times, watts = np.unique(np.vstack([np.loadtxt(file, ndmin=2) for file in files]), axis=0).T
        within = (times > first) & (times <= last)
        return float(np.average(watts[within], weights=np.diff(times[within], prepend=first)))
