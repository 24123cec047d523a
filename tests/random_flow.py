"""Kernels of random control flow, with a statement on each line. With -D TRACE one prints the lines
that it ran; otherwise its statements only do arithmetic, which an optimiser is free to move."""

import random

PRELUDE = """#include "api/debug/dprint.h"
#ifdef TRACE
bool ran[1000];
#define T ran[__LINE__] = true;
#else
#define T
#endif
constexpr uint32_t ON = 1, OFF = 0;
"""
ENDING = """#ifdef TRACE
    for (uint32_t line = 0; line < 1000; ++line)
        if (ran[line])
            DPRINT << line << ENDL();
#endif
}
"""
KINDS = ["if", "else", "for", "while", "do", "switch", "constexpr", "", ""]
HEADINGS = ["FORCE_INLINE uint32_t {}(uint32_t x) {{", "inline uint32_t {}(uint32_t x) {{",
            "template <int = 0> uint32_t {}(uint32_t x) {{", "const auto {} = [](uint32_t x) {{"]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions = []

    def condition(self):
        n = self.random.randrange(2, 9)
        return self.random.choice([f"x % {n} == 1", f"x & {n}", f"x % {n} && x % 3", "x == 12345",
                                   f"x % {n} == 0 || OFF", "x != 12345", "ON", "OFF"])

    def simple(self):
        n = self.random.randrange(1, 99)
        calls = [f"x ^= {name}(x + {n});" for name in self.functions]
        return self.random.choice([f"x = x * 5 + {n};", f"x = {n};", "x += 1;", "(void)(x + 1);",
                                   "noc_async_read_barrier();", "x += get_arg_val<uint32_t>(0);",
                                   f"x = x & 1 ? x + {n} : x >> 1;", *calls[-2:]])

    def block(self, depth, in_loop):
        for _ in range(self.random.randint(1, 2)):
            yield from self.statement(depth - 1, in_loop)
        if self.random.random() < 0.25:
            yield "T " + self.random.choice(["break;", "continue;"] if in_loop else ["return x;"])

    def statement(self, depth, in_loop):
        kind = self.random.choice(KINDS)
        inner = self.block(depth, in_loop or kind in ("for", "while", "do"))
        if depth <= 0 or not kind:
            yield "T " + self.simple()
        elif kind in ("if", "else", "constexpr"):
            constant = f"constexpr ({self.random.choice(['ON', 'OFF'])})"
            yield f"T if {constant if kind == 'constexpr' else f'({self.condition()})'} {{"
            yield from inner
            if kind != "if":
                yield from ["} else {", *self.block(depth, in_loop)]
            yield "}"
        elif kind == "for":
            yield from ["T for (uint32_t i = x % 3; i < 2; ++i) {", *inner, "}"]
        elif kind == "while":
            yield from ["T { uint32_t i = x % 3;", "T while (i--) {", *inner, "} }"]
        elif kind == "do":
            yield from ["T { uint32_t i = x % 2;", "do {", *inner, "} while (i--); }"]
        else:
            yield from ["T switch (x % 4) {", "case 0: {", *inner, "}", "case 1:", "T break;",
                        "default: {", *self.block(depth, in_loop), "} }"]

    def function(self, name):
        heading = self.random.choice(HEADINGS).format(name)
        body = [line for _ in range(3) for line in self.statement(3, False)]
        self.functions.append(name)
        return [heading, *body, "T return x;", "};"]


def kernel(seed):
    writer = Writer(seed)
    lines = [line for name in "fgh" for line in writer.function(name)]
    main = ["void kernel_main() {", "T volatile uint32_t x = h(get_arg_val<uint32_t>(0));"]
    return PRELUDE + "\n".join(lines + main) + "\n" + ENDING
