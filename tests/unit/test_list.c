/* Typed lists, with GArray as the oracle. */
#include "host/base/list.h"

#include "tests/unit/tensor_bench.h"

struct pair {
    int key;
    int serial;
};

struct pair_list LIST_OF(struct pair);
struct text_list LIST_OF(char *);

static int by_key(const void *left, const void *right) {
    return ((const struct pair *)left)->key - ((const struct pair *)right)->key;
}

static void items_go_in_and_out_anywhere(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) wanted = g_array_new(false, false, sizeof(struct pair));
    struct pair_list list = {0};
    for (int step = 0; step < 1000; step++) {
        unsigned index = g_rand_int(random) % (list.count + 1);
        const struct pair pair = {-step, step};
        if (step % 3 == 2 && index < list.count) {
            list_remove(&list, index);
            g_array_remove_index(wanted, index);
        } else {
            list_insert(&list, index, pair);
            g_array_insert_val(wanted, index, pair);
        }
        assert_int_equal(list.count, wanted->len);
        assert_memory_equal(list.items, wanted->data, list.count * sizeof pair);
    }
    list_clear(&list);
}

static void a_list_can_take_its_own_item_as_it_grows(void **state G_GNUC_UNUSED) {
    struct pair_list list = {0};
    list_add(&list, (struct pair){7, 8});
    while (list.count < 40)
        list_add(&list, list.items[list.count - 1]);
    assert_memory_equal(&list.items[39], (&(struct pair){7, 8}), sizeof(struct pair));
    list_clear(&list);
}

static void sorting_is_stable(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    struct pair_list list = {0};
    list_sort(&list, by_key);
    for (int serial = 0; serial < 200; serial++)
        list_add(&list, (struct pair){g_rand_int_range(random, 0, 8), serial});
    list_sort(&list, by_key);
    struct pair last = {-1, 0};
    FOR_EACH (pair, list) {
        assert_true(pair.key > last.key || (pair.key == last.key && pair.serial > last.serial));
        last = pair;
    }
    assert_int_equal(last.key, 7);
    list_clear(&list);
}

static void a_loop_sees_every_item_even_null(void **state G_GNUC_UNUSED) {
    struct text_list list = {0};
    g_autoptr(GString) seen = g_string_new("");
    FOR_EACH (text, list)
        fail_msg("an empty list has %s", text);
    list_add(&list, g_strdup("a"));
    list_add(&list, NULL);
    list_add(&list, g_strdup("b"));
    FOR_EACH (text, list)
        g_string_append(seen, text ?: "-");
    assert_string_equal(seen->str, "a-b");
    list_clear_with(&list, g_free); /* ASan sees any that it misses */
    assert_true(!list.items && list.count == 0 && list.capacity == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_go_in_and_out_anywhere),
        cmocka_unit_test(a_list_can_take_its_own_item_as_it_grows),
        cmocka_unit_test(sorting_is_stable),
        cmocka_unit_test(a_loop_sees_every_item_even_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
