// Prints around an assertion that fails for an odd argument.
constexpr uint32_t half(uint32_t n) {
    ASSERT(n % 2 == 0 && "n is \"even\""); // <-
    return n / 2;
}
static_assert(half(4) == 2);

void kernel_main() {
    DeviceZoneScopedN("outer");
    DeviceZoneScopedN("inner") DeviceTimestampedData("moment", 1);
    WAYPOINT("HALF");
    DPRINT << "before";
    DPRINT << ", and after: " << half(get_arg_val<uint32_t>(0)); // <-
}
