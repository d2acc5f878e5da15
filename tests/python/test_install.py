"""pip installs a package that runs the main job away from the checkout. Needs a package index."""

import os
import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def run_python(tmp_path):
    """Run the interpreter of a new environment, which knows nothing of the checkout."""
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    hints = "PCREM_LIBRARY", "PYTHONPATH", "LD_LIBRARY_PATH"
    environment = {key: value for key, value in os.environ.items() if key not in hints}

    def run(*arguments):
        command = [tmp_path / "venv/bin/python", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return run


@pytest.fixture
def check_main_job(run_python, root, fire_path, tmp_path):
    def check():
        loaded = run_python("-c", "import pcrem; print(pcrem._library.library._name)")
        assert loaded.startswith(str(tmp_path / "venv"))
        example = root / "bindings/python/examples/poolfire.py"
        assert "Mean error in T" in run_python(example, fire_path, "out", "steps=60")
        assert (tmp_path / "out/report.html").is_file()

    return check


def test_a_wheel(run_python, check_main_job, root, tmp_path):
    run_python("-m", "pip", "wheel", "--no-deps", "--wheel-dir=dist", root)
    (wheel,) = (tmp_path / "dist").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        files = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {"pcrem/py.typed", "pcrem/libpcrem.so"} <= files
    assert all(name.startswith("pcrem/") and "__pycache__" not in name for name in files)
    run_python("-m", "pip", "install", wheel)
    check_main_job()


def test_a_git_url(run_python, check_main_job, root):
    run_python("-m", "pip", "install", f"git+{root.as_uri()}")
    check_main_job()
