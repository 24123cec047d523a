/*
 * The matrix unit on 8-bit integers. Sources and DST hold a sign and a magnitude, and sums
 * saturate. Products have fidelity phases too, and are whole only after all four.
 */
#include "host/tensix/maths/integer.h"

#include <glib.h>
#include <stdlib.h>

#include "host/tensix/maths/path.h"

enum { A_LOW = 0x1F, A_HIGH = 0xE0, B_LOW = 0x0F, B_HIGH = 0x3F0, OPERAND = 0x3FF };

/* The value of the magnitude's bits in `part`. */
static int32_t decode(uint32_t word, int32_t part) {
    int32_t magnitude = (int32_t)word & part;
    return word & SIGN ? -magnitude : magnitude;
}

static int32_t part_of_a(uint32_t word, unsigned phase) {
    return decode(word, phase & PHASE_LOW_A ? A_LOW : A_HIGH);
}

static int32_t part_of_b(uint32_t word, unsigned phase) {
    return decode(word, phase & PHASE_LOW_B ? B_LOW : B_HIGH);
}

static uint32_t accumulate(uint32_t dst, int32_t term) {
    int64_t total = (int64_t)decode(dst, MAGNITUDE) + term;
    return (total < 0 ? SIGN : 0) | (uint32_t)MIN(llabs(total), MAGNITUDE);
}

void integer_eltwise(uint32_t *dst, const uint32_t *a, const uint32_t *b, unsigned count,
                     struct maths_eltwise how) {
    int32_t b_sign = how.operation == MATHS_SUBTRACT ? -1 : 1;
    for (unsigned i = 0; i < count; i++)
        if (how.operation != MATHS_MULTIPLY)
            dst[i] = accumulate(how.accumulates ? dst[i] : 0,
                                decode(a[i], OPERAND) + b_sign * decode(b[i], OPERAND));
        else
            for (unsigned phase = 0; phase < how.phases; phase++)
                dst[i] = accumulate(dst[i], part_of_a(a[i], phase) * part_of_b(b[i], phase));
}

static void step_face(uint32_t *dst, const uint32_t *b, const uint32_t *a, unsigned rows,
                      unsigned phase) {
    int32_t a_parts[FACE_SIDE][FACE_SIDE];
    for (unsigned i = 0; i < FACE_VALUES; i++)
        a_parts[i / FACE_SIDE][i % FACE_SIDE] = part_of_a(a[i], phase);
    for (unsigned row = 0; row < rows; row++, dst += FACE_SIDE, b += FACE_SIDE) {
        int32_t sums[FACE_SIDE] = {0};
        for (unsigned k = 0; k < FACE_SIDE; k++)
            for (unsigned column = 0; column < FACE_SIDE; column++)
                sums[column] += a_parts[k][column] * part_of_b(b[k], phase);
        for (unsigned column = 0; column < FACE_SIDE; column++)
            dst[column] = accumulate(dst[column], sums[column]);
    }
}

void integer_matmul(uint32_t *dst, const struct maths_source *left,
                    const struct maths_source *right, unsigned phases) {
    unsigned count = maths_faces_down(left->shape) * maths_faces_across(right->shape);
    for (unsigned face = 0; face < count; face++, dst += FACE_VALUES) {
        struct face_product faces = face_product(left->shape, right->shape, face);
        for (unsigned phase = 0; phase < phases; phase++)
            for (unsigned k = 0; k < faces.depth; k++)
                step_face(dst, left->tile.values + faces.left[k],
                          right->tile.values + faces.right[k], faces.rows, phase);
    }
}
