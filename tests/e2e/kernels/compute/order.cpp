// What orders a compute kernel's threads. The arguments choose a scenario, and whether it takes its
// correct form. Each uses the four tiles of A, and most move them to OUT.
#include "api/compute/eltwise_unary/fill.h"
#include "sections.h"

constexpr uint32_t TOKEN = 25, SAME_AS_OWN = 26, TILES = 4;

volatile uint32_t seen;

void move_tiles(uint32_t from, uint32_t to, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        move(from, to);
}

ALWI void copy_to_dst(uint32_t cb) {
    tile_regs_acquire();
    copy_tile(cb, 0, 0);
}

ALWI void pack_over_first_page(uint32_t cb) {
    tile_regs_commit();
    tile_regs_wait();
    pack_tile<true>(0, cb, 0);
    tile_regs_release();
}

// As ttnn's sort does. One sequential thread would never get past the reserve.
void reserve_before_pop(bool) {
    move_tiles(A, OWN, 2);
    cb_reserve_back(OWN, 2);
    move_tiles(OWN, OUT, 2);
    move_tiles(A, OUT, TILES - 2);
}

void update_in_place(bool correct) {
    move(A, OWN);
    cb_wait_front(OWN, 1);
    for (uint32_t round = 0; round < 2; round++) {
        copy_to_dst(OWN);
        pack_over_first_page(SAME_AS_OWN); // packs over it
        if (correct) {
            cb_reserve_back(TOKEN, 1);
            cb_push_back(TOKEN, 1);
            const Front token(TOKEN);
        }
    }
    move(OWN, OUT);
    move_tiles(A, OUT, TILES - 1);
}

void unpack_own_tile(bool correct) {
    move(A, OWN);
    if (correct)
        cb_wait_front(OWN, 1);
    copy_to_dst(OWN); // unpacks it at once
    emit(OUT);
    move_tiles(A, OUT, TILES - 1);
}

void pack_unreserved(bool correct) {
    for (uint32_t i = 0; i < TILES; i++) {
        const Front a(A);
        copy_to_dst(A);
        if (correct)
            cb_reserve_back(OUT, 1);
        pack_over_first_page(OUT); // needs room
        cb_push_back(OUT, 1);
    }
}

void load_on_maths_thread(bool correct) {
    for (uint32_t i = 0; i < TILES; i++) {
        const Front a(A);
        auto *page = reinterpret_cast<volatile uint32_t *>(get_tile_address(A, 0));
        MATH(seen = *page); // loads from the page
        if (correct) {
            MATH(mailbox_write(UnpackThreadId, 0));
            UNPACK(mailbox_read(MathThreadId));
        }
    }
}

// All three load the word, and the maths thread needs it. The pop waits for the copy.
void load_beside_a_copy(bool correct) {
    fill_tile_init();
    for (uint32_t i = 0; i < TILES; i++) {
        const Front a(A);
        auto *page = reinterpret_cast<volatile uint32_t *>(get_tile_address(A, 0));
        if (!correct)
            copy_to_dst(A);
        const uint32_t word = *page; // may come after the pop
        if (correct)
            copy_to_dst(A);
        fill_tile_bitcast(1, word);
        emit(OUT);
    }
}

void load_own_result(bool correct) {
    move_tiles(A, OUT, TILES - 1);
    const Front a(A);
    copy_to_dst(A);
    cb_reserve_back(OUT, 1);
    pack_over_first_page(OUT);
    if (correct)
        PACK(tensix_sync());
    PACK(const uint32_t address = get_local_cb_interface(OUT).fifo_wr_ptr << cb_addr_shift);
    PACK(seen = *reinterpret_cast<volatile uint32_t *>(address)); // reads back
    cb_push_back(OUT, 1);
}

// Nobody pushes to OWN.
void pop_unwaited(bool correct) {
    for (uint32_t i = 0; i < 2; i++)
        cb_pop_front(correct ? OWN : A, TILES / 2); // pops at once
    move_tiles(A, OUT, correct ? TILES : 0);
}

void use_first_tile_throughout(bool correct) {
    for (uint32_t i = 0; i < TILES; i++) {
        cb_wait_front(A, 1); // finds the same tile
        copy_to_dst(A);
        emit(OUT);
        if (correct)
            cb_pop_front(A, 1);
    }
}

void await_mail(bool) {
    PACK(mailbox_read(BriscThreadId)); // awaits mail
}

void skip_commit(bool) {
    tile_regs_wait(); // awaits a commit
    tile_regs_release();
}

void never_end(bool) {
    for (const Front a(A);;) {
        copy_to_dst(A);
        pack_over_first_page(OWN);
    }
}

void kernel_main() {
    static constexpr void (*SCENARIOS[])(bool) = {
        reserve_before_pop,        update_in_place,    unpack_own_tile, pack_unreserved,
        load_on_maths_thread,      load_beside_a_copy, load_own_result, pop_unwaited,
        use_first_tile_throughout, await_mail,         skip_commit,     never_end};
    init_sfpu(A, OUT);
    SCENARIOS[get_arg_val<uint32_t>(0)](get_arg_val<uint32_t>(1));
}
