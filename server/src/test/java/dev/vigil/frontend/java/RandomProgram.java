package dev.vigil.frontend.java;

import dev.vigil.frontend.java.RandomExpressions.Local;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** A random class {@code Generated} that compiles, ends, and logs what it does. */
final class RandomProgram {
  private static final int METHODS = 12;

  private final RandomExpressions e;
  private final Random random;

  /** The jumps that are allowed here. */
  private List<String> jumps = List.of();

  private RandomProgram(int seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    e = new RandomExpressions(random);
  }

  static String generate(int seed) {
    return new RandomProgram(seed).program();
  }

  private String program() {
    StringBuilder methods = new StringBuilder();
    StringBuilder calls = new StringBuilder();
    for (int i = 0; i < METHODS; i++) {
      String body =
          e.scoped(
              () -> functionBody(3),
              new Local("a", "int", false),
              new Local("b", "long", true),
              new Local("c", "char", false));
      methods.append("static long m%d(int a, final long b, char c) %s%n".formatted(i, body));
      for (int run = 0; run < 3; run++) {
        calls.append(
            "try { Log.add(\"m%d \" + m%d(%d, %s, 'q')); } catch (Exception t) { Log.add(t); }%n"
                .formatted(i, i, random.nextInt(9) - 2, e.of("long", 0)));
        calls.append("Log.add(\"\" + Log.total + Thread.holdsLock(Log.bytes));\n");
      }
    }
    return "public class Generated {%n%s public static String run() {%n%s return Log.text; } }"
        .formatted(methods, calls);
  }

  private String functionBody(int depth) {
    List<String> outer = jumps;
    jumps = List.of("return");
    String body = e.scoped(() -> statements(depth) + "return " + e.integer(1) + ";");
    jumps = outer;
    return "{\n" + body + "\n}";
  }

  private String statements(int depth) {
    StringBuilder text = new StringBuilder();
    for (int count = 1 + random.nextInt(depth + 2); count > 0; count--) {
      text.append(statement(depth)).append('\n');
    }
    return text.toString();
  }

  private String block(int depth, Local... added) {
    return "{\n" + e.scoped(() -> statements(depth - 1), added) + "}";
  }

  private String allowing(Supplier<String> code, String... more) {
    List<String> outer = jumps;
    jumps = new ArrayList<>(outer);
    jumps.addAll(List.of(more));
    String text = code.get();
    jumps = outer;
    return text;
  }

  private String statement(int depth) {
    return switch (random.nextInt(depth <= 0 ? 6 : 17)) {
      case 0 -> declaration();
      case 1 -> e.assignment(2) + ";";
      case 2 -> "Log.add(" + e.text(1) + ");";
      case 3 -> "Log.add(\"n\" + (long) " + e.number(2) + ");";
      case 4, 5 -> "if " + e.condition(1) + " " + jump();
      case 6 -> "if " + e.condition(2) + " " + block(depth) + " else " + block(depth);
      case 7, 8 -> loop(depth);
      case 9, 10, 11 -> attempt(depth);
      case 12, 13 -> choice(depth);
      case 14 -> "synchronized (Log.bytes) " + block(depth);
      case 15 -> closure(depth);
      default -> {
        String label = e.fresh();
        yield label + ": " + allowing(() -> block(depth), "break " + label);
      }
    };
  }

  private String declaration() {
    Local local = new Local(e.fresh(), e.pick(RandomExpressions.NUMBERS), random.nextBoolean());
    String value = e.of(local.type(), 2);
    e.locals.add(local);
    return "%s%s %s = %s;"
        .formatted(local.isFinal() ? "final " : "", local.type(), local.name(), value);
  }

  private String jump() {
    if (random.nextInt(4) == 0) {
      return "throw new " + e.pick("Oops", "Worse") + "(" + e.text(0) + ");";
    }
    String jump = e.pick(jumps);
    return jump.equals("return") ? "return " + e.integer(1) + ";" : jump + ";";
  }

  private String loop(int depth) {
    String label = e.fresh();
    String i = e.fresh();
    int kind = random.nextInt(5);
    Local[] element = kind > 2 ? new Local[] {new Local(i, "long", true)} : new Local[0];
    String body =
        allowing(
            () -> block(depth, element),
            "break",
            "continue",
            "break " + label,
            "continue " + label);
    String template =
        switch (kind) {
          case 0 -> "LABEL: for (int I = 0; I < 3; I++) BODY";
          case 1 -> "{ int I = 0; LABEL: while (I++ < 2) BODY }";
          case 2 -> "{ int I = 0; LABEL: do BODY while (++I < 2); }";
          case 3 -> "LABEL: for (long I : Log.grid[1]) BODY";
          default -> "LABEL: for (long I : new Range(2)) BODY";
        };
    return template.replace("LABEL", label).replaceAll("\\bI\\b", i).replace("BODY", body);
  }

  private String attempt(int depth) {
    StringBuilder text = new StringBuilder("try ");
    boolean hasResources = random.nextBoolean();
    if (hasResources) {
      text.append("(").append(resource()).append(e.pick("", "; " + resource())).append(") ");
    }
    text.append(block(depth));
    List<String> caught =
        e.pick(
            List.of(
                List.of(),
                List.of("Worse", "Oops"),
                List.of("ArithmeticException | NullPointerException"),
                List.of("RuntimeException"),
                List.of("Worse | IndexOutOfBoundsException", "Exception")));
    for (String type : caught) {
      String name = e.fresh();
      text.append(
          " catch (%s %s) { Log.add(%s); %s }".formatted(type, name, name, block(depth - 1)));
    }
    if ((caught.isEmpty() && !hasResources) || random.nextBoolean()) {
      text.append(" finally ").append(block(depth - 1));
    }
    return text.toString();
  }

  private String resource() {
    return "Resource %s = Resource.open(%s)".formatted(e.fresh(), e.of("int", 1));
  }

  private String choice(int depth) {
    Supplier<String> arm = () -> allowing(() -> block(depth), "break");
    return switch (random.nextInt(5)) {
      case 0 ->
          "switch (%s %% 4) { case 0: %s case 1: %s break; default: %s case -1: case 3: %s }"
              .formatted(e.of("int", 1), arm.get(), arm.get(), arm.get(), arm.get());
      case 1 ->
          "switch (%s) { case \"k0\", \"k1\" -> %s case \"k2\" -> Log.note(2); default -> %s }"
              .formatted(e.text(0), arm.get(), arm.get());
      case 2 ->
          "switch (%s) { case RED: %s case BLUE: %s %s }"
              .formatted(e.color(1), arm.get(), arm.get(), e.pick("", "case GREEN: break;"));
      case 3 ->
          "switch (Log.boxOrNull(%s)) { case 1, 2 -> %s case %sdefault -> %s }"
              .formatted(e.of("int", 1), arm.get(), e.pick("null, ", "3 -> {} "), arm.get());
      default -> {
        Local side = new Local(e.fresh(), "int", true);
        yield "switch (%s) { case Square(var %s) -> %s case Box _ -> %s case Shape _ -> %s }"
            .formatted(e.shape(1), side.name(), e.scoped(arm, side), arm.get(), arm.get());
      }
    };
  }

  private String closure(int depth) {
    String name = e.fresh();
    String body = e.captured(() -> functionBody(depth - 1));
    String template =
        e.pick(
            "Log.add(\"l\" + ((Source) () -> BODY).get());",
            "Log.add(\"a\" + new Source() { public long get() BODY }.get());",
            "class NAME { long field = get(); long get() BODY }"
                + " class SubNAME extends NAME {} Log.add(\"c\" + new SubNAME().field);");
    return template.replace("NAME", "C" + name).replace("BODY", body);
  }
}
