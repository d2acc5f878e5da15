"""Closures, against the detailed chemistry."""

import numpy as np
import pytest

import pcrem


@pytest.fixture
def path(root):
    return root / "tests" / "closure" / "version1" / "closure.npz"


def ignite(mechanism):
    sweep = pcrem.simulate(mechanism, fuel="H2", temperatures=[1200, 1400], rows_per_case=300)
    return sweep.dataset()


def test_a_step_follows_the_detailed_chemistry(path, shared_dir):
    gas = pcrem.Mechanism(shared_dir / "mechanisms" / "h2-burke2012" / "chem.inp")
    closure, burning = pcrem.Closure(path.read_bytes()), ignite(gas).filter("T", 1450, 2000)
    assert closure.retained == ("H2", "O2", "H2O", "H", "OH", "N2")
    assert closure.range("step") == pytest.approx((1e-7, 1e-6))
    before, exact = closure.fold(burning), burning.to_array(gas.species)
    fractions, temperatures = np.float32(before), np.float32(burning["T"])
    times, flags = closure.advance(1e-6, temperatures, 101325, fractions)
    pcrem.Integrator(gas).advance(1e-6, burning["T"], 101325, exact)
    change = closure.fold(dict(zip(gas.species, exact.T, strict=True))) - before
    assert abs(fractions - before - change).sum() < 0.1 * abs(change).sum()
    assert times.dtype == np.float32 and np.all(times < 1) and np.all(temperatures > burning["T"])
    assert not np.any(flags & pcrem.Flag.NOT_FINITE)

    whole = closure.retrieve(burning["T"], 101325, before)
    np.testing.assert_allclose(closure.fold(whole[0]), before[0], atol=1e-14)
    assert whole[:, closure.species.index("O")].sum() == pytest.approx(burning["O"].sum(), rel=0.3)


def test_one_cell_and_a_closed_closure(path):
    with pcrem.Closure(path) as closure:
        cell = np.array([np.nan, 0, 0.2, 0, 0, 0, 0.8])
        assert closure.advance(1e-6, cell[0, ...], 1e5, cell[1:]).flags == pcrem.Flag.NOT_FINITE
    with pytest.raises(pcrem.ArgumentError, match="closed"):
        closure.retrieve(1000, 1e5, cell[1:])


def test_training_and_retraining(every_path, tmp_path):
    ignitions = ignite(every_path)
    brief = {"states": 1000, "steps": 10, "hidden": [8, 8], "time_steps": [1e-7, 1e-6]}
    first = pcrem.Closure.train(ignitions, every_path, variables="H2,O2,H2O,H,OH", **brief)
    flagged = ignitions.select(["T", "p", *first.retained])
    first.retrain(ignitions, every_path, flagged, **brief).save(tmp_path / "closure.npz")
    table = pcrem.Closure(tmp_path / "closure.npz").describe()
    assert set(table["species"][table["role"] == "retained"]) == {"H2", "O2", "H2O", "H", "OH"}
