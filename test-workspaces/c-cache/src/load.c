/* Fills a cache from a file of "key value" lines. */
#include "cache.h"

#include <errno.h>
#include <stdio.h>

int cache_load(struct cache *cache, const char *path)
{
	FILE *file = fopen(path, "r");
	if (!file)
		return -errno;
	int key;
	char value[64];
	while (fscanf(file, "%d %63s", &key, value) == 2) {
		int error = cache_put(cache, key, value);
		if (error)
			return error; /* expect resource-leak */
	}
	fclose(file);
	return 0;
}
