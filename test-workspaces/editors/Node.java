class Node {
  Node next;

  //@ ltl G ({terminated} -> {L(SLL)});
  static Node reverse(Node list) {
    Node done = null;
    while (list != null) {
      Node next = list.next;
      list.next = done;
      done = list;
      list = next;
    }
    return done;
  }
}
