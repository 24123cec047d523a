# What `cradle doctor` needs: the list of packages, and cases to run.

$(BUILD)/obj/host/base/packages.o $(BUILD)/checked/host/base/packages.o: packages.txt

share: $(SHARE)/example $(SHARE)/trial

$(SHARE)/example:
	@mkdir -p $(@D)
	$(Q)ln -sfnr kernels/copy $@

$(SHARE)/trial:
	@mkdir -p $(@D)
	$(Q)ln -sfnr host/tools/doctor/trial $@
