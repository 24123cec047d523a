/* The words for an estimate's parts, which the terminal, the page and the tables share. */
#pragma once

#include "host/analysis/estimate/estimate.h"

/* "NOC 0's link from core (1,2) to core (2,2)", "NOC 1's link into DRAM bank 3". */
char *estimate_link_name(const struct chip *chip, struct link_place place);

/* "reader.cpp:12", or for line 0 the file's name alone. */
char *estimate_line_name(struct origin origin);

/* "43.3 us", whatever the locale. */
char *estimate_duration(const struct estimate *estimate, uint64_t cycles);

/* "CB 0", "CBs 0 and 16". */
char *estimate_buffers_name(uint64_t indices);

/* The line's source, trimmed. `sources` caches the files. */
char *estimate_line_source(struct text_buffer *sources, struct origin origin);

/* The change, with what it saves. */
char *estimate_suggestion_text(const struct launch_estimate *launch, struct suggestion suggestion);

/* A sentence that says why there is no estimate, or NULL if there is one. */
char *estimate_absence_text(const struct estimate *estimate);

struct bandwidth_text {
    const char *label;
    char reached[40]; /* "41.9 GB/s" */
    char peak[40];    /* "the board's peak is 512" */
};

struct bandwidth_text_list LIST_OF(struct bandwidth_text);

/* Of DRAM and between L1s, where the launch moves any bytes. */
struct bandwidth_text_list estimate_bandwidth_texts(const struct estimate *estimate,
                                                    const struct launch_estimate *launch);
