# `make run`: one kernel pair in detail, then every case in kernels/.

.PHONY: run
run: all
	@printf '\n== A reader and a writer copy a tensor on a simulated p150\n\n'
	$(CRADLE) run kernels/copy/copy.yaml --stats
	@printf '\n== Every kernel in kernels/: compiled for rv32, run under QEMU, its tensors checked\n\n'
	$(CRADLE) test kernels
