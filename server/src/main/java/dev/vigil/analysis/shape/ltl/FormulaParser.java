package dev.vigil.analysis.shape.ltl;

import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Cursor;
import dev.vigil.analysis.shape.ltl.Atom.Operand;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Reads Attestor's formulas. Spaces are free and parentheses may be left out: from the loosest, the
 * operators are {@code ->}, {@code |}, {@code &}, {@code U} and {@code R}, then the unary ones.
 */
public final class FormulaParser {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_$@][\\p{L}\\p{N}_$]*:?");
  private static final Pattern NONTERMINAL = Pattern.compile("[^\\s(){}]+");
  private static final Pattern OPERAND = Pattern.compile("-?\\d{1,6}|\\\\result|" + NAME.pattern());
  private static final int MAX_OPERATORS = 60;

  private final Cursor cursor;
  private final Map<Atom, Location> places = new HashMap<>();
  private int depth;

  private FormulaParser(Cursor cursor) {
    this.cursor = cursor;
  }

  /**
   * Reads a formula that starts at a place in its file.
   *
   * @throws BadInput at the first mistake
   */
  public static Claim parse(String text, Location location) {
    FormulaParser parser = new FormulaParser(new Cursor(text, location));
    Formula formula = parser.implication();
    if (!parser.cursor.atEnd()) {
      throw parser.cursor.expected("an operator or the end of the formula");
    }
    if (formula.parts().filter(part -> !part.operands().isEmpty()).count() > MAX_OPERATORS) {
      throw tooLarge(location);
    }
    if (!new Automaton(formula.negated()).isFeasible()) {
      throw new BadInput(location, "this formula has too many cases to check; split it");
    }
    return new Claim(text.strip(), location, formula, Map.copyOf(parser.places));
  }

  private static BadInput tooLarge(Location location) {
    return new BadInput(location, "a formula may have at most " + MAX_OPERATORS + " operators");
  }

  private Formula implication() {
    Formula left = disjunction();
    return cursor.take("->") ? new Formula.Or(left.negated(), implication()) : left;
  }

  private Formula disjunction() {
    Formula left = conjunction();
    return cursor.take("||") || cursor.take("|") ? new Formula.Or(left, disjunction()) : left;
  }

  private Formula conjunction() {
    Formula left = temporal();
    return cursor.take("&&") || cursor.take("&") ? new Formula.And(left, conjunction()) : left;
  }

  private Formula temporal() {
    Formula left = unary();
    if (cursor.take("U")) {
      return new Formula.Until(left, temporal());
    }
    return cursor.take("R") ? new Formula.Release(left, temporal()) : left;
  }

  private Formula unary() {
    int start = cursor.position();
    if (++depth > 10 * MAX_OPERATORS) {
      throw tooLarge(cursor.since(start));
    }
    if (cursor.take("!")) {
      return unary().negated();
    } else if (cursor.take("X")) {
      return new Formula.Next(unary());
    } else if (cursor.take("F")) {
      return new Formula.Until(new Formula.Constant(true), unary());
    } else if (cursor.take("G")) {
      return new Formula.Release(new Formula.Constant(false), unary());
    } else if (cursor.take("true")) {
      return new Formula.Constant(true);
    } else if (cursor.take("false")) {
      return new Formula.Constant(false);
    } else if (cursor.take("(")) {
      Formula inner = implication();
      cursor.expect(")");
      return inner;
    } else if (!cursor.take("{")) {
      throw cursor.expected("an atom in braces, '(', '!', X, F or G");
    }
    int first = cursor.position();
    Atom atom = atom();
    places.putIfAbsent(atom, cursor.since(first));
    cursor.expect("}");
    return new Formula.Literal(atom, true);
  }

  private Atom atom() {
    int start = cursor.position();
    String name = cursor.sees("*") ? "" : cursor.expect(OPERAND, "an atom");
    if (cursor.sees("}")) {
      return word(name, cursor.since(start));
    }
    if (cursor.sees("(")) {
      Location place = cursor.since(start);
      cursor.expect("(");
      Atom applied = applied(name, place);
      cursor.expect(")");
      return applied;
    }
    cursor.moveTo(start);
    Operand left = operand();
    boolean equal = cursor.take("==");
    if (!equal && !cursor.take("!=")) {
      throw cursor.expected("'==' or '!='");
    }
    return new Atom.Comparison(left, equal, operand());
  }

  private static Atom word(String name, Location place) {
    for (Atom.Word word : Atom.Word.values()) {
      if (word.toString().equals(name)) {
        return word;
      }
    }
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "SLL", "DLL" -> new Atom.Language(name.toUpperCase(Locale.ROOT));
      case "TREE" -> new Atom.Language("BT");
      default -> throw unknown(name, place);
    };
  }

  private Atom applied(String name, Location place) {
    return switch (name) {
      case "L" -> new Atom.Language(cursor.expect(NONTERMINAL, "a shape or a nonterminal"));
      case "visited" -> new Atom.Visited(operand());
      case "isReachable" -> reachable();
      default -> throw unknown(name, place);
    };
  }

  private static BadInput unknown(String name, Location place) {
    return new BadInput(
        place,
        "unknown atom '"
            + name
            + "'; there are terminated, x == y, x != y, isReachable(x,y), L(shape), visited,"
            + " identicNeighbours, lost, btree and bimap");
  }

  private Atom reachable() {
    Operand from = operand();
    cursor.expect(",");
    Operand to = operand();
    List<String> fields = new ArrayList<>();
    if (cursor.take(",")) {
      cursor.expect("[");
      do {
        fields.add(cursor.expect(NAME, "a field"));
      } while (cursor.take(","));
      cursor.expect("]");
    }
    return new Atom.Reachable(from, to, List.copyOf(fields));
  }

  private Operand operand() {
    boolean starred = cursor.take("*");
    String name = cursor.expect(OPERAND, "a variable, null or return");
    List<String> fields = new ArrayList<>();
    while (cursor.take(".") || cursor.take("->")) {
      fields.add(cursor.expect(NAME, "a field"));
    }
    if (starred) {
      fields.add("*");
    }
    String variable =
        switch (name) {
          case "\\result", "@return" -> "return";
          case "NULL" -> "null";
          default -> name;
        };
    return new Operand(variable, List.copyOf(fields));
  }
}
