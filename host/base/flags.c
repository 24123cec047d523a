#include "host/base/flags.h"

#include "host/base/text.h"

static void *field(const struct flag *flag, void *target) {
    return (char *)target + flag->offset;
}

void flags_init(const struct flag *flags, void *target) {
    for (const struct flag *flag = flags; flag->name; flag++) {
        if (flag->type == FLAG_LIST)
            *(GPtrArray **)field(flag, target) = g_ptr_array_new_with_free_func(g_free);
    }
}

void flags_clear(const struct flag *flags, void *target) {
    for (const struct flag *flag = flags; flag->name; flag++) {
        if (flag->type == FLAG_LIST)
            g_ptr_array_unref(*(GPtrArray **)field(flag, target));
        else if (flag->type == FLAG_TEXT)
            g_free(*(char **)field(flag, target));
    }
}

static bool set_number(const struct flag *flag, uint64_t *number, const char *text,
                       GError **error) {
    bool from_one = flag->type == FLAG_ORDINAL;
    return (text_parse_number(text, number) && (*number > 0 || !from_one)) ||
           fail_input(error, "--%s takes a whole number%s, not '%s'", flag->name,
                      from_one ? " from 1 on" : "", text);
}

static bool set_field(const struct flag *flag, void *place, const char *value, GError **error) {
    if (flag->type == FLAG_SWITCH && value)
        return fail_input(error, "--%s takes no value", flag->name);
    if (flag->type != FLAG_SWITCH && (!value || !*value))
        return fail_input(error, "--%s needs a value: %s", flag->name, flag->argument);
    switch (flag->type) {
    case FLAG_SWITCH:
        *(bool *)place = true;
        break;
    case FLAG_NUMBER:
    case FLAG_ORDINAL:
        return set_number(flag, place, value, error);
    case FLAG_TEXT:
        g_free(*(char **)place);
        *(char **)place = g_strdup(value);
        break;
    case FLAG_LIST:
        g_ptr_array_add(*(GPtrArray **)place, g_strdup(value));
        break;
    }
    return true;
}

bool flags_set(const struct flag_group *groups, const char *name, const char *value,
               GError **error) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const struct flag_group *group = groups; group->flags; group++) {
        for (const struct flag *flag = group->flags; flag->name; flag++) {
            if (g_str_equal(flag->name, name))
                return set_field(flag, field(flag, group->target), value, error);
            g_ptr_array_add(known, (char *)flag->name);
        }
    }
    g_ptr_array_add(known, NULL);
    g_autofree char *hint = text_did_you_mean(name, (const char *const *)known->pdata);
    return fail_input(error, "there is no flag --%s%s", name, hint);
}

const char *flags_text(const struct flag_group *groups, const char *name) {
    for (const struct flag_group *group = groups; group->flags; group++) {
        for (const struct flag *flag = group->flags; flag->name; flag++) {
            if (flag->type == FLAG_TEXT && g_str_equal(flag->name, name))
                return *(char **)field(flag, group->target);
        }
    }
    return NULL;
}

/* Takes `value`, which is NULL for a switch. */
static void add_words(GPtrArray *words, const struct flag *flag, char *value) {
    g_ptr_array_add(words, g_strconcat("--", flag->name, NULL));
    if (value)
        g_ptr_array_add(words, value);
}

GPtrArray *flags_to_words(const struct flag *flags, const void *target) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (const struct flag *flag = flags; flag->name; flag++) {
        void *place = field(flag, (void *)target);
        if (flag->type == FLAG_SWITCH && *(bool *)place) {
            add_words(words, flag, NULL);
        } else if ((flag->type == FLAG_NUMBER || flag->type == FLAG_ORDINAL) &&
                   *(uint64_t *)place) {
            add_words(words, flag, g_strdup_printf("%" G_GUINT64_FORMAT, *(uint64_t *)place));
        } else if (flag->type == FLAG_TEXT && *(char **)place) {
            add_words(words, flag, g_strdup(*(char **)place));
        } else if (flag->type == FLAG_LIST) {
            const GPtrArray *list = *(GPtrArray **)place;
            for (unsigned i = 0; i < list->len; i++)
                add_words(words, flag, g_strdup(list->pdata[i]));
        }
    }
    return words;
}
