/* Which bytes of a tensor are written: from the device's record to the histories, and back. */
#include "host/analysis/sanitize/history.h"

static void reset_extents(struct sanitizer *sanitizer, const struct tensor *tensor,
                          enum byte_content content) {
    for (unsigned bank = 0; bank < tensor->distribution.banks.count; bank++)
        history_reset(sanitizer, range_of_bank(tensor, bank), content);
}

struct page_marker {
    struct sanitizer *sanitizer;
    struct range page;
};

static void mark_run(void *context, uint32_t offset, uint32_t size) {
    const struct page_marker *marker = context;
    history_reset(marker->sanitizer,
                  (struct range){marker->page.node, marker->page.address + offset, size},
                  CONTENT_WRITTEN);
}

static void mark_pages(struct sanitizer *sanitizer, const struct tensor *tensor, bool whole) {
    reset_extents(sanitizer, tensor, CONTENT_PADDING);
    for (uint32_t page = 0; page < tensor->page_count; page++) {
        struct page_marker marker = {sanitizer, range_of_page(tensor, page)};
        if (whole)
            mark_run(&marker, 0, tensor->page_bytes);
        else
            tensor_visit_logical_bytes(tensor, page, mark_run, &marker);
    }
}

/* No bytes between its pages, and none left over in a shard. */
static bool is_dense(const struct tensor *tensor) {
    return tensor->page_bytes == tensor->page_stride &&
           (uint64_t)tensor->distribution.shard_count * tensor->distribution.shard_pages ==
               tensor->page_count;
}

void sanitizer_set_written(struct sanitizer *sanitizer, const struct tensor *tensor,
                           const struct written *written) {
    if (written->kind == WRITTEN_ELEMENTS || (written->kind == WRITTEN_PAGES && !is_dense(tensor)))
        mark_pages(sanitizer, tensor, written->kind == WRITTEN_PAGES);
    else
        reset_extents(sanitizer, tensor,
                      written->kind == WRITTEN_NOTHING ? CONTENT_UNWRITTEN : CONTENT_WRITTEN);
    FOR_EACH (gap, written->gaps)
        history_reset(sanitizer, (struct range){gap.node, gap.address, gap.size},
                      gap.is_padding ? CONTENT_PADDING : CONTENT_UNWRITTEN);
}

void sanitizer_assume_written(struct sanitizer *sanitizer, unsigned core, uint32_t end) {
    history_reset(sanitizer, (struct range){core, 0, end}, CONTENT_WRITTEN);
}

void sanitizer_assume_unwritten(struct sanitizer *sanitizer, unsigned core, uint32_t end) {
    history_reset(sanitizer, (struct range){core, 0, end}, CONTENT_UNWRITTEN);
}

static void add_gaps(const struct sanitizer *sanitizer, struct range range,
                     struct written_gap_list *gaps) {
    for (uint32_t size; history_skip_written(sanitizer, &range); range = range_after(range, size)) {
        const struct history *history;
        size = history_run(sanitizer, range, &history);
        list_add(gaps, (struct written_gap){range.node, range.address, size,
                                            history->content == CONTENT_PADDING});
    }
}

struct written sanitizer_get_written(const struct sanitizer *sanitizer,
                                     const struct tensor *tensor) {
    struct written written = {.kind = WRITTEN_ALL_BUT_GAPS};
    for (unsigned bank = 0; bank < tensor->distribution.banks.count; bank++)
        add_gaps(sanitizer, range_of_bank(tensor, bank), &written.gaps);
    return written;
}
