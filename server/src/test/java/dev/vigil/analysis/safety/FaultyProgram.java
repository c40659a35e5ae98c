package dev.vigil.analysis.safety;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Random functions {@code int fN(int a, int b, int *p)}, in C or Java, that end and that may fail.
 * The front ends' generators will not do here: their programs take no inputs, or never fail.
 */
final class FaultyProgram {
  private static final String JAVA_START =
      """
      public class Generated {
      static final class Pair { int u, v; Pair next; }
      """;
  private static final String C_START =
      """
      #include <assert.h>
      #include <stdlib.h>
      #include <string.h>
      struct pair { int u, v; struct pair *next; };
      """;
  private static final String JAVA_HEAD =
      """
      public static int f%d(int a, int b, int[] p) {
      int x = 1, y = 2; int[] t = {1, 0, 3, 2}, q = t; Pair s = new Pair(), r = s;
      """;
  private static final String C_HEAD =
      """
      int f%d(int a, int b, int *p) {
      int x = 1, y = 2, t[4] = {1, 0, 3, 2}, *q = t; struct pair s = {0}, *r = &s;
      """;

  private final Random random;
  private final boolean isJava;
  private final List<String> counters = new ArrayList<>();
  private int function;
  private int loops;

  private FaultyProgram(int seed, boolean isJava) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.isJava = isJava;
  }

  static String generate(int seed, int functions, boolean isJava) {
    FaultyProgram program = new FaultyProgram(seed, isJava);
    StringBuilder text = new StringBuilder(isJava ? JAVA_START : C_START);
    for (; program.function < functions; program.function++) {
      text.append(program.function());
    }
    return text.append(isJava ? "}\n" : "").toString();
  }

  private String function() {
    String head = isJava ? JAVA_HEAD : C_HEAD;
    return head.formatted(function) + statements(2) + "return " + value(1) + ";\n}\n";
  }

  private String statements(int depth) {
    StringBuilder text = new StringBuilder();
    for (int count = 1 + random.nextInt(2 + depth / 2); count > 0; count--) {
      text.append(statement(depth)).append('\n');
    }
    return text.toString();
  }

  private String statement(int depth) {
    return switch (random.nextInt(depth == 0 ? 8 : 14)) {
      case 0, 1 -> pick("x", "y") + " = " + value(2) + ";";
      case 2, 3 -> cell() + " = " + value(1) + ";";
      case 4 -> "if (" + condition() + ") return " + value(0) + ";";
      case 5 -> pointerMove();
      case 6 -> function > 0 ? call() : "y = 0;";
      case 7 -> random.nextInt(3) == 0 ? "assert(" + condition() + ");" : library();
      case 8, 9, 10 ->
          "if (%s) {\n%s} else {\n%s}"
              .formatted(condition(), statements(depth - 1), statements(depth - 1));
      case 11, 12 -> loop(depth);
      default -> scoped(depth);
    };
  }

  private String pointerMove() {
    return isJava
        ? pick("q = p;", "q = null;", "q = new int[2];", "r.next = s;", "r = r.next;", "q = t;")
        : pick("q = p;", "q = 0;", "q = &t[2];", "r->next = &s;", "r = r->next;", "q = &x;");
  }

  private String call() {
    return "x = f%d(%s, %s, %s);"
        .formatted(random.nextInt(function), value(0), pick("b", "2", "0"), pick("p", "t", "q"));
  }

  private String library() {
    String count = pick("2", "4", "b", "(a & 3)");
    return isJava
        ? pick("System.arraycopy(q, 0, t, 0, %s);", "y = Math.max(x, %s);").formatted(count)
        : pick("memmove(t, q, %s * sizeof *t);", "memset(q, 0, %s * sizeof *q);").formatted(count);
  }

  private String loop(int depth) {
    String i = "i" + loops++;
    String head =
        pick(
            "for (int I = 0; I < BOUND; I++)",
            "for (int I = 0; I <= BOUND; I += 2)",
            "for (int I = BOUND; I > 0; I--)");
    counters.add(i);
    String body = statements(depth - 1) + pick("", "", "if (" + condition() + ") break;\n");
    counters.removeLast();
    return head.replace("I", i).replace("BOUND", pick("3", "4", "12", "b", "(a & 3)"))
        + " {\n"
        + body
        + "}";
  }

  private String scoped(int depth) {
    if (isJava) {
      String caught = pick("ArithmeticException", "NullPointerException", "RuntimeException");
      return "try {\n%s} catch (%s e%d) { x = 0; }"
          .formatted(statements(depth - 1), caught, loops++);
    }
    return "{ int *h = calloc(3, sizeof *h); if (h) { q = h; %s if (%s) free(h); %s } }"
        .formatted(statements(0), condition(), pick("q = t;", "q = t;", ""));
  }

  private String condition() {
    return switch (random.nextInt(8)) {
      case 0 -> condition() + pick(" && ", " || ") + condition();
      case 1 -> pick("q", "p", "r") + pick(" != ", " == ") + (isJava ? "null" : "0");
      default -> value(1) + pick(" < ", " <= ", " == ", " != ", " > ") + value(0);
    };
  }

  private String cell() {
    String index =
        pick(
            "0",
            "1",
            "3",
            "b",
            "x",
            "(" + value(0) + " & 3)",
            counters.isEmpty() ? "0" : counters.getLast());
    return random.nextInt(4) == 0
        ? (isJava ? "r." : "r->") + pick("u", "v")
        : pick("t", "t", "q", "p") + "[" + index + "]";
  }

  private String value(int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return random.nextInt(4) == 0 && !counters.isEmpty()
          ? counters.getLast()
          : pick("a", "b", "x", "y", "x", "y", "1", "2", "3", "7");
    }
    return switch (random.nextInt(6)) {
      case 0 -> cell();
      case 1 ->
          "("
              + (isJava ? pick("(byte) ", "(char) ") : pick("(signed char) ", "(unsigned short) "))
              + value(depth - 1)
              + ")";
      default ->
          "("
              + value(depth - 1)
              + pick(" + ", " - ", " * ", " / ", " % ", " & ", " ^ ", " >> ")
              + value(0)
              + ")";
    };
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
