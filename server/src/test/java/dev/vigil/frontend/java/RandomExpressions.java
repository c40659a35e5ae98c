package dev.vigil.frontend.java;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Well-typed random expressions with side effects, over the classes of {@code Support.java}. */
final class RandomExpressions {
  static final List<String> INTEGERS = List.of("byte", "short", "char", "int", "long");
  static final List<String> NUMBERS =
      List.of("byte", "short", "char", "int", "int", "long", "float", "double");

  /** A final one may be captured, and any other assigned. */
  record Local(String name, String type, boolean isFinal) {}

  final Random random;
  List<Local> locals = new ArrayList<>();
  private int names;

  RandomExpressions(Random random) {
    this.random = random;
  }

  String fresh() {
    return "v" + names++;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }

  String scoped(Supplier<String> code, Local... added) {
    return within(locals, code, added);
  }

  String captured(Supplier<String> code, Local... added) {
    return within(locals.stream().filter(Local::isFinal).toList(), code, added);
  }

  private String within(List<Local> visible, Supplier<String> code, Local... added) {
    List<Local> outer = locals;
    locals = new ArrayList<>(visible);
    locals.addAll(List.of(added));
    String text = code.get();
    locals = outer;
    return text;
  }

  String number(int depth) {
    return of(pick(NUMBERS), depth);
  }

  String integer(int depth) {
    return of(pick(INTEGERS), depth);
  }

  String of(String type, int depth) {
    if (depth <= 0) {
      List<Local> fitting = locals.stream().filter(local -> local.type().equals(type)).toList();
      return fitting.isEmpty() || random.nextInt(4) == 0
          ? "((%s) %s)".formatted(type, literal())
          : pick(fitting).name();
    }
    return "((%s) (%s))".formatted(type, compound(depth - 1));
  }

  private String literal() {
    return pick(
        "0",
        "1",
        "2",
        "3",
        "7",
        "-1",
        "31",
        "33",
        "64",
        "127",
        "-128",
        "255",
        "65535",
        "'a'",
        "2.5f",
        "-1e30",
        "0x80000000",
        "0x7fffffff",
        "0x8000000000000000L",
        random.nextLong() + "L");
  }

  private String compound(int d) {
    return switch (random.nextInt(20)) {
      case 0, 1, 2 -> number(d) + pick(" + ", " - ", " * ", " + ", " / ", " % ") + number(d);
      case 3, 4 -> integer(d) + pick(" & ", " | ", " ^ ", " << ", " >> ", " >>> ") + integer(d);
      case 5 -> pick("-", "+", "~") + integer(d);
      case 6 -> condition(d) + " ? " + number(d) + " : " + number(d);
      case 7, 8 -> "+(" + assignment(d) + ")";
      case 9 -> "Log.note(" + of("int", d) + ")";
      case 10 -> "(long) " + boxed(d) + " + (" + condition(0) + " ? " + boxed(d) + " : 0.5)";
      case 11 ->
          "Log.sum(%s)"
              .formatted(pick("", integer(d), integer(d) + ", " + boxed(d), "new long[] {1, 2}"));
      case 12 -> "Log.count(" + pick("", number(d) + ", " + text(d), "(Object) null") + ")";
      case 13 ->
          "switch (%s & 3) { case 0 -> %s; case 1, 2 -> { yield %s; } default -> %s; }"
              .formatted(of("int", d), number(d), number(d), number(d));
      case 14 -> matchShape(d);
      case 15 -> lambda(d);
      case 16 -> "%s.apply(%s) + %s.ordinal()".formatted(color(d), of("int", d), color(d));
      case 17 -> "new Counter(%s).new Step(%s).take()".formatted(of("int", d), of("short", d));
      case 18 -> "(" + text(d) + ").length()";
      default -> place(d);
    };
  }

  /** An integer variable, field, box or element. */
  String place(int d) {
    List<Local> assignable =
        locals.stream().filter(l -> !l.isFinal() && INTEGERS.contains(l.type())).toList();
    return switch (random.nextInt(assignable.isEmpty() ? 4 : 9)) {
      case 0 -> "Log.total";
      case 1 -> "Log.bytes[" + of("int", d) + pick(" & 3", " & 3", " & 3", " % 5") + "]";
      case 2 -> "Log.counter(" + condition(d) + ").value";
      case 3 -> "Log.grid[" + of("int", d) + " & 1][" + of("int", d) + " & 1]";
      default -> pick(assignable).name();
    };
  }

  String assignment(int d) {
    return switch (random.nextInt(6)) {
      case 0 -> pick("++", "--") + place(d);
      case 1 -> place(d) + pick("++", "--");
      case 2 -> place(d) + " = (byte) 5";
      case 3 -> pick("Log.boxed++", "--Log.boxed", "Log.boxed += " + of("short", d));
      case 4 -> place(d) + pick(" += ", " -= ", " *= ", " /= ") + number(d);
      default -> place(d) + pick(" <<= ", " >>= ", " >>>= ", " ^= ", " |= ", " %= ") + integer(d);
    };
  }

  private String boxed(int d) {
    return switch (random.nextInt(4)) {
      case 0 -> "(Character) " + of("char", d);
      case 1 -> "(Long) " + of("long", d);
      case 2 -> "Log.same(" + of("short", d) + ")";
      default -> "Log.boxOrNull(" + of("int", d) + ")";
    };
  }

  private String lambda(int d) {
    String name = fresh();
    Local parameter = new Local(name, "int", true);
    String operator =
        switch (random.nextInt(5)) {
          case 0 -> "Log::note";
          case 1 -> color(d) + "::apply";
          case 2 ->
              "new Operator() { public int apply(int %s) { return %s; } }"
                  .formatted(name, captured(() -> of("int", d), parameter));
          default -> name + " -> " + captured(() -> of("int", d), parameter);
        };
    return "((Operator) (%s)).%s(%s)".formatted(operator, pick("apply", "twice"), of("int", d));
  }

  private String matchShape(int d) {
    Local side = new Local(fresh(), "int", true);
    Local width = new Local(fresh(), "long", true);
    return """
        switch (%s) { case Square(int %s) when %s -> %s; case Square _ -> 1;
          case Pair(Square _, Box(var %s, _)) -> %s; %s case Pair _, Box _ -> 3; }"""
        .formatted(
            shape(d),
            side.name(),
            captured(() -> "Log.note(" + side.name() + ") > " + number(0), side),
            scoped(() -> number(d), side),
            width.name(),
            scoped(() -> number(d), width),
            pick("", "case null -> 2;"));
  }

  String shape(int d) {
    return "((Shape) %s)"
        .formatted(
            switch (random.nextInt(d <= 0 ? 2 : 5)) {
              case 0 -> "new Square(" + of("int", d - 1) + ")";
              case 1 -> "new Box(" + integer(d - 1) + ", " + of("char", 0) + ")";
              case 2 -> "(" + condition(d - 1) + " ? " + shape(d - 1) + " : null)";
              default -> "new Pair(" + shape(d - 1) + ", " + shape(d - 1) + ")";
            });
  }

  String color(int d) {
    return random.nextBoolean()
        ? "Color." + pick("RED", "GREEN", "BLUE")
        : "Color.values()[" + of("char", d) + " % 3]";
  }

  String text(int d) {
    return switch (random.nextInt(5)) {
      case 0 -> number(d) + " + " + of("int", d) + " + \"|\" + " + of("float", d);
      case 1 -> "\"\" + " + color(d) + " + " + condition(d) + " + null";
      case 2 -> "\"c\" + new Counter(" + of("int", d) + ") + " + of("byte", d);
      case 3 -> "\"b\" + Log.boxOrNull(" + of("int", d) + ") + 'x'";
      default -> "\"k\" + (" + of("int", d) + " & 3)";
    };
  }

  String condition(int depth) {
    int d = depth - 1;
    return "(%s)"
        .formatted(
            switch (depth <= 0 ? 0 : random.nextInt(8)) {
              case 1, 2 -> condition(d) + pick(" && ", " || ", " ^ ", " & ", " == ") + condition(d);
              case 3 -> "!" + condition(d);
              case 4 -> {
                Local side = new Local(fresh(), "int", true);
                yield "%s instanceof Square(int %s) && %s"
                    .formatted(shape(d), side.name(), scoped(() -> condition(d), side));
              }
              case 5 -> color(d) + pick(" == ", " != ") + color(d);
              default -> number(d) + pick(" < ", " <= ", " > ", " >= ", " == ", " != ") + number(d);
            });
  }
}
