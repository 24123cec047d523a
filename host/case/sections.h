/* The parts of a case, each read by the file of its name. They add what they read to its owner. */
#pragma once

#include "host/case/forms.h"

/* The keys at the top. Other tools' files also have the note keys, so only the rest mark a case. */
extern const char *const CASE_NOTE_KEYS[];
extern const char *const CASE_DISTINCTIVE_KEYS[];

/* tensors.c */
bool read_tensors(const struct reader *reader, const struct item *map);
bool read_tensor_name(const struct reader *reader, const struct item *name,
                      const struct tensor **tensor);
bool read_case_tensor_name(const struct reader *reader, const struct item *name,
                           const struct case_tensor **found);
void case_tensor_free(struct case_tensor *entry);
bool read_format(const struct reader *reader, const struct item *item, enum data_format *format);
bool read_tile(const struct reader *reader, const struct item *item, struct tile *tile);

/* values.c: a tensor's data, its padding, and what is expected of both. */
bool read_tensor_values(const struct reader *reader, const struct item *entry,
                        struct case_tensor *given);

/* Once every tensor is laid out. */
bool check_tensor_values(struct case_tensor *entry, GError **error);

/* For a tensor whose entry gives no shape. */
bool case_tensor_infer_shape(struct case_tensor *entry, GError **error);

bool read_cbs(const struct reader *reader, const struct item *list, struct program *program);
bool read_semaphores(const struct reader *reader, const struct item *list, struct program *program);
bool read_stand_ins(const struct reader *reader, const struct item *list, struct program *program);

/* kernels.c */
bool read_kernels(const struct reader *reader, const struct item *list, struct program *program);

/* sources.c: the kernel's path, include paths and defines. */
bool read_kernel_source(const struct reader *reader, const struct item *entry,
                        struct kernel *kernel);
bool check_search_paths(const struct reader *reader);

/* arguments.c: all the lists of a kernel whose cores are known. */
bool read_kernel_arguments(const struct reader *reader, const struct item *entry,
                           struct kernel *kernel);

/* specs.c: the named arguments of all three kinds, and `bindings`. */
bool read_named_args(const struct reader *reader, const struct item *entry,
                     struct split_accessor_list *split_accessors, struct kernel *kernel);
bool read_bindings(const struct reader *reader, const struct item *map, struct kernel *kernel);

/* patterns.c: `expected_findings` and `waivers`. */
bool read_finding_patterns(const struct reader *reader);
