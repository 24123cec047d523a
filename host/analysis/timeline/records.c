#include "host/analysis/timeline/records.h"

#include <math.h>

#include "host/base/json.h"

/* All that a double keeps of a decimal number. */
enum { TIME_DIGITS = 15 };

/* Perfetto keeps the number 0 for the idle process. */
enum { LEGEND_PROCESS = 1, FIRST_CORE_PROCESS, TRACKS_PER_CORE = 1000 };

static json_t *record_new(const char *phase, struct trace_track track, const char *name) {
    int process = FIRST_CORE_PROCESS + (int)track.core;
    return json_pack("{s:s, s:o, s:i, s:i}", "ph", phase, "name", json_of_text(name), "pid",
                     process, "tid", process * TRACKS_PER_CORE + (int)track.number);
}

static void set_time(json_t *record, const char *key, double time) {
    json_object_set_new(record, key,
                        time == floor(time) ? json_integer((json_int_t)time) : json_real(time));
}

static void put(FILE *stream, json_t *record, json_t *details) {
    if (details)
        json_object_set_new(record, "args", details);
    fputs(",\n", stream);
    json_dumpf(record, stream, JSON_COMPACT | JSON_REAL_PRECISION(TIME_DIGITS));
    json_decref(record);
}

/* The legend is a process, since Perfetto shows the file's own remarks only on another page. */
void records_begin(FILE *stream, const char *time_is) {
    fprintf(stream,
            "{\"otherData\":{\"time\":\"%s\"},\"traceEvents\":[\n"
            "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"%s\"}},\n"
            "{\"ph\":\"i\",\"name\":\"start\",\"pid\":%d,\"tid\":%d,\"ts\":0}",
            time_is, LEGEND_PROCESS, time_is, LEGEND_PROCESS, LEGEND_PROCESS);
}

void records_end(FILE *stream) {
    fputs("\n]}\n", stream);
}

void record_remark(FILE *stream, double time, const char *text) {
    json_t *record = json_pack("{s:s, s:s, s:i, s:i}", "ph", "i", "name", text, "pid",
                               LEGEND_PROCESS, "tid", LEGEND_PROCESS);
    set_time(record, "ts", time);
    put(stream, record, NULL);
}

void record_core_name(FILE *stream, unsigned core, const char *name) {
    put(stream, record_new("M", (struct trace_track){core, 0}, "process_name"),
        json_pack("{s:o}", "name", json_of_text(name)));
}

void record_track_name(FILE *stream, struct trace_track track, const char *name) {
    put(stream, record_new("M", track, "thread_name"),
        json_pack("{s:o}", "name", json_of_text(name)));
}

/* Perfetto multiplies by 1000 and truncates: 1.001 would lose a nanosecond, and slices overlap. */
static double duration(double start, double end) {
    const double nanoseconds = round((end - start) * 1000), exact = nanoseconds / 1000;
    return exact * 1000 < nanoseconds ? exact + 1e-6 : exact;
}

void record_slice(FILE *stream, struct trace_track track, double start, double end,
                  const char *name, json_t *details) {
    json_t *record = record_new("X", track, name);
    set_time(record, "ts", start);
    set_time(record, "dur", duration(start, end));
    put(stream, record, details);
}

void record_instant(FILE *stream, struct trace_track track, double time, const char *name,
                    json_t *details) {
    json_t *record = record_new("i", track, name);
    set_time(record, "ts", time);
    put(stream, record, details);
}

void record_occupancy(FILE *stream, unsigned core, unsigned index, double time, int64_t pages) {
    g_autofree char *name = g_strdup_printf("CB %u", index);
    json_t *record = record_new("C", (struct trace_track){core, 0}, name);
    set_time(record, "ts", time);
    put(stream, record, json_pack("{s:I}", "pages", (json_int_t)pages));
}
