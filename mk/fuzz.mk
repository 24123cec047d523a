# `make fuzz` runs each tests/fuzz/fuzz_NAME.c under libFuzzer; `make fuzz-NAME` runs one. Corpora
# and finds stay in $(BUILD)/fuzz. To repeat a find: $(BUILD)/fuzz/fuzz_NAME FILE.

FUZZ_SECONDS ?= 60
FUZZ := $(BUILD)/fuzz
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_RUNS := $(patsubst tests/fuzz/fuzz_%.c,fuzz-%,$(wildcard tests/fuzz/fuzz_*.c))

FUZZ_SEEDS_case = $(wildcard tests/fuzz/*.yaml kernels/*/*.yaml)
FUZZ_SEEDS_npy = $(wildcard kernels/cases/data/*.npy)

.PHONY: fuzz $(FUZZ_RUNS)
fuzz: $(FUZZ_RUNS)

$(FUZZ)/%.o: %.c
	$(call say,CC,"$< (fuzz)")
	@mkdir -p $(@D)
	$(Q)clang $(HOST_FLAGS) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c $< -o $@

$(FUZZ)/libcradle.a: $(LIB_SOURCES:%.c=$(FUZZ)/%.o)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

$(FUZZ)/fuzz_%: $(FUZZ)/tests/fuzz/fuzz_%.o $(FUZZ)/libcradle.a
	$(call say,LD,$@)
	$(Q)clang $(FUZZ_FLAGS) -fsanitize=fuzzer $^ $(HOST_LIBS) -o $@

# GLib's own allocator would hide its blocks from ASan.
$(FUZZ_RUNS): fuzz-%: $(FUZZ)/fuzz_% share
	$(call say,FUZZ,$*)
	@mkdir -p $(FUZZ)/corpus-$*
	$(if $(FUZZ_SEEDS_$*),$(Q)cp $(FUZZ_SEEDS_$*) $(FUZZ)/corpus-$*)
	$(Q)G_SLICE=always-malloc CRADLE_CACHE_DIR=$(abspath $(BUILD))/test-cache \
		FUZZ_CORPUS=$(FUZZ)/corpus-$* $< -max_total_time=$(FUZZ_SECONDS) -timeout=20 \
		-max_len=32768 -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix=$(FUZZ)/$*- $(FUZZ)/corpus-$*
