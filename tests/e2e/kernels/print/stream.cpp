// Prints every type and manipulator of the stream style.
#include "api/debug/dprint.h"
enum class Colour : uint8_t { Red = 7 };
void kernel_main() {
    DPRINT << "text " << 'c' << ' ' << true << ' ' << Colour::Red << ' ' << tt::c_16 << ENDL();
    DPRINT << uint8_t(200) << ' ' << int8_t(-3) << ' ' << INT64_MIN << ' ';
    DPRINT << UINT64_MAX << ENDL();
    DPRINT << HEX() << 255 << ' ' << int16_t(-1) << ' ' << 2.5f << OCT() << ' ' << 8 << ENDL();
    DPRINT << DEC() << SETW(4) << 1 << 2 << SETW(3) << "a" << U32(9) << ENDL();
    DPRINT << BF16(0x3FC0) << ' ' << F32(1.0f / 3) << ' ' << 1e10 << ENDL();
    DPRINT << SETPRECISION(2) << FIXED() << 100.0f << ' ' << DEFAULTFLOAT() << 100.0f << ENDL();
    uint32_t words[] = {1, 0xABC};
    volatile uint16_t loaded = 5;
    DPRINT << U32_ARRAY(words, 2) << reinterpret_cast<volatile int *>(64) << loaded << ENDL();
    DPRINT << "two\nlines, the last unfinished";
}
