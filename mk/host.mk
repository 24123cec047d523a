# libcradle, the command, and the files that they look for under share/cradle.

LIBRARIES := glib-2.0 yaml-0.1 jansson libdw libelf libxxhash
# Its number rises when cradle.h breaks its callers. python/cradle/tree.py has it too.
SONAME := libcradle.so.1
CFLAGS ?= -O2 -g
HOST_FLAGS = -std=gnu11 -D_GNU_SOURCE -I. -Ihost/include \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
HOST_LIBS = $(shell pkg-config --libs $(LIBRARIES)) -lm

SUPERVISOR_SOURCE := host/base/supervisor/main.c
HOST_SOURCES := $(filter-out $(SUPERVISOR_SOURCE), \
	$(sort $(shell find host -name '*.c') $(wildcard qemu/*.c)))
CLI_SOURCES := $(filter host/cli/%,$(HOST_SOURCES))
TOOL_SOURCES := $(filter host/tools/%,$(HOST_SOURCES))
LIB_SOURCES := $(filter-out $(CLI_SOURCES) $(TOOL_SOURCES),$(HOST_SOURCES))
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/obj/%.o)

$(BUILD)/obj/%.o: %.c
	$(call say,CC,$<)
	@mkdir -p $(@D)
	$(Q)$(CC) $(HOST_FLAGS) $(WARNINGS) $(CFLAGS) -fPIC -fno-plt -fvisibility=hidden -MMD -MP -c $< -o $@

$(CRADLE): $(HOST_SOURCES:%.c=$(BUILD)/obj/%.o)
	$(call say,LD,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(HOST_LIBS) -o $@

$(BUILD)/lib/$(SONAME): $(LIB_OBJECTS)
	$(call say,LD,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,--no-undefined,-soname,$(SONAME) $^ $(HOST_LIBS) -o $@

$(BUILD)/lib/libcradle.so: $(BUILD)/lib/$(SONAME)
	$(Q)ln -sf $(SONAME) $@

# In the build tree these are links, so that an edit to the HAL takes effect at once.
SHARED_FOLDERS := abi hal linker python schema

.PHONY: share
share: $(SHARED_FOLDERS:%=$(SHARE)/%) $(SHARE)/firmware.elf $(SHARE)/plugin.so $(SHARE)/supervisor

$(SHARE)/supervisor: $(SUPERVISOR_SOURCE:%.c=$(BUILD)/obj/%.o)
	$(call say,LD,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@

PLUGIN_SOURCES := $(wildcard qemu/plugin/*.c) $(filter host/tensix/%,$(HOST_SOURCES))

$(SHARE)/plugin.so: $(PLUGIN_SOURCES:%.c=$(BUILD)/obj/%.o)
	$(call say,LD,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -shared $^ $(shell pkg-config --libs glib-2.0) -lm -o $@

$(SHARED_FOLDERS:%=$(SHARE)/%):
	@mkdir -p $(@D)
	$(Q)ln -sfnr $(@F) $@
