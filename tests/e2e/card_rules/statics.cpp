// Objects with static storage. Each macro adds one that needs code of its own.
struct Noisy {
    ~Noisy() { noc_async_write_barrier(); }
};

uint32_t counter = 3;
#if defined(GLOBAL)
uint32_t argument = get_arg_val<uint32_t>(0); // <- GLOBAL
#elif defined(DESTRUCTOR)
Noisy noisy;            // <- DESTRUCTOR
#elif defined(THREAD)
thread_local uint32_t own = get_arg_val<uint32_t>(0); // <- THREAD
#endif

void kernel_main() {
    static uint32_t calls = 1;
#if defined(LOCAL)
    static uint32_t first = get_arg_val<uint32_t>(0); // <- LOCAL
    calls += first;
#elif defined(LOCAL_DESTRUCTOR)
    static Noisy local; // <- LOCAL_DESTRUCTOR
#elif defined(THREAD)
    calls += own;
#endif
    counter += calls++;
}
