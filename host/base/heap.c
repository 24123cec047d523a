#include "host/base/heap.h"

/* The first free range that ends after `address`. */
static unsigned find(const struct heap *heap, uint64_t address) {
    unsigned low = 0;
    for (unsigned high = heap->count; low < high;) {
        unsigned middle = (low + high) / 2;
        if (heap->items[middle].end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

void heap_release(struct heap *heap, struct heap_range range) {
    unsigned next = find(heap, range.start);
    if (next < heap->count && heap->items[next].start == range.end) {
        range.end = heap->items[next].end;
        list_remove(heap, next);
    }
    if (next > 0 && heap->items[next - 1].end == range.start)
        heap->items[next - 1].end = range.end;
    else
        list_insert(heap, next, range);
}

bool heap_take_range(struct heap *heap, struct heap_range range) {
    unsigned index = find(heap, range.start);
    if (index == heap->count)
        return false;
    const struct heap_range hole = heap->items[index];
    if (range.start < hole.start || range.end > hole.end)
        return false;
    list_remove(heap, index);
    if (range.end < hole.end)
        list_insert(heap, index, (struct heap_range){range.end, hole.end});
    if (range.start > hole.start)
        list_insert(heap, index, (struct heap_range){hole.start, range.start});
    return true;
}

bool heap_take(struct heap *heap, uint64_t size, bool from_top, uint64_t *start) {
    for (unsigned i = 0; i < heap->count; i++) {
        const struct heap_range hole = heap->items[from_top ? heap->count - 1 - i : i];
        if (hole.end - hole.start >= size) {
            *start = from_top ? hole.end - size : hole.start;
            return heap_take_range(heap, (struct heap_range){*start, *start + size});
        }
    }
    return false;
}

uint64_t heap_largest_free(const struct heap *heap) {
    uint64_t largest = 0;
    FOR_EACH (hole, *heap)
        largest = MAX(largest, hole.end - hole.start);
    return largest;
}
