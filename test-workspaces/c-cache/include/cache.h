#ifndef CACHE_H
#define CACHE_H

#include <pthread.h>
#include <stddef.h>

struct entry {
	struct entry *next;
	int key;
	char value[64];
};

struct cache {
	pthread_mutex_t mutex;
	struct entry *entries;
	size_t size, capacity;
};

static inline void cache_lock(struct cache *cache)
{
	pthread_mutex_lock(&cache->mutex);
}

static inline void cache_unlock(struct cache *cache)
{
	pthread_mutex_unlock(&cache->mutex);
}

size_t cache_size(struct cache *cache);
int cache_put(struct cache *cache, int key, const char *value);
int cache_is_full(struct cache *cache);
void cache_clear(struct cache *cache);
int cache_load(struct cache *cache, const char *path);

#endif
