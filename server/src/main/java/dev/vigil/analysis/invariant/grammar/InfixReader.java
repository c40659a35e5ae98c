package dev.vigil.analysis.invariant.grammar;

import dev.vigil.smt.integer.SExpression;
import dev.vigil.source.MalformedText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an expression with C's operators and precedence as an SMT-LIB term. */
final class InfixReader {
  static final String QUOTIENT = "quotient/";
  static final String REMAINDER = "remainder%";

  private static final Pattern TOKEN = Pattern.compile("==>|=>|[<>=!]=|&&|\\|\\||[\\w@.]+|\\S");

  /** The loosest first, each operator with its name in SMT-LIB. */
  private static final List<Map<String, String>> LEVELS =
      List.of(
          Map.of("==>", "=>", "=>", "=>"),
          Map.of("||", "or", "or", "or"),
          Map.of("&&", "and", "and", "and"),
          Map.of("==", "=", "=", "=", "!=", "distinct"),
          Map.of("<", "<", "<=", "<=", ">", ">", ">=", ">="),
          Map.of("+", "+", "-", "-"),
          Map.of("*", "*", "/", QUOTIENT, "%", REMAINDER, "div", "div", "mod", "mod"));

  private final Deque<String> tokens = new ArrayDeque<>();

  private InfixReader() {}

  /**
   * @param names words that are one token whatever they hold, such as {@code p->length}
   * @throws MalformedText if it is no expression
   */
  static SExpression read(String text, Set<String> names) {
    InfixReader reader = new InfixReader();
    for (String word : text.split(" ", -1)) {
      if (word.length() == 1 || names.contains(word)) {
        reader.tokens.add(word);
      } else {
        TOKEN.matcher(word).results().forEach(token -> reader.tokens.add(token.group()));
      }
    }
    SExpression term = reader.binary(0);
    reader.expect(null);
    return term;
  }

  private SExpression binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    SExpression left = binary(level + 1);
    Map<String, String> operators = LEVELS.get(level);
    while (!tokens.isEmpty() && operators.containsKey(tokens.peek())) {
      String operator = Objects.requireNonNull(operators.get(tokens.pop()));
      left = SExpression.apply(operator, List.of(left, binary(level == 0 ? 0 : level + 1)));
    }
    return left;
  }

  private SExpression unary() {
    String token = Objects.requireNonNullElse(tokens.poll(), ")");
    return switch (token) {
      case "!", "not" -> SExpression.apply("not", List.of(unary()));
      case "-" -> SExpression.apply("-", List.of(unary()));
      case "(" -> {
        SExpression inner = binary(0);
        expect(")");
        yield inner;
      }
      default -> SExpression.apply(token, List.of());
    };
  }

  private void expect(@Nullable String token) {
    if (!Objects.equals(tokens.poll(), token)) {
      throw new MalformedText(1, "this is no expression");
    }
  }
}
