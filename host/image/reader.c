#include "host/image/reader.h"

#include <gelf.h>
#include <unistd.h>

#include "abi/rv32.h"

static bool read_segment(struct image *image, const GElf_Phdr *header) {
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(image->elf, &size);
    struct segment *segment = header->p_flags & PF_X ? &image->code : &image->data;
    uint64_t offset = header->p_filesz ? header->p_offset : 0;
    if (segment->size > 0 || offset + header->p_filesz > size || header->p_filesz > header->p_memsz)
        return false;
    *segment = (struct segment){(uint32_t)header->p_vaddr, (uint32_t)header->p_memsz,
                                (uint32_t)header->p_filesz, bytes + offset};
    return true;
}

static bool read_headers(struct image *image) {
    Elf *elf = image->reader->elf;
    const Elf32_Ehdr *file = elf ? elf32_getehdr(elf) : NULL;
    if (!file || file->e_machine != EM_RISCV)
        return false;
    image->entry = file->e_entry;
    image->data.bytes = g_bytes_get_data(image->elf, NULL); /* never NULL, even if it is empty */
    for (int i = 0; i < file->e_phnum; i++) {
        GElf_Phdr header;
        if (!gelf_getphdr(elf, i, &header))
            return false;
        /* An unused segment has no address. One with only .tbss has an address, but no size. */
        if (header.p_type == PT_LOAD && header.p_vaddr != 0 && !read_segment(image, &header))
            return false;
    }
    return image->code.size > 0;
}

/* An SFPU instruction is one word on a card. Here it is a call, with about so many more. */
static uint32_t sfpu_call_bytes(const struct image *image, const struct segment *run) {
    const uint32_t plain = image_symbol(image, "cradle_issue_word");
    const uint32_t named = image_symbol(image, "cradle_issue_named");
    uint32_t words = 0;
    for (uint32_t offset = 0; (plain || named) && offset < run->size; offset += sizeof words) {
        uint32_t word;
        memcpy(&word, run->bytes + offset, sizeof word);
        uint32_t target = run->address + offset + rv32_j_immediate(word);
        if (rv32_opcode(word) == OP_JAL)
            words += target == plain ? 1 : target == named ? 7 : 0;
    }
    return MIN(words * (uint32_t)sizeof words, run->size);
}

struct image *image_reader_open(GBytes *elf, const char *name, GError **error) {
    g_autoptr(Image) image = g_new0(struct image, 1);
    image->elf = g_bytes_ref(elf);
    struct image_reader *reader = image->reader = g_new0(struct image_reader, 1);
    g_mutex_init(&reader->lock);
    reader->memory_file = -1;
    reader->bytes = g_memdup2(g_bytes_get_data(elf, NULL), g_bytes_get_size(elf));
    elf_version(EV_CURRENT);
    reader->elf = elf_memory(reader->bytes, g_bytes_get_size(elf));
    if (!read_headers(image)) {
        fail_broken(error, "%s: not an rv32 image with one segment of code and at most one of data",
                    name);
        return NULL;
    }
    AUTO_LIST struct segment_list runs = image_instructions(image);
    FOR_EACH (run, runs)
        image->code_bytes += run.size - sfpu_call_bytes(image, &run);
    return g_steal_pointer(&image);
}

struct image *image_open(const char *path, GError **error) {
    char *bytes = NULL;
    size_t size = 0;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    g_autoptr(GBytes) elf = g_bytes_new_take(bytes, size);
    struct image *image = image_reader_open(elf, path, error);
    if (image) {
        image->path = g_strdup(path);
        image->warnings = g_strdup("");
    }
    return image;
}

void image_free(struct image *image) {
    if (!image)
        return;
    struct image_reader *reader = image->reader;
    g_clear_pointer(&image->sources, g_ptr_array_unref);
    list_clear(&reader->scopes);
    g_clear_pointer(&reader->frames, g_hash_table_unref);
    g_clear_pointer(&reader->library_folders, g_ptr_array_unref);
    dwarf_end(reader->dwarf);
    elf_end(reader->elf);
    if (reader->memory_file >= 0)
        close(reader->memory_file);
    g_mutex_clear(&reader->lock);
    g_free(reader->bytes);
    g_free(reader);
    g_bytes_unref(image->elf);
    g_free(image->path);
    g_free(image->warnings);
    g_free(image);
}

static const Elf32_Shdr *find_section(Elf *elf, uint32_t type, uint32_t flags, Elf_Scn **section) {
    while ((*section = elf_nextscn(elf, *section))) {
        const Elf32_Shdr *header = elf32_getshdr(*section);
        if (header && header->sh_type == type && (header->sh_flags & flags) == flags)
            return header;
    }
    return NULL;
}

struct segment_list image_instructions(const struct image *image) {
    struct segment_list runs = {0};
    const struct segment *code = &image->code;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&image->reader->lock);
    Elf_Scn *section = NULL;
    for (const Elf32_Shdr *header;
         (header = find_section(image->reader->elf, SHT_PROGBITS, SHF_EXECINSTR, &section));) {
        uint32_t offset = header->sh_addr - code->address;
        if ((uint64_t)offset + header->sh_size > code->file_size)
            continue;
        struct segment run = {header->sh_addr, header->sh_size, header->sh_size,
                              code->bytes + offset};
        list_add(&runs, run);
    }
    return runs;
}

/* A plain static's name is mangled as _ZL, its length and itself. Others are left as they are. */
static const char *plain_name(const char *symbol) {
    return g_str_has_prefix(symbol, "_ZL") ? symbol + 3 + strspn(symbol + 3, "0123456789") : symbol;
}

struct symbol {
    const char *name; /* the image's */
    uint32_t address;
    uint32_t size;
};

struct symbol_list LIST_OF(struct symbol);

static struct symbol_list read_symbols(const struct image *image) {
    Elf *elf = image->reader->elf;
    Elf_Scn *section = NULL;
    const Elf32_Shdr *header = find_section(elf, SHT_SYMTAB, 0, &section);
    Elf_Data *table = header ? elf_getdata(section, NULL) : NULL;
    struct symbol_list symbols = {0};
    GElf_Sym entry;
    for (int i = 0; table && gelf_getsym(table, i, &entry); i++) {
        struct symbol symbol = {elf_strptr(elf, header->sh_link, entry.st_name),
                                (uint32_t)entry.st_value, (uint32_t)entry.st_size};
        if (symbol.name)
            list_add(&symbols, symbol);
    }
    return symbols;
}

char *image_reader_largest_object(const struct image *image) {
    AUTO_LIST struct symbol_list symbols = read_symbols(image);
    struct symbol largest = {0};
    FOR_EACH (symbol, symbols) {
        if (symbol.address >= image->data.address && symbol.size > largest.size)
            largest = symbol;
    }
    return largest.name ? g_strdup_printf("; the largest is %s, at %u bytes",
                                          plain_name(largest.name), largest.size)
                        : g_strdup("");
}

uint32_t image_symbol(const struct image *image, const char *name) {
    AUTO_LIST struct symbol_list symbols = read_symbols(image);
    FOR_EACH (symbol, symbols) {
        if (g_str_equal(symbol.name, name))
            return symbol.address;
    }
    return 0;
}

bool image_reader_has_symbol(const struct image *image, const char *prefix) {
    AUTO_LIST struct symbol_list symbols = read_symbols(image);
    FOR_EACH (symbol, symbols) {
        if (g_str_has_prefix(symbol.name, prefix))
            return true;
    }
    return false;
}

const GPtrArray *image_library_folders(const struct image *image) {
    return image->reader->library_folders;
}

Dwarf *image_reader_dwarf(struct image_reader *reader) {
    if (!reader->dwarf)
        reader->dwarf = dwarf_begin_elf(reader->elf, DWARF_C_READ, NULL);
    return reader->dwarf;
}
