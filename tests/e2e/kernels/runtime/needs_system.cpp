// Runs a STATEMENT that needs an operating system.
// lint: -DSTATEMENT=
#include <cstdio>
#include <cstdlib>
#include <ctime>
void kernel_main() {
    STATEMENT; // <-
}
