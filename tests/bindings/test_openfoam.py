"""The plugin in stock solvers, on a coarse copy of the pool fire."""

import os
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from bindings.openfoam.poolfire.cases import Case

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[2]
LIT, LATER = 0.2, 0.21
FIELDS = ("T", "CO2", "H2O", "CO")


@pytest.fixture(scope="module")
def burning(openfoam, build_dir, tool_path, shared_dir, tmp_path_factory):
    """A case in the detailed mode, run until the flame is lit."""
    plugin = build_dir / "openfoam"
    settings = (f"PCREM_BUILD={build_dir}", f"OUT={plugin}", "CXXFLAGS=-O0 -Werror", "CXX=g++")
    openfoam("make", "-j2", *settings, cwd=ROOT / "bindings" / "openfoam")
    prefix = os.environ["PCREM_OPENFOAM"]
    paths = (f"LD_LIBRARY_PATH={plugin}", f"PATH={plugin}:{prefix}/bin:{os.environ['PATH']}")
    launcher = ("micromamba", "run", "-p", prefix, "env", *paths)
    case = Case(tmp_path_factory.mktemp("fire") / "detailed", tool_path, launcher)
    folder = shared_dir / "mechanisms" / "sandiego-2016"
    case.create(
        folder / "sandiego20161214_mechCK.txt", folder / "sandiego20160815_therm.txt", 19, 0.4
    )
    case.edit("0/T", " 800", " 2000")  # or a mesh this coarse would not light
    case.set(writeInterval=0.01)
    case.run(LIT)
    assert case.mean_heat_release(LIT - 0.02, LIT) > 100
    return case


@pytest.fixture(scope="module")
def detailed(burning):
    case = burning.copy(burning.path.with_name("continued"), LIT)
    case.run(LATER)
    return case


@pytest.fixture(scope="module")
def closure(burning):
    brief = ("--set=states=10000", "--set=steps=1500", "--set=batch=128", "--set=hidden=48,48")
    arguments = ("--mechanism=constant/mechanism.yaml", "--variables=mm17", "--out=closure.npz")
    printed = burning.tool("closure", ".", *arguments, "--time-steps=5e-4,1.5e-3", *brief)
    assert "N2 was added" in printed
    return burning.path / "closure.npz"


def errors_of_change(case, reference):
    """Relative to what the reference's fields changed by, which a case that is inert would miss."""
    before, after = reference.read(FIELDS, LIT, LATER).transpose(1, 0, 2)
    found = case.read(FIELDS, LATER, LATER)[:, 0]
    return np.linalg.norm(found - after, axis=1) / np.linalg.norm(after - before, axis=1)


def test_the_detailed_mode_follows_openfoams_own_chemistry(burning, detailed, tmp_path):
    stock = burning.copy(tmp_path / "stock", LIT)
    stock.use_stock_chemistry()
    stock.run(LATER)
    assert errors_of_change(detailed, stock).max() < 0.01
    assert detailed.mean_heat_release(LIT, LATER) == pytest.approx(
        stock.mean_heat_release(LIT, LATER), rel=0.01
    )


def test_the_thermo_changes_nothing(burning, detailed, tmp_path):
    stock = burning.copy(tmp_path / "stock", LIT)
    stock.use_stock_thermo()
    stock.run(LATER)
    assert errors_of_change(detailed, stock).max() < 1e-9


def test_a_closure_runs_in_a_reduced_case(burning, detailed, closure, tmp_path):
    reduced = burning.reduce(closure, tmp_path / "reduced", LIT)
    assert not (reduced.path / f"{LIT}" / "C2H6").exists()
    reduced.edit("constant/chemistryProperties", r"^(\s*closure\s)", r"retrieve (C2H6);\n\1")
    reduced.run(LATER)
    assert reduced.mean_heat_release(LIT, LATER) == pytest.approx(
        detailed.mean_heat_release(LIT, LATER), rel=0.1
    )
    assert errors_of_change(reduced, detailed)[0] < 0.3
    assert (reduced.path / f"{LATER}" / "C2H6.retrieved").exists()


def with_convection(burning, path, scheme):
    case = burning.copy(path, LIT)
    case.edit("system/fvSchemes", r"(div\(phi,Yi_h\)).*", rf"\1 Gauss {scheme};")
    return case


def test_shares_of_a_limiter_span_from_upwind_to_its_scheme(burning, detailed, tmp_path):
    schemes = {
        "upwind": "upwind",
        "none": "pcremShare () (300) (0) (0) limitedLinear 1",
        "all": "pcremShare () (300 900) (1 1) (1 1) limitedLinear 1",
    }
    cases = {name: with_convection(burning, tmp_path / name, schemes[name]) for name in schemes}
    for case in cases.values():
        case.run(LATER)
    assert errors_of_change(cases["none"], cases["upwind"]).max() < 1e-5
    assert errors_of_change(cases["all"], detailed).max() < 1e-5
    assert errors_of_change(cases["upwind"], detailed).max() > 1e-3


def test_a_reduced_case_makes_up_for_the_limiters_it_lost(burning, closure, tmp_path):
    schemes = burning.reduce(closure, tmp_path / "limited", LIT).path / "system" / "fvSchemes"
    entry = schemes.read_text().split("pcremShare")[1]
    traces, *lists = (row.split() for row in re.findall(r"\((.*)\)", entry))
    assert "CH3CH2O" in traces
    assert "CO" not in traces
    temperatures, *shares = np.array(lists, float)
    assert temperatures[0] == pytest.approx(300, abs=2)
    assert np.max(shares) <= 1
    assert 0 <= np.min(shares) < 0.9
    assert "limitedLinear 1;" in entry

    upwind = with_convection(burning, tmp_path / "upwind", "upwind")
    schemes = upwind.reduce(closure, tmp_path / "same", LIT).path / "system" / "fvSchemes"
    assert "pcremShare" not in schemes.read_text()


@pytest.mark.parametrize("mode", ["detailed", "closure"])
def test_two_ranks_agree_with_one(burning, closure, mode, tmp_path):
    serial, parallel = (
        burning.reduce(closure, path, LIT) if mode == "closure" else burning.copy(path, LIT)
        for path in (tmp_path / "serial", tmp_path / "parallel")
    )
    serial.run(LATER)
    parallel.foam("decomposePar", "-time", f"0,{LIT}")
    # conda-forge's programs find the serial library first.
    (stream,) = Path(os.environ["PCREM_OPENFOAM"]).glob("lib/mpich*/libPstream.so")
    parallel.run(
        LATER, ("mpirun", "-np", "2", "env", f"LD_PRELOAD={stream}", "fireFoam", "-parallel")
    )
    assert parallel.mean_heat_release(LIT, LATER) == pytest.approx(
        serial.mean_heat_release(LIT, LATER), rel=0.005
    )


def test_reacting_foam_with_laminar_combustion(burning, tmp_path):
    ours, stock = (burning.copy(tmp_path / name, LIT) for name in ("ours", "stock"))
    stock.use_stock_chemistry()
    for case in (ours, stock):
        case.edit("constant/combustionProperties", "Model PaSR", "Model laminar")
        case.edit("system/fvSolution", r'"rho\.\*"', '"(rho.*|p|pFinal)"')
        pressure = case.path / f"{LIT}" / "p"
        shutil.copy(case.path / "0" / "p", pressure)
        case.edit(f"{LIT}/p", r"(sides\)\" *\{ type) calculated", r"\1 fixedValue")
        case.edit(f"{LIT}/p", "type calculated", "type zeroGradient")
        case.set(writeInterval=0.002)
        case.run(LIT + 0.002, ("reactingFoam",))
    assert ours.mean_heat_release(LIT, LIT + 0.002) == pytest.approx(
        stock.mean_heat_release(LIT, LIT + 0.002), rel=0.03
    )


def test_a_closure_that_does_not_fit_is_refused(burning, closure, tmp_path):
    whole = burning.copy(tmp_path / "whole", LIT)
    whole.edit("constant/chemistryProperties", r"mechanism .*;", f'closure "{closure}";')
    with pytest.raises(RuntimeError, match=r"Only the case has: .*C2H6"):
        whole.run(LATER)

    reduced = burning.reduce(closure, tmp_path / "reduced", LIT)
    reduced.set(writeInterval=1e-4)
    with pytest.raises(RuntimeError, match=r"trained on steps from 0\.0005 to 0\.0015 s"):
        reduced.run(LATER)
    reduced.edit("constant/pRef", "101325", "202650")
    shutil.copy(reduced.path / "0" / "p", reduced.path / f"{LIT}" / "p")
    reduced.edit(f"{LIT}/p", "101325", "202650")
    with pytest.raises(RuntimeError, match="serves pressures from"):
        reduced.run(LATER)
