// What a page iterator yields.
#pragma once

#include <cstdint>

namespace tensor_accessor {

class Page {
public:
    constexpr Page(uint64_t noc_addr, uint32_t page_id) : address_(noc_addr), id_(page_id) {}

    constexpr uint64_t noc_addr() const { return address_; }
    constexpr uint32_t page_id() const { return id_; }

private:
    uint64_t address_;
    uint32_t id_;
};

} // namespace tensor_accessor
