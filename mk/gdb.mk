# What runs inside gdb is python/cradle/gdb. share/cradle holds it as `gdb`, and its entry point as
# qemu/gdb_setup.py, the path that users' editors name. Whatever installs must take both along.

share: $(SHARE)/gdb $(SHARE)/qemu/gdb_setup.py

$(SHARE)/gdb:
	@mkdir -p $(@D)
	$(Q)ln -sfnr python/cradle/gdb $@

$(SHARE)/qemu/gdb_setup.py:
	@rm -rf $(@D) && mkdir -p $(@D)
	$(Q)ln -sfnr python/cradle/gdb/gdb_setup.py $@
