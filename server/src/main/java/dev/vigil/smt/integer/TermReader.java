package dev.vigil.smt.integer;

import static dev.vigil.smt.integer.Integers.choice;
import static dev.vigil.smt.integer.Integers.indicator;
import static dev.vigil.smt.integer.Integers.modulo;
import static dev.vigil.smt.integer.Integers.number;
import static dev.vigil.smt.integer.Integers.plus;
import static dev.vigil.smt.integer.Integers.quotient;
import static dev.vigil.smt.integer.Logic.and;
import static dev.vigil.smt.integer.Logic.atMostZero;
import static dev.vigil.smt.integer.Logic.ifElse;
import static dev.vigil.smt.integer.Logic.implies;
import static dev.vigil.smt.integer.Logic.isZero;
import static dev.vigil.smt.integer.Logic.not;
import static dev.vigil.smt.integer.Logic.or;
import static dev.vigil.smt.integer.Logic.truth;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/** Reads SMT-LIB terms over integers and Booleans. */
public final class TermReader {
  /** What a name means, given its arguments. */
  @FunctionalInterface
  public interface Definition {
    Formula apply(List<Formula> arguments, SExpression use);
  }

  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

  private final Map<String, Definition> definitions = new HashMap<>();
  private int variables;

  /** A new variable of the sort. */
  public Formula variable(String name, SExpression sort) {
    if (!sort.isSymbol() || !List.of("Int", "Bool").contains(sort.name())) {
      throw sort.malformed("the sort " + sort + " is not supported, only Int and Bool");
    }
    return Formula.variable(
        name, variables++, sort.name().equals("Bool") ? Interval.BIT : Interval.ALL);
  }

  /** A variable as it stands in a term: a bit is a condition. */
  public static Formula use(Formula variable) {
    return variable.isBit() ? not(isZero(variable)) : variable;
  }

  public void define(String name, Definition definition) {
    definitions.put(name, definition);
  }

  public void declare(Formula variable) {
    define(
        variable.name(),
        (arguments, use) -> {
          expect(use, arguments.size(), 0);
          return use(variable);
        });
  }

  /** Defines a function as {@code define-fun} does. It sees only what is defined by now. */
  public void define(String name, SExpression parameters, SExpression body) {
    List<Formula> formals = new ArrayList<>();
    Map<String, Fraction> scope = new HashMap<>();
    for (SExpression parameter : parameters.items()) {
      formals.add(variable(parameter.item(0).name(), parameter.item(1)));
      scope.put(formals.getLast().name(), Fraction.of(use(formals.getLast())));
    }
    Formula value = whole(read(body, scope), body);
    define(
        name,
        (arguments, use) ->
            Substitution.of(formals, asValues(formals, arguments, use)).apply(value));
  }

  /** The arguments as values for the variables, whose sorts they must have. */
  public static List<Formula> asValues(
      List<Formula> variables, List<Formula> arguments, SExpression use) {
    expect(use, arguments.size(), variables.size());
    List<Formula> values = new ArrayList<>();
    for (int i = 0; i < variables.size(); i++) {
      Formula argument = arguments.get(i);
      if (argument.isCondition() != variables.get(i).isBit()) {
        throw use.malformed("argument " + (i + 1) + " of '" + use.head() + "' has the wrong sort");
      }
      values.add(argument.isCondition() ? indicator(argument) : argument);
    }
    return values;
  }

  public Formula apply(SExpression function, List<Formula> arguments) {
    Definition definition = definitions.get(function.head());
    if (definition == null) {
      throw function.malformed("'" + function.head() + "' is not declared, or not supported");
    }
    return definition.apply(arguments, function);
  }

  public Formula condition(SExpression term) {
    return condition(term, Map.of());
  }

  public Formula condition(SExpression term, Map<String, Fraction> scope) {
    return asCondition(read(term, scope), term);
  }

  private Fraction read(SExpression term, Map<String, Fraction> scope) {
    String head = term.head();
    if (term.isSymbol()) {
      return scope.containsKey(head) ? scope.get(head) : symbol(term);
    }
    if (head.equals("!")) {
      return read(term.item(1), scope);
    }
    if (head.equals("let")) {
      Map<String, Fraction> inner = new HashMap<>(scope);
      for (SExpression binding : term.item(1).items()) {
        inner.put(binding.item(0).name(), read(binding.item(1), scope));
      }
      return read(term.item(2), inner);
    }
    if (head.isEmpty() || head.equals("forall") || head.equals("exists")) {
      throw term.malformed(
          head.isEmpty() ? "expected a function after '('" : "a quantifier is not supported here");
    }
    List<Fraction> arguments = new ArrayList<>();
    for (SExpression argument : term.arguments()) {
      arguments.add(read(argument, scope));
    }
    return operation(term, arguments);
  }

  private Fraction symbol(SExpression term) {
    String name = term.name();
    if (name.equals("true") || name.equals("false")) {
      return Fraction.of(truth(name.equals("true")));
    }
    if (definitions.containsKey(name) || !NUMBER.matcher(name).matches()) {
      return Fraction.of(apply(term, List.of()));
    }
    BigDecimal number = new BigDecimal(name);
    return new Fraction(number(number.unscaledValue()), number(BigInteger.TEN.pow(number.scale())));
  }

  private Fraction operation(SExpression term, List<Fraction> arguments) {
    return switch (term.head()) {
      case "+" -> fold(term, arguments, Fraction::add);
      case "-" ->
          arguments.size() == 1
              ? fold(term, arguments, Fraction::add).negate()
              : fold(term, arguments, (left, right) -> left.add(right.negate()));
      case "*" -> fold(term, arguments, Fraction::multiply);
      case "/" -> fold(term, arguments, Fraction::divide);
      case "div" -> fold(term, arguments, (a, b) -> Fraction.of(quotient(a.floor(), b.floor())));
      case "mod" -> fold(term, arguments, (a, b) -> Fraction.of(modulo(a.floor(), b.floor())));
      case "to_real" -> only(term, arguments);
      case "to_int" -> Fraction.of(only(term, arguments).floor());
      case "abs" -> {
        Fraction value = only(term, arguments);
        yield select(compare("<", value, Fraction.of(number(0))), value.negate(), value);
      }
      case "ite" -> {
        expect(term, arguments.size(), 3);
        sameSorts(term, arguments.subList(1, 3));
        yield select(asCondition(arguments.get(0), term), arguments.get(1), arguments.get(2));
      }
      case "=", "distinct", "<", "<=", ">", ">=" -> Fraction.of(chain(term, arguments));
      case "and", "or", "not", "=>", "xor" ->
          Fraction.of(connect(term, arguments.stream().map(a -> asCondition(a, term)).toList()));
      default -> Fraction.of(apply(term, arguments.stream().map(a -> whole(a, term)).toList()));
    };
  }

  private static Formula connect(SExpression term, List<Formula> parts) {
    if (parts.isEmpty() && !List.of("and", "or").contains(term.head())) {
      expect(term, 0, 1);
    }
    return switch (term.head()) {
      case "and" -> and(parts);
      case "or" -> or(parts);
      case "not" -> {
        expect(term, parts.size(), 1);
        yield not(parts.getFirst());
      }
      case "=>" -> implies(and(parts.subList(0, parts.size() - 1)), parts.getLast());
      default -> parts.stream().reduce((a, b) -> ifElse(a, not(b), b)).orElseThrow();
    };
  }

  private Formula chain(SExpression term, List<Fraction> arguments) {
    expect(term, Math.min(arguments.size(), 2), 2);
    sameSorts(term, arguments);
    String relation = term.head();
    if (relation.contains("<") || relation.contains(">")) {
      numbers(term, arguments);
    }
    List<Formula> links = new ArrayList<>();
    for (int i = 1; i < arguments.size(); i++) {
      for (int j = relation.equals("distinct") ? 0 : i - 1; j < i; j++) {
        links.add(compare(relation, arguments.get(j), arguments.get(i)));
      }
    }
    return and(links);
  }

  private Formula compare(String relation, Fraction left, Fraction right) {
    if (relation.equals("distinct")) {
      return not(compare("=", left, right));
    }
    if (left.numerator().isCondition()) {
      return ifElse(left.numerator(), right.numerator(), not(right.numerator()));
    }
    Fraction gap = relation.startsWith(">") ? right.add(left.negate()) : left.add(right.negate());
    return gap.test(
        term ->
            relation.equals("=")
                ? isZero(term)
                : atMostZero(relation.endsWith("=") ? term : plus(term, 1)),
        () -> use(Formula.variable("undefined", variables++, Interval.BIT)));
  }

  private static Fraction select(Formula condition, Fraction one, Fraction other) {
    return one.numerator().isCondition()
        ? Fraction.of(ifElse(condition, one.numerator(), other.numerator()))
        : new Fraction(
            choice(condition, one.numerator(), other.numerator()),
            choice(condition, one.denominator(), other.denominator()));
  }

  private static Fraction fold(
      SExpression term, List<Fraction> arguments, BinaryOperator<Fraction> operator) {
    expect(term, Math.min(arguments.size(), 1), 1);
    return numbers(term, arguments).stream().reduce(operator).orElseThrow();
  }

  private static Fraction only(SExpression term, List<Fraction> arguments) {
    expect(term, arguments.size(), 1);
    return numbers(term, arguments).getFirst();
  }

  private static List<Fraction> numbers(SExpression term, List<Fraction> arguments) {
    if (arguments.stream().anyMatch(argument -> argument.numerator().isCondition())) {
      throw term.malformed("'" + term.head() + "' takes numbers, not conditions");
    }
    return arguments;
  }

  private static void sameSorts(SExpression term, List<Fraction> arguments) {
    if (arguments.stream().map(one -> one.numerator().isCondition()).distinct().count() > 1) {
      throw term.malformed("'" + term.head() + "' mixes a number and a condition");
    }
  }

  private static Formula asCondition(Fraction value, SExpression where) {
    if (!value.numerator().isCondition()) {
      throw where.malformed("expected a condition, not a number");
    }
    return value.numerator();
  }

  private static Formula whole(Fraction value, SExpression where) {
    if (!value.isWhole()) {
      throw where.malformed("expected an integer, not a real number");
    }
    return value.numerator();
  }

  private static void expect(SExpression use, int given, int wanted) {
    if (given != wanted) {
      throw use.malformed(
          "'%s' needs %d arguments, not %d".formatted(use.head(), wanted, use.arguments().size()));
    }
  }
}
