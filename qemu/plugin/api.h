/*
 * The few functions of QEMU's plugin interface that are used. Distributions ship QEMU without its
 * header. No callback may use the hart's index that it is given: with one host thread, some
 * versions pass that of the hart which translated the block.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct qemu_plugin_tb;
struct qemu_plugin_insn;

enum { READS_NO_REGISTERS };
enum { ON_LOADS_AND_STORES = 3 };

typedef void instruction_callback(unsigned hart, void *context);
typedef void access_callback(unsigned hart, uint32_t description, uint64_t address, void *context);

/* Version 7 of the interface changed the callback, and added `context`. */
union translation_callback {
    void (*before_7)(uint64_t plugin, struct qemu_plugin_tb *block);
    void (*since_7)(struct qemu_plugin_tb *block, void *context);
};

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, union translation_callback callback,
                                           void *context);
/* It is called before the instruction runs. */
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *instruction,
                                            instruction_callback *callback, int flags,
                                            void *context);
/* It is called after the access, and not if that traps. */
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *instruction,
                                      access_callback *callback, int flags, int directions,
                                      void *context);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *instruction);
void *qemu_plugin_insn_haddr(const struct qemu_plugin_insn *instruction);
