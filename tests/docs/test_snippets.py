"""Run or compile every fenced block of the manual; docs/contributing.md gives the rules."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.pages import PAGES, ROOT

HERE = Path(__file__).parent
INTERPRETERS = {
    "sh": ["bash", "-euo", "pipefail"],
    "python": [sys.executable],
    "julia": ["julia", "--startup-file=no", "--compile=min", "-O0"],
}
COMPILERS = {"c": ["cc", "-xc", "-std=c99"], "cpp": ["c++", "-xc++", "-std=c++11"]}
MAY_BE_MISSING = ["cmake", "gfortran", "julia", "mpicc", "mpirun"]


def pages_with(*languages):
    pairs = [(page, name) for page in PAGES for name in languages if page.snippets(name)]
    return pytest.mark.parametrize(("page", "language"), pairs, ids=str)


def need(words):
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    for program in MAY_BE_MISSING:
        if program in words and not shutil.which(program):
            give_up(f"{program} is not on the PATH")
    if "cmake" in words:  # Debian's packages bring an older one with them
        version = re.findall(r"\d+", subprocess.check_output(["cmake", "--version"], text=True))
        if [int(part) for part in version[:2]] < [4, 4]:
            give_up("the cmake on the PATH is older than 4.4")


def lift(pattern, block):
    """The lines of a fragment that must come first, and the rest."""
    lines = re.compile(rf"^{pattern}.*", re.MULTILINE)
    return "\n".join(lines.findall(block.code)), lines.sub("", block.code)


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_no_block_escapes(page, run_command):
    for block in page.blocks:
        if block.is_file:
            assert page.snippets("sh"), f"no command can use {block.label}"
        elif block.is_excused and block.language == "sh":
            run_command("bash", "-n", input=block.code)
        elif block.is_excused and block.language == "python":
            ast.parse(block.code)
        else:
            assert block.language in [*INTERPRETERS, *COMPILERS, "fortran", "text"], block.line


@pages_with(*INTERPRETERS)
def test_scripts_run(page, language, run_script):
    script = page.script(language)
    need(INTERPRETERS[language] + script.split())
    run_script(page, script, *INTERPRETERS[language])


@pages_with(*COMPILERS)
def test_c_compiles(page, language, run_command, tmp_path):
    source = '#include "context.h"\n'
    for block in page.snippets(language):
        includes, body = lift("#include", block)
        source += f"{includes}\nvoid at_{block.line}(void) {{\n"
        source += f'#line {block.line} "{page}"\n{body}}}\n'
    compiler, *flags = COMPILERS[language]
    compiler = "mpicc" if "mpi.h" in source else compiler
    need([compiler])
    flags += ["-fsyntax-only", "-fopenmp", "-Wall", "-Wno-unused", "-Werror"]
    flags += [f"-I{path}" for path in (HERE, ROOT / "include", ROOT / "examples/mpi")]
    (tmp_path / "fragments").write_text(source, "utf-8")
    run_command(compiler, *flags, tmp_path / "fragments")


@pages_with("fortran")
def test_fortran_compiles(page, language, run_command, tmp_path):
    need(["gfortran"])
    source = "module fragments\ninclude 'context.f90'\ncontains\n"
    for block in page.snippets(language):
        uses, body = lift("use ", block)
        source += f"subroutine at_{block.line}\n{uses}\n{body}end subroutine\n"
    (tmp_path / "fragments.f90").write_text(f"{source}end module\n", "utf-8")
    home = ROOT / "bindings" / "fortran"
    modules = [*sorted(home.glob("runtime/*.f90")), *sorted(home.glob("fitting/*.f90"))]
    flags = ["-fsyntax-only", "-std=f2018", "-fopenmp", f"-I{HERE}"]
    run_command("gfortran", *flags, *modules, "fragments.f90", cwd=tmp_path)
