// The arrays that describe a sharded tensor, whether the compiler knows them or not.
#pragma once

#include <array>
#include <type_traits>

#include "api/debug/assert.h"

namespace tensor_accessor {

inline constexpr size_t MAX_RANK = 8;

// An array that is part of a type.
template <typename T, T... Elements>
struct ArrayStaticWrapper {
    static constexpr bool is_static = true;
    static constexpr uint32_t size = sizeof...(Elements);
    static constexpr std::array<T, size> elements{Elements...};
};

template <uint32_t... Elements>
using ArrayStaticWrapperU32 = ArrayStaticWrapper<uint32_t, Elements...>;

template <uint16_t... Elements>
using ArrayStaticWrapperU16 = ArrayStaticWrapper<uint16_t, Elements...>;

// Stands in a type for an array that is given at run time.
struct ArrayDynamicWrapper {
    static constexpr bool is_static = false;
};

namespace detail {

template <typename T>
concept Subscriptable = requires(const T &array) {
    array[0];
};

// Elements that lie elsewhere, as a rule among the common runtime arguments.
template <typename T>
class Span {
public:
    constexpr Span() = default;
    constexpr Span(T *data, size_t size) : data_(data), size_(size) {}

    constexpr T &operator[](size_t i) const { return data_[i]; }
    constexpr T *begin() const { return data_; }
    constexpr T *end() const { return data_ + size_; }
    constexpr size_t size() const { return size_; }

private:
    T *data_ = nullptr;
    size_t size_ = 0;
};

// One number for each dimension, when the rank is known only at run time.
struct DynamicDimensions {
    uint32_t elements[MAX_RANK];
    uint32_t rank;

    constexpr uint32_t &operator[](size_t i) { return elements[i]; }
    constexpr const uint32_t &operator[](size_t i) const { return elements[i]; }
    constexpr const uint32_t *begin() const { return elements; }
    constexpr const uint32_t *end() const { return elements + rank; }
    constexpr size_t size() const { return rank; }
};

// A row-major box: a tensor's pages, a shard's pages, or the grid of shards. A Rank of 0 is one
// that is known only at run time.
template <uint32_t Rank>
struct Box {
    using Dimensions = std::conditional_t<Rank != 0, std::array<uint32_t, Rank>, DynamicDimensions>;

    Dimensions shape{};
    Dimensions strides{};
    uint32_t volume = 1;

    constexpr Box(uint32_t rank, const auto &extents) {
        if constexpr (Rank == 0) {
            ASSERT(rank >= 1 && rank <= MAX_RANK);
            shape.rank = strides.rank = rank < MAX_RANK ? rank : MAX_RANK;
        }
        for (uint32_t i = shape.size(); i-- > 0;) {
            shape[i] = extents[i];
            strides[i] = volume;
            volume *= shape[i];
        }
    }

    // The grid of as many `tile`s as cover this box.
    constexpr Box covered_by(const Box &tile) const {
        Dimensions counts = shape;
        for (uint32_t i = 0; i < shape.size(); i++)
            counts[i] = (shape[i] + tile.shape[i] - 1) / tile.shape[i];
        return Box(shape.size(), counts);
    }

    // Calls visit(dimension, coordinate) for an index below `volume`, innermost dimension first.
    CRADLE_INLINE constexpr void unflatten(uint32_t index, auto &&visit) const {
        if constexpr (Rank != 0) {
            // Unrolled, the extents become constants, and their tables are not needed.
#pragma GCC unroll 8
            for (uint32_t i = Rank - 1; i > 0; index /= shape[i--])
                visit(i, index % shape[i]);
        } else {
            for (uint32_t i = shape.size() - 1; i > 0; index /= shape[i--])
                visit(i, index % shape[i]);
        }
        visit(0, index);
    }
};

} // namespace detail
} // namespace tensor_accessor
