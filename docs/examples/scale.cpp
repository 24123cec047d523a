// Fills a page with floats, slowly: the profile in docs/measuring.md shows why.
void kernel_main() {
    float *values = reinterpret_cast<float *>(get_write_ptr(0));
    const uint32_t width = get_arg_val<uint32_t>(0);
    for (uint32_t i = 0; i < 1024; ++i)
        values[i] = i % width * 0.5f;
}
