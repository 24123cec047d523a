// Endpoints: the ends of a transfer that are given by plain coordinates, or by a bank's number.
#pragma once

#include "cradle/classes/noc.h"

namespace cradle::classes {

struct UnicastEndpoint {
    CRADLE_INLINE uint64_t get_noc_unicast_addr(uint32_t noc_x, uint32_t noc_y, uint32_t addr,
                                                uint8_t noc) const {
        return ::get_noc_addr(noc_x, noc_y, addr, noc);
    }
};

struct MulticastEndpoint {
    CRADLE_INLINE uint64_t get_noc_multicast_addr(uint32_t noc_x_start, uint32_t noc_y_start,
                                                  uint32_t noc_x_end, uint32_t noc_y_end,
                                                  uint32_t addr, uint8_t noc) const {
        return ::get_noc_multicast_addr(noc_x_start, noc_y_start, noc_x_end, noc_y_end, addr, noc);
    }
};

enum class AllocatorBankType { L1, DRAM };

template <AllocatorBankType bank_type>
struct AllocatorBank {
    CRADLE_INLINE uint64_t get_noc_addr_from_bank_id(uint32_t bank_id, uint32_t addr,
                                                     uint8_t noc) const {
        constexpr bool dram = bank_type == AllocatorBankType::DRAM;
        return ::get_noc_addr_from_bank_id<dram>(bank_id, addr, noc);
    }
};

struct TileAddress {
    uint32_t noc_x = 0;
    uint32_t noc_y = 0;
    uint32_t addr = 0;
};

// As the local end, only `addr` counts.
template <>
struct Traits<UnicastEndpoint> : EitherEnd<Traits<UnicastEndpoint>, TileAddress> {
    template <AddressType type>
    CRADLE_INLINE static auto address(UnicastEndpoint end, const Noc &noc, const TileAddress &at) {
        if constexpr (type == AddressType::LOCAL_L1)
            return at.addr;
        else
            return end.get_noc_unicast_addr(at.noc_x, at.noc_y, at.addr, noc.get_noc_id());
    }
};

template <>
struct Traits<MulticastEndpoint> {
    struct dst_args_mcast_type {
        uint32_t noc_x_start = 0;
        uint32_t noc_y_start = 0;
        uint32_t noc_x_end = 0;
        uint32_t noc_y_end = 0;
        uint32_t addr = 0;
    };

    template <AddressType type>
    CRADLE_INLINE static uint64_t dst_addr_mcast(MulticastEndpoint end, const Noc &noc,
                                                 const dst_args_mcast_type &at) {
        return end.get_noc_multicast_addr(at.noc_x_start, at.noc_y_start, at.noc_x_end,
                                          at.noc_y_end, at.addr, noc.get_noc_id());
    }
};

struct BankAddress {
    uint32_t bank_id = 0;
    uint32_t addr = 0;
};

template <AllocatorBankType bank_type>
struct Traits<AllocatorBank<bank_type>> : EitherEnd<Traits<AllocatorBank<bank_type>>, BankAddress> {
    template <AddressType type>
    CRADLE_INLINE static uint64_t address(AllocatorBank<bank_type> bank, const Noc &noc,
                                          const BankAddress &at) {
        static_assert(type == AddressType::NOC, "a bank can only be the remote end");
        return bank.get_noc_addr_from_bank_id(at.bank_id, at.addr, noc.get_noc_id());
    }
};

} // namespace cradle::classes
