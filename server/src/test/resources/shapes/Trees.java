class Trees {
  static class Link {
    Link previous;
    Link next;
  }

  /*@ ltl G ({terminated} -> {L(DLL)}); */ // satisfied
  /*@ ltl G ({terminated} & {return != head} -> {isReachable(head,return,[previous])}); */ // satisfied
  static Link reverse(Link head) {
    Link last = null;
    while (head != null) {
      last = head;
      head = head.next;
      last.next = last.previous;
      last.previous = head;
    }
    return last;
  }

  /*@ ltl G {L(DLL)}; */ // satisfied
  /*@ ltl F {terminated}; */ // satisfied
  static void walks(Link head) {
    while (head != null) {
      head = head.next;
    }
  }

  /*@ ltl assume link: in head; */
  /*@ ltl G ({terminated} -> {L(DLL)}); */ // violated
  static void unlinksNextOneWay(Link head, Link link) {
    if (link.next != null) {
      link.next = link.next.next;
    }
  }

  static class Tree {
    Tree left;
    Tree right;
    int key;

    Tree(int key) {
      this.key = key;
    }
  }

  /*@ ltl G ({terminated} -> {L(BT)} & {return != null}); */ // satisfied
  /*@ ltl G !{lost}; */ // satisfied
  /*@ ltl F {terminated}; */ // satisfied
  static Tree insert(Tree root, int key) {
    if (root == null) {
      return new Tree(key);
    }
    if (key < root.key) {
      root.left = insert(root.left, key);
    } else {
      root.right = insert(root.right, key);
    }
    return root;
  }

  /*@ ltl G ({terminated} & {return != root} -> {isReachable(root,return,[left])}); */ // satisfied
  /*@ ltl G ({terminated} & {return != root} -> {isReachable(root,return,[right])}); */ // violated
  /*@ ltl G {identicNeighbours}; */ // satisfied
  static Tree least(Tree root) {
    Tree at = root;
    while (at != null && at.left != null) {
      at = at.left;
    }
    return at;
  }

  /*@ ltl G ({terminated} -> {L(BT)}); */ // violated
  static Tree rotatesIntoSharing(Tree root) {
    if (root == null || root.left == null) {
      return root;
    }
    Tree pivot = root.left;
    root.left = pivot.left;
    pivot.right = root;
    return pivot;
  }

  static class Family {
    Family parent;
    Family left;
    Family right;
    int key;
  }

  /*@ ltl assume root: nonempty; */
  /*@ ltl G ({terminated} -> {L(BT)}); */ // satisfied
  static void add(Family root, int key) {
    Family at = root;
    while (key < at.key ? at.left != null : at.right != null) {
      Family below = key < at.key ? at.left : at.right;
      if (below == null) {
        return;
      }
      at = below;
    }
    Family leaf = new Family();
    leaf.parent = at;
    if (at.left == null) {
      at.left = leaf;
    } else if (at.right == null) {
      at.right = leaf;
    }
  }

  /*@ ltl assume at: in root; */
  /*@ ltl G ({terminated} -> {return == root}); */ // satisfied
  static Family climbs(Family root, Family at) {
    while (at.parent != null) {
      at = at.parent;
    }
    return at;
  }

  /*@ ltl assume root: nonempty; */
  /*@ ltl G ({terminated} -> {L(BT)}); */ // violated
  static void forgetsTheParent(Family root) {
    if (root.left == null) {
      root.left = new Family();
    }
  }
}
