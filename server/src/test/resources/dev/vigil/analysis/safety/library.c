#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int sum(int n, ...) {
  va_list list;
  va_start(list, n);
  int total = 0;
  while (n--)
    total += va_arg(list, int);
  va_end(list);
  return total;
}
int unnamed_arguments(void) { return 1 / sum(2, 1, 1); } // safe
int unnamed_arguments_cancel(void) { // bug
  return 1 / sum(2, 1, -1); // division-by-zero
}
int too_few_arguments(void) { // bug
  return sum(3, 1, 1); // invalid-access
}

void digits_fit(int any) { // safe
  char small[4], large[12];
  sprintf(small, "%d", -12);
  sprintf(small, "%03x", 4095);
  sprintf(large, "%d", any);
}
void digits_of_input(int any) { // safe-if
  char small[4];
  sprintf(small, "%d", any);
}
void too_many_digits(void) { // bug
  char small[4];
  sprintf(small, "%d", -123); // out-of-bounds
}

void known_texts(void) { // safe
  char text[4];
  strcpy(text, "aba");
  assert(strcmp(text, "aba") == 0 && strcmp(text, "b") < 0);
  assert(strrchr(text, 'a') == text + 2 && strstr(text, "ba") == text + 1);
}
int absent_character(void) { // bug
  return *strchr("abc", 'x'); // null-dereference
}
