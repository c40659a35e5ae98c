#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node {
  int key;
  char name[8];
  char *note;
  struct node *next;
} node;

/*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
node *reverse(node *head) {
  node *prev = NULL;
  while (head) {
    node *next = head->next;
    head->next = prev;
    prev = head;
    head = next;
  }
  return prev;
}

/*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
node *reverse_and_leak(node *head) { // violated
  node *prev = NULL;
  while (head) { // expect memory-leak
    node *next = head->next;
    head->next = NULL;
    prev = head;
    head = next;
  }
  return prev;
}

/*@ ltl F {terminated}; */ // satisfied
void free_all(node *head) {
  while (head) {
    node *next = head->next;
    free(head->note);
    free(head);
    head = next;
  }
}

/*@ ltl G {L(SLL)}; */ // satisfied
void frees_too_early(node *head) { // violated
  if (head && !head->next) {
    free(head);
    head = head->next; // expect use-after-free
  }
}

/*@ ltl G !{lost}; */ // satisfied
void frees_twice(node *head) { // violated
  if (head && head->next) {
    free_all(head->next);
    free(head->next); // expect double-free
  }
}

/*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
void remove_key(node **list, int key) {
  for (node **link = list; *link;) {
    node *cell = *link;
    if (cell->key == key) {
      *link = cell->next;
      free(cell);
    } else {
      link = &cell->next;
    }
  }
}

/*@ ltl G ({terminated} -> {L(SLL)}); */ // violated
void leaves_a_dangling_link(node *head) {
  if (head && head->next && !head->next->next)
    free(head->next);
}

static void *checked_malloc(size_t size) {
  void *block = malloc(size);
  if (!block)
    abort();
  return block;
}

/*@ ltl G ({terminated} -> {L(SLL)} & {return != null}); */ // satisfied
node *append(node *head, const char *name, FILE *log) {
  node **end = &head;
  while (*end)
    end = &(*end)->next;
  *end = checked_malloc(sizeof **end);
  strncpy((*end)->name, name, sizeof head->name);
  (*end)->note = malloc(10);
  (*end)->next = NULL;
  fprintf(log, "%s at %p\n", name, (void *)*end);
  return head;
}

/*@ ltl G ({terminated} -> {L(SLL)}); */ // violated
node *forgets_to_end_the_list(void) {
  node *cell = malloc(sizeof *cell);
  cell->key = 0;
  return cell;
}

/*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
node *zeroes_its_cells(int count) {
  node *first = calloc(1, sizeof *first);
  node *second = malloc(sizeof *second);
  memset(second, 0, sizeof *second);
  first->next = second;
  return first;
}

/*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
node *merge(node *a, node *b) {
  node dummy = {0};
  node *tail = &dummy;
  while (a && b) {
    node **least = a->key < b->key ? &a : &b;
    tail = tail->next = *least;
    *least = tail->next;
  }
  tail->next = a ? a : b;
  return dummy.next;
}

/*@ ltl G ({terminated} -> {L(SLL)}); */ // violated
node *returns_a_local(node *head) {
  node cell;
  cell.next = NULL;
  if (head && !head->next)
    head->next = &cell;
  return head;
}

/*@ ltl G ({terminated} -> {*list != null} & {isReachable(*list,null)}); */ // satisfied
void push(node **list) {
  node *cell = malloc(sizeof *cell);
  cell->next = *list;
  *list = cell;
}

static node *registry;

/*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
int enrol(int key) {
  node *cell = malloc(sizeof *cell);
  if (cell == NULL)
    return -1;
  cell->key = key;
  cell->next = registry;
  registry = cell;
  return 0;
}

void mystery(node *);

/*@ ltl G {L(SLL)}; */ // unknown
void calls_the_unknown(node *head) { // unknown
  mystery(head);
}

/*@ ltl G {L(SLL)}; */ // unknown
void overwrites_bytes(node *head) { // unknown
  if (head)
    ((char *)head)[24] = 1;
}

struct tree {
  struct tree *left, *right;
};

/*@ ltl F {terminated}; */ // satisfied
void free_tree(struct tree *tree) {
  if (tree) {
    free_tree(tree->left);
    free_tree(tree->right);
    free(tree);
  }
}

/*@ ltl G {terminated} | true; */ // satisfied
void frees_half(struct tree *tree) { // violated
  if (tree) {
    free_tree(tree->left);
    free(tree); // expect memory-leak
  }
}
