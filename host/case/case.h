/*
 * A case, as read from its file: checked, with every tensor and buffer placed and every argument
 * worked out. Nothing after case_load() needs to check it, and nothing changes it.
 */
#pragma once

#include "host/base/options.h"
#include "host/case/snapshot.h"
#include "host/model/program/allocator.h"
#include "host/model/program/finding_pattern.h"
#include "host/model/program/program.h"
#include "host/model/tensor/contents.h"

/* A tensor, what it holds before the run, and what it should hold afterwards. */
struct case_tensor {
    struct tensor *tensor;
    struct contents initial;
    struct snapshot snapshot; /* in place of `initial`, if it has a path */
    struct expectation expected;
    bool is_unlisted;
};

struct case_tensor_list LIST_OF(struct case_tensor *);

struct test_case {
    const char *path; /* interned */
    struct chip chip;
    struct allocator allocator; /* that arguments got their addresses from */
    struct case_tensor_list tensors;
    struct program_list programs;
    struct pattern_list expected_findings;
    struct pattern_list waivers;
    uint64_t instruction_limit; /* 0 for the default */
    bool sanitize;              /* the options ask for it, or an expected finding needs it */
};

struct test_case *case_load(const char *path, const cradle_options *options, GError **error);

/* The same for bytes in memory. `path` names them, and relative paths start at its folder. */
struct test_case *case_parse(const char *path, const char *bytes, size_t size,
                             const cradle_options *options, GError **error);

/* Interned, and whether or not the rest of the case is right. NULL if the file cannot be read. */
GPtrArray *case_constant_names(const char *path);

void case_free(struct test_case *test_case);

typedef struct test_case TestCase;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestCase, case_free)
