class Ten {
  static int sum(int[] values) {
    int total = 0;
    for (int value : values) {
      total += value;
    }
    System.out.println(total);
    return total;
  }
}
