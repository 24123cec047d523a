#include "host/base/parallel.h"

#include <glib.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

struct parallel_state {
    const struct parallel_job *job;
    atomic_size_t next;
    sem_t *finished; /* one for each index */
};

static void *run_worker(void *data) {
    struct parallel_state *state = data;
    for (size_t i; (i = state->next++) < state->job->count;) {
        state->job->work(i, state->job->context);
        sem_post(&state->finished[i]);
    }
    return NULL;
}

void parallel_run(const struct parallel_job *job) {
    size_t wanted = MIN(job->threads, job->count), started = 0;
    g_autofree pthread_t *threads = g_new(pthread_t, wanted);
    g_autofree sem_t *finished = g_new(sem_t, job->count);
    for (size_t i = 0; i < job->count; i++)
        sem_init(&finished[i], 0, 0);
    struct parallel_state state = {.job = job, .finished = finished};
    while (wanted > 1 && started < wanted &&
           pthread_create(&threads[started], NULL, run_worker, &state) == 0)
        started++;
    for (size_t i = 0; i < job->count; i++) {
        if (started)
            TEMP_FAILURE_RETRY(sem_wait(&finished[i]));
        else
            job->work(i, job->context);
        if (job->done)
            job->done(i, job->context);
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
}
