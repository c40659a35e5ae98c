import java.util.ArrayList;

class Lists {
  static class Node {
    Node next;
    int key;
    String name;

    Node(int key, Node next) {
      this.key = key;
      this.next = next;
    }

    Node next() {
      return next;
    }

    /*@ ltl G ({terminated} -> {return.next == null}); */ // satisfied
    Node last() {
      return next == null ? this : next().last();
    }
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
  /*@ ltl G {L(SLL)}; */ // violated
  /*@ ltl G !{lost}; */ // satisfied
  /*@ ltl GF {terminated} -> F {visited(cur)}; */ // satisfied
  /*@ ltl G ({terminated} -> {identicNeighbours}); */ // violated
  /*@ ltl G ({terminated} & {head != null} -> {head.next == null}); */ // satisfied
  /*@ ltl G ({terminated} & {return != head} -> {isReachable(return,head,[next])}); */ // satisfied
  /*@ ltl F {terminated}; */ // satisfied
  static Node reverse(Node head) {
    Node prev = null;
    Node cur = head;
    while (cur != null) {
      Node next = cur.next;
      cur.next = prev;
      prev = cur;
      cur = next;
    }
    return prev;
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // violated
  static Node reverseIntoACycle(Node head) {
    Node prev = head;
    for (Node cur = head; cur != null; ) {
      Node next = cur.next;
      cur.next = prev;
      prev = cur;
      cur = next;
    }
    return prev;
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
  /*@ ltl G !{lost}; */ // satisfied
  static Node insertSorted(Node head, int key) {
    if (head == null || key < head.key) {
      return new Node(key, head);
    }
    Node cur = head;
    while (cur.next != null && cur.next.key < key) {
      cur = cur.next;
    }
    cur.next = new Node(key, cur.next);
    System.out.println("inserted " + key + " after " + cur.name.trim());
    return head;
  }

  /*@ ltl G !{lost}; */ // violated
  static void dropsTheRestAtOneKey(Node head) {
    for (Node cur = head; cur != null; cur = cur.next) {
      if (cur.key == 1000) {
        cur.next = null;
      }
    }
  }

  /*@ ltl G !{lost}; */ // doubtful
  static void dropsNothing(Node head, int n) {
    if (head != null && n > 5 && n < 3) {
      head.next = null;
    }
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
  /*@ ltl F {terminated}; */ // satisfied
  static Node merge(Node a, Node b) {
    Node dummy = new Node(0, null);
    Node tail = dummy;
    while (a != null && b != null) {
      if (a.key <= b.key) {
        tail.next = a;
        a = a.next;
      } else {
        tail.next = b;
        b = b.next;
      }
      tail = tail.next;
    }
    tail.next = a != null ? a : b;
    return dummy.next;
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
  /*@ ltl F {terminated}; */ // satisfied
  static Node sort(Node head) {
    Node sorted = null;
    while (head != null) {
      Node cell = head;
      head = head.next;
      if (sorted == null || cell.key < sorted.key) {
        cell.next = sorted;
        sorted = cell;
      } else {
        Node at = sorted;
        while (at.next != null && at.next.key < cell.key) {
          at = at.next;
        }
        cell.next = at.next;
        at.next = cell;
      }
    }
    return sorted;
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
  /*@ ltl F {terminated}; */ // satisfied
  static Node reverseRecursively(Node head) {
    if (head == null || head.next == null) {
      return head;
    }
    Node rest = reverseRecursively(head.next);
    head.next.next = head;
    head.next = null;
    return rest;
  }

  /*@ ltl F {terminated}; */ // violated
  static int forgetsToAdvance(Node head) {
    return head == null ? 0 : 1 + forgetsToAdvance(head);
  }

  /*@ ltl G {L(SLL)}; */ // satisfied
  static Node second(Node head) { // violated
    return head.next; // expect null-dereference
  }

  /*@ requires head != null && head.next != null; */
  /*@ ltl G ({terminated} -> {return != null}); */ // satisfied
  static Node secondOfTwo(Node head) {
    return second(head);
  }

  /*@ ltl assume head: nonempty; */
  /*@ ltl G {L(SLL)}; */ // satisfied
  static Node third(Node head) { // violated
    return second(head.next); // expect null-dereference
  }

  /*@ ltl assume head: cyclic SLL; */
  /*@ ltl G {isReachable(head,head)}; */ // satisfied
  /*@ ltl G !{L(SLL)}; */ // satisfied
  /*@ ltl F {terminated}; */ // violated
  static void walksForEver(Node head) {
    for (Node cur = head; cur != null; cur = cur.next) {}
  }

  /*@ ltl assume at: in head, fresh: cell; */
  /*@ ltl G ({terminated} -> {L(SLL)} & {isReachable(head,fresh)}); */ // satisfied
  static void insertAfter(Node head, Node at, Node fresh) {
    fresh.next = at.next;
    at.next = fresh;
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // violated
  static void leavesTheListCutOnFailure(Node head, int limit) {
    if (head != null && head.next != null) {
      Node rest = head.next;
      head.next = head;
      if (limit < 0) {
        throw new IllegalArgumentException("negative");
      }
      head.next = rest;
    }
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // satisfied
  static void mendsTheListOnFailure(Node head, String text) {
    if (head != null) {
      Node rest = head.next;
      head.next = head;
      try {
        head.key = Integer.parseInt(text);
      } finally {
        head.next = rest;
      }
    }
  }

  static int parse(String text) {
    return Integer.parseInt(text);
  }

  /*@ ltl G ({terminated} -> {L(SLL)}); */ // doubtful
  static void spoilsTheListOnFailure(Node head, String text) {
    try {
      parse(text);
    } catch (NumberFormatException e) {
      if (head != null) {
        head.next = head;
      }
    }
  }

  /*@ ltl G {L(SLL)}; */ // unknown
  static void handsCellsToALibrary(Node head, ArrayList<Node> cells) { // unknown
    cells.add(head);
  }

  /*@ ltl G {L(SLL)}; */ // unknown
  static void writesThroughAnArray(Node head, Node[] cells) { // unknown
    cells[0].next = head;
  }

  static Node stack;

  /*@ ltl G ({terminated} -> {stack != null} & {L(SLL)}); */ // satisfied
  static void push(int key) {
    stack = new Node(key, stack);
  }

  static class Queue<T> {
    class Entry {
      T item;
      Entry next;
    }

    Entry first;
    Entry last;
    int size;

    /*@ ltl G !{lost}; */ // satisfied
    Queue(T item) {
      first = last = new Entry();
      first.item = item;
    }

    /*@ ltl G ({terminated} -> {L(SLL)} & {last.next == null}); */ // satisfied
    void add(T item) {
      Entry entry = new Entry();
      entry.item = item;
      if (last == null) {
        first = entry;
      } else {
        last.next = entry;
      }
      last = entry;
      size++;
    }

    /*@ ltl G ({terminated} & {first == null} -> {last == null}); */ // violated
    T forgetsTheLast() {
      if (first == null) {
        return null;
      }
      T item = first.item;
      first = first.next;
      return item;
    }
  }
}
