package dev.vigil.analysis.shape;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A small method on linked cells with a helper that may recurse, as a tree and as Java. */
record RandomProgram(List<Statement> main, List<Statement> helper) {
  /** The first is the parameter. */
  static final List<String> VARIABLES = List.of("head", "a", "b");

  sealed interface Statement {}

  /** A source is a variable or {@code null}. */
  record Copy(String target, String source) implements Statement {}

  record Load(String target, String object, String field) implements Statement {}

  record Store(String object, String field, String source) implements Statement {}

  record New(String target) implements Statement {}

  record Call(String target, String argument) implements Statement {}

  record Test(String left, boolean equal, String right) {
    @Override
    public String toString() {
      return left + (equal ? " == " : " != ") + right;
    }
  }

  record If(Test test, List<Statement> body) implements Statement {}

  record While(Test test, List<Statement> body) implements Statement {}

  record Return(String source) implements Statement {}

  static RandomProgram of(Random random, List<String> fields) {
    Maker maker = new Maker(random, fields);
    return new RandomProgram(maker.method(), maker.method());
  }

  String mainText(String name) {
    return text(name, name + "Helper", main);
  }

  String helperText(String name) {
    return text(name + "Helper", name + "Helper", helper);
  }

  private static String text(String name, String helper, List<Statement> body) {
    return "static Cell " + name + "(Cell head) { Cell a; Cell b; " + text(body, helper) + " }";
  }

  private static String text(List<Statement> body, String helper) {
    return body.stream().map(statement -> text(statement, helper)).collect(joining(" "));
  }

  private static String text(Statement statement, String helper) {
    return switch (statement) {
      case Copy it -> it.target + " = " + it.source + ";";
      case Load it -> it.target + " = " + it.object + "." + it.field + ";";
      case Store it -> it.object + "." + it.field + " = " + it.source + ";";
      case New it -> it.target + " = new Cell();";
      case Call it ->
          (it.target.isEmpty() ? "" : it.target + " = ") + helper + "(" + it.argument + ");";
      case If it -> "if (" + it.test + ") { " + text(it.body, helper) + " }";
      case While it -> "while (" + it.test + ") { " + text(it.body, helper) + " }";
      case Return it -> "return " + it.source + ";";
    };
  }

  private record Maker(Random random, List<String> fields) {
    List<Statement> method() {
      List<Statement> body = new ArrayList<>(List.of(new Copy("a", "head")));
      body.add(new Copy("b", random.nextBoolean() ? "null" : "head"));
      body.addAll(block(0, ""));
      body.add(new Return(variable()));
      return body;
    }

    /**
     * @param safe a variable that was just tested, so that most programs do not crash at once
     */
    List<Statement> block(int depth, String safe) {
      List<Statement> body = new ArrayList<>();
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        body.add(depth < 2 && random.nextInt(3 + 3 * depth) < 2 ? compound(depth) : simple(safe));
      }
      return body;
    }

    Statement compound(int depth) {
      String cursor = variable();
      Test test = new Test(cursor, false, "null");
      List<Statement> body = block(depth + 1, cursor);
      return switch (random.nextInt(5)) {
        case 0 -> new If(new Test(cursor, random.nextBoolean(), source()), block(depth + 1, ""));
        case 1 -> new If(test, body);
        case 2 -> {
          String saved = cursor.equals("a") ? "b" : "a";
          body.addFirst(new Load(saved, cursor, field()));
          body.add(new Copy(cursor, saved));
          yield new While(test, body);
        }
        default -> {
          body.add(new Load(cursor, cursor, field()));
          yield random.nextInt(4) == 0 ? new If(test, body) : new While(test, body);
        }
      };
    }

    Statement simple(String safe) {
      String object = safe.isEmpty() ? variable() : safe;
      String target = variable();
      return switch (random.nextInt(safe.isEmpty() ? 5 : 12)) {
        case 0, 1 -> new Copy(target, source());
        case 2 -> new New(target);
        case 3 -> new Call(random.nextBoolean() ? target : "", variable());
        case 4, 5, 6, 7 -> new Load(target, object, field());
        case 8, 9 -> new Store(object, field(), source());
        default -> new Copy(target.equals(object) ? "b" : target, object);
      };
    }

    String field() {
      return fields.get(random.nextInt(fields.size()));
    }

    String variable() {
      return VARIABLES.get(random.nextInt(VARIABLES.size()));
    }

    String source() {
      return random.nextInt(4) == 0 ? "null" : variable();
    }
  }
}
