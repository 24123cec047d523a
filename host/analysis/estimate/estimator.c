#include "host/analysis/estimate/estimator.h"

#include "host/analysis/estimate/bound.h"
#include "host/analysis/estimate/caveats.h"
#include "host/analysis/estimate/recorder.h"

struct estimator {
    struct estimate *estimate;
    struct card_trace *trace;
    struct recorder *recorder; /* of the launch under way */
};

struct estimator *estimator_new(cradle_report *report, struct card_trace *trace) {
    struct estimator *estimator = g_new(struct estimator, 1);
    *estimator = (struct estimator){g_new0(struct estimate, 1), .trace = trace};
    report_set_section(report, &ESTIMATE_SECTION, estimator->estimate);
    return estimator;
}

void estimator_free(struct estimator *estimator) {
    g_free(estimator);
}

static bool begin(void *context, const struct launch_map *map, struct launch_request *request,
                  GError **error) {
    (void)error;
    struct estimator *estimator = context;
    estimator->estimate->chip = *map->chip;
    estimator->recorder = recorder_new(map, request);
    if (estimator->trace)
        card_trace_listen(estimator->trace, recorder_recording(estimator->recorder), request);
    return true;
}

static struct launch_estimate *explain(const struct replay *replay) {
    struct launch_estimate *launch = summarize(replay);
    const struct critical_path path = critical_path_find(replay);
    launch->path = path.lines;
    launch->bound = bound_find(replay, &path, launch, suggestions_find(replay, &path, launch));
    caveats_find(replay, &path, launch);
    return launch;
}

static bool has_only_stand_ins(const struct program *program) {
    FOR_EACH (kernel, program->kernels) {
        if (kernel->risc != RISC_STAND_IN)
            return false;
    }
    return true;
}

static void end(void *context) {
    struct estimator *estimator = context;
    bool too_long;
    g_autoptr(Recording) recording =
        recorder_finish(g_steal_pointer(&estimator->recorder), &too_long);
    if (!recording) {
        estimator->estimate->missing =
            too_long
                ? "a launch has too many transfers, hand-overs and compute steps to keep in memory"
                : "not every kernel ran to its end";
        return;
    }
    if (has_only_stand_ins(recording->map->program))
        return;
    g_autoptr(Replay) replay = replay_run(recording);
    list_add(&estimator->estimate->launches, explain(replay));
    if (estimator->trace)
        card_trace_add(estimator->trace, replay);
}

struct observer estimator_observer(struct estimator *estimator) {
    return (struct observer){begin, end, estimator};
}
