# gdb's commands are part of the Python package. qemu/gdb_setup.py finds them as share/cradle/gdb,
# so whatever installs share/cradle must take that folder along.

share: $(SHARE)/gdb

$(SHARE)/gdb:
	@mkdir -p $(@D)
	$(Q)ln -sfnr python/cradle/gdb $@
