"""Closing, collecting, pickling, interrupting and exiting."""

import copy
import gc
import inspect
import pickle
import signal
import threading
import time
import weakref

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import pcrem


def test_a_closed_handle_raises(model, fire, states, scores, tmp_path):
    with model:
        basis = model.basis
        model.evaluate(scores)
    model.close()
    with pcrem.Dataset(fire) as data:
        view = data.select(["T"])
    for call in (
        lambda: model.evaluate(scores),
        lambda: model.project(states),
        lambda: model.save(tmp_path / "model.npz"),
        lambda: pcrem.Sensitivity(model, fire),
        lambda: pcrem.reduce(data),
        lambda: data["T"],
    ):
        with pytest.raises(pcrem.ArgumentError, match="closed"):
            call()
    assert_array_equal(basis.project(states), scores)
    assert_array_equal(view["T"], fire["T"])


def test_a_handle_of_another_kind_raises(model, fire):
    with pytest.raises(TypeError, match="Model, not Basis"):
        pcrem.Sensitivity(model.basis, fire)
    for result in pcrem.Basis, pcrem.Candidate, pcrem.Reduction, pcrem.Selection, pcrem.Skeleton:
        with pytest.raises(TypeError, match="result of other calls"):
            result("data.npz")


def test_closing_under_another_thread(model, scores):
    own, cells = copy.copy(model), np.tile(scores, (200, 1))
    expected, correct, started = model.evaluate(cells), [], threading.Event()

    def work():
        with pytest.raises(pcrem.ArgumentError, match="closed"):
            while True:
                correct.append(np.array_equal(own.evaluate(cells), expected))
                started.set()

    thread = threading.Thread(target=work)
    thread.start()
    assert started.wait(60)
    own.close()
    thread.join()
    assert all(correct)


def test_an_array_lives_until_its_last_reader_goes():
    array = np.arange(5.0)
    alive = weakref.ref(array)
    view = pcrem.Dataset({"T": array}).filter("T", 3)
    with pytest.raises(pcrem.DataError):
        pcrem.Dataset({"T": np.ones(2), "H2": array})
    del array
    gc.collect()
    assert view["T"].tolist() == [3, 4]
    del view
    assert alive() is None


def test_models_pickle(model, scores):
    assert_array_equal(pickle.loads(pickle.dumps(model)).evaluate(scores), model.evaluate(scores))
    with pytest.raises(pcrem.FormatError):
        pcrem.Model(bytearray(model.to_bytes()[:-100]))


def test_chemistry_pickles(root, every):
    fractions = np.full(len(every.species), 1 / len(every.species))
    gases = every, pickle.loads(pickle.dumps(every))
    assert_allclose(*(gas.evaluate("sources,D", 1500, 1e5, fractions) for gas in gases), rtol=1e-12)
    closure = pcrem.Closure(root / "tests/closure/version1/closure.npz")
    closures = closure, pickle.loads(pickle.dumps(closure))
    assert_array_equal(*(each.retrieve(1500, 1e5, np.full(6, 1 / 6)) for each in closures))
    hybrid = pcrem.Hybrid(root / "tests/hybrid/version1/hybrid.npz")
    assert repr(pickle.loads(pickle.dumps(hybrid)).table("species")) == repr(
        hybrid.table("species")
    )
    with pytest.raises(TypeError, match="Integrator cannot be pickled"):
        pickle.dumps(pcrem.Integrator(every))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_closing_a_copy_spares_the_original(model, states, scores, duplicate):
    expected = model.evaluate(scores)
    with duplicate(model) as twin:
        assert_array_equal(twin.evaluate(scores), expected)
    with pytest.raises(pcrem.ArgumentError, match="this Model is closed"):
        twin.project(states)
    assert_array_equal(model.evaluate(model.project(states)), expected)


def test_a_deep_copy_of_a_dataset_has_its_own_values():
    values = np.zeros(2)
    own = copy.deepcopy(pcrem.Dataset({"T": values}))
    values += 1
    assert own["T"].tolist() == [0, 0]


def test_each_object_says_what_it_is(reduction, model, fire, every):
    sensitivity = pcrem.Sensitivity(model, fire, sensitivity_rows=50)
    for shown, words in (
        (reduction, "Reduction: PCREM-15"),
        (model, "Model: 18 variables, 5 PCs, 24 targets"),
        (model.basis, "Basis: 5 PCs of C2H2 "),
        (pcrem.Dataset({"T": [1, 2], "p": 1e5}), "Dataset: 2 rows of T p"),
        (sensitivity, " H2O2"),
        (sensitivity.retain(9), "Candidate: PCREM-9"),
        (pcrem.Topology("mm17"), "Topology: 15 reactions"),
        (pcrem.Integrator(every), "Integrator: 17 species"),
        (pcrem.Network([[[1, 2]]], [[0]], ["linear"]), "Network: 2 inputs, 1 outputs"),
    ):
        assert words in repr(shown)
        twin = copy.copy(shown)
        twin.close()
        assert repr(twin).endswith(": closed>")


def test_every_public_name_has_help():
    classes = [item for name in pcrem.__all__ if callable(item := getattr(pcrem, name))]
    methods = [m for c in classes for m in inspect.getmembers(c, inspect.isfunction)]
    public = [*classes, *(method for name, method in methods if not name.startswith("_"))]
    assert [item for item in public if not inspect.getdoc(item)] == []


def test_exit_with_borrowed_arrays(start_python):
    script = """
        import builtins, os, numpy, pcrem
        cycle = [pcrem.Dataset({"T": numpy.ones(9)})]
        cycle.append(cycle)
        builtins.kept, os.kept, numpy.kept = (pcrem.Dataset({"T": numpy.ones(9)}) for _ in "abc")
    """
    process = start_python(script)
    assert process.communicate(timeout=60) == ("", "") and process.returncode == 0


def test_ctrl_c_stops_a_training(start_python, fire_path):
    script = """
        import signal, sys, threading, pcrem
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def progress(stage, fraction):
            if stage == "training":
                print(stage, flush=True)
        try:
            pcrem.reduce(sys.argv[1], steps=10**6, patience=10**6, progress=progress)
        except KeyboardInterrupt:
            sys.exit(f"stopped, {threading.active_count()} thread")
    """
    with start_python(script, fire_path) as process:
        try:
            assert process.stdout.readline() == "training\n"
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=10)[1] == "stopped, 1 thread\n"
        finally:
            process.kill()


def test_the_gil_is_released(model, scores):
    cells = np.tile(scores, (500_000 // len(scores), 1)).astype(np.float32)
    out = np.zeros((len(cells), len(model.targets)), np.float32)
    thread = threading.Thread(target=model.evaluate, args=[cells], kwargs={"out": out})
    thread.start()
    seen_half_done = False
    while thread.is_alive():
        seen_half_done |= bool(out[0].any() and not out[-1].any())
    assert seen_half_done


def test_progress(fire, fire_path, quick, capsys):
    heard = []
    pcrem.reduce(fire_path, progress=lambda _, f: heard.append((f, threading.get_ident())), **quick)
    assert heard == sorted(heard) and heard[-1] == (1, threading.get_ident())
    pcrem.PCA().fit(fire)
    assert capsys.readouterr().err == ""
    pcrem.PCA(progress=True).fit(fire)
    assert "%" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        pcrem.reduce(fire, steps=10**6, progress=lambda *_: 1 / 0)
