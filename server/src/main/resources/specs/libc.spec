vigil-spec 1
// The C library and POSIX.

// ---- Memory ----

malloc, calloc, aligned_alloc, memalign, valloc (...)
  { assigns \nothing; ensures \fresh(\result); effect allocate(\result); }
strdup, strndup, wcsdup, __strdup (s, ...)
  { assigns \nothing; ensures \fresh(\result); effect read(s), allocate(\result); }
realloc, reallocarray (p, ...) {
  assigns \nothing;
  behavior moved: ensures \fresh(\result); ensures \result != 0;
    effect share_contents(p), free(p), allocate(\result);
  behavior failed: ensures \result == 0;
}
posix_memalign (out, alignment, size) {
  assigns \nothing;
  behavior allocated: ensures \result == 0; ensures \fresh(*out); ensures *out != 0; effect allocate(*out);
  behavior failed: ensures \result > 0;
}
asprintf, vasprintf (out, format, ...) {
  assigns *out; effect read(...);
  behavior allocated: ensures \result >= 0; ensures \fresh(*out); ensures *out != 0; effect allocate(*out);
  behavior failed: ensures \result == -1;
}
realpath (path, resolved) {
  assigns *resolved; ensures \fresh(\result); effect read(path), allocate(\result) if resolved == 0;
}
getaddrinfo (node, service, hints, out) {
  assigns *out;
  behavior found: ensures \result == 0; ensures \fresh(*out); ensures *out != 0; effect allocate(*out);
  behavior failed: ensures \result != 0;
}
free, freeaddrinfo (p) { assigns \nothing; effect free(p); }

// ---- Bytes and strings. A copy of a block may hold the only pointers to other blocks. ----

memcpy, memmove, __memcpy, __memcpy_chk, __memmove_chk, wmemcpy, wmemmove (to, from, ...)
  { assigns *to; ensures \result == to; effect write(to), read(from), share_contents(from); }
memset, __memset, __memset_chk, wmemset (to, ...) { assigns *to; ensures \result == to; effect write(to); }
strcpy, strncpy, strcat, strncat, wcscpy, wcsncpy, wcscat, wcsncat, __strcpy_chk, __strncpy_chk,
__strcat_chk, __strncat_chk (to, from, ...)
  { assigns *to; ensures \result == to; effect write(to), read(from); }
bzero, explicit_bzero, qsort, strftime, getcwd, gethostname (to, ...) { assigns *to; effect write(to); }
memcmp, strcmp, strncmp, strcasecmp, strncasecmp, strcoll, strspn, strcspn, strstr, strpbrk, wcscmp,
wcsncmp (a, b, ...)
  { assigns \nothing; effect read(a), read(b); }
strlen, strnlen, wcslen, strchr, strrchr, memchr, wcschr, atoi, atol, atoll, atof, getenv, puts,
perror, unlink, remove, access, mkdir, rmdir, chdir, system (s, ...)
  { assigns \nothing; effect read(s); }
strtol, strtoul, strtoll, strtoull, strtod, strtof, stat, lstat (s, out, ...) { assigns *out; effect read(s); }
printf, wprintf, vprintf, warn, warnx (format, ...) { assigns \nothing; effect read(format), read(...); }
__printf_chk, syslog (...) { assigns \nothing; effect read(...); }
sprintf, snprintf, vsprintf, vsnprintf, swprintf, __sprintf_chk, __snprintf_chk (to, ...)
  { assigns *to; effect write(to), read(...); }
sscanf, __isoc99_sscanf (s, format, ...) { assigns *...; effect read(s); }
__errno_location () { assigns \nothing; ensures \result == &errno; }

// ---- Streams ----

fopen, fopen64, popen, opendir, tmpfile, fmemopen (...)
  { assigns \nothing; ensures \fresh(\result); effect read(...), open(\result); }
fdopen, fdopendir (fd, ...) {
  assigns \nothing; effect use(fd);
  behavior opened: ensures \fresh(\result); ensures \result != 0; effect escape(fd), open(\result);
  behavior failed: ensures \result == 0;
}
fclose, pclose, closedir (stream) { assigns \nothing; effect close(stream); }
fprintf, vfprintf, fwprintf, __fprintf_chk (stream, ...) { assigns \nothing; effect use(stream), read(...); }
fscanf, __isoc99_fscanf, fgetpos (stream, ...) { assigns *...; effect use(stream); }
fgetc, getc, feof, ferror, clearerr, fflush, fseek, fseeko, ftell, ftello, rewind, fsetpos, readdir,
rewinddir (stream, ...)
  { assigns \nothing; effect use(stream); }
setbuf, setvbuf (stream, buffer, ...) { assigns \nothing; effect use(stream), escape(buffer); }
fileno, dirfd (stream) { assigns \nothing; effect use(stream); }
fputc, putc, ungetc (c, stream) { assigns \nothing; effect use(stream); }
fputs (s, stream) { assigns \nothing; effect read(s), use(stream); }
fgets (to, size, stream) { assigns *to; effect write(to), use(stream); }
fread (to, size, n, stream) { assigns *to; effect write(to), use(stream); }
fwrite (from, size, n, stream) { assigns \nothing; effect read(from), use(stream); }
getline, getdelim (line, size, ...) {
  assigns *size;
  behavior allocates: assumes *line == 0; ensures \fresh(*line); ensures *line != 0; effect allocate(*line);
  behavior reuses: assumes *line != 0;
}
flockfile (stream) { assigns \nothing; effect use(stream), lock_nested(stream); }
funlockfile (stream) { assigns \nothing; effect use(stream), unlock(stream); }

// ---- Descriptors. One that equals a standard stream's is left open on purpose. ----

open, open64, openat, creat, socket, epoll_create, epoll_create1, eventfd, timerfd_create,
inotify_init, inotify_init1, memfd_create, shm_open (...)
  { assigns \nothing; ensures \fresh(\result); ensures \result >= -1; effect read(...), open(\result) if \result > 2; }
mkstemp, mkostemp (name, ...)
  { assigns *name; ensures \fresh(\result); ensures \result >= -1; effect open(\result) if \result > 2; }
accept, accept4, dup (fd, ...)
  { assigns *...; ensures \fresh(\result); ensures \result >= -1; effect use(fd), open(\result) if \result > 2; }
pipe, pipe2 (fds, ...) {
  assigns *fds;
  behavior opened: ensures \result == 0; ensures \fresh(*fds); ensures \fresh(*(fds + 4));
    ensures *fds > 2; ensures *(fds + 4) > 2; effect open(*fds), open(*(fds + 4));
  behavior failed: ensures \result == -1;
}
// The three standard descriptors are closed in order to be reopened, and stay open once redirected.
close (fd) { assigns \nothing; effect close(fd) if fd > 2; }
dup2, dup3 (fd, to, ...) { assigns \nothing; effect use(fd), escape(fd) if to <= 2, forget(to); }
read, pread, pread64, recv, recvfrom, fstat, fstat64, getsockname, getpeername (fd, to, ...)
  { assigns *to, *...; effect use(fd), write(to); }
write, pwrite, pwrite64, send, sendto, bind, connect (fd, from, ...)
  { assigns \nothing; effect use(fd), read(from), share_contents(from); }
lseek, lseek64, fsync, fdatasync, ftruncate, fchmod, fchown, flock, listen, shutdown, setsockopt,
isatty, dprintf (fd, ...)
  { assigns \nothing; effect use(fd); }
ioctl, getsockopt (fd, ...) { assigns *...; effect use(fd); }
// 2 is F_SETFD, which fails only on a descriptor that is not open.
fcntl, fcntl64 (fd, command, ...) {
  assigns *...; effect use(fd);
  behavior marked: assumes command == 2; ensures \result == 0;
  behavior other: assumes command != 2;
}
mmap, mmap64 (address, length, protection, flags, fd, offset) { assigns \nothing; effect use(fd); }

// A function with no known body that prints or logs keeps nothing of what it is given.
fallback print*, *_print, *_printf, log_*, *_log (...) { assigns \nothing; effect read(...); }
