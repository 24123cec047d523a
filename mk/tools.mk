# What `cradle doctor` needs: the list of packages, and a case to run.

$(BUILD)/obj/host/base/packages.o $(BUILD)/checked/host/base/packages.o: packages.txt

share: $(SHARE)/example

$(SHARE)/example:
	@mkdir -p $(@D)
	$(Q)ln -sfnr kernels/copy $@
