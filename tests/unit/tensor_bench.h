/* A chip with memory for its tensors, for tests of host/model/tensor. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "host/case/case.h"

#define SHAPE(...)                                                                                 \
    {                                                                                              \
        sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t), {                                    \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define CORES(...) SHAPE(__VA_ARGS__)
#define FILL(value)                                                                                \
    { .kind = VALUES_FILL, .number = (value) }
#define ARANGE(first)                                                                              \
    { .kind = VALUES_ARANGE, .number = (first) }
#define RANDOM(seed)                                                                               \
    { .kind = VALUES_RANDOM, .number = (seed) }

/* What a case can say of a tensor. */
struct tensor_spec {
    const char *name;
    enum data_format dtype;
    struct shape shape;
    enum layout layout;
    struct tile tile;
    enum memory memory;
    struct shard shard;
    bool has_address;
    uint32_t address;
    struct tensor_values data, padding, expect, expect_padding;
    struct tolerance tolerance;
};

struct tensor_bench {
    struct chip chip;
    struct allocator allocator;
    struct case_tensor_list tensors;
    GPtrArray *owned;
};

struct tensor_bench *tensor_bench_new(const char *board);
void tensor_bench_free(struct tensor_bench *bench);

/* Places it, named 't' if it has no name, with tiles of 32 x 32 if it has none. */
struct tensor *tensor_bench_try(struct tensor_bench *bench, struct tensor_spec spec,
                                GError **error);
struct tensor *tensor_bench_place(struct tensor_bench *bench, struct tensor_spec tensor);

/* The values that it was placed with. */
struct case_tensor *tensor_bench_entry(const struct tensor_bench *bench,
                                       const struct tensor *tensor);

/* The error is the user's mistake, and its message has `words` in it. Frees it. */
void assert_user_error(GError *error, const char *words);
void assert_not_placed(const char *board, struct tensor_spec tensor, const char *words);

/* Gives each node exactly the tensor's extent, so that ASan sees any step outside. */
struct tensor_view *tensor_bench_load(struct tensor_bench *bench, const struct tensor *tensor);
uint8_t *tensor_bench_page(const struct tensor *tensor, const struct tensor_view *view,
                           uint32_t page);

/* Any dtype, layout, tile, memory and kind of shard that ttnn would take. It has no values. */
struct tensor_spec tensor_bench_invent(const struct tensor_bench *bench, GRand *random);

typedef struct tensor_bench TensorBench;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TensorBench, tensor_bench_free)
