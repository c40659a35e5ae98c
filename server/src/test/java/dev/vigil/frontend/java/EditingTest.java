package dev.vigil.frontend.java;

import static dev.vigil.frontend.java.Sources.function;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is kept between edits must never show. For a longer run, set {@code -Dvigil.seeds=N}. */
class EditingTest {
  private static final List<String> FILES = List.of("Support", "Classes", "Control", "Values");
  private static final List<String> TYPED =
      List.of(
          "",
          "// a comment",
          "Log.note(7);",
          "Missing.call(",
          "Runnable checks = () -> { assert Log.total > 0; };",
          "}",
          "int extra() { return 1; }",
          "static final int ADDED = 3;",
          "new Counter(1) { public String toString() { return null; } };",
          "Source added = () -> 1;");

  private final Sources sources = new Sources();

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("vigil.seeds", 2));
  }

  @Test
  void anUnchangedMethodIsNotLoweredAgain() {
    String text = "class A {\n void a() {%s}\n void b() { Runnable r = () -> a(); }\n}";
    Function before = function(sources.put("A.java", text.formatted("")).lower("A.java"), "A.b");
    Lowered edited = sources.put("A.java", text.formatted("\nb();\n")).lower("A.java");
    assertThat(function(edited, "A.b").body()).isSameAs(before.body());
    assertThat(function(edited, "A.b").origin().line()).isEqualTo(before.origin().line() + 2);
  }

  @Test
  void lineEndingsChangeNothing() throws IOException {
    String text = Sources.fixture("Classes");
    sources.put("Support.java", Sources.fixture("Support"));
    List<Object> plain = observe(sources.put("Classes.java", text), "Classes");
    assertThat(observe(sources.put("Classes.java", text.replace("\n", "\r\n")), "Classes"))
        .isEqualTo(plain);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyEditGivesWhatAFirstRunGives(int seed) throws IOException {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    Map<String, String> texts = new HashMap<>();
    for (String name : FILES) {
      texts.put(name, Sources.fixture(name));
      sources.put(name + ".java", texts.get(name));
    }
    for (int step = 0; step < 20; step++) {
      String name = FILES.get(random.nextInt(FILES.size()));
      texts.put(
          name, random.nextInt(3) == 0 ? Sources.fixture(name) : edit(texts.get(name), random));
      sources.put(name + ".java", texts.get(name));
      String watched = random.nextBoolean() ? name : FILES.get(random.nextInt(FILES.size()));
      Sources cold = new Sources();
      texts.forEach((each, text) -> cold.put(each + ".java", text));
      List<Object> expected = observe(cold, watched);
      List<Object> actual = observe(sources, watched);
      for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
        assertThat(actual.get(i)).as("step %d, %s", step, watched).isEqualTo(expected.get(i));
      }
      assertThat(actual).hasSameSizeAs(expected);
      assertThat(cold.lower(watched + ".java").problems())
          .noneMatch(problem -> problem.message().startsWith("cannot analyse"));
    }
  }

  private static String edit(String text, Random random) {
    List<String> lines = new ArrayList<>(text.lines().toList());
    int at = random.nextInt(lines.size());
    switch (random.nextInt(4)) {
      case 0 -> lines.remove(at);
      case 1 -> lines.set(at, lines.get(at).replaceFirst("\\d", "8"));
      default -> lines.add(at, TYPED.get(random.nextInt(TYPED.size())));
    }
    return String.join("\n", lines);
  }

  private static List<Object> observe(Sources sources, String name) {
    Lowered lowered = sources.lower(name + ".java");
    List<Object> seen = new ArrayList<>(List.of(lowered.problems()));
    for (Function function : lowered.program().functions()) {
      seen.add(function);
      for (Instruction.Call call : Sources.instructions(function, Instruction.Call.class)) {
        if (call.callee() instanceof Callee.Virtual virtual) {
          seen.add(lowered.program().targets(virtual.signature()));
        } else if (call.callee() instanceof Callee.Direct direct) {
          seen.add(lowered.program().function(direct.signature().symbol()));
        }
      }
    }
    return seen;
  }
}
