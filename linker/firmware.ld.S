/* The firmware: code, then data on a page of its own, all below the arena. */
#include "abi/memory_map.h"

ENTRY(reset)

PHDRS {
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS {
    .text CRADLE_RAM_BASE : {
        KEEP(*(.text.reset))
        . = CRADLE_ENGINE_ENTRY - CRADLE_RAM_BASE;
        KEEP(*(.text.entry))
        *(.text.engine_call)
        *(.text .text.*)
        *(.rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(. + 4, CRADLE_PAGE_BYTES) - 4; /* see start.S */
        KEEP(*(.watchdog))
        /* QEMU runs a page that has a breakpoint one instruction at a time. */
        . = ALIGN(CRADLE_PAGE_BYTES);
        *(.debugger)
    } :code

    /* A store to a page that holds code would make QEMU translate that code again. */
    . = ALIGN(CRADLE_PAGE_BYTES);
    firmware_data_start = .;
    .data : { *(.sdata .sdata.* .data .data.*) } :data
    .bss : { *(.sbss .sbss.*) *(.bss .bss.* COMMON) } :data

    ASSERT(call_entry == CRADLE_ENGINE_ENTRY, "the HAL would call the wrong address")
    ASSERT(. <= CRADLE_ARENA_BASE, "the firmware runs into the arena")

    /DISCARD/ : { *(.eh_frame .comment) }
}
