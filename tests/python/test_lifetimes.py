"""Closing, collecting, pickling, interrupting and exiting."""

import copy
import gc
import pickle
import signal
import threading
import time
import weakref

import numpy as np
import pytest
from numpy.testing import assert_array_equal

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
        pcrem.Model.from_bytes(model.to_bytes()[:-100])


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


def test_progress(fire, quick, capsys):
    heard = []
    pcrem.reduce(fire, progress=lambda _, f: heard.append((f, threading.get_ident())), **quick)
    assert heard == sorted(heard) and heard[-1] == (1, threading.get_ident())
    pcrem.PCA().fit(fire)
    assert capsys.readouterr().err == ""
    pcrem.PCA(progress=True).fit(fire)
    assert "%" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        pcrem.reduce(fire, steps=10**6, progress=lambda *_: 1 / 0)
