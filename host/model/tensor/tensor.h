/*
 * A tensor: its shape, its layout, and where its pages lie. What it holds is in contents.h.
 *
 * The caller fills the description, calls tensor_lay_out(), and then gives it to an allocator.
 * After that only its name may change.
 */
#pragma once

#include "abi/formats.h"
#include "host/base/list.h"
#include "host/model/chip/board.h"

enum { MAX_RANK = 8 };

enum layout { LAYOUT_ROW_MAJOR, LAYOUT_TILE };
enum memory { MEMORY_DRAM, MEMORY_L1, MEMORY_HOST };

struct shape {
    unsigned rank;
    uint32_t dims[MAX_RANK];
};

#define DEFAULT_TILE ((struct tile){32, 32})

enum shard_strategy { SHARD_NONE, SHARD_HEIGHT, SHARD_WIDTH, SHARD_BLOCK, SHARD_ND };

struct shard {
    enum shard_strategy strategy;
    struct shape shape; /* in elements */
    /* Cores in the order that takes shards, orientation applied; for DRAM, bank numbers. */
    struct core_list cores;
    bool col_major;
    struct origin origin;
};

/* How a tensor, as a stack of matrices, is cut into pages. Sizes are in elements. */
struct paging {
    uint32_t matrices;
    uint32_t height; /* of one matrix */
    uint32_t width;
    struct tile page;    /* a tile, or a piece of one row */
    uint32_t pages_down; /* in one matrix */
    uint32_t pages_across;
};

/*
 * How pages are assigned to banks, a shard at a time. Shapes are in pages, with dimensions merged
 * as upstream merges them. An interleaved tensor has shards of one page.
 */
struct distribution {
    struct shape tensor;
    struct shape shard;
    struct shape grid; /* shards along each dimension */
    uint32_t shard_pages;
    uint32_t shard_count;
    struct core_list banks; /* nodes */
};

struct tensor {
    char *name;
    struct origin origin;
    enum data_format dtype;
    struct shape shape; /* logical */
    enum layout layout;
    struct tile tile;
    bool transpose_tile; /* each tile is stored as its transpose would be */
    enum memory memory;
    bool wants_l1_small; /* the part of L1 that it is to be allocated in */
    bool is_semaphore;   /* a global one: a word on each of its cores */
    struct shard shard;
    bool has_address; /* from its maker, or else from the first allocator that takes it */
    uint32_t address; /* the same in every node */

    /* Set by tensor_lay_out(). */
    const struct chip *chip;
    uint32_t page_bytes;
    uint32_t page_stride; /* upstream's aligned page size */
    uint32_t page_count;
    uint32_t bank_bytes; /* allocated in every node of its memory */
    struct paging paging;
    struct distribution distribution;
};

struct tensor_list LIST_OF(const struct tensor *);

/* As a case spells them, in enum order and ended by NULL. Shards start at SHARD_HEIGHT. */
extern const char *const LAYOUT_NAMES[], *const MEMORY_NAMES[], *const SHARD_NAMES[];

struct page_location {
    unsigned node;
    uint32_t address;
};

/* For each node that holds part of a tensor, the byte at the tensor's address there. */
struct tensor_view {
    uint8_t *nodes[NODE_COUNT];
};

/* By ttnn's name or tt-metal's, in any case. */
bool format_find(const char *name, enum data_format *format);
const char *format_name(enum data_format format);
const char *const *format_names(void);

/* Refuses a size that the hardware does not have. */
bool tile_check(struct tile tile, struct origin origin, GError **error);

/* To nearest, ties to even. */
uint16_t bfloat16_from_float(float value);

static inline bool tensor_is_transposed(const struct tensor *tensor) {
    return tensor->transpose_tile && tensor->layout == LAYOUT_TILE;
}

/* Reference-counted, since a launch's findings may name a tensor after it has been freed. */
struct tensor *tensor_new(const char *name, struct origin origin);
const struct tensor *tensor_ref(const struct tensor *tensor);
void tensor_unref(const struct tensor *tensor);

typedef struct tensor Tensor;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tensor, tensor_unref)

/* The name becomes that of a file, under --out or in a saved launch. */
bool tensor_check_name(const char *name, struct origin origin, GError **error);

/* Checks the description, and works out its pages and banks. */
bool tensor_lay_out(struct tensor *tensor, const struct chip *chip, GError **error);

/* The grid that its shards' cores lie in. As in ttnn, that of DRAM is one row, with x the bank. */
struct xy tensor_shard_grid(const struct tensor *tensor, const struct chip *chip);

/* Over all its banks. */
uint64_t tensor_bytes(const struct tensor *tensor);

/* "'x' [64, 32] of test.py:12". */
char *tensor_describe(const struct tensor *tensor);

/* How many bytes from `address` on hold the tensor's pages in that node; 0 if it has none. */
uint32_t tensor_extent(const struct tensor *tensor, unsigned node);

struct page_location tensor_locate(const struct tensor *tensor, uint32_t page);

/*
 * The page at that address, or -1 for the unused part of an edge shard. For an interleaved tensor
 * the count goes on past the last page.
 */
int64_t tensor_page_at(const struct tensor *tensor, struct page_location location);

typedef void byte_run_visitor(void *context, uint32_t offset, uint32_t size);

/* Visits the bytes of a page that belong to logical elements, as runs in no particular order. */
void tensor_visit_logical_bytes(const struct tensor *tensor, uint32_t page, byte_run_visitor *visit,
                                void *context);

/* Whether any of those bytes of a page belong to logical elements; if so, the first that does. */
bool tensor_first_logical_byte(const struct tensor *tensor, uint32_t page, uint32_t offset,
                               uint32_t size, uint32_t *first);

/* Upstream's ArgConfig. */
enum accessor_config {
    ACCESSOR_SHARDED = 1,
    ACCESSOR_DRAM = 2,
    ACCESSOR_RUNTIME_RANK = 4,
    ACCESSOR_RUNTIME_NUM_BANKS = 8,
    ACCESSOR_RUNTIME_TENSOR_SHAPE = 16,
    ACCESSOR_RUNTIME_SHARD_SHAPE = 32,
    ACCESSOR_RUNTIME_BANK_COORDS = 64,
};

/*
 * Appends the words of upstream's TensorAccessorArgs to the two lists. `runtime_fields`
 * has the ArgConfig bits of the fields that go by common runtime argument.
 */
bool tensor_accessor_args(const struct tensor *tensor, uint32_t runtime_fields,
                          struct word_list *compile_time, struct word_list *common_runtime,
                          GError **error);

/* Its logical elements in row-major order, with bfloat16 and block floats as float32. */
bool tensor_save_npy(const struct tensor *tensor, const struct tensor_view *view, const char *path,
                     GError **error);
void tensor_export(const struct tensor *tensor, const struct tensor_view *view, void *elements);

/* Of the logical elements alone. */
uint64_t tensor_hash(const struct tensor *tensor, const struct tensor_view *view);
