#include "harness/support/relay.h"

#include <pthread.h>

struct progress {
    struct relay relay;
    pthread_mutex_t lock;
    pthread_cond_t turn;
    size_t started, finished;
    bool stopped;
};

static void *work(void *shared) {
    struct progress *progress = shared;
    const struct relay *relay = &progress->relay;
    pthread_mutex_lock(&progress->lock);
    while (progress->started < relay->count && !progress->stopped) {
        size_t index = progress->started++;
        pthread_mutex_unlock(&progress->lock);
        void *job = relay->start(index, relay->context);
        pthread_mutex_lock(&progress->lock);
        while (progress->finished != index)
            pthread_cond_wait(&progress->turn, &progress->lock);
        progress->stopped |= !relay->finish(job, relay->context);
        progress->finished++;
        pthread_cond_broadcast(&progress->turn);
    }
    pthread_mutex_unlock(&progress->lock);
    return NULL;
}

void relay_run(struct relay relay, int threads) {
    struct progress progress = {
        .relay = relay, .lock = PTHREAD_MUTEX_INITIALIZER, .turn = PTHREAD_COND_INITIALIZER};
    pthread_t others[MOST_RELAY_THREADS - 1];
    int count = 0;
    while (count < threads - 1 && count < MOST_RELAY_THREADS - 1 &&
           pthread_create(&others[count], NULL, work, &progress) == 0)
        count++;
    work(&progress);
    while (count)
        pthread_join(others[--count], NULL);
}
