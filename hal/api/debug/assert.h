// ASSERT, which is always on: a false condition stops the RISC and is reported with its text.
#pragma once

#include "cradle/text.h"

// A second argument would name the failure's type to the card's watcher.
#define ASSERT(condition, ...)                                                                     \
    do {                                                                                           \
        if (__builtin_expect(!(condition), 0))                                                     \
            ::cradle::note_text<#condition>(CRADLE_NOTE_ASSERT);                                   \
    } while (0)

#define ASSERT_ENABLED 1
#define LIGHTWEIGHT_ASSERT_ENABLED 1
#define WATCHER_ASSERT_ENABLED 0
