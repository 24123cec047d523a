// The names of the compute library's choices. Data-movement kernels use some, to prepare a
// reduction's inputs.
#pragma once

#include "tensix_types.h"

namespace ckernel {

// A compute kernel sees all of this namespace, and may have a SUM or a ROW of its own.
#ifdef COMPILE_FOR_TRISC
#define CRADLE_CHOICE enum class
#else
#define CRADLE_CHOICE enum
#endif

CRADLE_CHOICE PoolType{SUM, AVG, MAX, MIN};
CRADLE_CHOICE ReduceDim{REDUCE_ROW, REDUCE_COL, REDUCE_SCALAR};
CRADLE_CHOICE BroadcastType{NONE, COL, ROW, SCALAR};
CRADLE_CHOICE DstSync{SyncHalf, SyncFull};

enum class ReluType : uint8_t { NO_RELU, ZERO_RELU, MIN_THRESHOLD_RELU, MAX_THRESHOLD_RELU };
enum class EltwiseBinaryReuseDestType { NONE, DEST_TO_SRCA, DEST_TO_SRCB };
enum class MathFidelity : uint8_t { LoFi = 0, HiFi2 = 2, HiFi3 = 3, HiFi4 = 4 };
enum class Transpose : uint8_t { None, IntraFace, InterFace, Both };
enum class PackMode : uint8_t { Default, Untilize, Tilize };
enum class p_dim_stride_target { IGNORE, FACE_ROW_MAJOR };

// Older kernels leave out the scope of these.
enum DataCopyType { A2D, B2D };
enum EltwiseBinaryType { ELWMUL, ELWDIV, ELWADD, ELWSUB, ELWLESS };

inline constexpr bool UnpackToDestEn = true;
inline constexpr bool UnpackToDestDis = false;

// What the packer clamps. A threshold has a bfloat16's bits.
class ReluConfig {
public:
    static constexpr ReluConfig none() { return {ReluType::NO_RELU, 0}; }
    static constexpr ReluConfig zero() { return {ReluType::ZERO_RELU, 0}; }
    static constexpr ReluConfig min_threshold(uint32_t bits) {
        return {ReluType::MIN_THRESHOLD_RELU, bits};
    }
    static constexpr ReluConfig max_threshold(uint32_t bits) {
        return {ReluType::MAX_THRESHOLD_RELU, bits};
    }
    static constexpr ReluConfig from_packed(uint32_t word) {
        return {static_cast<ReluType>(word % 4), word >> 16};
    }

    constexpr ReluType get_mode() const { return type; }
    constexpr uint32_t get_threshold() const { return limit; }

private:
    constexpr ReluConfig(ReluType mode, uint32_t bits) : type(mode), limit(bits) {}

    ReluType type;
    uint32_t limit;
};

} // namespace ckernel
