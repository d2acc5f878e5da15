# A front door over meson; docs/install.md and docs/contributing.md describe each target.

BUILD = build
PREFIX ?= /usr/local

# Debian's packages that building and testing need, besides a compiler of C23.
PACKAGES = g++ gfortran libc6-dev meson ninja-build pkg-config zlib1g-dev libyaml-dev \
	libsundials-dev libopenblas-pthread-dev liblapacke-dev libcmocka-dev locales \
	python3-numpy python3-pandas python3-pytest python3-venv

# The python3 on PATH may be one, such as pyenv's, that does not see the packages above.
PYTHON = $(shell python3 -c 'import pandas, pytest' 2>/dev/null && echo python3 \
	|| echo /usr/bin/python3)
PYTEST_FLAGS = $(if $(CI),,-m 'not slow')
BENCH_PYTHON ?= $(BUILD)/peers/bin/python

# Meson would take a relative path from the build directory.
absolute = "$$(realpath -ms "$(patsubst ~/%,$(HOME)/%,$(1))")"

# Goals run in the order given, even with -j; ninja and meson use every core themselves.
.NOTPARALLEL:
.PHONY: all configure deps demo test bench lint format generate abi-baseline install clean

all: configure
	ninja -C $(BUILD)

configure:
	@command -v meson >/dev/null || { echo "meson is missing: run 'make deps' first" >&2; exit 1; }
	@if [ ! -f $(BUILD)/build.ninja ]; then meson setup $(BUILD) $(MESON_FLAGS); \
	$(if $(MESON_FLAGS),else meson configure $(BUILD) $(MESON_FLAGS);) fi

deps:
	@.ci/apt-install $(PACKAGES)

demo: configure
	ninja -C $(BUILD) pcrem
	$(BUILD)/pcrem reduce examples/data/poolfire.npz --pcs 10 --split time --out $(BUILD)/demo

test: all
	$(PYTHON) tests/run.py $(BUILD) $(PYTEST_FLAGS)

bench: all $(filter $(BUILD)/peers/%,$(BENCH_PYTHON))
	PCREM_BUILD=$(BUILD) $(BENCH_PYTHON) tests/bench/run.py $(BENCH_FLAGS)

$(BUILD)/peers/bin/python:
	if command -v micromamba >/dev/null; then \
		micromamba create -y -p $(call absolute,$(BUILD)/peers) -c conda-forge \
			python=3.12 numpy pandas scipy cantera=3.2 pytorch-cpu onnx onnxruntime \
		&& $@ -m pip install foamlib fluidfoam; \
	else \
		python3 -m venv $(BUILD)/peers && $@ -m pip install numpy pandas scipy 'cantera==3.2.*' \
			torch onnx onnxruntime foamlib fluidfoam; \
	fi || { rm -rf $(BUILD)/peers; exit 1; }

lint: configure
	BUILD_DIR=$(BUILD) .ci/lint

format:
	BUILD_DIR=$(BUILD) .ci/format

generate:
	python3 -m bindings.generate

abi-baseline:
	BUILD_DIR=$(BUILD) .ci/abi --refresh

# Meson would find out only after the build, and with a traceback, that it may not write.
# Under sudo it also leaves root's files in the build directory, which its owner must rewrite.
install: configure
	@top=$(call absolute,$(or $(DESTDIR),$(PREFIX))); mkdir -p "$$top" && [ -w "$$top" ] || { echo \
		"cannot write to $$top: run 'sudo make install', or set PREFIX=\$$HOME/.local" >&2; exit 1; }
	meson configure $(BUILD) --prefix $(call absolute,$(PREFIX))
	ninja -C $(BUILD)
	DESTDIR=$(if $(DESTDIR),$(call absolute,$(DESTDIR))) meson install -C $(BUILD) --no-rebuild
	@if [ -z "$(DESTDIR)" ] && [ -w /etc/ld.so.cache ]; then /sbin/ldconfig; fi
	@if [ -n "$$SUDO_UID" ]; then chown -R --reference=$(BUILD) $(BUILD); fi

clean:
	rm -rf $(BUILD)
