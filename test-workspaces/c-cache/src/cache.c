/* A small thread-safe cache. Each "expect" comment marks a fault that Vigil reports. */
#include "cache.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

size_t cache_size(struct cache *cache)
{
	cache_lock(cache);
	size_t size = cache->size;
	cache_unlock(cache);
	return size;
}

int cache_put(struct cache *cache, int key, const char *value)
{
	cache_lock(cache);
	if (cache->size == cache->capacity) {
		cache_unlock(cache);
		return -ENOSPC;
	}
	struct entry *entry = malloc(sizeof *entry);
	if (!entry)
		return -ENOMEM; /* expect lock-held-at-return */
	entry->key = key;
	snprintf(entry->value, sizeof entry->value, "%s", value);
	entry->next = cache->entries;
	cache->entries = entry;
	cache->size++;
	cache_unlock(cache);
	return 0;
}

int cache_is_full(struct cache *cache)
{
	cache_lock(cache);
	int full = cache_size(cache) == cache->capacity; /* expect double-lock */
	cache_unlock(cache);
	return full;
}

void cache_clear(struct cache *cache)
{
	cache_lock(cache);
	struct entry *entry = cache->entries;
	while (entry) {
		free(entry);
		entry = entry->next; /* expect use-after-free */
	}
	cache->entries = NULL;
	cache->size = 0;
	cache_unlock(cache);
}
