/*
 * A tensor: what the case says of it, where its pages lie, and its way in and out of memory.
 *
 * The case reader fills the description and calls tensor_place() on each tensor in turn. After
 * that a tensor never changes.
 */
#pragma once

#include "host/model/board.h"

enum { MAX_RANK = 8 };

/* Of all tensors together, as allocated. The guest has 2 GiB for everything. */
#define MAX_TENSOR_BYTES (UINT64_C(1280) << 20)

/* Upstream's DataFormat values. A tensor takes these eight; a buffer may name any. */
enum data_format {
    FORMAT_FLOAT32 = 0,
    FORMAT_BFLOAT16 = 5,
    FORMAT_BFLOAT8_B = 6,
    FORMAT_BFLOAT4_B = 7,
    FORMAT_INT32 = 8,
    FORMAT_UINT16 = 9,
    FORMAT_UINT32 = 24,
    FORMAT_UINT8 = 30,
};

enum layout { LAYOUT_ROW_MAJOR, LAYOUT_TILE };
enum memory { MEMORY_DRAM, MEMORY_L1, MEMORY_HOST };

struct shape {
    unsigned rank;
    uint32_t dims[MAX_RANK];
};

struct tile {
    unsigned height;
    unsigned width;
};

enum shard_strategy { SHARD_NONE, SHARD_HEIGHT, SHARD_WIDTH, SHARD_BLOCK, SHARD_ND };

struct shard {
    enum shard_strategy strategy;
    struct shape shape; /* in elements */
    /* Cores in the order that takes shards, orientation applied; for DRAM, bank numbers. */
    struct core_list cores;
    bool col_major;
    struct origin origin;
};

enum values_kind {
    VALUES_NONE, /* never written, or not compared */
    VALUES_FILE,
    VALUES_FILL,
    VALUES_ARANGE,
    VALUES_RANDOM,
    VALUES_TENSOR, /* another tensor's initial data */
};

struct values {
    enum values_kind kind;
    char *path;
    double number; /* the fill, the first of the range, or the seed */
    const struct tensor *tensor;
    struct origin origin;
};

/* Bit-exact unless one of the three is given. */
struct tolerance {
    bool has_atol, has_rtol, has_pcc;
    double atol, rtol, pcc;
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
 * How pages are dealt out to banks, a shard at a time. Shapes are in pages, with dimensions merged
 * as upstream merges them. An interleaved tensor has shards of one page.
 */
struct spread {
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
    struct shape shape; /* logical; rank 0 until tensor_place() reads it from a file */
    enum layout layout;
    struct tile tile;
    enum memory memory;
    struct shard shard;
    struct values data;
    char *snapshot_path;   /* in place of `data`, or NULL */
    struct values padding; /* a fill; VALUES_NONE for poison */
    struct values expect;
    struct values expect_padding; /* a fill, or VALUES_NONE */
    struct tolerance tolerance;
    bool has_address; /* the case chose `address` itself */

    /* Set by tensor_place(). */
    const struct chip *chip;
    uint32_t address; /* the same in every node */
    uint32_t page_bytes;
    uint32_t page_stride; /* upstream's aligned page size */
    uint32_t page_count;
    uint32_t bank_bytes; /* allocated in every node of its memory */
    struct paging paging;
    struct spread spread;
    GMappedFile *snapshot;
    const struct tensor *placed_before;
};

/* What is still free. Host tensors, too, get addresses: in NODE_HOST. */
struct allocator {
    const struct chip *chip;
    uint32_t dram_end;
    uint32_t l1_start; /* the lowest address that a tensor has */
    uint32_t host_end;
    uint64_t total_bytes;
    uint32_t next[MEMORY_HOST + 1]; /* where the search for room goes on */
    const struct tensor *last_placed;
};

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
uint32_t format_tile_bytes(enum data_format format, struct tile tile);

/* Refuses a size that the hardware does not have. */
bool tile_check(struct tile tile, struct origin origin, GError **error);

/* To nearest, ties to even. */
uint16_t bfloat16_from_float(float value);

void allocator_init(struct allocator *allocator, const struct chip *chip);

/* Checks the description, files' headers included, and gives the tensor its place. */
bool tensor_place(struct tensor *tensor, struct allocator *allocator, GError **error);

/* Once all are placed: checks that the tensors which this one names have data of its size. */
bool tensor_check_references(const struct tensor *tensor, GError **error);

void tensor_free(struct tensor *tensor);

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
 * Appends the words of upstream's TensorAccessorArgs to two arrays of uint32_t. `runtime_fields`
 * has the ArgConfig bits of the fields that go by common runtime argument.
 */
bool tensor_accessor_args(const struct tensor *tensor, uint32_t runtime_fields,
                          GArray *compile_time, GArray *common_runtime, GError **error);

/* Writes the whole of each extent: data, padding, and poison wherever there is neither. */
bool tensor_load(const struct tensor *tensor, const struct tensor_view *view, GError **error);

bool tensor_save_npy(const struct tensor *tensor, const struct tensor_view *view, const char *path,
                     GError **error);

/* Of the logical elements alone. */
uint64_t tensor_hash(const struct tensor *tensor, const struct tensor_view *view);

/* How an output differs from what the case expects. */
struct difference {
    char *summary;              /* one sentence */
    GPtrArray *details;         /* lines: the first few elements, then a map of tiles or rows */
    struct page_location first; /* the first wrong byte */
};

/* Leaves `*difference` NULL if the tensor is as expected. */
bool tensor_compare(const struct tensor *tensor, const struct tensor_view *view,
                    struct difference **difference, GError **error);
void difference_free(struct difference *difference);
