"""Run the C tests, then the Python tests, and count every case: run.py BUILD [PYTEST_FLAG ...]

Meson counts programs rather than cases, and takes cmocka's way of writing a skip for a failure.
When the variable CI is set, a skip fails the run.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
TAP_LINE = re.compile(r"^(ok|not ok) \d+ (?:- )?(# SKIP )?(.*)", re.MULTILINE)

Case = tuple[str, str]  # "passed", "failed" or "skipped", and a name


def meson_cases(log: Path) -> Iterator[Case]:
    for program in map(json.loads, log.read_text("utf-8").splitlines()):
        lines = TAP_LINE.findall(program.get("stdout", ""))
        for status, skip, name in lines:
            outcome = "skipped" if skip else "passed" if status == "ok" else "failed"
            yield outcome, f"{program['name']}: {name}"
        if program["result"] != "OK" or not lines:
            outcome = {"OK": "passed", "SKIP": "skipped"}.get(program["result"], "failed")
            yield outcome, program["name"]


def pytest_cases(log: Path) -> Iterator[Case]:
    for case in ElementTree.parse(log).iter("testcase"):
        name = f"{case.get('classname')}: {case.get('name')}"
        if case.find("failure") is not None or case.find("error") is not None:
            yield "failed", name
        else:
            yield "passed" if case.find("skipped") is None else "skipped", name


def tally(cases: list[Case]) -> str:
    counts = Counter(outcome for outcome, _ in cases)
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped"))


def main(build: Path, pytest_flags: list[str]) -> int:
    meson_log, pytest_log = build / "meson-logs" / "testlog.json", build / "pytest.xml"
    meson_log.unlink(missing_ok=True)
    pytest_log.unlink(missing_ok=True)
    commands = [
        ["meson", "test", "-C", str(build), "--print-errorlogs"],
        [sys.executable, "-m", "pytest", "-q", f"--junitxml={pytest_log}", *pytest_flags],
    ]
    environment = os.environ | {"PCREM_BUILD": str(build)}
    statuses = [subprocess.call(command, cwd=ROOT, env=environment) for command in commands]

    c_cases, python_cases = list(meson_cases(meson_log)), list(pytest_cases(pytest_log))
    cases = c_cases + python_cases
    outcomes = {outcome for outcome, _ in cases}
    print()
    for outcome, name in cases:
        if outcome != "passed":
            print(f"{outcome}: {name}")
    print(f"meson ran {len(c_cases)} cases and pytest {len(python_cases)}\n{tally(cases)}")
    if "skipped" in outcomes and os.environ.get("CI"):
        print("no test may be skipped when CI is set")
        return 1
    return int(any(statuses) or "failed" in outcomes)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
