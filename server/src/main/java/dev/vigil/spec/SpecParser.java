package dev.vigil.spec;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.spec.Contract.Behavior;
import dev.vigil.spec.Contract.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Reads the notation of {@code docs/specs.md}. A mistake costs the spec that holds it and no other.
 *
 * <p>It is written by hand because the built-in models are parsed at every start, where a generated
 * parser's warm-up would cost more than checking a small file.
 */
public final class SpecParser {
  private static final String VERSION = "1";
  private static final Pattern CLAUSE =
      Pattern.compile("\\)\\s*\\{\\s*(effect|ensures|assumes|assigns|behavior)\\b");

  public record Parsed(List<Spec> specs, List<Problem> problems) {}

  private final String file;
  private final Tokens tokens;

  private SpecParser(String file, String text) {
    this.file = file;
    this.tokens = new Tokens(text);
  }

  /** Whether the text is meant for Vigil: packaging tools use the {@code .spec} ending too. */
  public static boolean looksLikeSpecs(String text) {
    return new Tokens(text).peek().equals("vigil") || CLAUSE.matcher(text).find();
  }

  /** Reads a {@code .spec} file, which starts with its format version. */
  public static Parsed file(String file, String text) {
    SpecParser parser = new SpecParser(file, text);
    try {
      parser.header();
    } catch (Tokens.SyntaxError error) {
      return new Parsed(List.of(), List.of(parser.problem(error)));
    }
    return parser.specs();
  }

  /** Reads specs that stand inside another file. */
  public static Parsed fragment(String file, String text) {
    return new SpecParser(file, text).specs();
  }

  private void header() {
    if (!tokens.accept("vigil") || !tokens.accept("-") || !tokens.accept("spec")) {
      throw tokens.error("a spec file starts with the line 'vigil-spec " + VERSION + "'");
    }
    if (!tokens.accept(VERSION)) {
      throw tokens.unexpected("format version " + VERSION + ", the newest that this Vigil reads");
    }
  }

  private Parsed specs() {
    List<Spec> specs = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    while (!tokens.peek().isEmpty()) {
      try {
        specs.add(spec());
      } catch (Tokens.SyntaxError error) {
        problems.add(problem(error));
        while (!tokens.peek().isEmpty() && !tokens.accept("}")) {
          tokens.next();
        }
      }
    }
    return new Parsed(specs, problems);
  }

  private Problem problem(Tokens.SyntaxError error) {
    return new Problem(
        Location.at(file, error.line, error.column), String.valueOf(error.getMessage()));
  }

  private Spec spec() {
    boolean fallback = tokens.accept("fallback");
    List<String> names = commaSeparated(() -> tokens.qualifiedName("the name of a function"));
    List<String> parameters = new ArrayList<>();
    List<String> types = new ArrayList<>();
    boolean variadic = false;
    tokens.expect("(");
    while (!variadic && !tokens.peek().equals(")")) {
      if (!parameters.isEmpty()) {
        tokens.expect(",");
      }
      variadic = tokens.accept("...");
      if (!variadic) {
        String first = tokens.qualifiedName("the name of a parameter");
        types.add(tokens.atWord() ? first : "");
        parameters.add(tokens.atWord() ? tokens.next() : first);
      }
    }
    tokens.expect(")");
    return new Spec(
        names, types, variadic, fallback, contract(new ExpressionParser(tokens, parameters)));
  }

  private Contract contract(ExpressionParser expressions) {
    tokens.expect("{");
    List<SpecExpr> assigns = null;
    boolean mayThrow = true;
    Behavior common =
        new Behavior(new ArrayList<>(), List.of(), new ArrayList<>(), null, new ArrayList<>());
    Behavior current = common;
    List<Behavior> behaviors = new ArrayList<>();
    while (!tokens.accept("}")) {
      if (tokens.accept("behavior")) {
        tokens.word("the name of the behavior");
        tokens.expect(":");
        current =
            new Behavior(
                new ArrayList<>(common.assumes()),
                List.of(),
                new ArrayList<>(common.ensures()),
                null,
                new ArrayList<>(common.effects()));
        behaviors.add(current);
        continue;
      }
      if (tokens.accept("assumes")) {
        current.assumes().add(expressions.expression());
      } else if (tokens.accept("ensures")) {
        current.ensures().add(expressions.expression());
      } else if (tokens.accept("effect")) {
        current.effects().addAll(commaSeparated(() -> effect(expressions)));
      } else if (tokens.accept("signals")) {
        tokens.expect("\\nothing");
        mayThrow = false;
      } else if (tokens.accept("assigns")) {
        assigns = assigns == null ? new ArrayList<>() : assigns;
        assigns.addAll(
            tokens.accept("\\nothing") ? List.of() : commaSeparated(() -> assigned(expressions)));
      } else {
        throw tokens.unexpected(
            "'effect', 'ensures', 'assumes', 'assigns', 'signals', 'behavior' or '}'");
      }
      tokens.expect(";");
    }
    return new Contract(
        assigns,
        mayThrow,
        behaviors.isEmpty() ? List.of(common) : behaviors,
        false,
        Soundness.PRECISE,
        Soundness.OVERAPPROX,
        List.of(),
        Location.at(file, 1, 1));
  }

  private SpecExpr assigned(ExpressionParser expressions) {
    tokens.expect("*");
    return expressions.argument();
  }

  private Effect effect(ExpressionParser expressions) {
    String name = tokens.word("the name of an effect");
    List<SpecExpr> arguments = List.of();
    if (tokens.accept("(")) {
      arguments = commaSeparated(expressions::argument);
      if (arguments.size() != (name.equals("wrap") || name.equals("hold") ? 2 : 1)) {
        throw tokens.error(
            "'wrap' and 'hold' take two regions, and every other effect one or none");
      }
      tokens.expect(")");
    }
    return new Effect(name, arguments, tokens.accept("if") ? expressions.expression() : null);
  }

  private <T> List<T> commaSeparated(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (tokens.accept(","));
    return items;
  }
}
