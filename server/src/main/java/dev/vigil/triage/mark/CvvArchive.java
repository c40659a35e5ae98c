package dev.vigil.triage.mark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.vigil.report.Review.Judgement;
import dev.vigil.source.JsonFile;
import dev.vigil.triage.trace.Comparison;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.Converter.Option;
import dev.vigil.triage.trace.Element;
import dev.vigil.triage.trace.Element.Kind;
import dev.vigil.triage.trace.Spelling;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Reads the zip file in which CVV exports one mark, or its zip file of such files. */
public final class CvvArchive {
  private static final int MAX_MEMBER_BYTES = 64 << 20;
  private static final List<String> STATUSES =
      List.of("unreported", "reported", "fixed", "rejected");
  private static final List<Judgement.Kind> VERDICTS =
      List.of(
          Judgement.Kind.UNKNOWN,
          Judgement.Kind.BUG,
          Judgement.Kind.BUG,
          Judgement.Kind.FALSE_POSITIVE);

  /** What came of one exported mark. */
  public sealed interface Item {}

  /**
   * A mark in Vigil's terms.
   *
   * @param name the same each time that this mark is exported
   */
  public record Converted(String name, Draft draft) implements Item {}

  /** A mark for a proof or a crash, which judges no trace. */
  public record Unrelated(String member, String type) implements Item {}

  public record Broken(String member, String cause) implements Item {}

  private CvvArchive() {}

  public static List<Item> read(String name, InputStream input) throws IOException {
    return read(name, input, true);
  }

  private static List<Item> read(String name, InputStream input, boolean outer) throws IOException {
    List<Item> items = new ArrayList<>();
    String common = "";
    String newest = "";
    int highest = -1;
    try (ZipInputStream zip = new ZipInputStream(input)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        String member = entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
        if (outer && member.toLowerCase(Locale.ROOT).endsWith(".zip")) {
          items.addAll(nested(name + ": " + member, bytes(zip)));
        } else if (member.equals("markdata")) {
          common = new String(bytes(zip), UTF_8);
        } else if (member.matches("version-\\d{1,9}")) {
          int version = Integer.parseInt(member.substring("version-".length()));
          newest = version > highest ? new String(bytes(zip), UTF_8) : newest;
          highest = Math.max(highest, version);
        }
      }
    }
    if (items.isEmpty() || !common.isEmpty()) {
      try {
        items.add(
            item(name, json("markdata", common), json("version-" + Math.max(highest, 1), newest)));
      } catch (IllegalArgumentException e) {
        items.add(new Broken(name, String.valueOf(e.getMessage())));
      }
    }
    return items;
  }

  private static List<Item> nested(String name, byte[] archive) {
    try {
      return read(name, new ByteArrayInputStream(archive), false);
    } catch (IOException e) {
      return List.of(new Broken(name, String.valueOf(e.getMessage())));
    }
  }

  private static byte[] bytes(ZipInputStream zip) throws IOException {
    byte[] bytes = zip.readNBytes(MAX_MEMBER_BYTES);
    if (zip.read() >= 0) {
      throw new IOException("a member is too large for a mark");
    }
    return bytes;
  }

  private static JsonNode json(String member, String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("not a zip file with a member '" + member + "'");
    }
    JsonFile json = JsonFile.parse(Path.of(member), text);
    if (!json.problems().isEmpty()) {
      throw new IllegalArgumentException(member + ": " + json.problems().getFirst().message());
    }
    return json.root();
  }

  private static Item item(String name, JsonNode common, JsonNode mark) {
    if (!common.path("mark_type").asText().equals("unsafe")) {
      return new Unrelated(name, common.path("mark_type").asText());
    }
    if (!mark.path("error_trace").isArray()) {
      throw new IllegalArgumentException("it has no error_trace");
    }
    Conversion conversion =
        Spelling.parse(
            Conversion.class, mark.path("conversion_function").asText("model functions"));
    JsonNode arguments = mark.path("args");
    List<Element> trace = mark.path("error_trace").valueStream().map(CvvArchive::element).toList();
    Draft draft =
        Draft.blank()
            .verdict(coded(mark, "verdict", VERDICTS))
            .comment(
                Stream.of(mark.path("description").asText(""), mark.path("comment").asText(""))
                    .filter(text -> !text.isBlank())
                    .distinct()
                    .collect(joining("\n")))
            .conversion(conversion)
            .comparison(Comparison.parse(mark.path("comparison_function").asText("equal")))
            .similarity(mark.path("similarity").asInt(Comparison.IDENTICAL))
            .set("status", coded(mark, "status", STATUSES))
            .set("tags", Mark.texts(mark.path("tags")))
            .options(options(conversion, arguments))
            .modelFunctions(names(arguments.path("additional_model_functions")))
            .set("droppedFunctions", names(arguments.path("filtered_model_functions")))
            .trace(Elements.write(trace));
    if (arguments.hasNonNull("notes_level")) {
      draft.set("noteLevel", arguments.path("notes_level").asInt(1));
    }
    for (JsonNode attribute : mark.path("attrs")) {
      if (attribute.path("is_compare").asBoolean()) {
        List<String> values = List.of(attribute.path("value").asText().split(",", -1));
        ObjectNode condition = draft.where(attribute.path("attr").asText(), values);
        // Few witnesses carry CVV's attributes, but they are all that an empty trace has to go by.
        condition.put("op", attribute.path("op").asText("eq")).put("ifPresent", !trace.isEmpty());
      }
    }
    return new Converted("cvv-" + common.path("identifier").asText(), draft.forWitnessesIfEmpty());
  }

  private static <T> T coded(JsonNode mark, String member, List<T> meanings) {
    String code = mark.path(member).asText("0");
    if (!code.matches("[0-3]")) {
      throw new IllegalArgumentException(member + " '" + code + "' is unknown");
    }
    return meanings.get(Integer.parseInt(code));
  }

  private static List<String> names(JsonNode list) {
    Stream<String> names =
        list.isArray() ? Mark.texts(list).stream() : Stream.of(list.asText("").split(","));
    return names.map(String::strip).filter(name -> !name.isEmpty()).toList();
  }

  private static Set<Option> options(Conversion conversion, JsonNode arguments) {
    Set<Option> options = EnumSet.noneOf(Option.class);
    if (arguments.path("use_notes").asBoolean()) {
      options.add(Option.NOTES);
    }
    if (arguments.path("use_warns").asBoolean()) {
      options.add(Option.WARNINGS);
    }
    if (arguments.path("ignore_notes_text").asBoolean()) {
      options.add(Option.IGNORE_DESCRIPTION_TEXT);
    }
    if (conversion == Conversion.FULL) {
      options.add(Option.NO_STATEMENTS);
    }
    return options;
  }

  private static Element element(JsonNode json) {
    String operation = json.path("op").asText();
    Kind kind =
        switch (operation) {
          case "CALL" -> Kind.CALL;
          case "RET" -> Kind.RETURN;
          case "ASSUME" -> json.path("name").asBoolean() ? Kind.ASSUME : Kind.ASSUME_FALSE;
          case "ASSIGN" -> Kind.ASSIGN;
          case "NOTE" -> Kind.NOTE;
          case "WARN" -> Kind.WARNING;
          default -> throw new IllegalArgumentException("op '" + operation + "' is unknown");
        };
    String text = json.path(operation.equals("ASSUME") ? "source" : "name").asText();
    return new Element(kind, text, json.path("thread").asText());
  }
}
