#include "host/analysis/timeline/compute_times.h"

#include "host/analysis/stats/collector.h"
#include "host/analysis/timeline/labels.h"

/* More than a queue holds: under LAUNCH_PRECISE, commands are posted one at a time. */
enum { POSTS_KEPT = 2 * QUEUE_COMMANDS };

struct queue_times {
    struct lane lane;
    uint64_t posted_at[POSTS_KEPT]; /* by serial */
};

struct compute_times {
    struct queue_times *queues[CRADLE_TRISCS];
    /* The times of signals, and of words, that nobody has taken yet. */
    GQueue channels[TENSIX_CHANNELS];
    GQueue mail[CRADLE_MAILBOXES][CRADLE_MAILBOXES];
    /* Operands take turns in the source registers' banks. */
    uint64_t operands_given;
    uint64_t operands_taken;
    uint64_t bank_free_at[SOURCE_BANKS];
};

struct compute_times *compute_times_new(void) {
    return g_new0(struct compute_times, 1);
}

static unsigned trisc_of(const struct lane *thread) {
    return risc_trisc(thread->agent->kernel->risc);
}

void compute_times_open_queue(struct compute_times *times, struct lane *thread) {
    times->queues[trisc_of(thread)] = g_new0(struct queue_times, 1);
    lane_open_queue(compute_times_queue(times, thread), thread);
}

struct lane *compute_times_queue(struct compute_times *times, const struct lane *thread) {
    return &times->queues[trisc_of(thread)]->lane;
}

void compute_times_free(struct compute_times *times, uint64_t end) {
    for (unsigned i = 0; i < CRADLE_TRISCS && times->queues[i]; i++) {
        lane_close_wait(&times->queues[i]->lane, end);
        g_free(times->queues[i]);
    }
    for (unsigned i = 0; i < TENSIX_CHANNELS; i++)
        g_queue_clear_full(&times->channels[i], g_free);
    for (unsigned i = 0; i < CRADLE_MAILBOXES * CRADLE_MAILBOXES; i++)
        g_queue_clear_full(&times->mail[i / CRADLE_MAILBOXES][i % CRADLE_MAILBOXES], g_free);
    g_free(times);
}

void compute_times_post(struct compute_times *times, const struct lane *thread,
                        const struct post_event *post) {
    struct queue_times *queue = times->queues[trisc_of(thread)];
    for (uint32_t i = 0; i < post->count; i++)
        queue->posted_at[(post->serial + i) % POSTS_KEPT] = lane_now(thread);
}

static void send_now(GQueue *sent, const struct lane *lane) {
    const uint64_t now = lane_now(lane);
    g_queue_push_tail(sent, g_memdup2(&now, sizeof now));
}

static void wait_for_oldest(GQueue *sent, struct lane *lane, uint32_t site, const char *what) {
    g_autofree uint64_t *time = g_queue_pop_head(sent);
    if (time && *time > lane_now(lane))
        lane_wait(lane, *time, site, what);
}

static void show_work(struct lane *queue, const struct tensix_step *step) {
    g_autofree char *name =
        step->kind == STEP_MATH
            ? g_strdup(work_name(step->math.unit))
            : g_strdup_printf("%s CB %u", step->kind == STEP_PACK ? "pack" : "unpack",
                              step->memory.cb);
    lane_work(queue, step->site, name);
}

static void wait_for_bank(const struct compute_times *times, struct lane *queue, uint32_t site) {
    uint64_t free_at = times->bank_free_at[times->operands_given % SOURCE_BANKS];
    if (free_at > lane_now(queue))
        lane_wait(queue, free_at, site, LABEL_BANK_WAIT);
}

static void use_channel(struct compute_times *times, struct lane *queue,
                        const struct tensix_step *step) {
    GQueue *signals = &times->channels[step->channel % TENSIX_CHANNELS];
    if (step->kind == STEP_SIGNAL) {
        send_now(signals, queue);
        times->operands_given += step->channel == CHANNEL_SOURCES;
        return;
    }
    wait_for_oldest(signals, queue, step->site, label_channel_wait(step->channel));
    if (step->channel == CHANNEL_SOURCES)
        times->bank_free_at[times->operands_taken++ % SOURCE_BANKS] = lane_now(queue);
}

void compute_times_step(struct compute_times *times, const struct lane *thread,
                        const struct tensix_step *step) {
    struct queue_times *own = times->queues[trisc_of(thread)];
    lane_idle(&own->lane, own->posted_at[step->serial % POSTS_KEPT]);
    if (step->kind == STEP_UNPACK)
        wait_for_bank(times, &own->lane, step->site);
    if (step->kind == STEP_SIGNAL || step->kind == STEP_AWAIT)
        use_channel(times, &own->lane, step);
    else if (step->kind == STEP_MATH || step_moves_tile(step))
        show_work(&own->lane, step);
}

void compute_times_mail(struct compute_times *times, struct lane *lane,
                        const struct mail_event *mail) {
    GQueue *words = &times->mail[mail->from % CRADLE_MAILBOXES][mail->to % CRADLE_MAILBOXES];
    if (mail->call == CRADLE_CALL_MAILBOX_WRITE)
        send_now(words, lane);
    else
        wait_for_oldest(words, lane, mail->event.site, LABEL_MAIL_WAIT);
}
