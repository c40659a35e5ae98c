#include <stdarg.h>
#include <stdio.h>

void word_of_input(const char *s) { // safe-if: valid_read_string(s); strlen(s) <= 3
  char word[4];
  sscanf(s, "%[a-z]", word);
}
void word_of_literal(void) { // unknown: outside 'word'
  char word[4];
  sscanf("abcdefgh", "%s", word);
}
void word_that_fits(void) { // safe
  char word[4];
  sscanf("abc", "%s", word);
}
void long_long_into_int(const char *s) { // bug
  int x;
  sscanf(s, "%lld", &x); // out-of-bounds
}
void too_few(void) { // bug
  printf("%s %s", "a"); // invalid-access
}
void number_as_string(void) { // unknown: for a string
  printf("%s", 5);
}
void wide_number(long long n) { // unknown: outside 'text'
  char text[12];
  sprintf(text, "%lld", n);
}
void enough_room(long long n, const char *s) { // safe-if
  char text[32];
  sprintf(text, "%lld:%-8.3s", n, s);
}
void precision_past_the_end(void) { // unknown: outside 'text'
  char text[2] = {1, 1};
  printf("%.5s", text);
}
void unknown_format(const char *format, va_list list) { // unknown: how much vsprintf writes
  char text[8];
  vsprintf(text, format, list);
}
static void print_into(char *to, const char *format, ...) {
  va_list list;
  va_start(list, format);
  vsnprintf(to, 8, format, list);
  va_end(list);
}
void list_is_no_string(void) { // safe
  char text[8];
  print_into(text, "%s", "a");
}
