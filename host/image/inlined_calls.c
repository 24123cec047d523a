#include "host/image/inlined_calls.h"

#include <dwarf.h>

#include "host/image/reader.h"

struct call_walk {
    const struct image_reader *reader;
    Dwarf_Files *files;
    struct source_position_list callers;
    void (*visit)(const struct inlined_call *call, void *context);
    void *context;
};

/* Only a value that is known outright: a number, and then DW_OP_stack_value. */
static void add_if_constant(struct word_list *constants, const Dwarf_Op *steps, size_t count) {
    if (count != 2 || steps[1].atom != DW_OP_stack_value)
        return;
    if (steps->atom >= DW_OP_lit0 && steps->atom <= DW_OP_lit31)
        list_add(constants, (uint32_t)(steps->atom - DW_OP_lit0));
    else if (steps->atom >= DW_OP_const1u && steps->atom <= DW_OP_consts)
        list_add(constants, (uint32_t)steps->number);
}

static struct word_list constants_of(Dwarf_Die *parameter) {
    struct word_list constants = {0};
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    if (dwarf_formudata(dwarf_attr(parameter, DW_AT_const_value, &attribute), &value) == 0)
        list_add(&constants, (uint32_t)value);
    Dwarf_Attribute *location = dwarf_attr(parameter, DW_AT_location, &attribute);
    Dwarf_Addr base = 0, start = 0, end = 0;
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    for (ptrdiff_t next = 0;
         (next = dwarf_getlocations(location, next, &base, &start, &end, &steps, &count)) > 0;)
        add_if_constant(&constants, steps, count);
    return constants;
}

static bool follow_origin(Dwarf_Die *die, Dwarf_Die *origin) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr(die, DW_AT_abstract_origin, &attribute), origin) != NULL;
}

/* A call lists its parameters in any order, so this goes by the function's own list. */
static struct word_list first_argument(Dwarf_Die *call) {
    Dwarf_Die function, first, child, origin;
    int last = follow_origin(call, &function) ? dwarf_child(&function, &first) : 1;
    while (!last && dwarf_tag(&first) != DW_TAG_formal_parameter)
        last = dwarf_siblingof(&first, &first);
    for (last = last ?: dwarf_child(call, &child); !last; last = dwarf_siblingof(&child, &child)) {
        if (follow_origin(&child, &origin) && origin.addr == first.addr)
            return constants_of(&child);
    }
    return (struct word_list){0};
}

static void add_caller(struct call_walk *walk, Dwarf_Die *call) {
    const char *file = dwarf_filesrc(walk->files, die_number(call, DW_AT_call_file), NULL, NULL);
    if (file && !image_reader_is_library_file(walk->reader, file))
        list_insert(&walk->callers, 0,
                    (struct source_position){g_intern_string(file),
                                             (unsigned)die_number(call, DW_AT_call_line),
                                             (unsigned)die_number(call, DW_AT_call_column)});
}

static void walk_children(struct call_walk *walk, Dwarf_Die *parent) {
    Dwarf_Die die;
    for (int last = dwarf_child(parent, &die); !last; last = dwarf_siblingof(&die, &die)) {
        unsigned outer = walk->callers.count;
        if (dwarf_tag(&die) == DW_TAG_inlined_subroutine) {
            add_caller(walk, &die);
            AUTO_LIST struct word_list constants = first_argument(&die);
            walk->visit(&(struct inlined_call){die_function_name(&die), constants, walk->callers},
                        walk->context);
        }
        walk_children(walk, &die);
        if (walk->callers.count > outer)
            list_remove(&walk->callers, 0);
    }
}

void image_visit_inlined_calls(const struct image *image,
                               void (*visit)(const struct inlined_call *call, void *context),
                               void *context) {
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&image->reader->lock);
    struct call_walk walk = {image->reader, .visit = visit, .context = context};
    Dwarf *dwarf = image_reader_dwarf(image->reader);
    Dwarf_Die unit;
    for (Dwarf_CU *next = NULL;
         dwarf && dwarf_get_units(dwarf, next, &next, NULL, NULL, &unit, NULL) == 0;) {
        if (dwarf_getsrcfiles(&unit, &walk.files, NULL) == 0)
            walk_children(&walk, &unit);
    }
    list_clear(&walk.callers);
}
