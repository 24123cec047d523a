/*
 * A kernel image. The host preprocesses this file, and defines __code_slot and __local_ram_bytes.
 *
 *   the code slot   code, then constants that only the HAL reads
 *   local RAM       the stack, growing down from .data; then .data, TLS and .bss, up to the top
 *
 * Data that does not fit reaches below local RAM, and the host refuses the image.
 */
#include "abi/memory_map.h"

#define ROUNDED(section) ALIGN(SIZEOF(section), DATA_ALIGNMENT)
#define DATA_ALIGNMENT MAX(MAX(16, TLS_ALIGNMENT), MAX(ALIGNOF(.data), ALIGNOF(.bss)))
#define TLS_ALIGNMENT MAX(ALIGNOF(.tdata), ALIGNOF(.tbss))
#define LOCAL_RAM_TOP (CRADLE_LOCAL_RAM_BASE + __local_ram_bytes)

OUTPUT_ARCH(riscv)
ENTRY(_start)

PHDRS {
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
    tls PT_TLS;
}

cradle_own_port = CRADLE_PORT_BASE;

SECTIONS {
    .text CRADLE_CODE_BASE + __code_slot * CRADLE_CODE_SLOT_BYTES : {
        KEEP(*(.text.start))
        *(.text .text.*)
    } :code

    .cradle.text_data : {
        *(.cradle.text_data .cradle.text_data.*)
        *(.*rodata._ZN6cradle9text_data*) /* hal/cradle/text.h */
    } :code

    ASSERT(__code_slot < CRADLE_CODE_SLOTS, "the program has more images than Cradle can load")
    ASSERT(. - ADDR(.text) <= CRADLE_CODE_SLOT_BYTES, "the code is larger than Cradle can load")

    . = LOCAL_RAM_TOP - ROUNDED(.data) - ROUNDED(.tdata) - ROUNDED(.tbss) - ROUNDED(.bss);
    __data_start = .;
    __global_pointer$ = LOCAL_RAM_TOP - 0x800;

    .data . : {
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        __init_array_end = .;
        KEEP(*(.fini_array .fini_array.*)) /* for host/image/statics.c to find */
        *(.rodata .rodata.* .srodata .srodata.* .data .data.* .sdata .sdata.* .got .got.*)
    } :data

    /* One thread runs an image, so the template of its variables serves as their storage. */
    .tdata __data_start + ROUNDED(.data) : {
        *(.tdata .tdata.*)
    } :data :tls
    __tls_base = __data_start + ROUNDED(.data);

    .tbss __tls_base + ROUNDED(.tdata) : {
        *(.tbss .tbss.* .tcommon)
    } :data :tls

    .bss __tls_base + ROUNDED(.tdata) + ROUNDED(.tbss) : {
        *(.sbss .sbss.* .scommon .bss .bss.* COMMON)
    } :data

    /DISCARD/ : {
        *(.eh_frame .note .note.*)
    }
}
