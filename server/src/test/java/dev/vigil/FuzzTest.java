package dev.vigil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.vigil.analysis.invariant.grammar.Grammar;
import dev.vigil.analysis.invariant.problem.ConditionFile;
import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.ltl.FormulaParser;
import dev.vigil.source.Location;
import dev.vigil.source.MalformedText;
import dev.vigil.triage.witness.Witnesses;
import dev.vigil.workspace.Checkers;
import dev.vigil.workspace.engine.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/**
 * Damages a good file of each kind that users write. It must be read, or refused in the way that
 * its reader promises. For a longer run, set {@code jqwik.tries.default}.
 */
class FuzzTest {
  private static final Pattern TOKEN = Pattern.compile("(?s)\\\\?\\w+|\\s+|.");
  private static final List<String> STRANGERS =
      List.of(
          "",
          "",
          "0",
          "-1",
          "2147483648",
          "9".repeat(30),
          "1e999",
          "0x",
          "null",
          "true",
          "[]",
          "{}",
          "()",
          "\"\"",
          "\"",
          "'",
          "\\",
          "\0",
          "\r",
          "\n",
          "é",
          "\uD83D\uDE00",
          "/*",
          "//",
          "*",
          "%",
          "$1",
          "..",
          "(".repeat(3000));
  private static final String CALLER =
      """
      struct node { struct node *next; int key; };
      void *f(struct node *p, int n);
      int caller(struct node *p) { return f(p, 1) != 0; }
      """;

  /** Puts a stranger, or another token of the text, in place of a token or before it. */
  record Slip(int place, int donor, boolean replaces) {}

  private Project project;

  @BeforeProperty
  void makeFolder() throws IOException {
    project = new Project(Files.createTempDirectory("fuzz"));
  }

  @AfterProperty
  void removeFolder() {
    new Scratch(project.root()).remove();
  }

  @Provide
  Arbitrary<List<Slip>> slips() {
    Arbitrary<Integer> any =
        Arbitraries.integers()
            .between(0, 9999)
            .withDistribution(RandomDistribution.uniform())
            .withoutEdgeCases();
    return Combinators.combine(any, any, Arbitraries.of(true, false))
        .as(Slip::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(3);
  }

  private static String sample(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources/fuzz", name));
  }

  private static String damaged(String name, List<Slip> slips) throws IOException {
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(sample(name)).results().map(MatchResult::group).toList());
    for (Slip slip : slips) {
      List<String> donors = slip.donor % 2 == 0 ? STRANGERS : tokens;
      int place = slip.place % tokens.size();
      tokens.set(
          place,
          donors.get(slip.donor / 2 % donors.size()) + (slip.replaces ? "" : tokens.get(place)));
    }
    return String.join("", tokens);
  }

  private static void assertReadOrRefused(String text, Class<?> refusal, ThrowingCallable reader) {
    Throwable thrown = catchThrowable(reader);
    if (thrown != null) {
      assertThat(thrown).as(text).isInstanceOf(refusal);
    }
  }

  private void assertChecked(String name, String text) {
    project.write(name, text);
    Run run = Run.of(project.root(), "check", name.endsWith(".c") ? name : "a.c");
    assertThat(run.status()).isBetween(0, 2);
    assertThat(run.out() + run.err())
        .as(text)
        .contains(" in ")
        .doesNotContain("internal error", "Exception", "analysis failed");
  }

  @Property(seed = "1")
  void checkers(@ForAll("slips") List<Slip> slips) throws IOException {
    for (String name : List.of("a.spec", "a.monitor.json", "specs.json")) {
      Path file = Path.of("/.vigil", name);
      String text = damaged(name, slips);
      assertThat(Checkers.load(Map.of(file, text)).problems())
          .as(text)
          .allMatch(it -> it.location().file().equals(file.toString()));
    }
  }

  @Property(seed = "1")
  void formulas(@ForAll("slips") List<Slip> slips) throws IOException {
    String text = damaged("formula.ltl", slips);
    assertReadOrRefused(
        text, BadInput.class, () -> FormulaParser.parse(text, Location.at("a.c", 1, 1)));
  }

  @Property(seed = "1")
  void invariantGrammars(@ForAll("slips") List<Slip> slips) throws IOException {
    String text = damaged("a.grammar", slips);
    assertReadOrRefused(text, MalformedText.class, () -> Grammar.parse(text));
  }

  @Property(seed = "1")
  void conditionFiles(@ForAll("slips") List<Slip> slips) throws IOException {
    String text = damaged("a.sl", slips);
    assertReadOrRefused(text, MalformedText.class, () -> new ConditionFile(text));
  }

  @Property(seed = "1")
  void witnesses(@ForAll("slips") List<Slip> slips) throws IOException {
    for (String name : List.of("a.graphml", "a.yml")) {
      String text = damaged(name, slips);
      Path file = project.write(name, text);
      assertReadOrRefused(text, IOException.class, () -> new Witnesses(project.root()).read(file));
    }
  }

  @Property(seed = "1")
  void comments(@ForAll("slips") List<Slip> slips) throws IOException {
    assertChecked(
        "a.c",
        CALLER
            + "/*@ "
            + damaged("contract.acsl", slips)
            + " */\nvoid *f(struct node *p, int n) { return p; }\n");
  }

  @Property(seed = "1")
  void settingsAndSpecsInUse(@ForAll("slips") List<Slip> slips) throws IOException {
    List<String> names =
        List.of("vigil.json", "compile_commands.json", ".vigil/a.spec", ".vigil/specs.json");
    project.write("a.c", CALLER);
    String name = names.get(slips.getFirst().donor / 2 % names.size());
    assertChecked(name, damaged(name.replace(".vigil/", ""), slips));
    Files.delete(project.root().resolve(name));
  }

  @Property(seed = "1")
  void attestorFiles(@ForAll("slips") List<Slip> slips) throws IOException {
    List<String> names = List.of("a.attestor", "list.sid", "start.json");
    for (String name : names) {
      project.write(name, sample(name));
    }
    project.write(
        "src/Node.java", "class Node { Node next; static Node first(Node list) { return list; } }");
    String name = names.get(slips.getFirst().donor / 2 % names.size());
    String text = damaged(name, slips);
    project.write(name, text);
    Run run = Run.of(project.root(), "check", "a.attestor");
    assertThat(run.out() + run.err())
        .as(text)
        .contains(" in ")
        .doesNotContain("internal error", "Exception");
  }
}
