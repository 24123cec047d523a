# `make test`: the unit tests, then the end-to-end tests on all processors.
# PYTEST_FLAGS='-k deadlock' picks among the latter. `make test-quick` runs those marked `quick`.

UNIT_RUNS = $(patsubst tests/unit/test_%.c,test-unit-%,$(wildcard tests/unit/test_*.c))
PYTEST = CRADLE_BUILD=$(BUILD) $(PYTHON) -m pytest -q -n auto

.PHONY: baseline test test-quick test-unit $(UNIT_RUNS)

test: all test-unit
	$(Q)$(PYTEST) $(PYTEST_FLAGS)

test-quick: all
	$(Q)$(PYTEST) -m quick $(PYTEST_FLAGS)

test-unit: $(UNIT_RUNS)

# A program that passes gets one line; one that fails, all that it printed.
$(UNIT_RUNS): test-unit-%: $(BUILD)/unit/test_% share
	$(Q)CRADLE_CACHE_DIR=$(abspath $(BUILD))/test-cache $< >$<.log 2>&1 || { cat $<.log; exit 1; }
	@printf '  %-5s %s: %s passed\n' TEST $* "$$(grep -c '^\[  *OK \]' $<.log)"

# After a change to kernels/ or the HAL that is meant to move their figures.
baseline: all
	$(CRADLE) test kernels --baseline kernels/baseline --update
