// What lies below the llk_* calls in upstream's library, for kernels that bring operations of their
// own. They build, and a run that reaches a part that Cradle does not model stops with its name.
#pragma once

#include "ckernel_defs.h"
#include "cradle/llk/fields.h"
#include "cradle/llk/instructions.h"
#include "cradle/llk/registers.h"

namespace ckernel {

enum Srcs { SrcA, SrcB, SrcC };

inline constexpr uint32_t DstTileSizeLog2[] = {6, 5, 4};

constexpr uint32_t masked_data_format(uint32_t format) {
    return format & 0xF;
}

constexpr bool is_32bit_input(uint32_t from, uint32_t to) {
    auto is_wide = [](uint32_t format) {
        const auto masked = static_cast<DataFormat>(masked_data_format(format));
        return masked == DataFormat::Int32 || masked == DataFormat::Float32;
    };
    return is_wide(from) && is_wide(to);
}

// clang-format off
namespace unpacker {

CRADLE_UNMODELLED(config_unpacker_x_end) CRADLE_UNMODELLED(configure_unpack_AB)
CRADLE_UNMODELLED(reset_config_context) CRADLE_UNMODELLED(set_dst_write_addr)
CRADLE_UNMODELLED(switch_config_context) CRADLE_UNMODELLED(unpack_to_dest_tile_done)
CRADLE_UNMODELLED(unpacker_addr_counter_init) CRADLE_UNMODELLED(wait_for_dest_available)
CRADLE_UNMODELLED(wait_for_idle) CRADLE_UNMODELLED(wait_for_next_context)

} // namespace unpacker

namespace math {

inline constexpr uint32_t replay_buf_offset = 16;

constexpr bool is_high_fidelity(MathFidelity fidelity) { return fidelity != MathFidelity::LoFi; }

CRADLE_UNMODELLED(clear_bank_valid) CRADLE_UNMODELLED(dest_section_flip)
CRADLE_UNMODELLED(get_dest_index_in_faces) CRADLE_UNMODELLED(incr_counters)
CRADLE_UNMODELLED(math_dest_wait) CRADLE_UNMODELLED(math_unpack_to_dest_math_ready)
CRADLE_UNMODELLED(math_unpack_to_dest_tile_ready) CRADLE_UNMODELLED(move_a2d_fixed_face)
CRADLE_UNMODELLED(move_d2a_fixed_face) CRADLE_UNMODELLED(move_d2a_row_broadcast_fixed_face)
CRADLE_UNMODELLED(move_d2b_fixed_face) CRADLE_UNMODELLED(set_math_semaphores)
CRADLE_UNMODELLED(wait_bank_valid) CRADLE_UNMODELLED(wait_math_semaphores)

} // namespace math

namespace packer {

CRADLE_UNMODELLED(configure_pack) CRADLE_UNMODELLED(flip_packer_dest_offset_id)
CRADLE_UNMODELLED(program_packer_destination)
CRADLE_UNMODELLED(program_packer_untilized_destination)
CRADLE_UNMODELLED(select_packer_dest_registers) CRADLE_UNMODELLED(set_packer_config)
CRADLE_UNMODELLED(set_packer_strides)

} // namespace packer

} // namespace ckernel

// As upstream's headers for these threads do.
#if defined(TRISC_UNPACK)
using namespace ckernel::unpacker;
#elif defined(TRISC_MATH)
using namespace ckernel::math;
#endif

CRADLE_UNMODELLED(is_valid_L1_address) CRADLE_UNMODELLED(llk_math_eltwise_unary_datacopy_uninit)
CRADLE_UNMODELLED(llk_math_set_fp32_dest_acc) CRADLE_UNMODELLED(llk_pack_set_fp32_dest_acc)
CRADLE_UNMODELLED(llk_pack_untilize_hw_configure)
CRADLE_UNMODELLED(llk_pack_untilize_hw_configure_disaggregated)
CRADLE_UNMODELLED(llk_pack_untilize_uninit) CRADLE_UNMODELLED(llk_unpack_A_uninit)
CRADLE_UNMODELLED(llk_unpack_dbg_feature_disable) CRADLE_UNMODELLED(llk_unpack_reduce)
CRADLE_UNMODELLED(llk_unpack_reduce_init) CRADLE_UNMODELLED(llk_unpack_tilize)
CRADLE_UNMODELLED(llk_unpack_tilizeA_B) CRADLE_UNMODELLED(llk_unpack_untilize_pass)

CRADLE_UNMODELLED(_llk_enable_int8_fpu_math_)
CRADLE_UNMODELLED(_llk_init_packer_dest_offset_registers_)
CRADLE_UNMODELLED(_llk_math_dbg_feature_disable_) CRADLE_UNMODELLED(_llk_math_dbg_feature_enable_)
CRADLE_UNMODELLED(_llk_math_dest_section_done_) CRADLE_UNMODELLED(_llk_math_eltwise_binary_)
CRADLE_UNMODELLED(_llk_math_eltwise_binary_init_)
CRADLE_UNMODELLED(_llk_math_eltwise_binary_uninit_)
CRADLE_UNMODELLED(_llk_math_eltwise_unary_datacopy_)
CRADLE_UNMODELLED(_llk_math_eltwise_unary_datacopy_init_)
CRADLE_UNMODELLED(_llk_math_eltwise_unary_datacopy_uninit_)
CRADLE_UNMODELLED(_llk_math_hw_configure_) CRADLE_UNMODELLED(_llk_math_matmul_)
CRADLE_UNMODELLED(_llk_math_matmul_init_) CRADLE_UNMODELLED(_llk_math_matmul_uninit_)
CRADLE_UNMODELLED(_llk_math_pack_sync_init_) CRADLE_UNMODELLED(_llk_math_reconfig_data_format_)
CRADLE_UNMODELLED(_llk_math_reconfig_data_format_srca_)
CRADLE_UNMODELLED(_llk_math_reconfig_data_format_srcb_) CRADLE_UNMODELLED(_llk_math_reconfig_remap_)
CRADLE_UNMODELLED(_llk_math_reduce_) CRADLE_UNMODELLED(_llk_math_reduce_init_)
CRADLE_UNMODELLED(_llk_math_reduce_uninit_) CRADLE_UNMODELLED(_llk_math_set_fp32_dest_acc_)
CRADLE_UNMODELLED(_llk_math_transpose_dest_) CRADLE_UNMODELLED(_llk_math_transpose_dest_init_)
CRADLE_UNMODELLED(_llk_math_transpose_dest_uninit_)
CRADLE_UNMODELLED(_llk_math_wait_for_dest_available_) CRADLE_UNMODELLED(_llk_pack_)
CRADLE_UNMODELLED(_llk_pack_configure_addrmod_) CRADLE_UNMODELLED(_llk_pack_dest_init_)
CRADLE_UNMODELLED(_llk_pack_dest_section_done_) CRADLE_UNMODELLED(_llk_pack_hw_configure_)
CRADLE_UNMODELLED(_llk_pack_init_) CRADLE_UNMODELLED(_llk_pack_mop_config_)
CRADLE_UNMODELLED(_llk_pack_reconfig_data_format_) CRADLE_UNMODELLED(_llk_pack_reconfig_l1_acc_)
CRADLE_UNMODELLED(_llk_pack_reduce_mask_clear_) CRADLE_UNMODELLED(_llk_pack_reduce_mask_config_)
CRADLE_UNMODELLED(_llk_pack_relu_config_) CRADLE_UNMODELLED(_llk_pack_rows_)
CRADLE_UNMODELLED(_llk_pack_rows_init_) CRADLE_UNMODELLED(_llk_pack_rows_uninit_)
CRADLE_UNMODELLED(_llk_pack_set_fp32_dest_acc_) CRADLE_UNMODELLED(_llk_pack_uninit_)
CRADLE_UNMODELLED(_llk_pack_untilize_) CRADLE_UNMODELLED(_llk_pack_untilize_init_)
CRADLE_UNMODELLED(_llk_pack_untilize_uninit_) CRADLE_UNMODELLED(_llk_packer_set_math_semaphore_)
CRADLE_UNMODELLED(_llk_packer_wait_for_math_done_) CRADLE_UNMODELLED(_llk_unpack_AB_)
CRADLE_UNMODELLED(_llk_unpack_AB_init_) CRADLE_UNMODELLED(_llk_unpack_AB_matmul_)
CRADLE_UNMODELLED(_llk_unpack_AB_matmul_init_) CRADLE_UNMODELLED(_llk_unpack_AB_matmul_uninit_)
CRADLE_UNMODELLED(_llk_unpack_AB_reduce_) CRADLE_UNMODELLED(_llk_unpack_AB_reduce_init_)
CRADLE_UNMODELLED(_llk_unpack_AB_uninit_) CRADLE_UNMODELLED(_llk_unpack_A_)
CRADLE_UNMODELLED(_llk_unpack_A_init_) CRADLE_UNMODELLED(_llk_unpack_A_uninit_)
CRADLE_UNMODELLED(_llk_unpack_configure_addresses_)
CRADLE_UNMODELLED(_llk_unpack_configure_single_address_)
CRADLE_UNMODELLED(_llk_unpack_configure_stoch_rnd_)
CRADLE_UNMODELLED(_llk_unpack_dbg_feature_disable_) CRADLE_UNMODELLED(_llk_unpack_hw_configure_)
CRADLE_UNMODELLED(_llk_unpack_reconfig_data_format_srca_impl_)
CRADLE_UNMODELLED(_llk_unpack_reconfig_data_format_srcb_impl_)
CRADLE_UNMODELLED(_llk_unpack_reduce_) CRADLE_UNMODELLED(_llk_unpack_reduce_init_)
CRADLE_UNMODELLED(_llk_unpack_set_srcb_dummy_valid_) CRADLE_UNMODELLED(_llk_unpack_tilizeA_B_)
CRADLE_UNMODELLED(_llk_unpack_tilizeA_B_init_) CRADLE_UNMODELLED(_llk_unpack_tilizeA_B_uninit_)
CRADLE_UNMODELLED(_llk_unpack_tilize_) CRADLE_UNMODELLED(_llk_unpack_tilize_init_)
CRADLE_UNMODELLED(_llk_unpack_tilize_uninit_) CRADLE_UNMODELLED(_llk_unpack_untilize_init_)
CRADLE_UNMODELLED(_llk_unpack_untilize_pass_) CRADLE_UNMODELLED(_llk_unpack_untilize_uninit_)
