#include <stdio.h>
#include <string.h>

int main(int count, char **words) {
  char *name = strdup(words[count - 1]);
  FILE *out = fopen(name, "w");
  fputs(name, out);
  return 0;
}
