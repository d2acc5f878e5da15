"""The generator, against the compiled library."""

import re
import shutil
import subprocess
import sys
from dataclasses import astuple

import pytest

import pcrem
from bindings.generate import headers, options


def parse(body):
    return headers.parse_header("a.h", f"PCREM_BEGIN_DECLS\n{body}\nPCREM_END_DECLS\n")


def test_no_generated_file_has_drifted(root):
    subprocess.run([sys.executable, "-m", "bindings.generate", "--check"], cwd=root, check=True)


def test_drift_is_noticed_and_mended(root, tmp_path):
    for folder in "include", "bindings/generate", "lib/core":
        shutil.copytree(root / folder, tmp_path / folder)

    def generate(*flags):
        command = [sys.executable, "-m", "bindings.generate", *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    assert generate().returncode == generate("--check").returncode == 0
    header = tmp_path / "include/pcrem/buffer.h"
    header.write_text(header.read_text().replace("int64_t", "double"))
    done = generate("--check")
    assert done.returncode == 1 and "_raw.py is out of date" in done.stderr


def test_every_exported_function_is_read(build_dir):
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", build_dir / "libpcrem.so"])
    exported = set(re.findall(r" T (pcrem_\w+)", symbols.decode()))
    assert {function.name for function in headers.parse().functions} == exported


def test_the_options_are_those_of_the_library(root):
    parsed = options.parse(options.source())
    assert list(map(astuple, parsed)) == [
        tuple(r.values()) for r in pcrem.describe_options().rows()
    ]


def test_a_function_is_read_whole():
    (function,) = parse("""
        /** Do it;
         * well.
         * @param[in,out] names  Some
         *                       names.
         * @return A count. @since 0.2 */
        PCREM_API int64_t
        pcrem_do(const char *const *names, double x);""").functions
    assert (function.doc, function.returns, function.since) == ("Do it; well.", "A count.", "0.2")
    assert list(map(astuple, function.parameters)) == [
        ("names", ("const char *const *", "char", True, 2), "in,out", "Some names."),
        ("x", ("double", "double", False, 0), "", ""),
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("PCREM_API void pcrem_do(void);", "no doc comment"),
        ("/** A. */ typedef struct a { int b; } a;", "cannot read"),
        ("/** A. */ typedef enum a { B } a;", "needs a value"),
        ("/** A. @param[in] b  B. */ PCREM_API void pcrem_do(int c);", "does not take"),
    ],
)
def test_what_cannot_be_read_is_an_error(body, message):
    with pytest.raises(ValueError, match=message):
        parse(body)
