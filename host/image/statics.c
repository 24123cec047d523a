#include "host/image/statics.h"

#include "host/image/reader.h"

/* What GCC emits for globals' constructors and destructors, and to guard a first use. */
static const char *const SYMBOL_PREFIXES[] = {
    "_GLOBAL__sub_I_", "_GLOBAL__sub_D_", "_GLOBAL__I_", "_GLOBAL__D_",
    "__tls_init",      "__tls_guard",     "_ZGV"};

/* GCC puts each object's code at the line of its definition, and the rest at the file's end. */
static struct origin first_definition(const struct image *image, struct origin otherwise) {
    struct origin first = {NULL, UINT_MAX};
    for (uint32_t offset = 0; offset < image->code.size; offset += sizeof(uint32_t)) {
        AUTO_LIST struct frame_list frames = {0};
        image_frames_at(image, image->code.address + offset, &frames);
        FOR_EACH (frame, frames) {
            bool defines = g_str_has_prefix(frame.function, "__static_initialization") ||
                           g_str_equal(frame.function, "__tls_init");
            if (defines && frame.line < first.line)
                first = (struct origin){frame.file, frame.line};
        }
    }
    return first.file ? first : otherwise;
}

bool statics_check(const struct image *image, const struct kernel *kernel, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(SYMBOL_PREFIXES); i++) {
        if (!image_reader_has_symbol(image, SYMBOL_PREFIXES[i]))
            continue;
        struct origin origin = first_definition(image, (struct origin){kernel->path, 0});
        return fail_at(error, origin, STATICS_REFUSAL);
    }
    return true;
}
