#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

int family_of_sender(int fd) { // safe
  struct sockaddr_storage from;
  socklen_t size = sizeof from;
  char byte;
  return recvfrom(fd, &byte, 1, 0, (struct sockaddr *) &from, &size) < 0 ? 0 : from.ss_family;
}

void resizes_to_nothing(void) { // bug
  char *p = malloc(4);
  if (p && !realloc(p, 0))
    free(p); // double-free
}
void *resizes(void *p, size_t size) { // safe-if
  void *moved = realloc(p, size);
  if (!moved)
    free(p);
  return moved;
}

union header { struct { char line[8]; } text; long words[4]; };
void *searches_a_union(union header *h) { // safe-if
  return memchr(h->text.line, 0, sizeof *h);
}

int writes_a_constant(void) { // bug
  const int limit = 1;
  *(int *) &limit = 2; // invalid-access: the constant 'limit'
  return limit;
}
void clears_constants(void) { // bug
  const int table[2] = {1, 2};
  memset((void *) table, 0, sizeof table); // invalid-access
}
int reads_constants(int n) { // safe
  const int table[2] = {1, n}, *second = &table[1];
  return *second;
}

int binds_too_much(int fd) { // bug
  struct sockaddr address = {0};
  return bind(fd, &address, 2 * sizeof address); // out-of-bounds
}
int sets_an_option(int fd) { // safe
  int on = 1;
  return setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}
int names_a_literal(void) { // bug
  return mkstemp("/tmp/XXXXXX"); // invalid-access
}
int names_a_buffer(void) { // safe
  char name[] = "/tmp/XXXXXX";
  return mkstemp(name);
}

int tests_errno_after_printing(void) { // safe-if
  errno = 0;
  puts("");
  return errno ? 10 / (errno & 1) : 0;
}
int reads_a_line_into_an_array(void) { // bug
  char buffer[8], *line = buffer;
  size_t size = sizeof buffer;
  return getline(&line, &size, stdin); // invalid-free
}
void reads_all_lines(void) { // safe
  char *line = 0;
  size_t size = 0;
  while (getline(&line, &size, stdin) > 0)
    puts(line);
  free(line);
}
int accepts_into_too_little(int fd) { // bug
  struct sockaddr address;
  socklen_t size = 2 * sizeof address;
  return accept(fd, &address, &size); // out-of-bounds
}
int accepts_anyone(int fd) { // safe
  return accept(fd, 0, 0);
}
