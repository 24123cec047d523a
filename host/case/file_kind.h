/* What an existing file plainly is, by its name and its first bytes. */
#pragma once

enum file_kind {
    FILE_OTHER,  /* missing, empty, a device, or nothing that Cradle knows */
    FILE_REPORT, /* JSON or JUnit XML that Cradle wrote */
    FILE_CASE,
    FILE_SOURCE,
    FILE_ARRAY,
    FILE_BASELINE,
};

enum file_kind file_kind_of(const char *path);

/* "a case", "a source file". */
const char *file_kind_name(enum file_kind kind);
