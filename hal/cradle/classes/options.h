// How a call of the class API is told what to do. April 2026 has an enum for each choice, and later
// versions one set of NocOptions. Each template argument is recognised by its type, so one
// implementation serves both.
#pragma once

#include <type_traits>

#include "internal/dataflow/dataflow_api_common.h"
#include "internal/risc_attribs.h"

namespace cradle::classes {

enum class NocOptions : uint32_t {
    DEFAULT = 0,
    TXN_ID = 1 << 0,
    POSTED = 1 << 1,
    CUSTOM_VC = 1 << 2,
    MCAST_INCL_SRC = 1 << 3,
    INLINE_L1 = 1 << 4,
    INLINE_REG = 1 << 5,
};

constexpr NocOptions operator|(NocOptions a, NocOptions b) {
    return NocOptions{static_cast<uint32_t>(a) | static_cast<uint32_t>(b)};
}

constexpr bool has_flag(NocOptions options, NocOptions flag) {
    return (static_cast<uint32_t>(options) & static_cast<uint32_t>(flag)) != 0;
}

// The values that CUSTOM_VC and TXN_ID call for.
struct NocOptVals {
    uint32_t vc = NOC_UNICAST_WRITE_VC;
    uint32_t trid = 0;
};

// The names that kernels reach through Noc::.
struct NocModes {
    enum class AddressType { NOC, LOCAL_L1 };
    enum class TxnIdMode { ENABLED, DISABLED };
    enum class ResponseMode { NON_POSTED, POSTED };
    enum class BarrierMode { TXN_ID, FULL };
    enum class McastMode { INCLUDE_SRC, EXCLUDE_SRC };
    enum class VcSelection { DEFAULT, CUSTOM };

    static constexpr uint32_t INVALID_TXN_ID = 0xFFFFFFFF;
};

// What the template arguments of one call come to.
template <auto... Settings>
class Choices {
    template <typename Setting, typename T>
    static constexpr bool asks_for(Setting setting, T wanted) {
        if constexpr (!std::is_same_v<Setting, T>)
            return false;
        else if constexpr (std::is_same_v<T, NocOptions>)
            return has_flag(setting, wanted);
        else
            return setting == wanted;
    }

    static constexpr bool is_among([[maybe_unused]] auto wanted) {
        return (asks_for(Settings, wanted) || ...);
    }

    // A bool only switches upstream's tracing; any other number is the largest size to expect.
    template <typename T>
    static constexpr bool promises_one_packet(T setting) {
        if constexpr (std::is_convertible_v<T, uint32_t> && !std::is_same_v<T, bool>)
            return setting <= NOC_MAX_BURST_SIZE;
        return false;
    }

public:
    static constexpr bool tagged = is_among(NocOptions::TXN_ID) ||
                                   is_among(NocModes::TxnIdMode::ENABLED) ||
                                   is_among(NocModes::BarrierMode::TXN_ID);
    static constexpr bool posted =
        is_among(NocOptions::POSTED) || is_among(NocModes::ResponseMode::POSTED);
    static constexpr bool custom_vc =
        is_among(NocOptions::CUSTOM_VC) || is_among(NocModes::VcSelection::CUSTOM);
    static constexpr bool loopback =
        is_among(NocOptions::MCAST_INCL_SRC) || is_among(NocModes::McastMode::INCLUDE_SRC);
    static constexpr bool one_packet = (promises_one_packet(Settings) || ...);
    static constexpr uint32_t max_page_size = NOC_MAX_BURST_SIZE + (one_packet ? 0 : 1);
    static constexpr InlineWriteDst inline_dst =
        is_among(NocOptions::INLINE_L1) || is_among(InlineWriteDst::L1) ? InlineWriteDst::L1
        : is_among(NocOptions::INLINE_REG) || is_among(InlineWriteDst::REG)
            ? InlineWriteDst::REG
            : InlineWriteDst::DEFAULT;

    CRADLE_INLINE static uint32_t vc(NocOptVals values) {
        return custom_vc ? values.vc : NOC_UNICAST_WRITE_VC;
    }
};

} // namespace cradle::classes
