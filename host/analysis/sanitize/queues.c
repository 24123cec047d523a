#include "host/analysis/sanitize/queues.h"

#include "host/analysis/sanitize/buffers.h"
#include "host/analysis/sanitize/lineage.h"

/* A moment that another clock is yet to follow. */
struct message {
    struct moment moment;
    struct last_sync last_sync;
    /* Of a post: its first command, and the call that the RISC was in. */
    uint32_t serial;
    const struct call_site *frame;
};

struct message_list LIST_OF(struct message);

struct channel {
    struct message_list messages;
    unsigned first; /* those before it have been received */
};

struct core_channels {
    struct channel posts[CRADLE_TRISCS];
    struct channel tensix[TENSIX_CHANNELS];
    struct channel mail[CRADLE_MAILBOXES * CRADLE_MAILBOXES];
};

struct queues {
    unsigned core_count;
    struct core_channels cores[];
};

struct queues *queues_new(const struct launch_map *map) {
    unsigned count = map->chip->core_count;
    struct queues *queues = g_malloc0(sizeof *queues + count * sizeof *queues->cores);
    queues->core_count = count;
    return queues;
}

static void clear_channels(struct channel *channels, size_t count) {
    for (struct channel *channel = channels; channel < channels + count; channel++) {
        for (unsigned i = channel->first; i < channel->messages.count; i++)
            moment_clear(&channel->messages.items[i].moment);
        list_clear(&channel->messages);
    }
}

void queues_free(struct queues *queues) {
    for (struct core_channels *core = queues->cores; core < queues->cores + queues->core_count;
         core++) {
        clear_channels(core->posts, G_N_ELEMENTS(core->posts));
        clear_channels(core->tensix, G_N_ELEMENTS(core->tensix));
        clear_channels(core->mail, G_N_ELEMENTS(core->mail));
    }
    g_free(queues);
}

/* A clock that has not ticked would seem to have nothing new to tell. */
static struct moment new_moment(struct thread_state *thread) {
    clock_tick(&thread->clock);
    thread_end_interval(thread);
    return clock_moment(&thread->clock);
}

static void send(struct channel *channel, struct thread_state *sender, uint32_t serial) {
    list_add(&channel->messages,
             (struct message){new_moment(sender), sender->last_sync, serial, sender->frame});
}

static const struct message *oldest(const struct channel *channel) {
    return channel->first < channel->messages.count ? &channel->messages.items[channel->first]
                                                    : NULL;
}

static void follow(struct thread_state *thread, struct moment moment) {
    clock_join(&thread->clock, &moment, 0);
    thread_end_interval(thread);
    moment_clear(&moment);
}

static void receive(struct channel *channel, struct thread_state *receiver) {
    if (!oldest(channel))
        return; /* a semaphore that started above zero */
    follow(receiver, oldest(channel)->moment);
    if (++channel->first > channel->messages.count / 2) {
        list_remove_range(&channel->messages, 0, channel->first);
        channel->first = 0;
    }
}

static struct core_channels *channels_of(struct sanitizer *sanitizer,
                                         const struct thread_state *thread) {
    return &sanitizer->queues->cores[thread->agent->core];
}

static struct channel *posts_of(struct sanitizer *sanitizer, const struct thread_state *trisc) {
    return &channels_of(sanitizer, trisc)->posts[risc_trisc(trisc->agent->kernel->risc)];
}

void queues_on_post(struct sanitizer *sanitizer, struct thread_state *trisc,
                    const struct post_event *post) {
    send(posts_of(sanitizer, trisc), trisc, post->serial);
}

static void follow_posts(struct channel *posts, struct thread_state *queue, uint32_t serial) {
    for (const struct message *post;
         (post = oldest(posts)) && (int32_t)(serial - post->serial) >= 0;) {
        queue->frame = post->frame;
        queue->last_sync = post->last_sync;
        receive(posts, queue);
    }
}

static void use_channel(struct sanitizer *sanitizer, struct thread_state *queue,
                        const struct tensix_step *step) {
    struct channel *channel = &channels_of(sanitizer, queue)->tensix[step->channel];
    if (step->kind == STEP_SIGNAL)
        send(channel, queue, 0);
    else
        receive(channel, queue);
    if (step->channel == CHANNEL_SOURCES)
        lineage_on_sources(sanitizer, queue, step);
}

void queues_on_step(struct sanitizer *sanitizer, struct thread_state *trisc,
                    const struct tensix_step *step) {
    static void (*const HANDLERS[STEP_KINDS])(struct sanitizer *, struct thread_state *,
                                              const struct tensix_step *) = {
        [STEP_UNPACK] = lineage_on_unpack, [STEP_PACK] = lineage_on_pack,
        [STEP_MATH] = lineage_on_math,     [STEP_SIGNAL] = use_channel,
        [STEP_AWAIT] = use_channel,        [STEP_PUSH] = buffers_on_step,
        [STEP_POP] = buffers_on_step,
    };
    follow_posts(posts_of(sanitizer, trisc), trisc->queue, step->serial);
    if (HANDLERS[step->kind])
        HANDLERS[step->kind](sanitizer, trisc->queue, step);
}

void queues_on_sync(struct thread_state *trisc) {
    thread_drain_stores(trisc);
    follow(trisc, new_moment(trisc->queue));
}

void queues_on_mail(struct sanitizer *sanitizer, struct thread_state *thread,
                    const struct mail_event *mail) {
    struct channel *channel =
        &channels_of(sanitizer, thread)->mail[mail->from * CRADLE_MAILBOXES + mail->to];
    if (mail->call == CRADLE_CALL_MAILBOX_WRITE)
        send(channel, thread, 0);
    else
        receive(channel, thread);
}
