// The device profiler's macros. A zone lasts to the end of its scope; a mark is one moment.
#pragma once

#include "cradle/text.h"

namespace cradle {

template <Literal Name>
struct Zone {
    CRADLE_INLINE Zone() { note_text<Name>(CRADLE_NOTE_ZONE_BEGIN); }
    CRADLE_INLINE ~Zone() { note(CRADLE_NOTE_ZONE_END, nullptr, 0); }
    Zone(const Zone &) = delete;
};

} // namespace cradle

#define CRADLE_PASTE(head, tail) head##tail
#define CRADLE_NUMBERED(name, number) CRADLE_PASTE(name, number)

// Each ends in a semicolon, as upstream's do, because some kernels leave theirs out.
#define DeviceZoneScopedN(name) ::cradle::Zone<name> CRADLE_NUMBERED(cradle_zone_, __COUNTER__);
#define DeviceZoneScopedMainN(name) DeviceZoneScopedN(name)
#define DeviceZoneScopedMainChildN(name) DeviceZoneScopedN(name)
#define DeviceZoneScopedSumN1(name) DeviceZoneScopedN(name)
#define DeviceZoneScopedSumN2(name) DeviceZoneScopedN(name)

// A mark keeps its name alone. As in a build without the profiler, `data` is not evaluated.
#define DeviceTimestampedData(name, data) ::cradle::note_text<name>(CRADLE_NOTE_MARK)
#define DeviceRecordEvent(event_id) ::cradle::note_text<"event " #event_id>(CRADLE_NOTE_MARK)

// These manage the profiler's buffer in L1, which Cradle does not need.
#define DeviceValidateProfiler(condition)
#define DeviceZoneSetCounter(counter)
#define DeviceProfilerInit()
