"""What the built libraries give to a linker, and what they ask of it."""

import re
import subprocess

import pytest

from bindings.generate.headers import parse

LIBRARIES = ["libpcrem", "libpcrem_rt"]


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def symbols(library, *flags):
    """Each symbol's name, with any version, and nm's letter for its kind."""
    lines = output_of("nm", "--format=posix", *flags, library).splitlines()
    return dict(line.split()[:2] for line in lines if " " in line and not line.endswith(":"))


def exports(library):
    """Every exported symbol but the versions' own names."""
    found = symbols(library, "--dynamic", "--defined-only")
    return {name: kind for name, kind in found.items() if kind != "A"}


def dynamic_entries(library, tag):
    return re.findall(rf"^ +{tag} +(\S+)", output_of("objdump", "-p", library), re.MULTILINE)


@pytest.fixture(scope="module")
def declared():
    return {f"{function.name}@@PCREM_{function.since}": "T" for function in parse().functions}


def test_exports_are_exactly_the_headers_functions(build_dir, declared):
    assert exports(build_dir / "libpcrem.so") == declared


def test_runtime_exports_a_subset_with_all_of_the_workspace(build_dir, declared):
    runtime = exports(build_dir / "libpcrem_rt.so")
    assert runtime.items() < declared.items()
    assert {name for name in declared if name.startswith("pcrem_workspace_")} <= runtime.keys()


def test_runtime_needs_only_the_c_library_and_zlib(build_dir):
    sonames = dynamic_entries(build_dir / "libpcrem_rt.so", "NEEDED")
    needed = {name.split(".")[0] for name in sonames}
    loaders = {name for name in needed if name.startswith("ld-")}
    assert needed - loaders - {"libpthread"} == {"libc", "libm", "libz"}


@pytest.mark.parametrize("name", LIBRARIES)
def test_soname(build_dir, name):
    assert dynamic_entries(build_dir / f"{name}.so", "SONAME") == [f"{name}.so.0"]


@pytest.mark.parametrize("name", LIBRARIES)
def test_library_cannot_end_the_process_or_print(build_dir, name):
    imported = {s.split("@")[0] for s in symbols(build_dir / f"{name}.so", "--dynamic", "-u")}
    assert "free" in imported
    banned = {"exit", "_exit", "abort", "__assert_fail", "stdout", "stderr", "printf", "puts"}
    assert not imported & (banned | {"perror", "setlocale", "openblas_set_num_threads"})


@pytest.mark.parametrize("name", LIBRARIES)
def test_archive_is_whole_and_keeps_to_its_prefixes(build_dir, name):
    archive = build_dir / f"{name}.a"
    assert archive.read_bytes().startswith(b"!<arch>\n"), "a thin archive only names its objects"
    defined = symbols(archive, "--extern-only", "--defined-only").keys()
    assert defined >= {symbol.split("@")[0] for symbol in exports(build_dir / f"{name}.so")}
    assert {s for s in symbols(archive, "-u") if s.startswith("pcr")} <= defined
    assert [s for s in defined if not s.startswith(("pcr_", "pcrem_"))] == []
