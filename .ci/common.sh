# shellcheck shell=bash
# What the stages share. Each runs from the repository's root and writes only under $build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
build=$(realpath -ms "${BUILD_DIR:-build}")
mkdir -p "$build"
# For pip's two builds to share. Without the second, a miss would run the preprocessor twice.
export CCACHE_DIR=$build/ccache CCACHE_DEPEND=1

# The files that git tracks, or would: sources PATTERN ...
sources() {
    git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
        if [[ -f $file ]]; then echo "$file"; fi
    done
}

# Make $build/NAME a build directory, with warnings as errors: configure NAME [MESON_FLAG ...]
configure() {
    local directory=$build/$1
    shift
    [[ -f $directory/build.ninja ]] || quietly meson setup "$directory" --werror "$@"
}

# The same with clang's sanitizers: instrument NAME SANITIZERS [MESON_FLAG ...]
instrument() {
    # Without their unrolling pragmas, the instrumented kernels compile in seconds, not minutes.
    local flags='-fno-sanitize-recover=all -D_Pragma(x)= -Wno-builtin-macro-redefined'
    CC=clang-22 CC_LD=lld configure "$1" -Db_sanitize="$2" -Dc_args="$flags -gline-tables-only" \
        -Db_lundef=false -Doptimization=1 "${@:3}"
}

# Run a command, and show its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        echo "$output"
        return 1
    }
}

# Put the pinned ruff and mypy on PATH, installing them when the pins have changed.
use_python_tools() {
    local tools=$build/tools
    if ! cmp -s .ci/requirements.txt "$tools/requirements.txt"; then
        python3 -m venv --clear "$tools"
        "$tools/bin/pip" install -q -r .ci/requirements.txt
        cp .ci/requirements.txt "$tools"
    fi
    PATH=$tools/bin:$PATH
}
