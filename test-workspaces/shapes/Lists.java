/** Each comment is all that Vigil needs: it takes the shape from the fields of the cell. */
final class Lists {
  static final class Cell {
    Cell next;
    int value;
  }

  //@ ltl G ({terminated} -> {L(SLL)});
  //@ ltl G !{lost};
  static Cell reverse(Cell head) {
    Cell done = null;
    while (head != null) {
      Cell rest = head.next;
      head.next = done;
      done = head;
      head = rest;
    }
    return done;
  }

  //@ ltl G ({terminated} -> {L(SLL)});
  static Cell moveLastToFront(Cell head) {
    if (head == null || head.next == null) {
      return head;
    }
    Cell last = head;
    while (last.next != null) {
      last = last.next;
    }
    // The cell before still points to it.
    last.next = head;
    return last; // expect ltl-violation
  }
}
