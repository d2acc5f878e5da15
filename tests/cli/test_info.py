"""pcrem info on the files of the other kinds of model, and on mechanisms."""

import gzip

import numpy as np
import pytest


def test_a_closure(run_tool, pytestconfig):
    path = pytestconfig.rootpath / "tests/closure/version1/closure.npz"
    text, arrays = run_tool("info", path).stdout, np.load(path)
    assert f"transports {len(arrays['units'])} of {len(arrays['species'])} species" in text
    assert "step: {:.6g} to {:.6g} s".format(*arrays["ranges"][2]) in text
    assert set(arrays["species"]) <= set(text.split())


def test_a_hybrid_model(run_tool, pytestconfig):
    path = pytestconfig.rootpath / "tests/hybrid/version1/hybrid.npz"
    text = run_tool("info", path).stdout
    (row,) = (words for words in map(str.split, text.splitlines()) if words[:1] == ["T0"])
    assert "a hybrid model" in text
    assert list(map(float, row[1:3])) == list(np.load(path)["ranges"][0])


@pytest.mark.parametrize("name", ["h2.yaml", "h2.INP", "h2.dat"])
def test_a_gzipped_mechanism(run_tool, pytestconfig, tmp_path, name):
    plain, packed = tmp_path / name, tmp_path / f"{name}.gz"
    run_tool("mechanism", pytestconfig.rootpath / "examples/data/hydrogen.inp", "--out", plain)
    packed.write_bytes(gzip.compress(plain.read_bytes()))
    assert "a mechanism of 9 species and 17 reactions" in run_tool("info", packed).stdout
