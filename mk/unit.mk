# The host's unit tests: one cmocka program for each tests/unit/test_*.c, under ASan and UBSan.
# They sit one folder below $(BUILD), as the command does, and so find the same share/cradle.

CHECKED := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/test_*.c))
UNIT_HELPERS := $(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c))

$(BUILD)/checked/%.o: %.c
	$(call say,CC,"$< (checked)")
	@mkdir -p $(@D)
	$(Q)$(CC) $(HOST_FLAGS) $(WARNINGS) $(CHECKED) -MMD -MP -c $< -o $@

$(BUILD)/checked/libcradle.a: $(patsubst %.c,$(BUILD)/checked/%.o,$(LIB_SOURCES) $(TOOL_SOURCES) $(UNIT_HELPERS))
	$(Q)rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/unit/%: $(BUILD)/checked/tests/unit/%.o $(BUILD)/checked/libcradle.a
	$(call say,LD,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CHECKED) $^ $(HOST_LIBS) -lcmocka -o $@

.PHONY: unit-tests
unit-tests: $(UNIT_TESTS)
