// How a call of the class API is told what to do. April 2026 has an enum for each choice, and later
// versions one set of NocOptions. The template arguments must fit the call's parameters in one of
// the two. Each is then recognised by its type, so one implementation serves both.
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

// The types of a call's template parameters, all of which have defaults.
template <typename... Types>
struct Parameters {
    template <auto... Settings>
    static constexpr bool accept = sizeof...(Settings) == 0;
};

template <typename First, typename... Rest>
struct Parameters<First, Rest...> {
    template <auto Setting = First{}, auto... Others>
    static constexpr bool accept = requires {
        typename std::integral_constant<First, Setting>;
    }
    &&Parameters<Rest...>::template accept<Others...>;
};

// A call's template parameters in April 2026, and later.
template <typename April, typename Later>
struct Signature {
    template <auto... Settings>
    static constexpr void check() {
        static_assert(April::template accept<Settings...> || Later::template accept<Settings...>,
                      "the template arguments are not those of this call, in type or in order");
    }

    template <auto... Settings>
    static constexpr void check_april() {
        static_assert(April::template accept<Settings...>,
                      "a call that ends in plain numbers takes the enums of Noc, in their order");
    }
};

// A number is the largest size to expect, and a bool switches upstream's tracing.
struct Signatures : private NocModes {
    using Plain = Parameters<NocOptions>;
    using Sized = Parameters<NocOptions, uint32_t>;
    using Traced = Parameters<NocOptions, uint32_t, bool>;

    using Read = Signature<Parameters<TxnIdMode, uint32_t, bool>, Traced>;
    using StatefulRead = Signature<Parameters<VcSelection, uint32_t>, Sized>;
    using Write = Signature<Parameters<TxnIdMode, ResponseMode, uint32_t, bool>, Traced>;
    using StatefulWrite = Signature<Parameters<ResponseMode, uint32_t>, Sized>;
    using Multicast =
        Signature<Parameters<McastMode, TxnIdMode, ResponseMode, uint32_t, bool>, Traced>;
    using InlineWrite = Signature<Parameters<TxnIdMode, InlineWriteDst, ResponseMode>, Plain>;
    using Barrier = Signature<Parameters<BarrierMode>, Plain>;
    using Flush = Signature<Parameters<ResponseMode, BarrierMode>, Plain>;
    using SemaphoreMulticast = Signature<Parameters<McastMode>, Plain>;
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

    // In every signature, the first number is the size.
    static constexpr uint32_t first_number(auto setting, auto... others) {
        if constexpr (std::is_convertible_v<decltype(setting), uint32_t>)
            return setting;
        else
            return first_number(others...);
    }

    static constexpr NocOptions option_if(bool wanted, NocOptions option) {
        return wanted ? option : NocOptions::DEFAULT;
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
    static constexpr bool one_packet = first_number(Settings..., UINT32_MAX) <= NOC_MAX_BURST_SIZE;
    static constexpr uint32_t max_page_size = NOC_MAX_BURST_SIZE + (one_packet ? 0 : 1);
    static constexpr InlineWriteDst inline_dst =
        is_among(NocOptions::INLINE_L1) || is_among(InlineWriteDst::L1) ? InlineWriteDst::L1
        : is_among(NocOptions::INLINE_REG) || is_among(InlineWriteDst::REG)
            ? InlineWriteDst::REG
            : InlineWriteDst::DEFAULT;
    static_assert(!(is_among(NocOptions::INLINE_L1) && is_among(NocOptions::INLINE_REG)),
                  "an inline write goes to L1 or to a register, not to both");

    // The same choices in the later spelling.
    static constexpr NocOptions options =
        option_if(tagged, NocOptions::TXN_ID) | option_if(posted, NocOptions::POSTED) |
        option_if(custom_vc, NocOptions::CUSTOM_VC) |
        option_if(inline_dst == InlineWriteDst::L1, NocOptions::INLINE_L1) |
        option_if(inline_dst == InlineWriteDst::REG, NocOptions::INLINE_REG);

    CRADLE_INLINE static uint32_t vc(NocOptVals values) {
        return custom_vc ? values.vc : NOC_UNICAST_WRITE_VC;
    }
};

} // namespace cradle::classes
