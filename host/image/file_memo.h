/*
 * What is known of the files that builds depend on. Finding one cached image asks about a thousand
 * paths, most of them absent, and a device's launches ask about the same ones again and again.
 *
 * A path is looked at once until the memo expires. After that, what is known of a file holds while
 * its times and identity stay the same, and an absence while those of its folder do. Any number of
 * threads may use a memo at once.
 */
#pragma once

#include "host/image/cache.h"

struct file_memo *file_memo_new(void);
void file_memo_free(struct file_memo *memo);

typedef struct file_memo FileMemo;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileMemo, file_memo_free)

/* Files may have changed since it was last used. */
void file_memo_expire(struct file_memo *memo);

/* As digest_add(), with the digest of the file's content, or else a word for what is there. */
void file_memo_add_content(struct file_memo *memo, GString *text, const char *path);
