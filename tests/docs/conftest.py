"""A reader's machine: a checkout to work in, an installation, and the files that pages assume."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import ROOT
from tests.mpi.test_mpi import ENVIRONMENT as MPI_SETTINGS

HERE = Path(__file__).parent

# How to make each file that a page takes for the reader's own.
STAND_INS = {
    "chem.inp": "cp $shared/mechanisms/sandiego-2016/*mechCK.txt chem.inp",
    "therm.dat": "cp $shared/mechanisms/sandiego-2016/*therm.txt therm.dat",
    "tran.dat": "cp $shared/mechanisms/sandiego-2016/*trans.txt tran.dat",
    "gri30.yaml": "cp $shared/mechanisms/gri30/cantera.yaml gri30.yaml",
    "heptane.yaml": "cp $shared/mechanisms/nheptane-llnl2/cantera.yaml heptane.yaml",
    "usc2.yaml": "cp $shared/mechanisms/usc2/cantera.yaml usc2.yaml",
    "case": "cp -r --no-preserve=mode $shared/poolfire/case .",
    "data.npz": "cp $shared/poolfire/hot-states.npz data.npz",
    "runs": "mkdir runs && cp examples/data/poolfire.npz runs",
    "flamelets.npz": "pcrem convert $shared/tables/zdybal-hydrogen/*space.csv --out flamelets.npz",
    "state.npy": """$python -c 'import numpy; numpy.save("state", [[900, 0.1, 0.2]] * 4)'""",
    "rates.npy": "cp state.npy rates.npy",
    "model.npz": "pcrem reduce data.npz --variables mm17 --set refit=false --out .",
}


def run(*command, **keywords):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **keywords)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]


@pytest.fixture(scope="session")
def run_command():
    return run


@pytest.fixture(scope="session")
def installed(build_dir, tmp_path_factory):
    """The variables with which programs find a fresh installation, and train in a hurry."""
    stage = tmp_path_factory.mktemp("stage")
    run("meson", "install", "-C", build_dir, "--no-rebuild", "--destdir", stage)
    prefix = next(stage.rglob("bin/pcrem")).parents[1]
    libdir = next(prefix.rglob("libpcrem.so")).parent
    for path in libdir.glob("pkgconfig/*.pc"):
        path.write_text(path.read_text("utf-8").replace("prefix=", f"prefix={stage}", 1), "utf-8")

    # The bindings open a library by its path, so theirs must bring libpcrem with it.
    hurry = ["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", f"-I{ROOT}/include", HERE / "hurry.c"]
    run(*hurry, "-ldl", "-o", stage / "hurry.so")
    run(*hurry, "-ldl", "-o", stage / "hurried.so", libdir / "libpcrem.so")
    return (
        os.environ
        | MPI_SETTINGS
        | {
            "PATH": f"{prefix}/bin:{os.environ['PATH']}",
            "PKG_CONFIG_PATH": f"{libdir}/pkgconfig",
            "CMAKE_PREFIX_PATH": str(prefix),
            "LD_LIBRARY_PATH": str(libdir),
            "LD_PRELOAD": str(stage / "hurry.so"),
            "PCREM_LIBRARY": str(stage / "hurried.so"),
            "PYTHONPATH": str(ROOT / "bindings/python"),
            "JULIA_PROJECT": str(ROOT / "bindings/julia"),
        }
    )


@pytest.fixture
def run_script(request, installed, build_dir, tmp_path):
    """Run a page's script where the samples, the build and the files that it names are."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "build").mkdir()
    for name in ("pcrem", "examples"):
        (tmp_path / "build" / name).symlink_to(build_dir / name)

    def run_there(page, script, *interpreter):
        words = re.findall(r"[\w./-]+", re.sub(r"#.*", "", script))
        for name, command in STAND_INS.items():
            if name in words:
                shared = request.getfixturevalue("shared_dir") if "$shared" in command else ""
                variables = installed | {"shared": str(shared), "python": sys.executable}
                run("sh", "-c", command, cwd=tmp_path, env=variables)
        for block in page.blocks:
            if block.is_file:
                (tmp_path / block.label).write_text(block.code, "utf-8")
        (tmp_path / page.path.name).write_text(script, "utf-8")
        run(*interpreter, page.path.name, cwd=tmp_path, env=installed, timeout=600)

    return run_there
