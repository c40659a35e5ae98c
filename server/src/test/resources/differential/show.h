int printf(const char *, ...);
#define SHOW(e) printf("%d: %s = %lld\n", __LINE__, #e, (long long)(e))
