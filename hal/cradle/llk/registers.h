// The coprocessor's configuration and general registers, and the MOP expander. Each way to reach
// them is refused, so a register's name stands for no real address.
#pragma once

#include "cradle/compute/unmodelled.h"

// The fields that kernels are known to name. Upstream has some thousands.
#define FIELD(name) inline constexpr uint32_t name##_ADDR32 = 0xFF, name##_RMW = 0xFF

// clang-format off
FIELD(ALU_ACC_CTRL_Zero_Flag_disabled_src); FIELD(ALU_ROUNDING_MODE_Fpu_srnd_en);
FIELD(CLR_DVALID_SrcA_Disable); FIELD(DEST_ACCESS_CFG_remap_addrs);
FIELD(DEST_ACCESS_CFG_swizzle_32b); FIELD(PACK_COUNTERS_SEC0_pack_reads_per_xy_plane);
FIELD(PCK0_ADDR_CTRL_ZW_REG_0_Wstride); FIELD(PCK0_ADDR_CTRL_ZW_REG_0_Zstride);
FIELD(PCK_DEST_RD_CTRL_Read_32b_data); FIELD(SCRATCH_SEC0_val); FIELD(SCRATCH_SEC1_val);
FIELD(SCRATCH_SEC2_val); FIELD(THCON_SEC0_REG0_TileDescriptor); FIELD(THCON_SEC0_REG2_Haloize_mode);
FIELD(THCON_SEC0_REG2_Out_data_format); FIELD(THCON_SEC0_REG3_Base_address);
FIELD(THCON_SEC0_REG3_Base_cntx1_address); FIELD(THCON_SEC0_REG5_Tile_x_dim_cntx0);
FIELD(THCON_SEC1_REG0_TileDescriptor); FIELD(THCON_SEC1_REG2_Out_data_format);
FIELD(THCON_SEC1_REG3_Base_address); FIELD(THCON_SEC1_REG3_Base_cntx1_address);
FIELD(UNP0_ADDR_CTRL_XY_REG_1_Ystride);
// clang-format on

#undef FIELD

#define RISCV_DEBUG_REG_DBG_FEATURE_DISABLE 0xFFB12068

namespace cradle {

template <Literal Feature>
struct UnmodelledWords {
    CRADLE_INLINE volatile uint32_t &operator[](uint32_t) const { refuse<Feature>(); }
    CRADLE_INLINE operator uint32_t() const { refuse<Feature>(); }

    template <typename Word>
    CRADLE_INLINE operator volatile Word *() const {
        refuse<Feature>();
    }
};

struct Mop {
    CRADLE_INLINE Mop(auto...) {}

#define METHOD(type, name) CRADLE_UNMODELLED_AS(static type, name, "the MOP expander")
    // clang-format off
    METHOD(void, set_start_op) METHOD(void, set_end_op) METHOD(void, set_end_ops)
    METHOD(void, set_loop_op0) METHOD(void, set_loop_op1) METHOD(void, set_last_inner_loop_instr)
    METHOD(void, set_last_outer_loop_instr) METHOD(void, program) METHOD(void, run)
    METHOD(void, program_and_run) METHOD(Mop, lA) METHOD(Mop, lB) METHOD(Mop, lBA) METHOD(Mop, lzA)
    METHOD(Mop, loopx1instr) METHOD(Mop, loopx2instr)
    // clang-format on
#undef METHOD
};

} // namespace cradle

namespace ckernel {

using ckernel_template = cradle::Mop;
using ckernel_unpack_template = cradle::Mop;

inline constexpr cradle::UnmodelledWords<"the coprocessor's general registers"> regfile;
inline constexpr cradle::UnmodelledWords<"stores to instrn_buffer"> instrn_buffer;
inline constexpr cradle::UnmodelledWords<"unp_cfg_context"> unp_cfg_context;
inline constexpr cradle::UnmodelledWords<"dest_offset_id"> dest_offset_id;

struct p_gpr_unpack {
    enum : uint32_t { PERF_UNPACK_NUM_TILES_1, PERF_UNPACK_NUM_TILES_2, PERF_UNPACK_NUM_TILES_3 };
};

#define ACCESS(type, name)                                                                         \
    CRADLE_UNMODELLED_AS(type, name, "the coprocessor's configuration registers")

// clang-format off
ACCESS(cradle::UnmodelledWords<"">, get_cfg_pointer)
ACCESS(cradle::UnmodelledWords<"">, get_cfg16_pointer)
ACCESS(uint32_t, cfg_read) ACCESS(void, cfg_write) ACCESS(void, cfg_rmw) ACCESS(void, cfg_rmw_gpr)
ACCESS(void, cfg_reg_rmw_tensix) ACCESS(void, flip_cfg_state_id) ACCESS(void, reset_cfg_state_id)
CRADLE_UNMODELLED(mop_run) CRADLE_UNMODELLED(mop_sync) CRADLE_UNMODELLED(reg_write)
CRADLE_UNMODELLED(sync_regfile_write) CRADLE_UNMODELLED(t6_mutex_acquire)
CRADLE_UNMODELLED(t6_mutex_release)
// clang-format on

#undef ACCESS

} // namespace ckernel
