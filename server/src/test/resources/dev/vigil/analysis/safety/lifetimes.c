#define POINT_AT_LOCAL(p) { int x = 1; p = &x; } return *p;
struct cursor { int *at; };

int from_earlier_turn(void) { // bug
  int *p = 0;
  for (int i = 0; i < 2; i++) {
    int x = i;
    if (p)
      return *p; // invalid-access: whose block has ended
    p = &x;
  }
  return 0;
}
int kept_in_memory(void) { // bug
  struct cursor c = {0};
  for (int i = 0; i < 2; i++) {
    int x = i;
    if (c.at)
      return *c.at; // invalid-access
    c.at = &x;
    continue;
  }
  return 0;
}
int after_goto(void) { // bug
  int *p = 0;
again:
  if (p)
    return *p; // invalid-access
  {
    int x = 1;
    p = &x;
    goto again;
  }
}
int of_variable_length(int n) { // bug
  int *p;
  {
    int v[4 + (n & 3)];
    v[0] = 1;
    p = v;
  }
  return *p; // invalid-access
}
int of_compound_literal(void) { // bug
  int *p;
  { p = (int[]){1, 2}; }
  return *p; // invalid-access
}
int in_macro(void) { // bug
  int *p;
  POINT_AT_LOCAL(p) // invalid-access
}
int of_statement_expression(void) { // bug
  int *p = ({ int x = 1; &x; });
  return *p; // invalid-access
}
int of_loop_counter(void) { // bug
  int *p = 0;
  for (int i = 0; i < 1; i++)
    p = &i;
  return *p; // invalid-access
}
int anew_in_each_turn(unsigned n) { // safe
  struct cursor c;
  int last = 0;
  for (unsigned i = 0; i < n; i++) {
    int x = 1;
    c.at = &x;
    last = *c.at;
  }
  return last;
}
int jumps_within_block(int again) { // safe
  int *p = 0;
  {
  top:
    if (p)
      return *p;
    int x = 1;
    p = &x;
    if (again)
      goto top;
  }
  return 0;
}
