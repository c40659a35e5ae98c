package dev.vigil.spec;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
      Pattern.compile("\\)\\s*\\{\\s*(effect|requires|ensures|assumes|assigns|behavior)\\b");

  /**
   * What a text holds.
   *
   * @param effectsForMonitors where each effect that no analysis carries out is first named
   */
  public record Parsed(
      List<Spec> specs, List<Problem> problems, Map<String, Location> effectsForMonitors) {}

  private final String file;
  private final Tokens tokens;
  private final Map<String, Location> effectsForMonitors = new TreeMap<>();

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
      return new Parsed(List.of(), List.of(parser.problem(error)), Map.of());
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
    return new Parsed(specs, problems, effectsForMonitors);
  }

  private Problem problem(Tokens.SyntaxError error) {
    return new Problem(error.locationIn(file), String.valueOf(error.getMessage()));
  }

  private Spec spec() {
    boolean fallback = tokens.accept("fallback");
    Location location = tokens.location(file);
    List<String> names =
        tokens.commaSeparated(() -> tokens.qualifiedName("the name of a function"));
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
        while (tokens.accept("[")) {
          tokens.expect("]");
          first += "[]";
        }
        types.add(tokens.atWord() ? first : "");
        parameters.add(tokens.atWord() ? tokens.next() : first);
      }
    }
    tokens.expect(")");
    Clauses clauses = new Clauses(tokens, Names.inFile(parameters), expr -> expr);
    Contract contract = contract(clauses, parameters, location);
    clauses.effectsForMonitors.forEach(
        (name, at) -> effectsForMonitors.putIfAbsent(name, at.in(file)));
    boolean onlyForProofs =
        contract.effects().findAny().isEmpty()
            && (clauses.isTagged
                || contract.behaviors().stream().anyMatch(it -> !it.requires().isEmpty()));
    return new Spec(names, types, variadic, fallback, onlyForProofs, contract);
  }

  private Contract contract(Clauses clauses, List<String> parameters, Location location) {
    tokens.expect("{");
    boolean complete = false;
    List<String> signals = List.of();
    while (!tokens.accept("}")) {
      Tokens.Position start = tokens.position();
      if (tokens.accept("behavior")) {
        tokens.word("the name of the behavior");
        tokens.expect(":");
        clauses.behaviors.add(new Clauses.Section());
        continue;
      }
      if (tokens.accept("signals")) {
        if (tokens.accept("\\nothing")) {
          clauses.mayThrow = false;
        } else {
          signals = tokens.commaSeparated(() -> tokens.qualifiedName("\\nothing, or a class"));
        }
      } else if (tokens.accept("complete")) {
        tokens.expect("behaviors");
        complete = true;
      } else if (!clauses.read(tokens.next())) {
        tokens.backTo(start);
        throw tokens.unexpected(
            "'requires', 'effect', 'ensures', 'assumes', 'assigns', 'signals', 'behavior' or '}'");
      }
      tokens.expect(";");
    }
    return new Contract(
        clauses.allAssigned(),
        clauses.mayThrow,
        List.copyOf(signals),
        clauses.alternatives(),
        complete,
        clauses.pre,
        clauses.post,
        List.copyOf(parameters),
        location);
  }
}
