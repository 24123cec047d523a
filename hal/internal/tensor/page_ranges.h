// Ranges of pages for range-based loops: those of a tensor, and those of one shard.
//
// Both are one iterator over numbered positions. Its Walk says which page lies at a position, if
// any: a shard at the tensor's edge has positions that hold none.
#pragma once

#include "api/debug/assert.h"
#include "api/tensor/page.h"

namespace tensor_accessor {
namespace detail {

template <typename Walk>
class PageIterator {
public:
    using value_type = Page;
    using difference_type = ptrdiff_t;
    using reference = const Page &;
    using pointer = const Page *;

    CRADLE_INLINE PageIterator(const Walk &walk, uint32_t position, uint32_t end)
        : walk_(walk), position_(position), end_(end) {
        settle(1);
    }

    reference operator*() const { return page_; }
    pointer operator->() const { return &page_; }
    Page operator[](difference_type steps) const { return *(*this + steps); }
    uint32_t page_id() const { return page_.page_id(); }

    CRADLE_INLINE PageIterator &operator+=(difference_type steps) {
        ASSERT(steps >= 0);
        position_ += steps;
        settle(steps);
        return *this;
    }
    CRADLE_INLINE PageIterator operator+(difference_type steps) const {
        return PageIterator(*this) += steps;
    }
    CRADLE_INLINE PageIterator &operator++() { return *this += 1; }
    CRADLE_INLINE PageIterator operator++(int) {
        const PageIterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(const PageIterator &other) const {
        return position_ == other.position_ && walk_.same_as(other.walk_);
    }
    bool operator<(const PageIterator &other) const {
        return position_ < other.position_ && walk_.same_as(other.walk_);
    }
    bool operator>(const PageIterator &other) const { return other < *this; }
    bool operator<=(const PageIterator &other) const { return *this < other || *this == other; }
    bool operator>=(const PageIterator &other) const { return !(*this < other); }

private:
    Walk walk_;
    uint32_t position_;
    uint32_t end_;
    Page page_{0, 0};

    // Goes on by whole steps until there is a page, or to the end.
    CRADLE_INLINE void settle(uint32_t step) {
        for (; position_ < end_; position_ += step)
            if (walk_.find(position_, page_))
                return;
        position_ = end_;
    }
};

template <typename Walk>
struct PageRange {
    using iterator = PageIterator<Walk>;
    using const_iterator = iterator;

    Walk walk;
    uint32_t first;
    uint32_t last; // one past

    CRADLE_INLINE iterator begin() const { return {walk, first, last}; }
    CRADLE_INLINE iterator end() const { return {walk, last, last}; }
    CRADLE_INLINE iterator cbegin() const { return begin(); }
    CRADLE_INLINE iterator cend() const { return end(); }
};

// A position is a page id.
template <typename Accessor>
struct TensorWalk {
    const Accessor *accessor;
    uint8_t noc;

    bool same_as(const TensorWalk &) const { return true; }

    CRADLE_INLINE bool find(uint32_t page_id, Page &page) const {
        page = {accessor->get_noc_addr(page_id, 0, noc), page_id};
        return true;
    }
};

// A position is an offset in the shard, in pages.
template <typename Accessor>
class ShardWalk {
public:
    CRADLE_INLINE ShardWalk(const Accessor &accessor, uint32_t shard_id, uint8_t noc)
        : accessor_(&accessor), address_(accessor.get_shard_noc_addr(shard_id, 0, noc)) {
        const auto &spec = accessor.dspec();
        spec.grid().unflatten(shard_id % spec.num_shards(), [&](uint32_t i, uint32_t coordinate) {
            origin_[i] = coordinate * spec.shard_shape()[i];
        });
    }

    bool same_as(const ShardWalk &other) const { return address_ == other.address_; }

    CRADLE_INLINE bool find(uint32_t position, Page &page) const {
        const auto &spec = accessor_->dspec();
        uint32_t page_id = 0;
        bool inside = true;
        spec.shard().unflatten(position, [&](uint32_t i, uint32_t coordinate) {
            inside &= origin_[i] + coordinate < spec.tensor_shape()[i];
            page_id += (origin_[i] + coordinate) * spec.tensor_strides()[i];
        });
        page = {address_ + position * accessor_->get_aligned_page_size(), page_id};
        return inside;
    }

private:
    const Accessor *accessor_;
    uint64_t address_;
    typename Accessor::DSpec::Dimensions origin_{}; // the coordinates of the shard's first page
};

} // namespace detail

template <typename Accessor>
using Pages = detail::PageRange<detail::TensorWalk<Accessor>>;

template <typename Accessor>
using ShardPages = detail::PageRange<detail::ShardWalk<Accessor>>;

// Every shard in turn, each as a range of its pages. The range is its own iterator.
template <typename Accessor>
struct StridedShardPages {
    const Accessor *accessor;
    uint8_t noc;
    uint32_t shard = 0;

    StridedShardPages begin() const { return *this; }
    StridedShardPages end() const { return {accessor, noc, accessor->dspec().num_shards()}; }

    CRADLE_INLINE ShardPages<Accessor> operator*() const {
        return accessor->shard_pages(shard, 0, 0, noc);
    }
    StridedShardPages &operator++() {
        shard++;
        return *this;
    }
    bool operator==(const StridedShardPages &) const = default;
};

} // namespace tensor_accessor
