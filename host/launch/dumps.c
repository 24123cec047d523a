#include "host/launch/dumps.h"

#include <fcntl.h>
#include <unistd.h>

#include "host/base/numbers.h"
#include "host/base/process.h"
#include "host/launch/listener.h"

/* Dumps are freed as they are applied, so they add at most this to peak memory. */
#define APPLY_STEP (4 * MIB)

struct dumps *dumps_new(GError **error) {
    g_autoptr(Dumps) dumps = g_new0(struct dumps, 1);
    dumps->file = memory_file_new(NULL, error);
    return dumps->file < 0 ? NULL : g_steal_pointer(&dumps);
}

void dumps_free(struct dumps *dumps) {
    g_clear_pointer(&dumps->mapping, g_bytes_unref);
    if (dumps->file >= 0)
        close(dumps->file);
    list_clear(&dumps->pieces);
    g_free(dumps);
}

static int by_address(const void *left, const void *right) {
    const struct dump *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

bool dumps_open(struct dumps *dumps, GError **error) {
    if (!(dumps->mapping = memory_file_read(dumps->file, error)))
        return false;
    size_t left = 0;
    const uint8_t *next = g_bytes_get_data(dumps->mapping, &left);
    for (struct dump_header header; left >= sizeof header;) {
        memcpy(&header, next, sizeof header);
        if (header.address < CRADLE_NODES_BASE || header.bytes > left - sizeof header ||
            (uint64_t)header.address + header.bytes > CRADLE_ARENA_END)
            break;
        list_add(&dumps->pieces, (struct dump){header.address, header.bytes, next + sizeof header});
        next += sizeof header + header.bytes;
        left -= sizeof header + header.bytes;
    }
    list_sort(&dumps->pieces, by_address);
    return left == 0 || fail_broken(error, "the firmware's dumps are garbled");
}

/* Those that overlap the range, as a part of the dumps' own list. */
static struct dump_list overlapping(const struct dumps *dumps, uint32_t address, uint64_t size) {
    struct dump *pieces = dumps->pieces.items;
    unsigned first = 0, count = 0;
    for (unsigned high = dumps->pieces.count; first < high;) {
        unsigned middle = (first + high) / 2;
        if (pieces[middle].address + pieces[middle].size > address)
            high = middle;
        else
            first = middle + 1;
    }
    while (first + count < dumps->pieces.count && pieces[first + count].address < address + size)
        count++;
    return (struct dump_list){.items = count ? &pieces[first] : NULL, .count = count};
}

bool dumps_cover(const struct dumps *dumps, uint32_t address, uint64_t size) {
    return overlapping(dumps, address, size).count > 0;
}

bool dumps_alter(const struct dumps *dumps, const struct guest *guest, uint32_t address,
                 uint64_t size) {
    const struct dump_list pieces = overlapping(dumps, address, size);
    FOR_EACH (piece, pieces) {
        uint32_t start = MAX(address, piece.address);
        uint64_t end = MIN(address + size, piece.address + piece.size);
        if (memcmp(guest_at(guest, start), piece.bytes + (start - piece.address), end - start) != 0)
            return true;
    }
    return false;
}

bool dumps_are_poison(const struct dumps *dumps, uint32_t address, uint64_t size) {
    const struct dump_list pieces = overlapping(dumps, address, size);
    const uint32_t poison = CRADLE_POISON;
    FOR_EACH (piece, pieces) {
        for (uint32_t at = 0; at + sizeof poison <= piece.size; at += sizeof poison) {
            if (memcmp(piece.bytes + at, &poison, sizeof poison) != 0)
                return false;
        }
    }
    return true;
}

static bool apply_piece(const struct dumps *dumps, const struct guest *guest, struct dump piece) {
    const uint8_t *first = g_bytes_get_data(dumps->mapping, NULL);
    for (uint32_t at = piece.address, end = at + piece.size, size; at < end; at += size) {
        size = (uint32_t)MIN(end, round_up(at + 1, APPLY_STEP)) - at; /* never across the gap */
        const uint8_t *bytes = piece.bytes + (at - piece.address);
        if (pwrite(guest->file, bytes, size, guest_ram_offset(at)) != (ssize_t)size)
            return false;
        fallocate(dumps->file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, bytes - first, size);
    }
    return true;
}

bool dumps_apply(struct dumps *dumps, struct guest *guest, GError **error) {
    FOR_EACH (piece, dumps->pieces) {
        if (!apply_piece(dumps, guest, piece))
            return fail_errno(error, "cannot keep what the launch wrote");
    }
    return true;
}
