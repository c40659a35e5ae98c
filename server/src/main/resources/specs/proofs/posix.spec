vigil-spec 1
// POSIX, for proofs. Threads' functions take the specs that monitors use.

bzero, explicit_bzero (to, n) { precise; requires \valid(to + (0 .. n - 1)); assigns to[0 .. n - 1]; effect fill(to, 0, n); }
bcopy (from, to, n) {
  precise; requires \valid(to + (0 .. n - 1)); requires \valid_read(from + (0 .. n - 1));
  assigns to[0 .. n - 1]; effect copy(to, from, n);
}
posix_memalign (out, alignment, size) {
  precise; requires \valid(out); assigns \nothing;
  behavior allocated: assigns out[0]; ensures \result == 0; ensures \allocated(*out, size);
  behavior failed: ensures \result == 12;
}
asprintf, vasprintf (out, format, ...) {
  requires \valid(out); requires valid_read_string(format); assigns out[0]; effect format(format);
  behavior allocated: ensures \result >= 0; ensures valid_read_string(*out); ensures \freeable(*out);
  behavior failed: ensures \result == -1;
}
getline (line, size, stream) {
  requires \valid(line); requires \valid(size); requires \fresh(*line) ==> \freeable(*line); requires stream != 0;
  ensures \result >= -1 && \result != 0; ensures \freeable(*line);
  ensures \result > 0 ==> valid_read_string(*line) && \valid(*line + (0 .. \result));
}
getdelim (line, size, delimiter, stream) {
  requires \valid(line); requires \valid(size); requires \fresh(*line) ==> \freeable(*line); requires stream != 0;
  ensures \result >= -1 && \result != 0; ensures \freeable(*line);
  ensures \result > 0 ==> valid_read_string(*line) && \valid(*line + (0 .. \result));
}

// ---- Descriptors ----

open, open64, creat, shm_open (path, ...) { requires valid_read_string(path); assigns *&errno; ensures \result >= -1; }
mkstemp, mkstemp64, mkostemp, mkstemps (path, ...) {
  requires valid_read_string(path); requires \valid(path + (0 .. strlen(path)));
  assigns path[0 .. strlen(path)], *&errno; ensures valid_read_string(path); ensures \result >= -1;
}
openat (folder, path, ...) { requires valid_read_string(path); assigns *&errno; ensures \result >= -1; }
socket, dup, dup2, dup3, epoll_create, epoll_create1, eventfd, lseek, lseek64 (first, ...) { assigns *&errno; ensures \result >= -1; }
close, listen, shutdown, fsync, fdatasync, ftruncate, fchmod, fchown, flock, kill (first, ...)
  { assigns *&errno; ensures \result == 0 || \result == -1; }
isatty (fd) { assigns *&errno; ensures \result == 0 || \result == 1; }
pipe, pipe2 (fds, ...) { requires \valid(fds + (0 .. 1)); assigns fds[0 .. 1], *&errno; ensures \result == 0 || \result == -1; }
read, pread, pread64, recv (fd, to, n, ...) {
  precise; requires \valid(to + (0 .. n - 1)); assigns *&errno;
  behavior received: assigns to[0 .. n - 1]; ensures \result >= 0 && \result <= n;
  behavior failed: ensures \result == -1;
}
recvfrom (fd, to, n, flags, ...) {
  precise; requires \valid(to + (0 .. n - 1)); assigns *&errno;
  behavior received: assigns to[0 .. n - 1], *...; ensures \result >= 0 && \result <= n;
  behavior failed: ensures \result == -1;
}
write, pwrite, pwrite64, send, sendto (fd, from, n, ...) {
  requires \valid_read(from + (0 .. n - 1)); assigns *&errno;
  behavior sent: ensures \result >= 0 && \result <= n;
  behavior failed: ensures \result == -1;
}
dprintf, syslog (to, format, ...) { requires valid_read_string(format); assigns \nothing; effect format(format); }
bind, connect (fd, address, size)
  { requires \valid_read((char *) address + (0 .. size - 1)); assigns *&errno; ensures \result == 0 || \result == -1; }
accept, accept4 (fd, address, size, ...) {
  requires address == 0 || \valid(size); requires address == 0 || \valid((char *) address + (0 .. *size - 1));
  assigns *address, *size, *&errno; ensures \result >= -1;
}
setsockopt (fd, level, name, value, size)
  { requires \valid_read(value + (0 .. size - 1)); assigns *&errno; ensures \result == 0 || \result == -1; }
htons, ntohs, htonl, ntohl, inet_ntoa (value) { assigns \nothing; }
inet_addr (text) { requires valid_read_string(text); assigns \nothing; }
fdopen (fd, mode) {
  precise; requires valid_read_string(mode); assigns *&errno;
  behavior opened: ensures \result != 0; ensures \valid(\result);
  behavior failed: ensures \result == 0;
}
mmap, mmap64 (address, length, protection, flags, fd, offset) {
  assigns *&errno;
  behavior mapped: ensures (long) \result != -1; ensures \valid_read(\result + (0 .. length - 1));
    ensures protection & 2 ==> \valid(\result + (0 .. length - 1));
  behavior failed: ensures (long) \result == -1;
}

// ---- Files ----

stat, lstat, stat64, lstat64 (path, out)
  { requires valid_read_string(path); requires \valid(out); assigns out[0], *&errno; ensures \result == 0 || \result == -1; }
fstat, fstat64, clock_gettime, getrlimit (which, out)
  { requires \valid(out); assigns out[0], *&errno; ensures \result == 0 || \result == -1; }
access, unlink, mkdir, rmdir, chdir, chmod, chown, truncate, unsetenv (path, ...)
  { requires valid_read_string(path); assigns *&errno; ensures \result == 0 || \result == -1; }
link, symlink, setenv (first, second, ...) {
  requires valid_read_string(first); requires valid_read_string(second);
  assigns *&errno; ensures \result == 0 || \result == -1;
}
readlink (path, to, size) {
  requires valid_read_string(path); requires \valid(to + (0 .. size - 1)); assigns to[0 .. size - 1], *&errno;
  behavior read: ensures \result > 0 && \result <= size;
  behavior failed: ensures \result == -1;
}
getcwd (to, size) {
  assigns *&errno;
  behavior filled: assumes to != 0 && size > 0; requires \valid(to + (0 .. size - 1)); assigns to[0 .. size - 1];
    ensures \result == to; ensures valid_read_string(to);
  behavior allocated: assumes to == 0; ensures \result != 0; ensures valid_read_string(\result); ensures \freeable(\result);
  behavior failed: ensures \result == 0;
}
opendir (path) {
  precise; requires valid_read_string(path); assigns *&errno;
  behavior opened: ensures \result != 0; ensures \valid(\result);
  behavior failed: ensures \result == 0;
}
readdir (folder) {
  requires folder != 0; assigns *&errno;
  behavior entry: ensures \result != 0; ensures \valid_read(\result);
  behavior end: ensures \result == 0;
}
closedir (folder) { requires folder != 0; assigns *&errno; }

// ---- The process and its machine ----

gethostname (name, size) {
  requires \valid(name + (0 .. size - 1)); assigns name[0 .. size - 1], *&errno;
  behavior named: assumes size > 0; ensures \result == 0; ensures valid_read_string(name);
  behavior failed: ensures \result == -1;
}
fork, vfork () { assigns *&errno; ensures \result >= -1; }
getpid, getppid () { assigns \nothing; ensures \result > 0; }
getuid, geteuid, getgid, getegid, pthread_self, sched_yield () { assigns \nothing; }
getpagesize () { assigns \nothing; ensures \result >= 512; }
sleep, usleep, alarm (time) { assigns \nothing; }
gettimeofday (time, zone) { requires time == 0 || \valid(time); assigns time[0], *zone; }
wait (status) { requires status == 0 || \valid(status); assigns status[0], *&errno; ensures \result >= -1; }
waitpid (pid, status, options) { requires status == 0 || \valid(status); assigns status[0], *&errno; ensures \result >= -1; }
err, errx (status, format, ...) { precise; assigns \nothing; effect format(format), exit; }
pthread_exit, thrd_exit (value) { precise; assigns \nothing; effect exit; }
