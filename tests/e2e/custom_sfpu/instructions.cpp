// The SFPU's instructions on a 16-bit DST: replayed, from the pack thread, and beside built-ins.
#include "api/compute/eltwise_unary/exp.h"
#include "ckernel_ops.h"
#include "lltt.h"
#include "rounds.h"

#ifdef ARCH_WORMHOLE
constexpr uint32_t STEP = ADDR_MOD_2, STAY = ADDR_MOD_3;
#else
constexpr uint32_t STEP = ADDR_MOD_6, STAY = ADDR_MOD_7;
#endif

// Twice the value, plus one.
static void record() {
    addr_mod_t{.dest = {.incr = 2}}.set(ADDR_MOD_6);
    lltt::record(3, 6);
    TTI_SFPLOAD(p_sfpu::LREG0, InstrModLoadStore::DEFAULT, STAY, 0);
    TTI_SFPMULI(0x4000, p_sfpu::LREG0, 0);
    TTI_NOP;
    TTI_SFPADD(p_sfpu::LCONST_1, p_sfpu::LREG0, p_sfpu::LCONST_1, p_sfpu::LREG1, 0);
    TTI_SFPNOP;
    TTI_SFPSTORE(p_sfpu::LREG1, InstrModLoadStore::DEFAULT, STEP, 0);
}

static void replay() {
    for (int i = 0; i < 8; i++)
        lltt::replay(3, 6);
}

// The formats for 16-bit integers move a float's bits too.
static void move_raw(uint32_t from, uint32_t /*unused*/, uint32_t to) {
    for (int i = 0; i < 8; i++) {
        TT_SFPLOAD(p_sfpu::LREG2, InstrModLoadStore::LO16, STAY, from * 64);
        TT_SFPSTORE(p_sfpu::LREG2, InstrModLoadStore::LO16, STEP, to * 64);
    }
}

// The built-in exponential's init loads log2(e) there.
static void store_constant() {
    for (int i = 0; i < 8; i++)
        dst_reg[i] = vConstFloatPrgm0;
}

static void load_same_constant() {
    vConstIntPrgm0 = 0x3FB8AA3B;
}

void kernel_main() {
    init_sfpu(IN, OUT);
    MATH(llk_math_eltwise_unary_sfpu_init<SfpuType::unused>(record));
    PACK(llk_math_eltwise_unary_sfpu_init<SfpuType::unused>(record));
    ROUND(_llk_math_eltwise_unary_sfpu_params_(replay, 1));

    load();
    hand_over();
    PACK(TT_SETC16(DEST_TARGET_REG_CFG_MATH_Offset_ADDR32, packer::get_packer_dest_offset()));
    PACK(_llk_math_eltwise_unary_sfpu_params_(replay, 2));
    PACK(TTI_STALLWAIT(p_stall::STALL_PACK, p_stall::WAIT_SFPU));
    store();

    ROUND(_llk_math_eltwise_binary_sfpu_params_(move_raw, 0, 0, 3));
    exp_tile_init();
    ROUND(_llk_math_eltwise_unary_sfpu_params_(store_constant, 1), load_same_constant(),
          exp_tile(0));
}
