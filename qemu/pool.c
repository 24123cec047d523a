/* Keeps a resident QEMU for each number of harts that a guest's launches have asked for. */
#include "qemu/process.h"

struct qemu_pool {
    GHashTable *idle; /* the struct qemu_process of each number of harts */
};

static void process_free(void *process) {
    qemu_process_clear(process);
    g_free(process);
}

struct qemu_pool *qemu_pool_new(void) {
    struct qemu_pool *pool = g_new0(struct qemu_pool, 1);
    pool->idle = g_hash_table_new_full(NULL, NULL, NULL, process_free);
    return pool;
}

void qemu_pool_empty(struct qemu_pool *pool) {
    g_hash_table_remove_all(pool->idle);
}

void qemu_pool_free(struct qemu_pool *pool) {
    g_hash_table_unref(pool->idle);
    g_free(pool);
}

static void *key_of(const struct qemu_job *job) {
    return GUINT_TO_POINTER(job->machine.harts);
}

/* In the place of any that there is. Returns NULL if it could not. */
static struct qemu_process *start(struct qemu_pool *pool, struct qemu_job job, GError **error) {
    struct qemu_process *process = g_new0(struct qemu_process, 1);
    g_hash_table_insert(pool->idle, key_of(&job), process);
    job.machine.resident = true;
    if (qemu_process_start(process, &job, error))
        return process;
    g_hash_table_remove(pool->idle, key_of(&job));
    return NULL;
}

void qemu_pool_prestart(struct qemu_pool *pool, const struct qemu_job *job) {
    if (!g_hash_table_contains(pool->idle, key_of(job)))
        start(pool, *job, NULL);
}

bool qemu_pool_run(struct qemu_pool *pool, const struct qemu_job *job, GError **error) {
    struct qemu_process *process = g_hash_table_lookup(pool->idle, key_of(job));
    enum resumption resumed = process ? qemu_process_resume(process, job, error) : RESUME_GONE;
    if (resumed == RESUME_GONE) {
        if (!(process = start(pool, *job, error)))
            return false;
        resumed = qemu_process_resume(process, job, error); /* if it is gone, serving tells why */
    }
    bool done = resumed != RESUME_FAILED && qemu_process_serve(process, job, error);
    if (!qemu_process_runs(process))
        g_hash_table_remove(pool->idle, key_of(job));
    return done;
}
