public class Values {
  static void attempt(Runnable action) {
    try {
      action.run();
      Log.add("fine");
    } catch (RuntimeException e) {
      Log.add(e);
    }
  }

  static int pair(int first, int second) {
    return first * 10 + second;
  }

  static <T extends Integer> int unboxes(T value) {
    return value + 1;
  }

  public static String run() {
    int i = 1;
    Log.note(pair(i, i++) + i + (i = 5) + i);
    i += i += 2;
    i = i++ + ++i;
    int[] numbers = {0, 1, 2};
    int[] before = numbers;
    int k = 0;
    numbers[k++] = k;
    numbers[k] = (numbers = new int[3]).length;
    Log.add("" + i + before[0] + before[1] + numbers[1]);
    int start = i;
    Log.note(i + switch (k) { default -> { i = 0; yield start; } });
    int min = Integer.MIN_VALUE;
    int minusOne = -1;
    Log.add(min / minusOne + " " + min % minusOne + " " + -min + " " + (min >>> 33) + (1L << minusOne));
    double nan = 0.0 / k * (1.0 / 0);
    double large = 1e20;
    Log.add((int) nan + " " + (byte) large + " " + (int) (char) -large + (long) large + (nan != nan) + !(nan < 1));
    Byte small = 5;
    small++;
    Character letter = 'a';
    Object boxed = letter + 1;
    Object kept = k > 0 ? letter : 0;
    Integer same = 100;
    Integer other = 100;
    Log.add("" + small + boxed + kept + (int) boxed + (same == other) + unboxes(same) + (boxed == (Object) 98));
    String text = null;
    text += null;
    text += 'c' + 1;
    text += (char) ('c' + k);
    Object grown = "o";
    grown += "p";
    Log.add(text + grown + """
        block""");
    long[][][] cube = new long[2][3][];
    Log.add("" + cube[1].length + (cube[1][2] == null));
    attempt(() -> Log.add((String) boxed));
    attempt(() -> Log.add((String) (Object) null));
    attempt(() -> Log.total = (long) boxed);
    attempt(() -> Log.note(new int[0][Log.note(-5)].length));
    attempt(() -> ((int[]) null)[Log.note(1)] = Log.note(2));
    attempt(() -> before[7] += Log.note(3));
    attempt(() -> ((Counter) null).new Step(Log.note(4)));
    attempt(() -> ((Operator) null).apply(Log.note(5)));
    attempt(() -> Log.note(Log.boxOrNull(7) + Log.note(6)));
    attempt(() -> { throw null; });
    return Log.text;
  }
}
