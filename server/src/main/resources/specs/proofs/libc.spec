vigil-spec 1
// The C library, for proofs. "precise" says that every result allowed here can really happen, so
// that a bug may be claimed from it. Narrow and wide strings share their specs.

// ---- The heap ----

malloc, valloc (size) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, size);
  behavior failed: ensures \result == 0;
}
aligned_alloc, memalign (alignment, size) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, size);
  behavior failed: ensures \result == 0;
}
calloc (n, size) {
  precise; assigns \nothing;
  behavior allocated: ensures \allocated(\result, n * size); effect fill((char *) \result, 0, n * size);
  behavior failed: ensures \result == 0;
}
realloc (p, size) {
  precise; assigns \nothing; requires p == 0 || \freeable(p);
  behavior moved: ensures \allocated(\result, size);
    effect copy(\result, p, \min(\length(p), size)) if p != 0, free(p);
  behavior failed: ensures \result == 0; effect free(p) if size == 0;
}
reallocarray (p, n, size) {
  precise; assigns \nothing; requires p == 0 || \freeable(p);
  behavior moved: ensures \allocated(\result, n * size);
    effect copy(\result, p, \min(\length(p), n * size)) if p != 0, free(p);
  behavior failed: ensures \result == 0; effect free(p) if n == 0 || size == 0;
}
free (p) { precise; assigns \nothing; effect free(p); }
strdup, __strdup, _strdup, wcsdup, _wcsdup (s) {
  precise; assigns \nothing; requires valid_read_string(s);
  behavior allocated: ensures \allocated(\result, (strlen(s) + 1) * sizeof(*s));
    effect copy(\result, s, (strlen(s) + 1) * sizeof(*s));
  behavior failed: ensures \result == 0;
}
strndup, __strndup (s, n) {
  precise; assigns \nothing; requires strlen(s) < n ? valid_read_string(s) : \valid_read(s + (0 .. n - 1));
  behavior allocated: ensures \allocated(\result, \min(strlen(s), n) + 1);
    effect copy(\result, s, \min(strlen(s), n)), fill((char *) \result + \min(strlen(s), n), 0, 1);
  behavior failed: ensures \result == 0;
}

// ---- Bytes. The fortified forms have one more argument. ----

memcpy, __memcpy, memmove, __memmove (to, from, n, ...) {
  precise; requires \valid(to + (0 .. n - 1)); requires \valid_read(from + (0 .. n - 1));
  assigns to[0 .. n - 1]; ensures \result == to; effect copy(to, from, n);
}
mempcpy (to, from, n, ...) {
  precise; requires \valid(to + (0 .. n - 1)); requires \valid_read(from + (0 .. n - 1));
  assigns to[0 .. n - 1]; ensures \result == (char *) to + n; effect copy(to, from, n);
}
wmemcpy, wmemmove (to, from, n) {
  precise; requires \valid(to + (0 .. n - 1)); requires \valid_read(from + (0 .. n - 1));
  assigns to[0 .. n - 1]; ensures \result == to; effect copy(to, from, n * sizeof(*to));
}
memset, __memset, wmemset (to, value, n, ...) {
  precise; requires \valid(to + (0 .. n - 1));
  assigns to[0 .. n - 1]; ensures \result == to; effect fill(to, value, n);
}
memcmp, wmemcmp, bcmp (a, b, n) {
  precise requires; requires \valid_read(a + (0 .. n - 1)); requires \valid_read(b + (0 .. n - 1));
  assigns \nothing; ensures n == 0 || a == b ==> \result == 0;
}
memchr, memrchr, wmemchr (s, c, n) {
  requires \valid_read(s + (0 .. n - 1)); assigns \nothing;
  behavior found: assumes n > 0; ensures \result >= s; ensures \result < &s[n];
  behavior absent: ensures \result == 0;
}
qsort (base, n, size, compare) {
  requires \valid(base + (0 .. n * size - 1)); requires n > 1 ==> \valid_function(compare);
  assigns base[0 .. n * size - 1];
}
bsearch (key, base, n, size, compare) {
  requires \valid_read(base + (0 .. n * size - 1)); assigns \nothing;
  behavior found: assumes n > 0; ensures \result >= base; ensures \result <= (char *) base + (n - 1) * size;
  behavior absent: ensures \result == 0;
}

// ---- Strings ----

strlen, wcslen (s) { precise; requires valid_read_string(s); assigns \nothing; ensures \result == strlen(s); }
strnlen, wcsnlen (s, n) {
  precise; requires strlen(s) < n ? valid_read_string(s) : \valid_read(s + (0 .. n - 1));
  assigns \nothing; ensures \result == \min(strlen(s), n);
}
strcpy, wcscpy (to, from, ...) {
  precise; requires valid_read_string(from); requires \valid(to + (0 .. strlen(from)));
  assigns to[0 .. strlen(from)]; ensures \result == to;
  effect copy(to, from, (strlen(from) + 1) * sizeof(*to));
}
stpcpy, wcpcpy (to, from, ...) {
  precise; requires valid_read_string(from); requires \valid(to + (0 .. strlen(from)));
  assigns to[0 .. strlen(from)]; ensures \result == &to[\old(strlen(from))];
  effect copy(to, from, (strlen(from) + 1) * sizeof(*to));
}
strncpy, wcsncpy (to, from, n, ...) {
  precise; requires \valid(to + (0 .. n - 1)); assigns \nothing; ensures \result == to;
  behavior padded: assumes strlen(from) < n; requires valid_read_string(from);
    effect fill(to, 0, n), copy(to, from, (strlen(from) + 1) * sizeof(*to));
  behavior cut: assumes strlen(from) >= n; requires \valid_read(from + (0 .. n - 1));
    effect copy(to, from, n * sizeof(*to));
}
strcat, wcscat (to, from, ...) {
  precise; requires valid_read_string(to); requires valid_read_string(from);
  requires \valid(to + (0 .. strlen(to) + strlen(from)));
  assigns \nothing; ensures \result == to;
  effect copy(&to[strlen(to)], from, (strlen(from) + 1) * sizeof(*to));
}
strncat, wcsncat (to, from, n, ...) {
  precise; requires valid_read_string(to); assigns \nothing; ensures \result == to;
  behavior whole: assumes strlen(from) < n;
    requires valid_read_string(from); requires \valid(to + (0 .. strlen(to) + strlen(from)));
    effect copy(&to[strlen(to)], from, (strlen(from) + 1) * sizeof(*to));
  behavior cut: assumes strlen(from) >= n;
    requires \valid_read(from + (0 .. n - 1)); requires \valid(to + (0 .. strlen(to) + n));
    effect copy(&to[strlen(to)], from, n * sizeof(*to)), fill(&to[strlen(to) + n], 0, 1);
}
strlcpy (to, from, size, ...) {
  precise; requires valid_read_string(from); assigns \nothing; ensures \result == \old(strlen(from));
  behavior whole: assumes strlen(from) < size; requires \valid(to + (0 .. strlen(from)));
    effect copy(to, from, strlen(from) + 1);
  behavior cut: assumes size > 0 && strlen(from) >= size; requires \valid(to + (0 .. size - 1));
    effect copy(to, from, size - 1), fill(&to[size - 1], 0, 1);
  behavior measured: assumes size == 0;
}
strlcat (to, from, size, ...) {
  requires valid_read_string(to); requires valid_read_string(from); requires \valid(to + (0 .. size - 1));
  assigns to[0 .. size - 1]; ensures valid_read_string(to);
}
strcmp, wcscmp (a, b) {
  requires valid_read_string(a); requires valid_read_string(b); assigns \nothing;
  ensures \result == 0 ==> a[0] == b[0] && strlen(a) == strlen(b);
  ensures a == b || (a[0] == 0 && b[0] == 0) ==> \result == 0;
}
strcasecmp, wcscasecmp, strcoll, wcscoll (a, b)
  { requires valid_read_string(a); requires valid_read_string(b); assigns \nothing; }
strncmp, wcsncmp, strncasecmp, wcsncasecmp (a, b, n) {
  requires strlen(a) < n ? valid_read_string(a) : n == 0 || \valid_read(a);
  requires strlen(b) < n ? valid_read_string(b) : n == 0 || \valid_read(b);
  assigns \nothing; ensures \result == 0 ==> \min(strlen(a), n) == \min(strlen(b), n);
}
strchr, strrchr, wcschr, wcsrchr, index, rindex (s, c) {
  requires valid_read_string(s); assigns \nothing;
  behavior found: assumes c != 0 && strlen(s) > 0; ensures \result >= s; ensures \result < &s[strlen(s)];
  behavior end: assumes c == 0; ensures \result == &s[strlen(s)];
  behavior absent: assumes c != 0; ensures \result == 0;
}
strchrnul (s, c)
  { requires valid_read_string(s); assigns \nothing; ensures \result >= s; ensures \result <= &s[strlen(s)]; }
strstr, strcasestr, wcsstr (s, part) {
  requires valid_read_string(s); requires valid_read_string(part); assigns \nothing;
  behavior found: assumes strlen(part) <= strlen(s);
    ensures \result >= s; ensures \result <= &s[strlen(s) - strlen(part)];
  behavior absent: ensures \result == 0;
}
strpbrk, wcspbrk (s, set) {
  requires valid_read_string(s); requires valid_read_string(set); assigns \nothing;
  behavior found: assumes strlen(s) > 0; ensures \result >= s; ensures \result < &s[strlen(s)];
  behavior absent: ensures \result == 0;
}
strspn, strcspn, wcsspn, wcscspn (s, set) {
  requires valid_read_string(s); requires valid_read_string(set); assigns \nothing;
  ensures \result >= 0 && \result <= strlen(s);
}
// It keeps its place in the string, which later calls write to.
strtok_r, wcstok (s, set, place) {
  requires s == 0 || valid_read_string(s); requires s == 0 || \valid(s); requires valid_read_string(set); requires \valid(place);
  behavior token: ensures \result != 0; ensures valid_read_string(\result);
  behavior end: ensures \result == 0;
}
strtok (s, set) {
  requires s == 0 || valid_read_string(s); requires s == 0 || \valid(s); requires valid_read_string(set);
  behavior token: ensures \result != 0; ensures valid_read_string(\result);
  behavior end: ensures \result == 0;
}
strerror, strsignal, gai_strerror (code) { assigns \nothing; ensures \result != 0; ensures valid_read_string(\result); }

// ---- Numbers ----

// Text from outside may spell any number. A short literal is worth what it says.
atoi, atol, atoll, _wtoi (s) {
  precise; requires valid_read_string(s); assigns \nothing;
  ensures s[0] >= '0' && s[0] <= '9' && s[1] == 0 ==> \result == s[0] - '0';
  ensures s[0] >= '1' && s[0] <= '9' && s[1] >= '0' && s[1] <= '9' && s[2] == 0
    ==> \result == (s[0] - '0') * 10 + s[1] - '0';
  ensures s[0] >= '1' && s[0] <= '9' && strlen(s) <= 4 ==> \result > 0 && \result < 10000; effect parse(s);
}
atof (s) { requires valid_read_string(s); assigns \nothing; }
strtol, strtoul, strtoll, strtoull, strtoimax, strtoumax, wcstol, wcstoul, wcstoll, wcstoull,
__isoc23_strtol, __isoc23_strtoul, __isoc23_strtoll, __isoc23_strtoull, strtod, strtof, strtold, wcstod (s, end, ...) {
  requires valid_read_string(s); requires end == 0 || \valid(end); assigns end[0], *&errno;
  ensures end != 0 ==> valid_read_string(*end);
}
abs (x) { precise; requires x > INT_MIN; assigns \nothing; ensures \result == \abs(x); }
labs, llabs, imaxabs (x) { precise; requires x > LLONG_MIN; assigns \nothing; ensures \result == \abs(x); }
__builtin_clz, __builtin_ctz (x) { requires x != 0; assigns \nothing; ensures \result >= 0 && \result < 32; }
__builtin_clzl, __builtin_ctzl, __builtin_clzll, __builtin_ctzll (x) {
  requires x != 0; assigns \nothing; ensures \result >= 0 && \result < 64;
}
div (a, b) { requires b != 0; requires a > INT_MIN || b != -1; assigns \nothing; }
ldiv, lldiv (a, b) { requires b != 0; requires a > LLONG_MIN || b != -1; assigns \nothing; }
rand, random, lrand48 () { precise; assigns \nothing; ensures \result >= 0 && \result <= 2147483647; }
srand, srandom, srand48 (seed) { precise; assigns \nothing; }
sqrt, sqrtf, sqrtl, cbrt, fabs, fabsf, fabsl, floor, floorf, ceil, ceilf, round, roundf, lround, trunc, rint, sin,
sinf, cos, cosf, tan, asin, acos, atan, sinh, cosh, tanh, exp, expf, exp2, log, logf, log2, log10 (x)
  { assigns \nothing; }
pow, powf, fmod, fmodf, atan2, hypot, fmin, fmax, ldexp, copysign, difftime (x, y) { assigns \nothing; }
frexp, modf (x, out) { requires \valid(out); assigns out[0]; }

// ---- Characters. glibc's macros index tables, which cover every char and EOF. ----

isalnum, isalpha, isblank, iscntrl, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit (c)
  { requires c >= -128 && c <= 255; assigns \nothing; ensures \result != 0 ==> c != -1; }
isascii, iswalnum, iswalpha, iswlower, iswprint, iswpunct, iswspace, iswupper, iswxdigit (c)
  { assigns \nothing; ensures \result != 0 ==> c >= 0 || c < -1; }
isdigit, iswdigit (c) { assigns \nothing; ensures (\result != 0) == (c >= '0' && c <= '9'); }
tolower (c) { assigns \nothing; ensures c < 128 && c >= -1 ==> \result == (c >= 'A' && c <= 'Z' ? c + 32 : c); }
toupper (c) { assigns \nothing; ensures c < 128 && c >= -1 ==> \result == (c >= 'a' && c <= 'z' ? c - 32 : c); }
towlower, towupper (c) { assigns \nothing; }
__ctype_b_loc, __ctype_tolower_loc, __ctype_toupper_loc ()
  { assigns \nothing; ensures \result != 0; ensures \valid_read(\result); ensures \valid_read(*\result + (-128 .. 255)); }

// ---- Printing ----

printf, wprintf (format, ...) { requires valid_read_string(format); assigns \nothing; effect format(format); }
__printf_chk, __wprintf_chk (flag, format, ...)
  { requires valid_read_string(format); assigns \nothing; effect format(format); }
fprintf, fwprintf (stream, format, ...)
  { requires stream != 0; requires valid_read_string(format); assigns \nothing; effect format(format); }
__fprintf_chk, __fwprintf_chk (stream, flag, format, ...)
  { requires stream != 0; requires valid_read_string(format); assigns \nothing; effect format(format); }
vprintf, vwprintf (format, list) { requires valid_read_string(format); assigns *list; }
vfprintf, vfwprintf (stream, format, list) { requires stream != 0; requires valid_read_string(format); assigns *list; }
sprintf (to, format, ...) {
  underapprox requires; requires \valid(to); requires valid_read_string(format);
  assigns *to; ensures valid_read_string(to); ensures \result >= 0; effect format(format), print_into(to);
}
__sprintf_chk (to, flag, room, format, ...) {
  underapprox requires; requires \valid(to); requires valid_read_string(format);
  assigns *to; ensures valid_read_string(to); ensures \result >= 0; effect format(format), print_into(to);
}
vsprintf (to, format, list) {
  underapprox requires; requires \valid(to); requires valid_read_string(format);
  assigns *to, *list; ensures valid_read_string(to); ensures \result >= 0; effect format(format), print_into(to);
}
snprintf, _snprintf, vsnprintf, swprintf, _snwprintf, vswprintf (to, size, format, ...) {
  requires \valid(to + (0 .. size - 1)); requires valid_read_string(format);
  assigns to[0 .. size - 1]; effect format(format);
  behavior printed: assumes size > 0; ensures valid_read_string(to); ensures \result >= 0;
  behavior measured: assumes size == 0; ensures \result >= 0;
}
__snprintf_chk, __vsnprintf_chk, __swprintf_chk (to, size, flag, room, format, ...) {
  requires \valid(to + (0 .. size - 1)); requires valid_read_string(format);
  assigns to[0 .. size - 1]; effect format(format);
  behavior printed: assumes size > 0; ensures valid_read_string(to); ensures \result >= 0;
  behavior measured: assumes size == 0; ensures \result >= 0;
}
puts (s) { requires valid_read_string(s); assigns \nothing; }
fputs, fputws (s, stream) { requires valid_read_string(s); requires stream != 0; assigns \nothing; }
perror (s) { requires s == 0 || valid_read_string(s); assigns \nothing; }
putchar, putwchar (c) { assigns \nothing; }
fputc, putc, fputwc, putwc, ungetc (c, stream) { requires stream != 0; assigns \nothing; }
fwrite (from, size, n, stream) {
  requires \valid_read(from + (0 .. size * n - 1)); requires stream != 0;
  assigns \nothing; ensures \result >= 0 && \result <= n;
}

// ---- Reading, which may give any data ----

getchar () { precise; assigns \nothing; ensures \result >= -1 && \result <= 255; }
fgetc, getc (stream) { precise; requires stream != 0; assigns \nothing; ensures \result >= -1 && \result <= 255; }
fgets, fgetws (to, size, stream) {
  precise; requires \valid(to + (0 .. size - 1)); requires stream != 0; assigns \nothing;
  behavior read: assumes size > 0; assigns to[0 .. size - 1]; ensures \result == to; ensures valid_read_string(to);
    ensures size > 1 ==> strlen(to) > 0;
  behavior ended: ensures \result == 0;
}
// No buffer is large enough.
gets (to) { precise; requires \valid(to + (0 .. INT_MAX)); assigns *to; ensures valid_read_string(to); }
fread (to, size, n, stream) {
  precise; requires \valid(to + (0 .. size * n - 1)); requires stream != 0;
  assigns to[0 .. size * n - 1]; ensures \result >= 0 && \result <= n;
}
scanf, __isoc99_scanf, __isoc23_scanf, wscanf, __isoc99_wscanf (format, ...)
  { underapprox requires; precise ensures; requires valid_read_string(format); assigns *...; ensures \result >= -1; effect scan(format); }
fscanf, __isoc99_fscanf, __isoc23_fscanf, fwscanf, __isoc99_fwscanf (stream, format, ...) {
  underapprox requires; precise ensures; requires stream != 0; requires valid_read_string(format);
  assigns *...; ensures \result >= -1; effect scan(format);
}
sscanf, __isoc99_sscanf, __isoc23_sscanf, swscanf, __isoc99_swscanf (s, format, ...) {
  underapprox requires; requires valid_read_string(s); requires valid_read_string(format);
  assigns *...; ensures \result >= -1; effect scan(format);
}

// ---- Streams and files ----

fopen, fopen64, popen (path, mode) {
  precise; requires valid_read_string(path); requires valid_read_string(mode); assigns *&errno;
  behavior opened: ensures \result != 0; ensures \valid(\result);
  behavior failed: ensures \result == 0;
}
tmpfile () {
  precise; assigns *&errno;
  behavior opened: ensures \result != 0; ensures \valid(\result);
  behavior failed: ensures \result == 0;
}
fclose, pclose, feof, ferror, clearerr, fseek, fseeko, rewind, fileno (stream, ...)
  { requires stream != 0; assigns *&errno; }
ftell, ftello (stream) { requires stream != 0; assigns *&errno; ensures \result >= -1; }
fflush (stream) { assigns \nothing; }
remove (path) { requires valid_read_string(path); assigns *&errno; ensures \result == 0 || \result == -1; }
rename (from, to) {
  requires valid_read_string(from); requires valid_read_string(to);
  assigns *&errno; ensures \result == 0 || \result == -1;
}

// ---- The process ----

getenv, secure_getenv, _wgetenv (name) {
  precise; requires valid_read_string(name); assigns \nothing;
  behavior set: ensures \result != 0; ensures valid_read_string(\result);
  behavior unset: ensures \result == 0;
}
system (command) { requires command == 0 || valid_read_string(command); assigns \nothing; }
__errno_location, __error, __errno, _errno ()
  { precise; assigns \nothing; ensures \result == &errno; ensures *&errno > INT_MIN; }
exit, _exit, _Exit, quick_exit (status) { precise; assigns \nothing; effect exit; }
abort () { precise; assigns \nothing; effect abort; }
atexit (function) { requires \valid_function(function); assigns \nothing; }
time (out) { requires out == 0 || \valid(out); assigns out[0]; }
clock () { assigns \nothing; }
localtime, gmtime (time) {
  requires \valid_read(time); assigns \nothing;
  behavior converted: ensures \result != 0; ensures \valid(\result);
  behavior failed: ensures \result == 0;
}
strftime, wcsftime (to, size, format, time) {
  requires \valid(to + (0 .. size - 1)); requires valid_read_string(format); requires \valid_read(time);
  assigns to[0 .. size - 1]; ensures \result == 0 || \result < size;
}

// ---- Variable arguments ----

va_start (list) { precise requires; assigns *list; }
va_copy (to, from) { precise requires; assigns *to; }
va_end (list) { precise; assigns \nothing; }
va_arg (list) { assigns *list; }
