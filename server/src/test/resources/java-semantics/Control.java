public class Control {
  static int returnsBeforeFinally() {
    int value = 1;
    try {
      return value;
    } finally {
      value = 2;
      Log.note(value);
    }
  }

  static int finallyWins() {
    for (int i = 0; ; i++) {
      try {
        try {
          throw new Oops("lost");
        } finally {
          if (i < 2) {
            continue;
          }
          return i;
        }
      } catch (Oops e) {
        Log.add("not reached");
      }
    }
  }

  static int finallyThrowsPastItsOwnCatch() {
    try {
      return 1;
    } catch (Oops e) {
      return 2;
    } finally {
      Resource.open(5);
    }
  }

  static int yieldsThroughFinally(Color color) {
    return 1
        + switch (color) {
          case RED:
            try (Resource resource = Resource.open(1)) {
              yield resource.id();
            } finally {
              Log.add("left");
            }
          case GREEN:
            Log.add("falls");
          case BLUE:
            for (int i = 0; ; i++) {
              switch (i) {
                case 2 -> {
                  yield i;
                }
                default -> Log.note(i);
              }
            }
        };
  }

  static synchronized boolean holdsClass() {
    return Thread.holdsLock(Control.class);
  }

  synchronized void fails() {
    Log.add("holds " + Thread.holdsLock(this));
    throw new Oops("inside");
  }

  static String describe(Object value) {
    if (!(value instanceof Shape shape)) {
      return switch (value) {
        case null -> "nothing";
        case Color color when color.ordinal() > 0 -> "late " + color;
        case Integer number when number > 3 -> "large";
        case int[] numbers -> "array " + numbers.length;
        default -> "other";
      };
    }
    return shape instanceof Pair(Shape left, Square(int side)) ? "pair " + (left == null) + side : "shape";
  }

  public static String run() {
    Log.add("" + returnsBeforeFinally() + finallyWins());
    try {
      finallyThrowsPastItsOwnCatch();
    } catch (Oops e) {
      Log.add(e);
    }
    for (Color color : Color.values()) {
      Log.note(yieldsThroughFinally(color));
    }
    Resource existing = Resource.open(3);
    try (existing;
        Resource absent = Resource.open(4);
        var _ = Resource.open(7)) {
      throw new Oops("body " + absent);
    } catch (Oops e) {
      Log.add(e);
    }
    Control control = new Control();
    try {
      control.fails();
    } catch (Oops e) {
      Log.add("" + Thread.holdsLock(control) + holdsClass() + Thread.holdsLock(Control.class));
    }
    Object[] values = {null, Color.RED, Color.BLUE, 4, 1, new int[2], new Pair(null, new Square(2)), new Square(1)};
    for (Object value : values) {
      Log.add(describe(value));
    }
    try {
      assert values.length == 8;
      assert Log.note(1) == 0 : "message";
    } catch (AssertionError e) {
      Log.add(e);
    }
    return Log.text;
  }
}
