/* From an address to the user's lines, through every call that was inlined there. */
#include <dwarf.h>

#include "host/base/files.h"
#include "host/image/reader.h"

static void add_ranges(struct dwarf_scope_list *scopes, Dwarf_Die *die) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;) {
        struct dwarf_scope scope = {(uint32_t)start, (uint32_t)end, *die};
        list_add(scopes, scope);
    }
}

/* dwarf_getscopes() would miss a lambda, whose entry lies in a function but whose code does not. */
static void add_scopes(struct dwarf_scope_list *scopes, Dwarf_Die *parent) {
    Dwarf_Die die;
    for (int last = dwarf_child(parent, &die); !last; last = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine)
            add_ranges(scopes, &die);
        add_scopes(scopes, &die);
    }
}

/* In a kernel's image, the other units are the runtime's and the C library's. */
static bool unit_counts(const struct image_reader *reader, Dwarf_Die *unit) {
    const char *name = dwarf_diename(unit);
    return !reader->library_folders || (name && g_str_has_suffix(name, KERNEL_UNIT));
}

static struct dwarf_scope_list all_scopes(struct image_reader *reader) {
    if (reader->scopes_read)
        return reader->scopes;
    reader->scopes_read = true;
    Dwarf *dwarf = image_reader_dwarf(reader);
    Dwarf_Die unit;
    for (Dwarf_CU *next = NULL;
         dwarf && dwarf_get_units(dwarf, next, &next, NULL, NULL, &unit, NULL) == 0;) {
        if (unit_counts(reader, &unit))
            add_scopes(&reader->scopes, &unit);
    }
    return reader->scopes;
}

bool image_reader_is_library_file(const struct image_reader *reader, const char *file) {
    if (!reader->library_folders || !g_path_is_absolute(file))
        return false;
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    return path_is_under_any(path, reader->library_folders);
}

/* The compiler puts "./" before a relative path that -include names. */
static void add_frame(const struct image_reader *reader, struct frame frame,
                      struct frame_list *frames) {
    if (!frame.file || frame.line == 0 || image_reader_is_library_file(reader, frame.file))
        return;
    while (g_str_has_prefix(frame.file, "./"))
        frame.file += 2;
    frame.file = g_intern_string(frame.file);
    list_add(frames, frame);
}

static struct frame line_at(Dwarf_Die *scope, uint32_t pc) {
    Dwarf_Die unit;
    Dwarf_Line *line = dwarf_getsrc_die(dwarf_diecu(scope, &unit, NULL, NULL), pc);
    int number = 0;
    dwarf_lineno(line, &number);
    return (struct frame){.file = dwarf_linesrc(line, NULL, NULL), .line = (unsigned)number};
}

Dwarf_Word die_number(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

static struct frame line_of_call(Dwarf_Die *inlined) {
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    dwarf_getsrcfiles(dwarf_diecu(inlined, &unit, NULL, NULL), &files, NULL);
    return (struct frame){
        .file = dwarf_filesrc(files, die_number(inlined, DW_AT_call_file), NULL, NULL),
        .line = (unsigned)die_number(inlined, DW_AT_call_line),
    };
}

const char *die_function_name(Dwarf_Die *scope) {
    const char *name = dwarf_diename(scope);
    if (!name || g_str_has_prefix(name, "operator<"))
        return g_intern_string(name ? name : "");
    g_autofree char *plain = g_strndup(name, strcspn(name, "<"));
    return g_intern_string(plain);
}

static bool find_frames(struct image_reader *reader, uint32_t pc, struct frame_list *frames) {
    struct dwarf_scope_list scopes = all_scopes(reader);
    struct frame frame = {0};
    for (unsigned i = scopes.count; i-- > 0;) {
        struct dwarf_scope *scope = &scopes.items[i];
        if (pc < scope->start || pc >= scope->end)
            continue;
        if (!frame.file)
            frame = line_at(&scope->die, pc);
        frame.function = die_function_name(&scope->die);
        add_frame(reader, frame, frames);
        if (dwarf_tag(&scope->die) == DW_TAG_subprogram)
            return g_str_equal(frame.function, "kernel_main");
        frame = line_of_call(&scope->die);
    }
    return false;
}

struct found_frames {
    struct frame_list frames;
    bool in_kernel_main;
};

static void found_frames_free(void *found) {
    list_clear(&((struct found_frames *)found)->frames);
    g_free(found);
}

/* Every core asks for the same addresses, and a search goes through all the scopes. */
bool image_frames_at(const struct image *image, uint32_t pc, struct frame_list *frames) {
    if (!segment_holds(&image->code, pc))
        return false;
    struct image_reader *reader = image->reader;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&reader->lock);
    if (!reader->frames)
        reader->frames = g_hash_table_new_full(NULL, NULL, NULL, found_frames_free);
    struct found_frames *found = g_hash_table_lookup(reader->frames, GUINT_TO_POINTER(pc));
    if (!found) {
        found = g_new0(struct found_frames, 1);
        found->in_kernel_main = find_frames(reader, pc, &found->frames);
        g_hash_table_insert(reader->frames, GUINT_TO_POINTER(pc), found);
    }
    list_extend(frames, found->frames.items, found->frames.count);
    return found->in_kernel_main;
}

const char *image_library_call_at(const struct image *image, uint32_t pc) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&image->reader->lock);
    struct dwarf_scope_list scopes = all_scopes(image->reader);
    for (unsigned i = scopes.count; i-- > 0;) {
        struct dwarf_scope *scope = &scopes.items[i];
        if (pc < scope->start || pc >= scope->end)
            continue;
        const char *caller = line_of_call(&scope->die).file;
        if (dwarf_tag(&scope->die) == DW_TAG_subprogram ||
            (caller && !image_reader_is_library_file(image->reader, caller)))
            return die_function_name(&scope->die);
    }
    return NULL;
}

/* A template's name has its arguments. */
static bool is_named(Dwarf_Die *function, const char *name) {
    const char *own = dwarf_diename(function) ?: "";
    return g_str_has_prefix(own, name) && (own[strlen(name)] == '\0' || own[strlen(name)] == '<');
}

struct word_list image_inlined_calls(const struct image *image, const char *function) {
    struct word_list addresses = {0};
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&image->reader->lock);
    struct dwarf_scope_list scopes = all_scopes(image->reader);
    for (unsigned i = 0; i < scopes.count; i++) {
        struct dwarf_scope *scope = &scopes.items[i];
        if (dwarf_tag(&scope->die) == DW_TAG_inlined_subroutine && scope->start < scope->end &&
            is_named(&scope->die, function))
            list_add(&addresses, scope->start);
    }
    return addresses;
}

static void add_rows(struct word_list *addresses, Dwarf_Die *unit) {
    Dwarf_Lines *lines = NULL;
    size_t count = 0;
    dwarf_getsrclines(unit, &lines, &count);
    for (size_t i = 0; i < count; i++) {
        Dwarf_Addr address = 0;
        dwarf_lineaddr(dwarf_onesrcline(lines, i), &address);
        list_add(addresses, (uint32_t)address);
    }
}

static int by_value(const void *one, const void *other) {
    uint32_t left = *(const uint32_t *)one, right = *(const uint32_t *)other;
    return (left > right) - (left < right);
}

static const struct dwarf_scope *scope_at(struct dwarf_scope_list scopes, uint32_t address) {
    for (unsigned i = 0; i < scopes.count; i++) {
        if (address >= scopes.items[i].start && address < scopes.items[i].end)
            return &scopes.items[i];
    }
    return NULL;
}

struct line_start_list image_line_starts(const struct image *image) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&image->reader->lock);
    AUTO_LIST struct word_list addresses = {0};
    AUTO_LIST struct dwarf_scope_list functions = {0};
    const struct dwarf_scope_list scopes = all_scopes(image->reader);
    FOR_EACH (scope, scopes) {
        list_add(&addresses, scope.start);
        if (dwarf_tag(&scope.die) == DW_TAG_subprogram && segment_holds(&image->code, scope.start))
            list_add(&functions, scope);
    }
    Dwarf_Die unit;
    if (functions.count > 0)
        add_rows(&addresses, dwarf_diecu(&functions.items[0].die, &unit, NULL, NULL));
    list_sort(&addresses, by_value);
    struct line_start_list starts = {0};
    for (unsigned i = 0; i < addresses.count; i++) {
        const struct dwarf_scope *function = scope_at(functions, addresses.items[i]);
        if (function && (i == 0 || addresses.items[i] != addresses.items[i - 1]))
            list_add(&starts, (struct line_start){addresses.items[i], function->start});
    }
    return starts;
}
