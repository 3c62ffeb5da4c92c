# Everything that the build needs comes from conda-forge, into .env. Nothing has to be activated.

export CONDA_PREFIX := $(CURDIR)/.env
export PATH := $(CONDA_PREFIX)/bin:$(PATH)

# A clone in another folder, with its own copy of the compiler, gets the same results from ccache.
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := true
export CCACHE_COMPILERCHECK := %compiler% --version

JOBS ?= $(shell nproc)
TARGET ?= script
SECONDS ?= 60
TOOLS := .env/bin
ENVIRONMENT := .env/.stamp
BUILD := build/release
CONFIGURED := $(BUILD)/build.ninja
BWCHAIN := $(BUILD)/bin/bwchain

CONDA ?= $(or $(shell command -v micromamba || command -v mamba || command -v conda),$(MAMBA_EXE),$(CONDA_EXE))
# Named one by one, because only then do all three installers take --override-channels.
PACKAGES = $(shell sed -n '/^dependencies:/,$$s/^ *- //p' environment.yml)
CXX_FILES = $(shell find stdlib compiler runtime cli tests -name '*.cpp' -o -name '*.h')

.PHONY: build demo test test-monitor abap-second-opinion lint format bench fuzz clean
.NOTPARALLEL:

build: $(CONFIGURED)
	$(TOOLS)/cmake --build $(BUILD) --parallel $(JOBS) --target bwchain

demo: build
	$(BWCHAIN) run examples/sales/sales.chain

test: $(CONFIGURED)
	$(TOOLS)/cmake --build $(BUILD) --parallel $(JOBS)
	$(TOOLS)/ctest --preset release --parallel $(JOBS)

# Needs chromium and chromedriver on the PATH.
test-monitor: build
	$(TOOLS)/python tests/monitor/page_test.py $(BWCHAIN)

# Needs node and npm on the PATH.
abap-second-opinion: $(ENVIRONMENT)
	npm install --prefix build/abaplint --no-save --no-audit --no-fund --ignore-scripts \
	  @abaplint/transpiler@2.14.33 @abaplint/runtime@2.14.33
	$(TOOLS)/python tests/abap/second_opinion.py build/abaplint/node_modules

# clang-tidy needs the generated parser's headers. rapidcheck's headers use what C++23 deprecates.
lint: $(CONFIGURED)
	$(TOOLS)/ruff check
	$(TOOLS)/ruff format --check
	$(TOOLS)/mypy --strict bench
	@echo clang-format
	@$(TOOLS)/clang-format --dry-run -Werror $(CXX_FILES)
	$(TOOLS)/cmake --build $(BUILD) --parallel $(JOBS) --target grammar
	@echo clang-tidy
	@printf '%s\n' $(filter %.cpp,$(CXX_FILES)) | xargs -n 1 -P $(JOBS) \
	  $(TOOLS)/clang-tidy -p $(BUILD) --quiet --extra-arg=-Wno-deprecated-declarations

format: $(ENVIRONMENT)
	@$(TOOLS)/clang-format -i $(CXX_FILES)
	$(TOOLS)/ruff format

bench: build
	$(TOOLS)/python bench/compare.py $(BWCHAIN) memory

# The corpus grows from run to run. An input that fails is saved beside it.
fuzz: $(ENVIRONMENT)
	$(TOOLS)/cmake --preset fuzz
	$(TOOLS)/cmake --build build/fuzz --parallel $(JOBS) --target fuzz_$(TARGET)
	mkdir -p build/fuzz/corpus/$(TARGET) build/fuzz/seeds/abap
	find tests examples bench -name '*.abap' -exec cp --parents {} build/fuzz/seeds/abap \;
	build/fuzz/bin/fuzz_$(TARGET) -max_total_time=$(SECONDS) -timeout=20 -max_len=4096 -print_final_stats=1 \
	  -artifact_prefix=build/fuzz/$(TARGET)- build/fuzz/corpus/$(TARGET) $(wildcard tests/fuzz/$(TARGET)) \
	  $(shell sed -n 's|^// libFuzzer: ||p' tests/fuzz/$(TARGET).cpp)

clean:
	rm -rf build .mypy_cache .ruff_cache

$(CONFIGURED): CMakePresets.json | $(ENVIRONMENT)
	$(TOOLS)/cmake --preset release
	@touch $@

$(ENVIRONMENT): environment.yml
	@test -n "$(CONDA)" || { \
	  echo "bwchain gets its compiler and libraries from conda-forge." >&2; \
	  echo "Install micromamba, mamba or conda, put it on your PATH, and run make again." >&2; exit 1; }
	env -u CONDA_PREFIX "$(CONDA)" $(if $(wildcard .env/conda-meta/history),install,create) --yes --quiet \
	  --prefix "$(CONDA_PREFIX)" --override-channels --channel conda-forge $(PACKAGES)
	@touch $@
