// Takes CODE bytes of code, DATA of globals and STACK of stack.
// lint: -DCODE=4 -DDATA=4 -DSTACK=4
#define TEXT(number) #number
#define PADDING(bytes) ".rept " TEXT(bytes) " / 4\nnop\n.endr"

volatile uint8_t globals[DATA];

void kernel_main() {
    volatile uint8_t locals[STACK];
    locals[0] = 1;
    globals[0] = locals[0];
    asm volatile(PADDING(CODE));
}
