package dev.vigil;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Follows a page of the manual from top to bottom, in a folder that has the demos. What is done
 * with a fenced block depends on the words after its fence:
 *
 * <ul>
 *   <li>a language and a file name: it is saved under that name, and has no error but the files
 *       that it names being absent
 *   <li>{@code c} or {@code java}: it is checked, and each comment after code quotes, in parts
 *       between colons, what is said of that line; a finding needs such a comment
 *   <li>{@code sh}: its {@code cd} and {@code vigil} commands run without trouble
 *   <li>{@code console}: likewise, and print the lines below them, where {@code ...} skips some
 *   <li>{@code text}: nothing
 * </ul>
 */
class ExamplesTest {
  private static final Path TOP = Path.of("..");
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*) ?(\\S*)\n(.*?)^```$");
  private static final Pattern COMMENT = Pattern.compile("\\S +// (?!vigil-ignore)(.*)$");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|#.*|(\\S+)");
  private static final Pattern OPTION = Pattern.compile("(?<![\\w-])--[a-z][a-z-]*");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "README.md",
        "docs/cli.md",
        "docs/invariants.md",
        "docs/monitors.md",
        "docs/rules/ltl-violation.md",
        "docs/safety.md",
        "docs/settings.md",
        "docs/shapes.md",
        "docs/specs.md",
        "docs/triage.md"
      })
  void thePagesExamplesHold(String page) throws IOException {
    for (String demo : List.of("c-cache", "java-ledger", "shapes")) {
      new Project(folder.resolve("test-workspaces").resolve(demo)).copyDemo(demo);
    }
    List<MatchResult> blocks =
        BLOCK.matcher(Files.readString(TOP.resolve(page))).results().toList();
    assertThat(blocks).isNotEmpty();
    blocks.forEach(block -> follow(block.group(1), block.group(2), block.group(3)));
  }

  @Test
  void theManualNamesEveryOptionAndNoOthers() throws IOException {
    Set<String> offered = new TreeSet<>();
    addOptions(List.of(), offered);
    assertThat(options(Files.readString(TOP.resolve("docs/cli.md")))).isSubsetOf(offered);
    Set<String> documented = new TreeSet<>();
    try (Stream<Path> pages = Files.list(TOP.resolve("docs"))) {
      for (Path page : pages.filter(file -> file.toString().endsWith(".md")).toList()) {
        documented.addAll(options(Files.readString(page)));
      }
    }
    assertThat(offered).isSubsetOf(documented);
  }

  private void addOptions(List<String> command, Set<String> options) {
    String help = vigil(with(command, "--help")).out();
    options.addAll(options(help.replace("--[no-]", "--no-verdicts --")));
    Stream.of(help.split("Commands:\n"))
        .skip(1)
        .flatMap(list -> Pattern.compile("(?m)^  (\\w+)").matcher(list).results())
        .forEach(name -> addOptions(with(command, name.group(1)), options));
  }

  private static List<String> with(List<String> words, String last) {
    return Stream.concat(words.stream(), Stream.of(last)).toList();
  }

  private static Set<String> options(String text) {
    return OPTION.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
  }

  private void follow(String language, String name, String text) {
    if (!name.isEmpty()) {
      new Project(folder).write(name, text);
      new Project(folder).write("empty.c", "void nothing(void) {}\n");
      assertThat(Run.json(folder, "empty.c").errors())
          .allMatch(it -> it.endsWith("does not exist"));
      return;
    }
    switch (language) {
      case "c", "java" -> check("Example." + language, text);
      case "sh" -> text.lines().forEach(this::run);
      case "console" -> Stream.of(text.split("(?m)^\\$ ")).skip(1).forEach(this::replay);
      default -> assertThat(language).as("the kind of the block%n%s", text).isEqualTo("text");
    }
  }

  private void check(String name, String source) {
    new Project(folder).write(name, source);
    String out = vigil(List.of("check", "--verdicts", name)).out();
    assertThat(out).doesNotContain(": problem: ");
    List<String> lines = source.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String place = name + ":" + (i + 1) + ":";
      // An excerpt would quote the comment itself.
      String said =
          Stream.of(out.replaceAll("(?m)^ *\\d* \\| .*\n", "").split("\n(?! )"))
              .filter(paragraph -> paragraph.startsWith(place))
              .collect(Collectors.joining("\n"));
      COMMENT
          .matcher(lines.get(i))
          .results()
          .findFirst()
          .ifPresentOrElse(
              comment -> assertThat(said).as(out).contains(comment.group(1).split(": ")),
              () -> assertThat(said).doesNotContain(": error: ", ": warning: "));
    }
  }

  private void replay(String session) {
    String printed = plain(run(session.lines().findFirst().orElseThrow()));
    String expected = plain(session.substring(session.indexOf('\n')));
    assertThat(printed)
        .matches(
            Stream.of(expected.split(" ?(?<!\\S)\\.\\.\\.(?!\\S) ?", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")));
  }

  /** The manual wraps long lines. */
  private static String plain(String text) {
    return text.strip().replaceAll("\\s+", " ");
  }

  /** What a command prints; nothing if it is another program's. */
  private String run(String command) {
    List<String> words = new ArrayList<>();
    WORD.matcher(command)
        .results()
        .filter(word -> !word.group().startsWith("#"))
        .forEach(word -> words.add(word.group(word.group(1) == null ? 2 : 1)));
    if (command.startsWith("cd ")) {
      folder = folder.resolve(words.getLast());
    }
    if (words.isEmpty() || !words.getFirst().matches("(\\./)?vigil")) {
      return "";
    }
    Run run = vigil(words.subList(1, words.size()));
    return run.err() + run.out();
  }

  private Run vigil(List<String> arguments) {
    Run run = Run.of(folder, arguments.toArray(String[]::new));
    assertThat(run.status()).as("%s%n%s%s", arguments, run.out(), run.err()).isLessThan(2);
    return run;
  }
}
