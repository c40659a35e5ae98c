package dev.vigil.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed JSON text that can say where each of its values stands. */
public final class JsonFile {
  private static final JsonFactory PARSERS =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
  private static final JsonFactory LENIENT_PARSERS =
      PARSERS.rebuild().enable(JsonReadFeature.ALLOW_TRAILING_COMMA).build();

  private final JsonFactory parsers;
  private final Path file;
  private final String text;
  private JsonNode root = MissingNode.getInstance();
  private List<Problem> problems = List.of();
  private @Nullable Map<String, Location> locations;

  private JsonFile(Path file, String text, JsonFactory parsers) {
    this.parsers = parsers;
    this.file = file;
    this.text = SourceText.withoutByteOrderMark(text);
  }

  public static JsonFile parse(Path file, String text) {
    return parse(file, text, PARSERS);
  }

  public static JsonFile parseWithTrailingCommas(Path file, String text) {
    return parse(file, text, LENIENT_PARSERS);
  }

  private static JsonFile parse(Path file, String text, JsonFactory parsers) {
    JsonFile json = new JsonFile(file, text, parsers);
    try (JsonParser parser = parsers.createParser(json.text)) {
      if (parser.nextToken() == null) {
        json.problems = List.of(json.problem("", "the file is empty, but must hold JSON"));
        return json;
      }
      JsonNode root = tree(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more follows the end of the value");
      }
      json.root = root;
    } catch (JsonProcessingException e) {
      json.problems = List.of(syntaxError(file, e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return json;
  }

  /** Every start reads the built-in monitors, and an {@code ObjectMapper} is slow to set up. */
  private static JsonNode tree(JsonParser parser) throws IOException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = nodes.objectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          object.set(name, tree(parser));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = nodes.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(tree(parser));
        }
        yield array;
      }
      case VALUE_STRING -> nodes.textNode(parser.getText());
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.INT
              ? nodes.numberNode(parser.getIntValue())
              : nodes.numberNode(parser.getBigIntegerValue());
      case VALUE_NUMBER_FLOAT -> nodes.numberNode(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(parser.getBooleanValue());
      default -> nodes.nullNode();
    };
  }

  /**
   * Parses and validates. References to other schemas are never fetched.
   *
   * @param schemaResource the absolute name of a class-path resource, such as {@code
   *     /schemas/settings.schema.json}
   */
  public static JsonFile parse(Path file, String text, String schemaResource) {
    JsonFile json = parse(file, text);
    if (json.problems.isEmpty()) {
      json.problems =
          SchemaValidation.check(json, schemaResource).stream()
              .distinct()
              .sorted(Comparator.comparing(Problem::location))
              .toList();
    }
    return json;
  }

  /** A missing node if the text is not JSON. */
  public JsonNode root() {
    return root;
  }

  /** The syntax error, or else what the schema rejects. */
  public List<Problem> problems() {
    return problems;
  }

  public Problem problem(String pointer, String message) {
    return new Problem(location(pointer), message);
  }

  /**
   * Where the value at a JSON pointer such as {@code /states/2} stands. An object or array stands
   * at its member name if it has one, and a value that is absent at the nearest one around it.
   */
  public synchronized Location location(String pointer) {
    if (locations == null) {
      locations = root.isMissingNode() ? Map.of() : locateValues();
    }
    for (JsonPointer at = JsonPointer.compile(pointer); at != null; at = at.head()) {
      Location found = locations.get(at.toString());
      if (found != null) {
        return found;
      }
    }
    return Location.at(file.toString(), 1, 1);
  }

  private Map<String, Location> locateValues() {
    SourceText source = new SourceText(file, text);
    Map<String, Location> found = new HashMap<>();
    try (JsonParser parser = parsers.createParser(text.toCharArray())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        String pointer = parser.getParsingContext().pathAsPointer().toString();
        if (token.isScalarValue()) {
          parser.finishToken();
          int end =
              token == JsonToken.VALUE_STRING
                  ? (int) parser.currentLocation().getCharOffset()
                  : start + parser.getTextLength();
          found.put(pointer, source.location(start, end));
        } else if (token == JsonToken.FIELD_NAME) {
          found.put(pointer, source.location(start, start + parser.getTextLength() + 2));
        } else if (token.isStructStart()) {
          found.putIfAbsent(pointer, source.location(start, start + 1));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }

  /** Words a parser's error for users. */
  public static Problem syntaxError(Path file, JsonProcessingException e) {
    JsonLocation at = e.getLocation();
    int line = at == null ? 1 : Math.max(at.getLineNr(), 1);
    int column = at == null ? 1 : Math.max(at.getColumnNr(), 1);
    // Jackson appends advice for programmers, which names its own options and classes.
    String message =
        e.getOriginalMessage()
            .replaceFirst(
                "(?s)\\s*(\\((for \\w+ starting|start marker|not recog|bound as)|: enable `).*",
                "");
    return new Problem(Location.at(file.toString(), line, column), "invalid JSON: " + message);
  }
}
