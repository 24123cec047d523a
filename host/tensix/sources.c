/*
 * What the unpacker is set to for each source register. A reconfiguration sets the format, but the
 * tile's shape and what integers need only if it is asked to.
 */
#include "host/tensix/post.h"

static bool have_one_format(const struct tensix *tensix, uint32_t cb, uint32_t other) {
    struct buffer_view one = buffer_view(tensix, UNIT_SRC_A, cb);
    struct buffer_view two = buffer_view(tensix, UNIT_SRC_A, other);
    return one.format == two.format && one.to_dst == two.to_dst;
}

static bool have_one_shape(const struct tensix *tensix, uint32_t cb, uint32_t other) {
    return shape_word(buffer_shape(tensix, cb, 0)) == shape_word(buffer_shape(tensix, other, 0));
}

static bool turns_integer_mode_on(struct buffer_view view) {
    return maths_kind(view.format) == MATHS_INT8 || view.format == FORMAT_INT32;
}

static void set_integers(struct post *post, enum format_unit unit, bool with_src_a) {
    struct unpack_thread *thread = &post->tensix->unpack;
    const struct buffer_view view = thread->formats[unit].view;
    thread->sources[unit].is_unsigned = view.format == FORMAT_UINT8;
    thread->sources[unit].sign_site = thread->integer_mode_site = post->command->site;
    thread->integer_mode = turns_integer_mode_on(view) ||
                           (with_src_a && turns_integer_mode_on(thread->formats[UNIT_SRC_A].view));
}

/* A start-up clears the registers that hold a mode, and the one that transposes each face. */
static void start_up(struct post *post) {
    struct unpack_thread *thread = &post->tensix->unpack;
    unsigned operation = thread->init.operation;
    thread->mode = (struct init){0};
    if (is_by_rows(operation) || thread->init.flags & CRADLE_TRANSPOSE_FACES ||
        (is_reduction(operation) && along_of(operation) == CRADLE_ROW))
        thread->init = (struct init){.site = post->command->site};
}

void post_source_format(struct post *post) {
    struct tensix *tensix = post->tensix;
    struct unpack_thread *thread = &tensix->unpack;
    const uint32_t *words = post->command->words;
    enum format_unit unit = words[0] ? UNIT_SRC_B : UNIT_SRC_A;
    uint32_t cb = words[1], old = words[2], sets = words[3];
    if (sets & CRADLE_STARTS_UP) {
        start_up(post);
        sets |= CRADLE_SETS_SHAPE | CRADLE_SETS_INTEGERS;
    } else if (!thread->formats[unit].site) {
        return; /* the start-up is still to come, and sets it anew */
    }
    bool keeps_format = old != CRADLE_NO_BUFFER && have_one_format(tensix, cb, old);
    bool sets_shape =
        sets & CRADLE_SETS_SHAPE || (keeps_format && !have_one_shape(tensix, cb, old));
    bool skips = keeps_format && !sets_shape;
    format_set(post, &thread->formats[unit], unit, cb, skips);
    if (sets_shape) {
        thread->sources[unit].shape = buffer_shape(tensix, cb, 0);
        thread->sources[unit].shape_site = post->command->site;
    }
    if (sets & CRADLE_SETS_INTEGERS && !skips)
        set_integers(post, unit, sets & CRADLE_AFTER_SRC_A);
}

/* A mode lays SrcA's faces out in its own way, and each chip's uninit leaves another shape. */
void source_enter_mode(struct post *post) {
    struct unpack_thread *thread = &post->tensix->unpack;
    thread->mode = thread->init;
    thread->sources[UNIT_SRC_A].shape = (struct tile){0};
}

/* The shape says how far apart the faces lie, and how many exponents come before the first. */
static void check_source_shape(struct post *post, struct buffer_view view) {
    const struct source_setting *source = &post->tensix->unpack.sources[view.unit];
    const struct tile wanted = buffer_shape(post->tensix, view.cb, 0), set = source->shape;
    bool faces_differ = MIN(wanted.height, FACE_SIDE) != MIN(set.height, FACE_SIDE);
    if (set.height > 0 &&
        ((faces_differ && maths_faces(wanted) > 1) ||
         (format_is_block(view.format) && maths_faces(wanted) != maths_faces(set))))
        FAULT(post, FAULT_STALE_SHAPE, source->shape_site, view_word(view), shape_word(wanted),
              shape_word(set));
}

/* A copy to 32-bit DST is an addition of zero. */
static bool does_arithmetic(const struct post *post, struct buffer_view view) {
    enum cradle_family family = family_of(post_operation(post));
    if (family != CRADLE_COPY && family != CRADLE_TRANSPOSE)
        return true;
    return post->tensix->mode.dst_32_bit && !along_of(post_operation(post)) &&
           maths_kind(view.format) != MATHS_UINT16;
}

static void check_integers(struct post *post, struct buffer_view view) {
    const struct unpack_thread *thread = &post->tensix->unpack;
    const struct source_setting *source = &thread->sources[view.unit];
    bool is_integer = maths_kind(view.format) == MATHS_INT8;
    if (does_arithmetic(post, view) && is_integer != thread->integer_mode)
        FAULT(post, FAULT_STALE_INTEGERS, thread->integer_mode_site, view_word(view),
              is_integer ? SET_FOR_FLOATS : SET_FOR_INTEGERS);
    else if (is_integer && (view.format == FORMAT_UINT8) != source->is_unsigned)
        FAULT(post, FAULT_STALE_INTEGERS, source->sign_site, view_word(view),
              source->is_unsigned ? SET_FOR_UNSIGNED : SET_FOR_SIGNED);
}

/* A reduction reads only the first row of its scaler. */
void source_check_use(struct post *post, struct buffer_view view, bool to_dst) {
    unsigned operation = post_operation(post);
    if (is_by_rows(operation))
        return;
    if (!is_reduction(operation) || view.unit == UNIT_SRC_A)
        check_source_shape(post, view);
    if (!to_dst)
        check_integers(post, view);
}
