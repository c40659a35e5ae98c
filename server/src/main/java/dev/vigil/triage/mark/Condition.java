package dev.vigil.triage.mark;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What a mark asks of one attribute of a trace.
 *
 * @param ifPresent whether a trace without the attribute meets it
 */
record Condition(String attribute, Predicate<String> test, boolean ifPresent) {
  /**
   * @throws IllegalArgumentException for a bad pattern or number
   */
  static Condition of(JsonNode json) {
    List<String> values = json.path("values").valueStream().map(JsonNode::asText).toList();
    return new Condition(
        json.path("attribute").asText(),
        test(json.path("op").asText("eq"), values),
        json.path("ifPresent").asBoolean());
  }

  boolean holds(Map<String, String> attributes) {
    String value = attributes.get(attribute);
    return value == null ? ifPresent : test.test(value);
  }

  private static Predicate<String> test(String operator, List<String> values) {
    return switch (operator) {
      case "eq" -> values::contains;
      case "ne" -> value -> !values.contains(value);
      case "re" ->
          values.stream()
              .map(Pattern::compile)
              .map(Pattern::asPredicate)
              .reduce(_ -> false, Predicate::or);
      default -> {
        DoublePredicate order = order(operator, number(values.getFirst()));
        yield value -> order.test(number(value));
      }
    };
  }

  private static DoublePredicate order(String operator, double bound) {
    if (Double.isNaN(bound)) {
      throw new IllegalArgumentException("'" + operator + "' needs a number");
    }
    return switch (operator) {
      case "lt" -> value -> value < bound;
      case "le" -> value -> value <= bound;
      case "gt" -> value -> value > bound;
      default -> value -> value >= bound;
    };
  }

  private static double number(String text) {
    try {
      return Double.parseDouble(text);
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
