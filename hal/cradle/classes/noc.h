// Noc: the NOC calls, between objects instead of addresses.
//
//     noc.async_read(tensor, cb, size, {.page_id = page}, {.offset_bytes = 0});
//
// Each call has two forms. One ends in NocOptVals; the other, of April 2026, ends in a virtual
// channel and a transaction id as plain numbers, and passes them on to the first.
#pragma once

#include "api/dataflow/dataflow_api.h"
#include "cradle/classes/traits.h"

namespace cradle::classes {

// A trailing number of the April form. Being deduced, it cannot be taken for `{}`.
template <typename T>
concept Number = std::is_convertible_v<T, uint32_t>;

class Noc : public NocModes {
    template <typename T>
    using TraitsOf = experimental::noc_traits_t<T>;
    template <typename T>
    using SrcArgs = typename TraitsOf<T>::src_args_type;
    template <typename T>
    using DstArgs = typename TraitsOf<T>::dst_args_type;
    template <typename T>
    using McastArgs = typename TraitsOf<T>::dst_args_mcast_type;

public:
    CRADLE_INLINE constexpr Noc() = default;
    CRADLE_INLINE constexpr explicit Noc(uint8_t noc_id) : id(noc_id) {}

    CRADLE_INLINE constexpr uint8_t get_noc_id() const { return id; }

    CRADLE_INLINE bool is_local_bank(uint32_t virtual_x, uint32_t virtual_y) const {
        return virtual_x == my_x[id] && virtual_y == my_y[id];
    }

    CRADLE_INLINE bool is_local_addr(uint64_t noc_addr) const {
        return is_local_bank(NOC_UNICAST_ADDR_X(noc_addr), NOC_UNICAST_ADDR_Y(noc_addr));
    }

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_read(const Src &src, const Dst &dst, uint32_t size_bytes,
                                  const SrcArgs<Src> &src_args, const DstArgs<Dst> &dst_args,
                                  NocOptVals values = {}) const {
        Signatures::Read::check<Settings...>();
        using Chosen = Choices<Settings...>;
        if constexpr (Chosen::tagged)
            noc_async_read_set_trid(trid_of(values), id);
        ncrisc_noc_fast_read_any_len<noc_mode, Chosen::one_packet, Chosen::tagged>(
            id, read_cmd_buf, remote_src(src, src_args), local_dst(dst, dst_args), size_bytes,
            Chosen::vc(values));
    }

    template <auto... Settings, typename Src>
    CRADLE_INLINE void set_async_read_state(const Src &src, uint32_t size_bytes,
                                            const SrcArgs<Src> &src_args,
                                            NocOptVals values = {}) const {
        Signatures::StatefulRead::check<Settings...>();
        using Chosen = Choices<Settings...>;
        ncrisc_noc_read_set_state<noc_mode, Chosen::one_packet, Chosen::custom_vc>(
            id, read_cmd_buf, remote_src(src, src_args), size_bytes, values.vc);
        if constexpr (Chosen::tagged)
            noc_async_read_set_trid(trid_of(values), id);
    }

    // The channel and the transaction id are those of the state, and so is a single packet's size.
    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_read_with_state(const Src &src, const Dst &dst, uint32_t size_bytes,
                                             const SrcArgs<Src> &src_args,
                                             const DstArgs<Dst> &dst_args, NocOptVals = {}) const {
        Signatures::StatefulRead::check<Settings...>();
        using Chosen = Choices<Settings...>;
        static_assert(!Chosen::tagged || Chosen::one_packet,
                      "a tagged stateful read is one packet");
        const uint32_t from = remote_src(src, src_args);
        if constexpr (Chosen::tagged)
            noc_async_read_one_packet_with_state_with_trid(0, from, local_dst(dst, dst_args), 0,
                                                           id);
        else if constexpr (Chosen::one_packet)
            noc_async_read_one_packet_with_state(from, local_dst(dst, dst_args), 0, id);
        else
            noc_async_read_with_state(from, local_dst(dst, dst_args), size_bytes, id);
    }

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_write(const Src &src, const Dst &dst, uint32_t size_bytes,
                                   const SrcArgs<Src> &src_args, const DstArgs<Dst> &dst_args,
                                   NocOptVals values = {}) const {
        Signatures::Write::check<Settings...>();
        using Chosen = Choices<Settings...>;
        if constexpr (Chosen::tagged)
            noc_async_write_set_trid(trid_of(values), id);
        noc_async_write<Chosen::max_page_size, true, Chosen::posted>(
            local_src(src, src_args), remote_dst(dst, dst_args), size_bytes, id,
            Chosen::vc(values));
    }

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_write_multicast(const Src &src, const Dst &dst, uint32_t size_bytes,
                                             uint32_t num_dsts, const SrcArgs<Src> &src_args,
                                             const McastArgs<Dst> &dst_args, bool linked = false,
                                             uint32_t /*trid*/ = INVALID_TXN_ID) const {
        Signatures::Multicast::check<Settings...>();
        using Chosen = Choices<Settings...>;
        static_assert(!Chosen::tagged && !Chosen::posted, "a multicast is never tagged or posted");
        const uint32_t from = local_src(src, src_args);
        const uint64_t to =
            TraitsOf<Dst>::template dst_addr_mcast<AddressType::NOC>(dst, *this, dst_args);
        if constexpr (Chosen::loopback)
            noc_async_write_multicast_loopback_src(from, to, size_bytes, num_dsts, linked, id);
        else
            noc_async_write_multicast<Chosen::max_page_size>(from, to, size_bytes, num_dsts, linked,
                                                             id);
    }

    template <auto... Settings, typename Dst>
    CRADLE_INLINE void set_async_write_state(const Dst &dst, uint32_t size_bytes,
                                             const DstArgs<Dst> &dst_args,
                                             NocOptVals values = {}) const {
        Signatures::StatefulWrite::check<Settings...>();
        using Chosen = Choices<Settings...>;
        static_assert(!Chosen::tagged, "a stateful write is never tagged");
        ncrisc_noc_write_set_state<Chosen::posted, Chosen::one_packet>(
            id, write_cmd_buf, remote_dst(dst, dst_args), size_bytes, values.vc);
    }

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_write_with_state(const Src &src, const Dst &dst, uint32_t size_bytes,
                                              const SrcArgs<Src> &src_args,
                                              const DstArgs<Dst> &dst_args, NocOptVals = {}) const {
        Signatures::StatefulWrite::check<Settings...>();
        using Chosen = Choices<Settings...>;
        static_assert(!Chosen::tagged, "a stateful write is never tagged");
        const uint32_t from = local_src(src, src_args);
        const uint32_t to = remote_dst(dst, dst_args);
        if constexpr (Chosen::one_packet)
            noc_async_write_one_packet_with_state<Chosen::posted>(from, to, id);
        else
            ncrisc_noc_write_any_len_with_state<noc_mode, Chosen::posted>(id, write_cmd_buf, from,
                                                                          to, size_bytes);
    }

    template <auto... Settings, typename Dst>
    CRADLE_INLINE void inline_dw_write(const Dst &dst, uint32_t val, const DstArgs<Dst> &dst_args,
                                       uint8_t be = 0xF, NocOptVals values = {}) const {
        Signatures::InlineWrite::check<Settings...>();
        using Chosen = Choices<Settings...>;
        static_assert(!Chosen::tagged, "an inline write is never tagged");
        noc_inline_dw_write<Chosen::inline_dst, Chosen::posted>(remote_dst(dst, dst_args), val, be,
                                                                id, Chosen::vc(values));
    }

    // Fills local memory by reading this core's zeros, again and again.
    template <typename Dst>
    CRADLE_INLINE void async_write_zeros(const Dst &dst, uint32_t size_bytes,
                                         const DstArgs<Dst> &args = {}) const {
        const uint64_t zeros = ::get_noc_addr(MEM_ZEROS_BASE, id);
        const uint32_t to = local_dst(dst, args);
        for (uint32_t done = 0; done < size_bytes; done += MEM_ZEROS_SIZE)
            noc_async_read(zeros, to + done, at_most(MEM_ZEROS_SIZE, size_bytes - done), id);
    }

    // Fills part of a page from `scratch`, which holds zeros: `size_bytes` or a packet of them.
    template <typename Dst, typename Scratch>
    CRADLE_INLINE void async_write_zeros(const Dst &dst, uint32_t size_bytes,
                                         const DstArgs<Dst> &args, const Scratch &scratch) const {
        const uint32_t zeros = local_src(scratch, {});
        const uint64_t to = remote_dst(dst, args);
        for (uint32_t done = 0; done < size_bytes; done += NOC_MAX_BURST_SIZE)
            noc_async_write(zeros, to + done, at_most(NOC_MAX_BURST_SIZE, size_bytes - done), id);
    }

    template <auto... Settings>
    CRADLE_INLINE void async_read_barrier(NocOptVals values = {}) const {
        Signatures::Barrier::check<Settings...>();
        if constexpr (Choices<Settings...>::tagged)
            noc_async_read_barrier_with_trid(trid_of(values), id);
        else
            noc_async_read_barrier(id);
    }

    template <auto... Settings>
    CRADLE_INLINE void async_write_barrier(NocOptVals values = {}) const {
        Signatures::Barrier::check<Settings...>();
        if constexpr (Choices<Settings...>::tagged)
            noc_async_write_barrier_with_trid(trid_of(values), id);
        else
            noc_async_write_barrier(id);
    }

    template <auto... Settings>
    CRADLE_INLINE void async_writes_flushed(NocOptVals values = {}) const {
        Signatures::Flush::check<Settings...>();
        using Chosen = Choices<Settings...>;
        static_assert(!(Chosen::posted && Chosen::tagged), "posted writes are flushed all at once");
        static_assert(!Chosen::tagged || noc_mode != DM_DYNAMIC_NOC,
                      "in dynamic NOC mode, writes are flushed all at once");
        if constexpr (Chosen::posted)
            noc_async_posted_writes_flushed(id);
        else if constexpr (Chosen::tagged)
            noc_async_write_flushed_with_trid(trid_of(values), id);
        else
            noc_async_writes_flushed(id);
    }

    CRADLE_INLINE void async_atomic_barrier() const { noc_async_atomic_barrier(id); }
    CRADLE_INLINE void async_full_barrier() const { noc_async_full_barrier(id); }
    CRADLE_INLINE void write_zeros_l1_barrier() const { noc_async_read_barrier(id); }
    CRADLE_INLINE void write_zeros_dram_barrier() const { noc_async_write_barrier(id); }

    CRADLE_INLINE bool is_read_trid_flushed(uint32_t trid) const {
        return ncrisc_noc_read_with_transaction_id_flushed(id, trid);
    }

    // The forms of April 2026.

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_read(const Src &src, const Dst &dst, uint32_t size_bytes,
                                  const SrcArgs<Src> &src_args, const DstArgs<Dst> &dst_args,
                                  Number auto vc, uint32_t trid = INVALID_TXN_ID) const {
        Signatures::Read::check_april<Settings...>();
        using Chosen = Choices<NocOptions::CUSTOM_VC, Settings...>;
        async_read<Chosen::options, Chosen::max_page_size>(src, dst, size_bytes, src_args, dst_args,
                                                           values_of(vc, trid));
    }

    template <auto... Settings, typename Src>
    CRADLE_INLINE void set_async_read_state(const Src &src, uint32_t size_bytes,
                                            const SrcArgs<Src> &src_args, Number auto vc) const {
        Signatures::StatefulRead::check_april<Settings...>();
        set_async_read_state<Settings...>(src, size_bytes, src_args, values_of(vc));
    }

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_read_with_state(const Src &src, const Dst &dst, uint32_t size_bytes,
                                             const SrcArgs<Src> &src_args,
                                             const DstArgs<Dst> &dst_args, Number auto) const {
        Signatures::StatefulRead::check_april<Settings...>();
        async_read_with_state<Settings...>(src, dst, size_bytes, src_args, dst_args);
    }

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_write(const Src &src, const Dst &dst, uint32_t size_bytes,
                                   const SrcArgs<Src> &src_args, const DstArgs<Dst> &dst_args,
                                   Number auto vc, uint32_t trid = INVALID_TXN_ID) const {
        Signatures::Write::check_april<Settings...>();
        using Chosen = Choices<NocOptions::CUSTOM_VC, Settings...>;
        async_write<Chosen::options, Chosen::max_page_size>(src, dst, size_bytes, src_args,
                                                            dst_args, values_of(vc, trid));
    }

    template <auto... Settings, typename Dst>
    CRADLE_INLINE void set_async_write_state(const Dst &dst, uint32_t size_bytes,
                                             const DstArgs<Dst> &dst_args, Number auto vc) const {
        Signatures::StatefulWrite::check_april<Settings...>();
        set_async_write_state<Settings...>(dst, size_bytes, dst_args, values_of(vc));
    }

    template <auto... Settings, typename Src, typename Dst>
    CRADLE_INLINE void async_write_with_state(const Src &src, const Dst &dst, uint32_t size_bytes,
                                              const SrcArgs<Src> &src_args,
                                              const DstArgs<Dst> &dst_args, Number auto) const {
        Signatures::StatefulWrite::check_april<Settings...>();
        async_write_with_state<Settings...>(src, dst, size_bytes, src_args, dst_args);
    }

    template <auto... Settings, typename Dst>
    CRADLE_INLINE void inline_dw_write(const Dst &dst, uint32_t val, const DstArgs<Dst> &dst_args,
                                       uint8_t be, Number auto vc,
                                       uint32_t /*trid*/ = INVALID_TXN_ID) const {
        Signatures::InlineWrite::check_april<Settings...>();
        using Chosen = Choices<NocOptions::CUSTOM_VC, Settings...>;
        inline_dw_write<Chosen::options>(dst, val, dst_args, be, values_of(vc));
    }

    template <auto... Settings>
    CRADLE_INLINE void async_read_barrier(Number auto trid) const {
        Signatures::Barrier::check_april<Settings...>();
        async_read_barrier<Settings...>(values_of(0, trid));
    }

    template <auto... Settings>
    CRADLE_INLINE void async_write_barrier(Number auto trid) const {
        Signatures::Barrier::check_april<Settings...>();
        async_write_barrier<Settings...>(values_of(0, trid));
    }

    template <auto... Settings>
    CRADLE_INLINE void async_writes_flushed(Number auto trid) const {
        Signatures::Flush::check_april<Settings...>();
        async_writes_flushed<Settings...>(values_of(0, trid));
    }

private:
    uint8_t id = noc_index;

    CRADLE_INLINE static NocOptVals values_of(uint32_t vc, uint32_t trid = 0) { return {vc, trid}; }
    CRADLE_INLINE static uint32_t at_most(uint32_t limit, uint32_t n) {
        return n < limit ? n : limit;
    }

    CRADLE_INLINE static uint32_t trid_of(NocOptVals values) {
        ASSERT(values.trid != INVALID_TXN_ID);
        return values.trid;
    }

    template <typename T>
    CRADLE_INLINE uint32_t local_src(const T &src, const SrcArgs<T> &args) const {
        return TraitsOf<T>::template src_addr<AddressType::LOCAL_L1>(src, *this, args);
    }

    template <typename T>
    CRADLE_INLINE uint64_t remote_src(const T &src, const SrcArgs<T> &args) const {
        return TraitsOf<T>::template src_addr<AddressType::NOC>(src, *this, args);
    }

    template <typename T>
    CRADLE_INLINE uint32_t local_dst(const T &dst, const DstArgs<T> &args) const {
        return TraitsOf<T>::template dst_addr<AddressType::LOCAL_L1>(dst, *this, args);
    }

    template <typename T>
    CRADLE_INLINE uint64_t remote_dst(const T &dst, const DstArgs<T> &args) const {
        return TraitsOf<T>::template dst_addr<AddressType::NOC>(dst, *this, args);
    }
};

} // namespace cradle::classes
