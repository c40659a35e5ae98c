class Tree {
  Tree low;
  Tree high;

  static Tree mirror(Tree tree) {
    if (tree != null) {
      Tree low = mirror(tree.low);
      tree.low = mirror(tree.high);
      tree.high = low;
    }
    return tree;
  }
}
