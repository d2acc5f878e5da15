#!/bin/bash
# Install as a packager would, then build and run programs outside the tree: run.sh BUILD
# shellcheck disable=SC2046 # pkg-config prints several words
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$root"/tests/install/{*.c,CMakeLists.txt} "$root/examples/data/poolfire.npz" .
unset LD_LIBRARY_PATH
export OPENBLAS_NUM_THREADS=1

# Say whether a check held, and stop if not: expect DESCRIPTION COMMAND ...
expect() {
    if "${@:2}" >log 2>&1; then echo "ok: $1"; else echo "FAILED: $1" && cat log && exit 1; fi
}
is_dynamic() { [[ $(objdump -p "$1") == *NEEDED*libpcrem* ]]; }
is_static() { ! is_dynamic "$1"; }

# Each pair fits a model and evaluates it, and all must find the same warm temperature.
pair_agrees() {
    rm -f model.npz
    "$1" poolfire.npz model.npz && found=$("$2" model.npz) && echo "found $found K" &&
        ((found > 300 && found < 2000 && found == ${first:=$found}))
}
check_programs() {
    expect "$1: shared programs need the shared libraries" is_dynamic "$2/fit_shared"
    expect "$1: static programs do not" is_static "$2/solve_static"
    expect "$1: shared programs run" pair_agrees "$2/fit_shared" "$2/solve_shared"
    expect "$1: static programs run" pair_agrees "$2/fit_static" "$2/solve_static"
}

prefix=$work/prefix
expect "make install" make -C "$root" install BUILD="$build" PREFIX="$prefix" DESTDIR="$work/stage"
expect "DESTDIR takes every file" test ! -e "$prefix"
mv "stage$prefix" "$prefix"
expect "no file lands outside PREFIX" test -z "$(find stage ! -type d)"
expect "no file names the stage or the tree" \
    test -z "$(grep -rlIF -e "$work/stage" -e "$root" "$prefix")"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
# Debian's static LAPACK needs the libgfortran of Debian's compiler, which cc may not be.
fortran=-L$(dirname "$(gfortran -print-file-name=libgfortran.a)")
link_by_pkg_config() {
    cc -std=c99 "$1.c" $(pkg-config --cflags --libs "$2") -Wl,-rpath,"$prefix/lib" -o "$1_shared" &&
        cc -std=c99 -static "$1.c" $(pkg-config --static --cflags --libs "$2") "$fortran" \
            -o "$1_static"
}
expect "pkg-config links pcrem" link_by_pkg_config fit pcrem
expect "pkg-config links pcrem_rt" link_by_pkg_config solve pcrem_rt
expect "C++ links" c++ -xc++ solve.c $(pkg-config --cflags --libs pcrem_rt) -o solve_cxx
check_programs pkg-config .
unset PKG_CONFIG_PATH

moved="$work/moved elsewhere"
mv "$prefix" "$moved"
expect "the moved tool runs" "$moved/bin/pcrem" info model.npz
expect "it loads the library beside it" grep -F "$moved" <(ldd "$moved/bin/pcrem")
expect "CMake finds the moved package" cmake -S . -B cmake -DCMAKE_PREFIX_PATH="$moved"
expect "CMake links all four targets" cmake --build cmake
check_programs CMake cmake
