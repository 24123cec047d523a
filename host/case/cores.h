/* Sets of cores, and the order in which they are counted. */
#pragma once

#include "host/case/reader.h"
#include "host/model/chip/cores.h"

/* `ranges` is "all", a range or a list of them; `order` may be NULL. The result may be empty. */
bool read_ranges(const struct reader *reader, const struct item *ranges, const struct item *order,
                 struct xy grid, struct core_list *cores);

bool read_order(const struct reader *reader, const struct item *order, bool *col_major);

/* The entry's `core_ranges` in its `order`: at least one core of the chip. */
bool read_cores(const struct reader *reader, const struct item *entry, struct core_list *cores);

/* [x, y], on the chip. */
bool read_core(const struct reader *reader, const struct item *pair, unsigned *core);

/* A reader whose expressions see the core at that position. */
struct reader reader_on_core(const struct reader *reader, const struct core_list *cores,
                             unsigned position);
