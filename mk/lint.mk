# `make lint` runs every linter, with warnings as errors; `make format` rewrites the C and C++.
# `make lint-tidy/host/case/load.c` runs clang-tidy on one file.

SOURCE_FOLDERS := $(wildcard abi firmware hal host kernels python qemu tests)
sources = $(sort $(shell find $(1) -type f -name '$(2)'))

FORMATTED = $(foreach suffix,c h cpp hpp,$(call sources,$(SOURCE_FOLDERS),*.$(suffix)))
SHELL_SCRIPTS = .ci/run $(shell grep -rlE '^.!/.*\b(ba)?sh$$' scripts $(SOURCE_FOLDERS))
TYPED_PYTHON = $(call sources,$(filter-out tests,$(SOURCE_FOLDERS)),*.py)

TIDY_HOST := $(addprefix lint-tidy/,$(wildcard host/*/*.c qemu/*.c tests/unit/*.c))
TIDY := $(TIDY_HOST)

.PHONY: lint lint-format lint-shell lint-python lint-tidy $(TIDY) format

lint: lint-format lint-shell lint-python lint-tidy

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

lint-tidy: $(TIDY)

$(TIDY_HOST): TIDY_FLAGS = $(HOST_FLAGS)

# -fno-caret-diagnostics drops only the count of warnings that system headers would have raised.
$(TIDY): lint-tidy/%: %
	$(call say,TIDY,$<)
	$(Q)clang-tidy --quiet $< -- -fno-caret-diagnostics $(TIDY_FLAGS)

format:
	$(Q)clang-format -i $(FORMATTED)
