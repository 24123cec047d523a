# The firmware. It may use instructions that no board has: only kernels are held to a board's ISA.
# It is optimised as a whole, so that the path of a transfer has no calls although it spans files.
# It leaves s1 to s11 alone: under QEMU, saving them at each call costs more than spilling does.

FIRMWARE_SOURCES := $(wildcard firmware/*.c firmware/*.S)
FIRMWARE_FLAGS := -std=gnu11 -I. -mabi=ilp32
FIRMWARE_CC = $(CROSS)gcc --specs=picolibc.specs $(FIRMWARE_FLAGS)
FIRMWARE_CODE := -march=rv32imafd_zicsr_zba_zbb -O2 -g -mno-strict-align -mbranch-cost=8 \
	$(addprefix -ffixed-s,1 2 3 4 5 6 7 8 9 10 11) \
	-fno-jump-tables -fno-tree-loop-distribute-patterns -ffile-prefix-map=$(CURDIR)=.

$(BUILD)/firmware/%.o: firmware/%
	$(call say,RV32,$<)
	@mkdir -p $(@D)
	$(Q)$(FIRMWARE_CC) $(FIRMWARE_CODE) $(WARNINGS) -flto -MMD -MP -c $< -o $@

$(BUILD)/firmware/firmware.ld: linker/firmware.ld.S abi/memory_map.h
	@mkdir -p $(@D)
	$(Q)$(CROSS)gcc -I. -E -P $< -o $@

# Two steps, since that -march matches none of the toolchain's libraries.
$(BUILD)/firmware/whole.o: $(FIRMWARE_SOURCES:%=$(BUILD)/%.o)
	$(Q)$(CROSS)gcc $(FIRMWARE_FLAGS) $(FIRMWARE_CODE) $(WARNINGS) -flto -flto-partition=one \
		-flinker-output=nolto-rel -fwhole-program -nostdlib -r $^ -o $@

# Every run reads the file whole, and only gdb needs its debug information.
$(SHARE)/firmware.elf: $(BUILD)/firmware/whole.o $(BUILD)/firmware/firmware.ld
	$(call say,LD,$@)
	@mkdir -p $(@D)
	$(Q)$(FIRMWARE_CC) -march=rv32im -nostartfiles --oslib=semihost -T $(word 2,$^) $< -o $@ \
		-Wl,--compress-debug-sections=zlib
	$(Q)$(CROSS)objdump -d $@ > $(BUILD)/firmware/firmware.lst
