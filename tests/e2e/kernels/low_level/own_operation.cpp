// Has an operation of its own, below the llk_* calls. Its argument picks a part to run, if any.
#include "api/compute/experimental/mul_reduce_scalar.h"
#include "ckernel_template.h"

void kernel_main() {
    switch (get_arg_val<uint32_t>(0)) {
    case 1:
        MATH(TTI_MVMUL(p_setrwc::CLR_NONE, 0, ADDR_MOD_0, 0)); // <-
        break;
    case 2:
        UNPACK(ckernel_template(1, 4, TT_OP_SETADCXX(p_setadc::UNP_A, 15, 0)).program()); // <-
        break;
    case 3:
        PACK(cfg_reg_rmw_tensix<PCK0_ADDR_CTRL_ZW_REG_0_Wstride_RMW>(512)); // <-
        break;
    case 4:
        UNPACK(_llk_unpack_A_<BroadcastType::NONE>(0, 0, 0)); // <-
        break;
    case 5:
        mul_reduce_scalar_init(0, 1); // <-
        break;
    case 6:
        PACK(semaphore_post(semaphore::PACK_DONE)); // <-
        break;
    }
}
