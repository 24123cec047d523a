# What `cradle doctor` and `cradle new` need: the list of packages, a case to run, and the schema.

$(BUILD)/obj/host/base/packages.o $(BUILD)/checked/host/base/packages.o: packages.txt

share: $(SHARE)/example $(SHARE)/schema

$(SHARE)/example: LINKED := kernels/copy
$(SHARE)/schema: LINKED := schema
$(SHARE)/example $(SHARE)/schema:
	@mkdir -p $(@D)
	$(Q)ln -sfnr $(LINKED) $@
