"""The public headers, as other people's compilers see them."""

import os
import subprocess
from pathlib import Path

import pytest

INCLUDE = Path(__file__).resolve().parents[2] / "include"
HEADERS = sorted(path.name for path in (INCLUDE / "pcrem").glob("*.h"))
C99 = [*os.environ.get("CC", "cc").split(), "-xc", "-std=c99", "-Wstrict-prototypes"]
CXX11 = [*os.environ.get("CXX", "c++").split(), "-xc++", "-std=c++11"]


def compile_text(compiler, text, *flags):
    command = [*compiler, "-pedantic", "-Wall", "-Wextra", "-Werror", f"-I{INCLUDE}", "-", *flags]
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("compiler", [C99, CXX11], ids=["c99", "c++11"])
@pytest.mark.parametrize("header", HEADERS)
def test_header_compiles_alone_and_twice(compiler, header):
    compile_text(compiler, f"#include <pcrem/{header}>\n" * 2, "-fsyntax-only")


def test_main_header_includes_every_other():
    used = compile_text(C99, "#include <pcrem/pcrem.h>\n", "-MM")
    assert [header for header in HEADERS if f"pcrem/{header}" not in used] == []


def test_flags_keep_their_values():
    """No signature names their enum, so abidiff cannot see it."""
    text = """#include <pcrem/pcrem.h>
        static_assert(PCREM_FLAG_NOT_FINITE == 1, "");
        static_assert(PCREM_FLAG_OUTSIDE == 2, "");
        static_assert(PCREM_FLAG_PRESSURE == 4, "");
    """
    compile_text(CXX11, text, "-fsyntax-only")
