# `make run`: one program in detail, then every case in kernels/.

.PHONY: run
run: all
	@printf '\n== A reader, a compute kernel and a writer add two tensors on a simulated p150\n\n'
	$(CRADLE) run kernels/add/add.yaml --stats
	@printf '\n== Every kernel in kernels/: compiled for rv32, run under QEMU, its tensors checked\n\n'
	$(CRADLE) test kernels
