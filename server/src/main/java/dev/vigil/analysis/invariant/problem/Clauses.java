package dev.vigil.analysis.invariant.problem;

import static dev.vigil.smt.integer.SExpression.apply;

import dev.vigil.smt.integer.SExpression;
import dev.vigil.smt.integer.SmtLib;
import dev.vigil.source.MalformedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What all layouts of a condition file come down to: unknown relations, and checks that must be
 * unsatisfiable once those are defined.
 *
 * @param declarations the {@code declare-const} and {@code define-fun} commands
 */
record Clauses(List<Relation> relations, List<SExpression> declarations, List<SExpression> checks) {
  private static final Pattern SEPARATOR =
      Pattern.compile("(?m)^.*SPLIT_HERE_asdfghjklzxcvbnmqwertyuiop.*$");

  /**
   * @param parameters a list of names with their sorts
   */
  record Relation(String name, SExpression parameters) {}

  static Clauses read(String text) {
    Clauses clauses = new Clauses(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    String[] parts = SEPARATOR.split(text, -1);
    if (parts.length == 1) {
      List<SExpression> commands = SExpression.parse(text);
      commands.forEach(clauses::add);
      if (clauses.checks.isEmpty() || commands.stream().noneMatch(Clauses::statesGoal)) {
        throw new MalformedText(
            1, "expected Code2Inv's five parts, a SyGuS invariant problem, or Horn clauses");
      }
    } else if (parts.length == 5) {
      clauses.addParts(parts);
    } else {
      throw new MalformedText(
          1, "expected 4 SPLIT_HERE lines, but there are " + (parts.length - 1));
    }
    return clauses;
  }

  private static boolean statesGoal(SExpression command) {
    return List.of("query", "assert", "constraint", "inv-constraint").contains(command.head());
  }

  private void addParts(String[] parts) {
    String checksText = String.join("(check-sat)", parts[2], parts[3], parts[4], "");
    List<SExpression> asserted = new ArrayList<>();
    for (SExpression command : SExpression.parse(parts[0] + "true" + parts[1] + checksText)) {
      if (command.head().equals("define-fun") && command.item(1).name().equals("inv-f")) {
        relations.add(new Relation("inv-f", command.item(2)));
      } else if (command.head().equals("assert")) {
        asserted.add(command.item(1));
      } else if (!command.head().equals("check-sat")) {
        add(command);
      } else if (!asserted.isEmpty()) {
        checks.add(asserted.size() == 1 ? asserted.getFirst() : apply("and", asserted));
        asserted.clear();
      }
    }
    if (relations.isEmpty() || checks.size() != 3) {
      throw new MalformedText(
          1,
          relations.isEmpty()
              ? "the first part must begin to define inv-f"
              : "each of the last three parts must hold an assertion");
    }
  }

  private void add(SExpression command) {
    switch (command.head()) {
      case "define-fun" -> declarations.add(command);
      case "declare-const", "declare-var" -> declare(command.item(1).name(), command.item(2));
      case "declare-primed-var" -> {
        declare(command.item(1).name(), command.item(2));
        declare(command.item(1).name() + "!", command.item(2));
      }
      case "declare-fun" -> declareFunction(command);
      case "declare-rel" -> declareRelation(command);
      case "synth-inv", "synth-fun" ->
          relations.add(new Relation(command.item(1).name(), command.item(2)));
      case "inv-constraint" -> constrain(command);
      case "assert", "rule", "constraint" -> checks.add(apply("not", List.of(command.item(1))));
      case "query" -> query(command.item(1));
      case "set-logic", "set-info", "set-option", "set-feature", "check-sat", "check-synth" -> {}
      case "get-model", "get-proof", "get-info", "exit" -> {}
      default -> throw command.malformed("unknown command '" + command.head() + "'");
    }
  }

  private void declareFunction(SExpression command) {
    if (command.item(3).head().equals("Bool")) {
      declareRelation(command);
    } else if (command.item(2).items().isEmpty()) {
      declare(command.item(1).name(), command.item(3));
    } else {
      throw command.malformed("an unknown function must be a relation, with the result Bool");
    }
  }

  private void declare(String name, SExpression sort) {
    declarations.add(apply("declare-const", List.of(symbol(name, sort), sort)));
  }

  private void declareRelation(SExpression command) {
    List<SExpression> parameters = new ArrayList<>();
    for (SExpression sort : command.item(2).items()) {
      parameters.add(apply("V" + parameters.size(), List.of(sort)));
    }
    relations.add(
        new Relation(command.item(1).name(), SExpression.list(parameters, command.line())));
  }

  /** A relation that is queried by name must not hold, whatever its arguments. */
  private void query(SExpression goal) {
    Relation queried = goal.isSymbol() ? relation(goal.name()).orElse(null) : null;
    if (queried == null) {
      checks.add(goal);
      return;
    }
    relations.remove(queried);
    declarations.addFirst(
        apply(
            "define-fun",
            List.of(goal, queried.parameters(), symbol("Bool", goal), symbol("false", goal))));
  }

  private Optional<Relation> relation(String name) {
    return relations.stream().filter(relation -> relation.name().equals(name)).findFirst();
  }

  private void constrain(SExpression command) {
    String name = command.item(1).name();
    Relation relation =
        relation(name).orElseThrow(() -> command.malformed("no synth-inv declares '" + name + "'"));
    List<SExpression> now = new ArrayList<>();
    List<SExpression> next = new ArrayList<>();
    for (SExpression parameter : relation.parameters().items()) {
      String copy = parameter.item(0).name() + "@" + checks.size();
      declare(copy, parameter.item(1));
      declare(copy + "!", parameter.item(1));
      now.add(symbol(copy, command));
      next.add(symbol(copy + "!", command));
    }
    List<SExpression> both = Stream.concat(now.stream(), next.stream()).toList();
    SExpression holds = apply(name, now);
    refute(List.of(apply(command.item(2).name(), now)), holds);
    refute(List.of(holds, apply(command.item(3).name(), both)), apply(name, next));
    refute(List.of(holds), apply(command.item(4).name(), now));
  }

  private void refute(List<SExpression> premises, SExpression conclusion) {
    List<SExpression> parts = new ArrayList<>(premises);
    parts.add(apply("not", List.of(conclusion)));
    checks.add(apply("and", parts));
  }

  private static SExpression symbol(String name, SExpression near) {
    return new SExpression(name, List.of(), near.line());
  }

  /**
   * SMT-LIB scripts that are unsatisfiable if the terms, one for each relation, solve the problem.
   *
   * @param separate whether each check is to have its own
   */
  List<String> scripts(List<String> terms, boolean separate) {
    StringBuilder shared = new StringBuilder();
    for (int i = 0; i < relations.size(); i++) {
      shared.append(definition(i, terms.get(i)));
    }
    declarations.forEach(shared::append);
    List<SExpression> assertions = separate ? checks : List.of(apply("or", checks));
    return assertions.stream().map(check -> shared + "(assert " + check + ")").toList();
  }

  String definition(int index, String term) {
    Relation relation = relations.get(index);
    return "(define-fun %s %s Bool %s)"
        .formatted(SmtLib.symbol(relation.name()), relation.parameters(), term);
  }
}
