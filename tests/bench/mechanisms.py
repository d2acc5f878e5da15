"""Loading mechanisms, beside Cantera."""

import shutil
import time
from functools import partial
from pathlib import Path

from cantera import ck2yaml
from harness import Bench, best_seconds, cantera_gas, mechanism_path

import pcrem

CHEMKIN_FILES = {
    "sandiego-2016": ("sandiego20161214_mechCK.txt", "sandiego20160815_therm.txt"),
    "nheptane-llnl2": ("chem.inp", "thermo.dat"),
}


def load_in_cantera(path: Path, scratch: Path) -> None:
    """From a new copy, since Cantera keeps what it has parsed, and without fitting transport."""
    copy = shutil.copyfile(path, scratch / f"{time.monotonic_ns()}.yaml")
    cantera_gas(copy, transport_model=None)


def convert(path: Path, scratch: Path, thermo: Path | None = None) -> None:
    out = str(scratch / "converted.yaml")
    ck2yaml.convert(str(path), thermo and str(thermo), out_name=out, quiet=True, permissive=True)


def run(bench: Bench) -> None:
    print("\nLoading a mechanism, beside Cantera and its converter")
    for name, files in CHEMKIN_FILES.items():
        yaml = mechanism_path(name)
        chemkin, thermo = (yaml.with_name(file) for file in files)
        peers = {
            "YAML": (yaml, partial(load_in_cantera, yaml, bench.scratch)),
            "Chemkin": (chemkin, partial(convert, chemkin, bench.scratch, thermo)),
        }
        for form, (path, peer) in peers.items():
            ours = best_seconds(partial(pcrem.Mechanism, path, thermo=thermo))
            bench.judge(
                f"{name}, {form}, {ours * 1e3:.1f} ms: speed-up", best_seconds(peer) / ours, 2
            )
