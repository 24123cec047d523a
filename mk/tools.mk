# What `cradle doctor` needs: the list of packages, and cases to run.

$(BUILD)/obj/host/base/packages.o $(BUILD)/checked/host/base/packages.o: packages.txt

PAGE := host/analysis/estimate/page/page
$(BUILD)/obj/$(PAGE).o $(BUILD)/checked/$(PAGE).o: $(PAGE).css

share: $(SHARE)/example $(SHARE)/trial

$(SHARE)/example:
	@mkdir -p $(@D)
	$(Q)ln -sfnr kernels/copy $@

$(SHARE)/trial:
	@mkdir -p $(@D)
	$(Q)ln -sfnr host/tools/doctor/trial $@
