# `make lint` runs every linter, with warnings as errors; `make format` rewrites the C and C++.
# `make lint-tidy/FILE` runs clang-tidy on one file.

SOURCE_FOLDERS := $(wildcard abi docs firmware hal host kernels python qemu tests)
sources = $(sort $(foreach suffix,$(2),$(shell find $(1) -type f -name '*.$(suffix)' 2>/dev/null)))

FORMATTED = $(call sources,$(SOURCE_FOLDERS),c h cpp hpp)
SHELL_SCRIPTS = .ci/run $(shell grep -rlE '^.!/.*\b(ba)?sh$$' scripts $(SOURCE_FOLDERS))
TYPED_PYTHON = $(call sources,$(filter-out tests,$(SOURCE_FOLDERS)),py)

.PHONY: lint lint-layers lint-format lint-shell lint-python lint-tidy format

lint: lint-layers lint-format lint-shell lint-python lint-tidy

lint-layers:
	$(call say,LINT,layers)
	$(Q)tests/lint/layers

lint-format:
	$(call say,LINT,clang-format)
	$(Q)clang-format --dry-run --Werror $(FORMATTED)

lint-shell:
	$(call say,LINT,shellcheck)
	$(Q)shellcheck $(SHELL_SCRIPTS)

lint-python:
	$(call say,LINT,"flake8 mypy")
	$(Q)$(PYTHON) -m flake8
	$(if $(TYPED_PYTHON),$(Q)$(PYTHON) -m mypy --cache-dir $(BUILD)/mypy $(TYPED_PYTHON))

format:
	$(Q)clang-format -i $(FORMATTED)

# clang-tidy sees each file as its own compiler does.

TIDY_HOST := $(addprefix lint-tidy/,$(call sources,host qemu tests/unit tests/fuzz,c))
TIDY_FIRMWARE := $(addprefix lint-tidy/,$(call sources,firmware,c))
TIDY_RUNTIME := $(addprefix lint-tidy/,$(call sources,hal tests/bench,c))
TIDY_KERNELS := $(addprefix lint-tidy/,$(call sources,hal kernels docs tests,cpp) \
	$(BUILD)/whole_hal.cpp $(BUILD)/whole_compute_hal.cpp)
# Compute kernels are checked one by one, with the code of all three threads.
COMPUTE_KERNELS := $(shell grep -lE '^.include "(api/compute/|compute_kernel_api|api/debug/dprint_tensix|sections)' \
	$(call sources,kernels docs tests,cpp))
TIDY_COMPUTE := $(addprefix lint-tidy/,$(COMPUTE_KERNELS) $(BUILD)/whole_compute_hal.cpp)

# A small kernel's time all goes on the HAL's headers, so those in these folders are checked in one
# file for each folder. A kernel with a line `// lint: FLAGS` is checked alone, with those flags.
BATCHED_FOLDERS := tests/e2e/kernels tests/field_bugs
batched = $(shell grep -L '^// lint:' $(filter-out $(COMPUTE_KERNELS),$(call sources,$(1),cpp)))
TIDY_BATCHES := $(BATCHED_FOLDERS:%=lint-tidy/$(BUILD)/batches/%.cpp)
TIDY_KERNELS += $(TIDY_BATCHES)

TIDY := $(TIDY_HOST) $(TIDY_FIRMWARE) $(TIDY_RUNTIME) $(TIDY_KERNELS)

CROSS_MAJOR = $(firstword $(subst ., ,$(shell $(CROSS)gcc -dumpversion)))
PICOLIBC_HEADERS = $(shell $(CROSS)gcc --specs=picolibc.specs -E -v -xc /dev/null 2>&1 | \
	grep -m1 '^ /[^ ]*picolibc[^ ]*$$')
TIDY_CROSS = --target=riscv32-unknown-elf -march=rv32imafd -mabi=ilp32 -nostdlibinc -I.
TIDY_CXX_HEADERS = $(addprefix -isystem ,hal/runtime/borrowed \
	$(wildcard /usr/include/c++/$(CROSS_MAJOR) /usr/include/*/c++/$(CROSS_MAJOR)))

$(TIDY_HOST): TIDY_FLAGS = $(HOST_FLAGS)
$(TIDY_FIRMWARE) $(TIDY_RUNTIME): TIDY_FLAGS = -std=gnu11 $(TIDY_CROSS) -isystem $(PICOLIBC_HEADERS)
$(TIDY_KERNELS): TIDY_FLAGS = -std=c++20 -fno-exceptions -Wno-deprecated-volatile $(TIDY_CROSS) \
	-Ihal $(TIDY_CXX_HEADERS) -isystem $(PICOLIBC_HEADERS) -include tests/lint/macros.h \
	$(addprefix -DKERNEL_COMPILE_TIME_ARGS=,$(TIDY_ARGS_$(basename $(<F)))) \
	$(shell sed -n 's|^// lint:||p' $<)

# Some of these rely on the wrapper to include the API, as upstream's kernels may.
$(filter-out $(TIDY_COMPUTE),$(filter lint-tidy/docs/% lint-tidy/tests/% $(TIDY_BATCHES),$(TIDY_KERNELS))): \
	TIDY_FLAGS += -include runtime/prelude.h
$(TIDY_COMPUTE): TIDY_FLAGS += -DCOMPILE_FOR_TRISC=1 -include runtime/compute_prelude.h

# The analyzer follows a function's paths until it has made this many nodes. With its default of
# 225,000, the few functions that use them all take most of the time of `make lint`.
ANALYZER_NODES ?= 20000

# The analyzer overlooks the initialiser of an aggregate base class, which every accessor has.
$(TIDY_KERNELS): TIDY_CHECKS = --checks=-clang-analyzer-*

# Compile-time arguments that the kernels' static assertions accept, in place of tests/lint/macros.h's.
TIDY_ARGS_epi_writer := 6,2,2,4096,1,0,2,1,2,64,2,64,2,64
TIDY_ARGS_fout_writer := 3,2,2,2,2,40,8,2,2048,2,192,2,2048
TIDY_ARGS_kpre_writer := 56,28,14,3,2,2,6,1,4,1,1,60,5,0,2,64,2,3072
TIDY_ARGS_loops := 0,2048,2,2048,2,2048
TIDY_ARGS_pairmap := 0,0,3,7,2,2,96,3,2,4,4,0,2048,2,128
TIDY_ARGS_sek_reader := 1,1,3,2,2,2,4096,2,2048,2,4096,2,2048,2,4096

HAL_HEADERS = $(filter-out hal/runtime/%,$(call sources,hal,h hpp))
COMPUTE_HEADERS = $(filter hal/api/compute/% hal/compute_kernel_api% hal/cradle/compute/% \
	hal/cradle/sfpi/% hal/sfpi.h %/compute_semaphore.h,$(HAL_HEADERS)) \
	$(shell grep -lE '^.include "(api/compute/co|api/debug/dprint_tensix|sfpi.h)' $(HAL_HEADERS))

# Together they include every header of the HAL but those that only refuse.
$(BUILD)/whole_hal.cpp: hal/runtime/prelude.h $(filter-out $(COMPUTE_HEADERS),$(HAL_HEADERS))
$(BUILD)/whole_compute_hal.cpp: $(COMPUTE_HEADERS)
$(BUILD)/whole_hal.cpp $(BUILD)/whole_compute_hal.cpp:
	@mkdir -p $(@D)
	$(Q)grep -L '^.error' $(filter-out hal/compute_kernel_api%,$^) | sed 's/.*/#include "&"/' >$@

$(BUILD)/batches/%.cpp: FORCE
	@mkdir -p $(@D)
	$(Q)tests/lint/batch $(call batched,$*) >$@

.PHONY: $(TIDY) FORCE
lint-tidy: $(filter-out $(addprefix lint-tidy/,$(call batched,$(BATCHED_FOLDERS))),$(TIDY))

# -fno-caret-diagnostics drops only the count of warnings that system headers would have raised.
$(TIDY): lint-tidy/%: %
	$(call say,TIDY,$<)
	$(Q)clang-tidy --quiet --config-file=.clang-tidy $(TIDY_CHECKS) $< -- \
		-fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES) \
		$(TIDY_FLAGS)
