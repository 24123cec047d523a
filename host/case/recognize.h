/* Tells a case, even a broken one, from the other YAML and JSON files that lie beside it. */
#pragma once

enum case_likeness {
    LIKENESS_CASE,    /* it has a case's keys, however they are spelt */
    LIKENESS_OTHER,   /* a report, a trace, another tool's settings; a folder, pipe or device */
    LIKENESS_UNKNOWN, /* missing, unreadable, empty, or not YAML as far as any key of a case */
};

/* By the file's content and not its name. Reads only the start of a large file. */
enum case_likeness case_recognize(const char *path);
