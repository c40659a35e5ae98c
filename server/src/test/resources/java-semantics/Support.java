import java.util.Iterator;

class Log {
  static String text = "";
  static long total;
  static Integer boxed = 120;
  static final byte[] bytes = {1, -2, 3, 127};
  static final int[][] grid = new int[2][2];
  private static final Counter SHARED = new Counter(5);

  static void add(String line) {
    text += line + "\n";
  }

  static void add(Throwable thrown) {
    add(
        switch (thrown) {
          case Oops oops -> (oops instanceof Worse ? "worse " : "oops ") + oops.getMessage();
          case ArithmeticException _ -> "arithmetic";
          case NullPointerException _ -> "null";
          case ArrayIndexOutOfBoundsException _ -> "index";
          case NegativeArraySizeException _ -> "size";
          case ClassCastException _ -> "cast";
          case AssertionError _ -> "assertion";
          default -> "other";
        });
    for (Throwable suppressed : thrown.getSuppressed()) {
      add(suppressed);
    }
  }

  static int note(int value) {
    add("note " + value);
    return value + 1;
  }

  static long sum(long... values) {
    long sum = values.length;
    for (long value : values) {
      sum = sum * 31 + value;
    }
    return sum;
  }

  static int count(Object... values) {
    for (Object value : values) {
      add("item " + (value instanceof Character c ? (Object) (int) c : value));
    }
    return values.length;
  }

  static <T> T same(T value) {
    return value;
  }

  static Integer boxOrNull(int value) {
    return value % 11 == 7 ? null : value;
  }

  static Counter counter(boolean fresh) {
    return fresh ? new Counter(1) : total % 7 == 3 ? null : SHARED;
  }
}

class Oops extends RuntimeException {
  Oops(String message) {
    super(message);
  }
}

class Worse extends Oops {
  Worse(String message) {
    super("very " + message);
  }
}

record Resource(int id) implements AutoCloseable {
  static Resource open(int id) {
    Log.add("open " + id);
    if (id % 13 == 5) {
      throw new Oops("open");
    }
    return id % 5 == 4 ? null : new Resource(id);
  }

  @Override
  public void close() {
    Log.add("close " + id);
    if (id % 4 == 3) {
      throw new Worse("close");
    }
  }
}

sealed interface Shape {}

record Square(int side) implements Shape {}

record Box(long width, char mark) implements Shape {
  Box {
    width &= 0xffff;
  }
}

record Pair(Shape left, Shape right) implements Shape {}

interface Source {
  long get();
}

interface Operator {
  int apply(int value);

  default int twice(int value) {
    return apply(apply(value));
  }
}

enum Color implements Operator {
  RED(2),
  GREEN(3) {
    @Override
    public int apply(int value) {
      return -super.apply(value);
    }
  },
  BLUE(5);

  private final int factor;

  Color(int factor) {
    this.factor = factor;
  }

  @Override
  public int apply(int value) {
    return value * factor;
  }
}

class Counter {
  short value = 9;

  Counter(int start) {
    value += start;
  }

  class Step {
    private final int size;

    Step(int size) {
      this.size = size + value;
    }

    int take() {
      return value += size;
    }
  }

  @Override
  public String toString() {
    return "counter " + Log.note(value);
  }
}

record Range(int end) implements Iterable<Integer> {
  @Override
  public Iterator<Integer> iterator() {
    return new Iterator<>() {
      int next;

      @Override
      public boolean hasNext() {
        return next < end;
      }

      @Override
      public Integer next() {
        return next++;
      }
    };
  }
}
