"""A step of fireFoam in a developed pool fire, with each chemistry in turn."""

import os
import shutil
import sys

import numpy as np
from harness import BUILD, ROOT, SHARED, Bench

sys.path.append(str(ROOT / "bindings" / "openfoam" / "poolfire"))
from cases import Case

MECHANISM = SHARED / "mechanisms" / "sandiego-2016" / "cantera.yaml"
DEVELOPED = SHARED / "poolfire" / "case"
START, END = 2, 2.01


def developed_flame(bench: Bench, prefix: str) -> Case:
    plugin = bench.scratch / "plugin"
    paths = (f"LD_LIBRARY_PATH={plugin}", f"PATH={plugin}:{prefix}/bin:{os.environ['PATH']}")
    launcher = ("micromamba", "run", "-p", prefix, "env", *paths)
    builder = Case(ROOT / "bindings" / "openfoam", BUILD / "pcrem", launcher)
    builder.foam("make", "-j2", f"PCREM_BUILD={BUILD}", f"OUT={plugin}", "CXX=g++")
    case = builder.at(bench.scratch / "developed")
    case.create(MECHANISM, None, 75, 0.05)
    shutil.rmtree(case.path / "constant" / "polyMesh")
    for name in ("constant/polyMesh", f"{START}"):
        shutil.copytree(DEVELOPED / name, case.path / name, copy_function=shutil.copyfile)
    shutil.copy(case.path / "0" / "IDefault", case.path / f"{START}")
    case.edit("system/controlDict", "^deltaT .*", "deltaT 7e-4;")
    case.set(writeInterval=END - START)
    return case


def run(bench: Bench) -> None:
    prefix = os.environ.get("PCREM_OPENFOAM")
    if not prefix or not DEVELOPED.is_dir():
        print("\nfireFoam: skipped, needs PCREM_OPENFOAM and the pool-fire data")
        return
    print("\nA step of fireFoam, 75 × 75 cells")
    start = developed_flame(bench, prefix)
    # A closure's cost does not depend on how well it was trained.
    brief = ("--set=states=20000", "--set=steps=1000", "--variables=mm17", "--out=closure.npz")
    start.tool("closure", DEVELOPED, f"--mechanism={MECHANISM}", *brief)
    names = ("seulex", "TDAC", "seulex, our thermo", "detailed, stock thermo", "detailed")
    cases = {name: start.copy(bench.scratch / f"fire{i}", START) for i, name in enumerate(names)}
    for i, name in enumerate(("closure, stock thermo", "closure")):
        cases[name] = start.reduce(start.path / "closure.npz", bench.scratch / f"less{i}", START)
    cases["seulex"].use_stock_chemistry()
    cases["TDAC"].use_stock_chemistry("TDAC")
    cases["seulex, our thermo"].use_stock_chemistry()
    for name, case in cases.items():
        if name in ("seulex", "TDAC") or "stock" in name:
            case.use_stock_thermo()
    # The lighter runs go on for longer: TDAC must fill its table, and the log's times are coarse.
    seconds = {}
    for name, case in cases.items():
        steps = case.run(END)
        if name.startswith(("detailed", "closure", "TDAC")):
            steps = case.run(START + 4 * (END - START))[len(steps) :]
        seconds[name] = float(np.mean(steps))
        bench.show(name, f"{seconds[name]:.3f} s")
    bench.judge("detailed over seulex", seconds["seulex"] / seconds["detailed"], 15)
    ours, theirs = (cases[name].read(["T"], END, END) for name in ("detailed", "seulex"))
    difference = float(np.linalg.norm(ours - theirs) / np.linalg.norm(theirs))
    bench.judge("their difference in T after 10 ms", difference, high=1e-3)
    bench.judge("closure over seulex", seconds["seulex"] / seconds["closure"], 60)
    bench.judge("closure over TDAC", seconds["TDAC"] / seconds["closure"], 20)
