import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

public class Classes {
  static int first = Log.note(1);
  static final int CONSTANT = 6 * 7;
  static int second;

  static {
    second = Log.note(first + CONSTANT);
  }

  int id = Log.note(10);

  {
    id *= 2;
  }

  Classes() {
    this(3);
    Log.add("after this " + id);
  }

  Classes(int extra) {
    int doubled = Log.note(extra) * 2;
    super();
    id += doubled;
  }

  class Inner {
    int own = id + 1;

    class Deeper {
      int all() {
        return own + id + Classes.this.id + Inner.this.own;
      }
    }

    int describe() {
      return own;
    }
  }

  class SubInner extends Inner {
    @Override
    int describe() {
      Supplier<Integer> parent = super::describe;
      return parent.get() + id;
    }
  }

  static class Outsider extends Inner {
    Outsider(Classes outer) {
      outer.super();
    }
  }

  abstract static class Base<T> {
    Base(Supplier<String> early) {
      Log.add("base " + early.get() + hook());
    }

    abstract String hook();

    abstract T pick(T value);

    public String name() {
      return "base";
    }
  }

  interface Named {
    String name();

    default String greet() {
      return "hello " + name();
    }
  }

  interface Polite extends Named {
    @Override
    default String greet() {
      return Named.super.greet() + ", please";
    }
  }

  static final class Derived extends Base<String> implements Named, Polite {
    String late = "late";

    Derived(int n) {
      super(() -> "n" + n);
    }

    @Override
    String hook() {
      return late;
    }

    @Override
    String pick(String value) {
      return value + late;
    }
  }

  record Span(int from, int... rest) {
    Span(String text) {
      this(text.length(), 1, 2);
    }

    @Override
    public int from() {
      return -from;
    }
  }

  int locals(int seed, String text) {
    class Node {
      final int depth;

      Node(int depth) {
        this.depth = depth;
      }

      int down() {
        return depth == 0 ? last() : new Node(depth - 1).down() + 1;
      }

      int last() {
        return seed + id;
      }

      class Leaf {
        int size() {
          return text.length() + depth;
        }
      }
    }
    record Point(int x, int y) {}
    enum Side {
      LEFT,
      RIGHT
    }
    IntFunction<Node> make = Node::new;
    Supplier<Supplier<Integer>> nested = () -> () -> make.apply(2).down() + id + seed;
    Node special =
        new Node(seed) {
          @Override
          int last() {
            return super.last() + text.length();
          }
        };
    return nested.get().get()
        + special.down()
        + special.new Leaf().size()
        + new Point(1, 2).y()
        + Side.values()[1].ordinal();
  }

  public static String run() {
    Log.add("statics " + first + second);
    Classes outer = new Classes();
    Log.add("deep " + outer.new Inner().new Deeper().all());
    Inner inner = outer.new SubInner();
    Log.add("inner " + inner.describe() + new Outsider(outer).describe());
    Inner anonymous =
        outer.new Inner() {
          @Override
          int describe() {
            return own * 2;
          }
        };
    Log.add("anonymous " + anonymous.describe());
    Base<String> base = new Derived(4);
    Log.add(base.pick("bridge ") + ((Named) base).greet());
    String captured = "captured";
    new Base<Integer>(() -> captured) {
      @Override
      String hook() {
        return captured;
      }

      @Override
      Integer pick(Integer value) {
        return value;
      }
    };
    Span span = new Span("four");
    Log.add("record " + span.from() + span.rest().length + new Span(1).rest().length);
    Log.add("locals " + outer.locals(3, "text"));
    Function<Inner, Integer> unbound = Inner::describe;
    BiFunction<Long, Integer, Long> variadic = Log::sum;
    IntFunction<int[]> array = int[]::new;
    Log.add("references " + unbound.apply(inner) + variadic.apply(1L, 2) + array.apply(3).length);
    try {
      Inner none = null;
      Supplier<Integer> early = none::describe;
      Log.add("not reached " + early);
    } catch (NullPointerException e) {
      Log.add(e);
    }
    return Log.text;
  }
}
