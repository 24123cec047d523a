#include "host/image/code/refusals.h"

#include "host/image/code/code.h"
#include "host/image/strlist.h"

/* `lui`, `addi` and `li`, ahead of the call's own instructions. */
enum { OPERAND_INSTRUCTIONS = 3 };

static char *feature_at(const struct image *image, uint32_t call) {
    uint32_t first =
        call - (ENGINE_CALL_INSTRUCTIONS - 1 + OPERAND_INSTRUCTIONS) * INSTRUCTION_BYTES;
    uint32_t offset = rv32_u_immediate(code_word(image, first)) +
                      rv32_i_immediate(code_word(image, first + INSTRUCTION_BYTES)) -
                      image->code.address;
    return offset < image->code.file_size
               ? g_strndup((const char *)image->code.bytes + offset,
                           MIN(image->code.file_size - offset,
                               rv32_i_immediate(code_word(image, first + 2 * INSTRUCTION_BYTES))))
               : g_strdup("this call");
}

static char *describe(const struct image *image, const char *kernel_path, uint32_t call) {
    AUTO_LIST struct frame_list frames = {0};
    image_frames_at(image, call, &frames);
    g_autofree char *place = frames.count
                                 ? g_strdup_printf("%s:%u", frames.items->file, frames.items->line)
                                 : g_strdup(kernel_path);
    g_autofree char *feature = feature_at(image, call);
    return g_strdup_printf("%s: error: Cradle does not model %s\n", place, feature);
}

char *refusals_describe(const struct image *image, const char *kernel_path) {
    g_autoptr(GPtrArray) lines = strlist_new();
    AUTO_LIST struct segment_list parts = image_instructions(image);
    FOR_EACH (part, parts) {
        for (uint32_t pc = part.address; segment_holds(&part, pc); pc += INSTRUCTION_BYTES) {
            enum cradle_call call;
            if (!code_calls_engine(image, pc, &call) || call != CRADLE_CALL_REFUSE)
                continue;
            g_autofree char *line = describe(image, kernel_path, pc);
            strlist_add_once(lines, line);
        }
    }
    return lines->len ? g_strjoinv("", (char **)strlist_vector(lines)) : NULL;
}
