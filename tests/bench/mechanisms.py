"""Loading mechanisms, beside Cantera."""

import ctypes
import shutil
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cantera
from cantera import ck2yaml
from harness import BUILD, SHARED, Bench

CHEMKIN_FILES = {
    "sandiego-2016": ("sandiego20161214_mechCK.txt", "sandiego20160815_therm.txt"),
    "nheptane-llnl2": ("chem.inp", "thermo.dat"),
}


def least_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.thread_time()
        work()
        times.append(time.thread_time() - start)
    return min(times)


def load(library: ctypes.CDLL, path: Path, thermo: Path) -> None:
    options, mechanism = ctypes.c_void_p(), ctypes.c_void_p()
    library.pcrem_options_create(ctypes.byref(options))
    library.pcrem_options_set(options, b"thermo", bytes(thermo))
    if library.pcrem_mechanism_load(bytes(path), options, ctypes.byref(mechanism)) != 0:
        raise RuntimeError(f"cannot load {path}")
    library.pcrem_mechanism_destroy(ctypes.byref(mechanism))
    library.pcrem_options_destroy(ctypes.byref(options))


def load_in_cantera(path: Path, scratch: Path) -> None:
    """From a new copy, since Cantera keeps what it has parsed, and without fitting transport."""
    copy = shutil.copyfile(path, scratch / f"{time.monotonic_ns()}.yaml")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cantera.Solution(copy, transport_model=None)


def run(bench: Bench) -> None:
    print("Loading a mechanism, beside Cantera and its converter")
    library = ctypes.CDLL(str(BUILD / "libpcrem.so"))
    for name, files in CHEMKIN_FILES.items():
        chemkin, thermo, yaml = (SHARED / "mechanisms" / name / f for f in (*files, "cantera.yaml"))
        convert = partial(
            ck2yaml.convert,
            str(chemkin),
            str(thermo),
            out_name=str(bench.scratch / "converted.yaml"),
            quiet=True,
            permissive=True,
        )
        peers = {
            "YAML": (yaml, partial(load_in_cantera, yaml, bench.scratch), 3),
            "Chemkin": (chemkin, convert, 1),
        }
        for form, (path, peer, repeats) in peers.items():
            ours = least_seconds(partial(load, library, path, thermo), 5)
            bench.judge(
                f"{name}, {form}, {ours * 1e3:.1f} ms: speed-up",
                least_seconds(peer, repeats) / ours,
                2,
            )
