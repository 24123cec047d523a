/* Which index each circular buffer has, where an argument leaves that open. */
#include "host/tools/scaffold/draft.h"

struct draft_buffer *draft_buffer_at(struct draft_kernel *kernel, unsigned index,
                                     const char *name) {
    FOR_EACH (buffer, kernel->buffers) {
        if (buffer->index != index)
            continue;
        buffer->name = *buffer->name ? buffer->name : name;
        return buffer;
    }
    const struct draft_buffer buffer = {name, .index = index};
    list_add(&kernel->buffers, g_memdup2(&buffer, sizeof buffer));
    return kernel->buffers.items[kernel->buffers.count - 1];
}

/*
 * For now it counts down from 31. Kernels seldom name those buffers outright, and upstream's
 * helpers assert that an index is no higher.
 */
struct draft_buffer *draft_add_free_buffer(struct draft_kernel *kernel, const char *name) {
    enum { INDICES = 32 };
    struct draft_buffer *buffer =
        draft_buffer_at(kernel, INDICES - 1 - kernel->buffers.count % INDICES, name);
    buffer->is_free = true;
    return buffer;
}

struct draft_buffer draft_buffer_of_all(const struct draft *draft, unsigned index) {
    struct draft_buffer all = {.index = index};
    FOR_EACH (kernel, draft->kernels) {
        FOR_EACH (buffer, kernel->buffers) {
            if (buffer->index != index || buffer->is_free)
                continue;
            all.name = all.name && *all.name ? all.name : buffer->name;
            all.pushed |= buffer->pushed;
            all.waited_for |= buffer->waited_for;
        }
    }
    return all;
}

/* With more buffers than indices, the rest share the last. */
static void choose_unused_index(const struct draft *draft, struct draft_buffer *buffer) {
    if (!buffer->is_free)
        return;
    buffer->index = 0;
    while (buffer->index + 1 < draft->smoke->chip.board->cb_count &&
           draft_buffer_of_all(draft, buffer->index).name)
        buffer->index++;
    buffer->is_free = false;
}

static char *name_stem(const struct draft_buffer *buffer) {
    g_autoptr(GRegex) noise =
        g_regex_new("(?<![a-z])(cb|dfb|id|idx|index)(?![a-z])|_", G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(noise, buffer->name, -1, 0, "", 0, NULL);
}

static bool names_match(const struct draft_buffer *one, const struct draft_buffer *other) {
    g_autofree char *first = name_stem(one);
    g_autofree char *second = name_stem(other);
    return *first && g_ascii_strcasecmp(first, second) == 0;
}

/* Whether only one end of it is in use so far, and that is the producer's or not. */
static bool has_one_end(const struct draft *draft, const struct draft_buffer *buffer, bool pushed) {
    const struct draft_buffer all =
        buffer->is_free ? *buffer : draft_buffer_of_all(draft, buffer->index);
    return all.pushed == pushed && all.waited_for != pushed;
}

static void join(const struct draft *draft, const struct draft_kernel *producer,
                 const struct draft_kernel *consumer, bool by_order) {
    FOR_EACH (output, producer->buffers) {
        FOR_EACH (input, consumer->buffers) {
            if (!(output->is_free || input->is_free) || !has_one_end(draft, output, true) ||
                !has_one_end(draft, input, false) || !(by_order || names_match(output, input)))
                continue;
            if (input->is_free)
                choose_unused_index(draft, output);
            input->index = output->index = input->is_free ? output->index : input->index;
            input->is_free = output->is_free = false;
        }
    }
}

static void choose_the_rest(const struct draft *draft, bool inputs_only) {
    FOR_EACH (kernel, draft->kernels) {
        FOR_EACH (buffer, kernel->buffers) {
            if (!inputs_only || has_one_end(draft, buffer, false))
                choose_unused_index(draft, buffer);
        }
    }
}

/* Along the pipeline, in which order the kernels are; and then by name between any two. */
void draft_join_buffers(const struct draft *draft) {
    for (unsigned i = 0; i + 1 < draft->kernels.count; i++) {
        join(draft, draft->kernels.items[i], draft->kernels.items[i + 1], false);
        join(draft, draft->kernels.items[i], draft->kernels.items[i + 1], true);
    }
    FOR_EACH (producer, draft->kernels) {
        FOR_EACH (consumer, draft->kernels) {
            if (producer != consumer)
                join(draft, producer, consumer, false);
        }
    }
    choose_the_rest(draft, true);
    choose_the_rest(draft, false);
}
