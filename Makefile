# `make` builds build/bin/cradle, `make run` runs the kernels in kernels/, `make test` tests it all.
# Add V=1 to see the commands.

BUILD ?= build
CROSS ?= riscv64-unknown-elf-
PYTHON ?= /usr/bin/python3
Q := $(if $(V),,@)
say = $(if $(V),,@printf '  %-5s %s\n' $(1) $(2))

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wundef -Werror
SHARE := $(BUILD)/share/cradle
CRADLE := $(BUILD)/bin/cradle

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(CRADLE) $(BUILD)/lib/libcradle.so share

FIRST_PARTS := mk/setup.mk mk/host.mk
include $(FIRST_PARTS)
include $(filter-out $(FIRST_PARTS),$(sort $(wildcard mk/*.mk)))

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
