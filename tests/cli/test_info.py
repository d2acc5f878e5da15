"""pcrem info on the files of the other kinds of model."""

import numpy as np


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
