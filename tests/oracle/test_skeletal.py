"""A skeletal mechanism of methane, whose errors Cantera measures anew."""

import itertools

import numpy as np
import pandas as pd
import pytest

ct = pytest.importorskip("cantera")
from cantera import ck2yaml  # noqa: E402

from tests.oracle import cantera_reactors as peer  # noqa: E402

LIMIT = 0.05


@pytest.fixture(scope="module")
def detailed(shared_dir):
    return shared_dir / "mechanisms" / "gri30" / "cantera.yaml"


@pytest.fixture(scope="module")
def find(run_tool, detailed, tmp_path_factory):
    data = tmp_path_factory.mktemp("skeletal") / "data.npz"
    sweep = ["--fuel=CH4", "--T=1200,1600", "--p=1e6", "--phi=0.6,1.3", "--tau=1e-4", "--rows=50"]
    run_tool("simulate", "ignition,psr", "--mechanism", detailed, "--out", data, *sweep)

    def run(*flags):
        out = tmp_path_factory.mktemp("skeletal")
        run_tool("skeletal", data, "--mechanism", detailed, "--error", LIMIT, "--out", out, *flags)
        return out

    return run


@pytest.fixture(scope="module")
def out(find):
    return find("--threads=3")


def measure(gas, phi, temperature, tau=np.nan):
    """The delay, or with a residence time the steady temperature."""
    peer.mix(gas, "CH4", phi, temperature, 1e6)
    return peer.stir(gas, tau) if tau > 0 else peer.ignite(gas, 0.1, rtol=1e-7).peak()


def test_the_reported_errors_are_true(out, detailed):
    full, skeletal = ct.Solution(detailed), ct.Solution(out / "skeletal.yaml")
    assert skeletal.n_species <= 25
    errors = pd.read_csv(out / "errors.csv")
    for case, phi in zip(errors.itertuples(), [0.6, 0.6, 1.3, 1.3] * 2, strict=True):
        conditions = phi, case.T0, case.tau
        error = measure(skeletal, *conditions) / measure(full, *conditions) - 1
        reported = case.T_final_error if case.reactor == "psr" else case.delay_error
        assert error == pytest.approx(reported, abs=3e-4)
        assert abs(error) <= LIMIT


def test_it_holds_between_its_conditions(out, detailed):
    full, skeletal = ct.Solution(detailed), ct.Solution(out / "skeletal.yaml")
    for conditions in itertools.product([0.8, 1.1], [1300, 1450], [np.nan, 3e-4]):
        expected = measure(full, *conditions)
        assert measure(skeletal, *conditions) == pytest.approx(expected, rel=2 * LIMIT)


def test_the_chemkin_file_is_the_same_mechanism(out, tmp_path):
    ck2yaml.convert(str(out / "skeletal.inp"), out_name=str(tmp_path / "again.yaml"), quiet=True)
    first, again = ct.Solution(out / "skeletal.yaml"), ct.Solution(tmp_path / "again.yaml")
    assert measure(again, 1, 1400) == pytest.approx(measure(first, 1, 1400), rel=1e-4)


def test_each_stage_removes_species(out):
    stages, species = pd.read_csv(out / "stages.csv"), pd.read_csv(out / "species.csv")
    assert stages.species[0] == 53 > stages.species[1] > stages.species[2]
    kept = species.species[species.removed_by.isna()]
    assert list(kept) == ct.Solution(out / "skeletal.yaml").species_names
    by_graph = species.removed_by == "graph"
    assert species.importance[by_graph].max() < species.importance[~by_graph].min()


def test_one_thread_finds_the_same(out, find):
    alone = find("--threads=1")
    for name in ("skeletal.yaml", "errors.csv", "stages.csv"):
        assert (alone / name).read_bytes() == (out / name).read_bytes()
