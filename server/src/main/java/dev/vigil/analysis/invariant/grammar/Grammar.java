package dev.vigil.analysis.invariant.grammar;

import dev.vigil.source.MalformedText;
import dev.vigil.source.SourceText;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A grammar file of Code2Inv. {@code S} derives an invariant and {@code p} an atom.
 *
 * @param rules the alternatives of each name, as tokens
 */
public record Grammar(Map<String, List<List<String>>> rules) {
  static final String START = "S";
  static final String ATOM = "p";

  private static final String VARIABLE = "var";
  private static final String CONSTANT = "const";
  private static final Pattern ALTERNATIVE = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|[^|])+");

  /**
   * Reads a grammar file.
   *
   * @throws MalformedText if it is no grammar
   */
  public static Grammar parse(String text) {
    Map<String, List<List<String>>> rules = new LinkedHashMap<>();
    Map<List<String>, List<String>> renamings = new HashMap<>();
    List<String> lines = SourceText.withPlainSpaces(text).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String[] sides = lines.get(i).split("::=", -1);
      String[] renaming = lines.get(i).split(":", -1);
      if (sides.length == 1 && renaming.length == 2) {
        renamings.put(tokens(renaming[0]), tokens(renaming[1]));
      } else if (sides.length > 1) {
        List<List<String>> alternatives =
            ALTERNATIVE
                .matcher(sides[1])
                .results()
                .map(match -> tokens(match.group()))
                .filter(tokens -> !tokens.isEmpty())
                .toList();
        if (sides.length > 2 || tokens(sides[0]).size() != 1 || alternatives.isEmpty()) {
          throw new MalformedText(i + 1, "expected a rule such as: NAME ::= one way | another");
        }
        rules.put(sides[0].strip(), alternatives);
      }
    }
    rules.replaceAll(
        (_, ways) -> ways.stream().map(way -> renamings.getOrDefault(way, way)).toList());
    for (String name : List.of(START, ATOM)) {
      if (!rules.containsKey(name)) {
        throw new MalformedText(1, "the grammar has no rule for '" + name + "'");
      }
    }
    return new Grammar(rules);
  }

  private static List<String> tokens(String text) {
    return Stream.of(text.strip().split("\\s+"))
        .filter(token -> !token.isEmpty())
        .map(token -> token.matches("([\"'])\\|\\|\\1") ? "||" : token)
        .toList();
  }

  /** The variables that the grammar itself lists. */
  public List<String> variables() {
    return rules.getOrDefault(VARIABLE, List.of()).stream().map(List::getFirst).toList();
  }

  /**
   * With rules for {@code var}, which its own narrows, and {@code const}, which its own replaces.
   */
  Grammar over(List<String> variables, List<String> constants) {
    Map<String, List<List<String>>> filled = new LinkedHashMap<>(rules);
    filled.put(
        VARIABLE,
        variables.stream()
            .filter(name -> !rules.containsKey(VARIABLE) || variables().contains(name))
            .map(name -> List.of(Derivations.terminal(name)))
            .toList());
    filled.putIfAbsent(CONSTANT, constants.stream().map(List::of).toList());
    return new Grammar(filled);
  }

  /** With the atoms left out, and this word in their place. */
  Grammar withAtom(String word) {
    Map<String, List<List<String>>> filled = new LinkedHashMap<>(rules);
    filled.put(ATOM, List.of(List.of(word)));
    return new Grammar(filled);
  }
}
