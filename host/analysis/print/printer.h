/* Makes lines of what kernels print (abi/print.h), each labelled with its core and RISC. */
#pragma once

#include "cradle.h"
#include "host/launch/observer.h"

/* With no handler, nothing is listened to. The launch map must outlive the printer. */
struct printer *printer_new(const struct launch_map *map, cradle_print_handler *handler,
                            void *context);
struct listener printer_listener(struct printer *printer);

/* Flushes the lines that were never finished. */
void printer_free(struct printer *printer);

typedef struct printer Printer;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Printer, printer_free)

/* The first two fields are the caller's to set. */
struct print_analysis {
    cradle_print_handler *handler;
    void *context;
    struct printer *printer;
};

struct observer print_observer(struct print_analysis *analysis);
