# `make bench`, on an idle machine. SECTIONS='loops edit' picks among its parts.

.PHONY: bench
bench: all
	$(Q)CRADLE_BUILD=$(BUILD) PYTHONPATH=tests:python $(PYTHON) -B tests/bench/bench.py $(SECTIONS)
