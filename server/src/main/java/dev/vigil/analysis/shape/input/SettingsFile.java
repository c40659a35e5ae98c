package dev.vigil.analysis.shape.input;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options in an Attestor settings file. */
public final class SettingsFile {
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)(\"?)|[^\\s\"]+");
  private static final Pattern OPTION = Pattern.compile("--?[a-zA-Z].*");
  private static final int DEFAULT_MAX_STATES = 5000;
  private static final int DEFAULT_MAX_HEAP = 50;
  private static final int LARGEST_HEAP = 10_000;

  /** A word, without its quotes. */
  public record Word(String text, Location location) {}

  public enum Option {
    DESCRIPTION("description d", 1),
    ROOT_PATH("root-path rp", 1),
    CLASSPATH("classpath cp", 1),
    CLASS("class c", 1),
    METHOD("method m", 1),
    GRAMMAR("grammar g", 1),
    PREDEFINED_GRAMMAR("predefined-grammar pg", 1),
    INDUCTIVE_PREDICATES("inductive-predicates sid", 1),
    INITIAL("initial i", 1),
    INITIAL_HEAP("initial-heap ih", 1),
    CONTRACT("contract", 1),
    RENAME("rename r", Integer.MAX_VALUE),
    MODEL_CHECKING("model-checking mc", 1),
    MAX_STATE_SPACE("max-state-space ms", 1),
    MAX_HEAP("max-heap mh", 1),
    ADMISSIBLE(
        "admissible-abstraction a admissible-constants admissible-markings admissible-full"
            + " canonical",
        0),
    NO_RULE_COLLAPSING("no-rule-collapsing", 0),
    POST_PROCESSING("post-processing", 0),
    NO_GARBAGE_COLLECTOR("no-garbage-collector ngc", 0),
    /** An index is used wherever a grammar has one, and the rest is about Attestor's own log. */
    NO_EFFECT("indexed verbose v quiet q debug", 0),
    EXPORT("export e export-grammar export-large-states export-contracts save-contracts", 1);

    private final String names;
    private final int mostValues;

    Option(String names, int mostValues) {
      this.names = names;
      this.mostValues = mostValues;
    }
  }

  private record Use(Option option, Word name, List<Word> values) {}

  private final SourceText source;
  private final List<Use> uses = new ArrayList<>();
  private final List<Problem> errors = new ArrayList<>();

  public SettingsFile(SourceText source) {
    this.source = source;
    List<Word> values = new ArrayList<>();
    int room = 0;
    for (Matcher word = WORD.matcher(withoutComments()); word.find(); ) {
      boolean quoted = word.group(1) != null;
      int group = quoted ? 1 : 0;
      Word next = new Word(word.group(group), source.location(word.start(group), word.end(group)));
      if (quoted && word.group(2).isEmpty()) {
        error(source.location(word.start(), word.start() + 1), "this quote is never closed");
      }
      if (!quoted && OPTION.matcher(next.text).matches()) {
        values = new ArrayList<>();
        room = open(next, values);
      } else if (values.size() < room) {
        values.add(next);
      } else {
        error(next.location, "expected an option, but found '" + next.text + "'");
      }
    }
    uses.stream()
        .filter(use -> use.option.mostValues > 0 && use.values.isEmpty())
        .forEach(use -> error(use.name.location, use.name.text + " needs a value"));
  }

  /** Those found so far: reading an option's value may add more. */
  public List<Problem> errors() {
    return errors;
  }

  /** The values of these options, in the order of the file. */
  public List<Word> all(Option option) {
    return uses.stream()
        .filter(use -> use.option == option)
        .flatMap(use -> use.values.stream())
        .toList();
  }

  /** The options among these that are given, each with a value, in the order of the file. */
  public List<Map.Entry<Option, Word>> inOrder(List<Option> options) {
    return uses.stream()
        .filter(use -> options.contains(use.option) && !use.values.isEmpty())
        .map(use -> Map.entry(use.option, use.values.getFirst()))
        .toList();
  }

  public Optional<Word> last(Option option) {
    return all(option).reversed().stream().findFirst();
  }

  public Optional<Word> required(Option option) {
    if (!has(option)) {
      error(source.location(0, 0), "--" + option.names.split(" ", 2)[0] + " is missing");
    }
    return last(option);
  }

  public Options options() {
    return new Options(
        has(Option.ADMISSIBLE),
        !has(Option.NO_RULE_COLLAPSING),
        has(Option.POST_PROCESSING),
        !has(Option.NO_GARBAGE_COLLECTOR),
        number(Option.MAX_STATE_SPACE, DEFAULT_MAX_STATES),
        Math.min(number(Option.MAX_HEAP, DEFAULT_MAX_HEAP), LARGEST_HEAP));
  }

  public Renaming renaming() {
    Renaming renaming = new Renaming(new HashMap<>(), new HashMap<>());
    for (Use use : uses) {
      Map<String, String> fields = null;
      for (Word word : use.option == Option.RENAME ? use.values : List.<Word>of()) {
        String[] sides = word.text.split("=", -1);
        if (sides.length != 2 || sides[0].isEmpty() || sides[1].isEmpty()) {
          error(word.location, "a renaming is written old=new");
        } else if (fields == null) {
          renaming.types().put(sides[0], sides[1]);
          fields = renaming.fieldsByType().computeIfAbsent(sides[0], _ -> new HashMap<>());
        } else {
          fields.put(sides[0], sides[1]);
        }
      }
    }
    return renaming;
  }

  /** Notes an option, and gives how many values may follow. */
  private int open(Word name, List<Word> values) {
    String bare = name.text.replaceFirst("^--?", "");
    for (Option option : Option.values()) {
      if (List.of(option.names.split(" ")).contains(bare)) {
        uses.add(new Use(option, name, values));
        return option.mostValues;
      }
    }
    error(name.location, "unknown option " + name.text);
    return Integer.MAX_VALUE;
  }

  private boolean has(Option option) {
    return uses.stream().anyMatch(use -> use.option == option);
  }

  private int number(Option option, int usual) {
    Word word = last(option).orElse(null);
    if (word != null && !word.text.matches("0*[1-9]\\d{0,8}")) {
      error(word.location, "this must be a number from 1 to 999999999");
      return usual;
    }
    return word == null ? usual : Integer.parseInt(word.text);
  }

  private String withoutComments() {
    return Pattern.compile("(?m)^#.*")
        .matcher(source.text())
        .replaceAll(comment -> " ".repeat(comment.group().length()));
  }

  private void error(Location location, String message) {
    errors.add(new Problem(location, message));
  }
}
