struct node {
  struct node *next;
};

//@ ltl G ({terminated} -> {L(SLL)});
struct node *reverse(struct node *list) {
  struct node *done = 0;
  while (list) {
    struct node *next = list->next;
    list->next = done;
    done = list;
    list = next;
  }
  return done;
}
