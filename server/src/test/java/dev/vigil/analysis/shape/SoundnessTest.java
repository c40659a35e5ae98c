package dev.vigil.analysis.shape;

import static dev.vigil.analysis.shape.Execution.NULL;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the verdicts on random programs and formulas against every input of up to six cells. For a
 * longer run, set {@code -Dvigil.seeds}.
 */
class SoundnessTest {
  private static final int SEEDS = Integer.getInteger("vigil.seeds", 40);
  private static final int FORMULAS = 6;
  private static final int MAX_CELLS = 6;

  /** A variable that a formula names stays set, as all do in an {@link Execution}. */
  private static final String NAMES_ALL = " & ({head == a} | {b == b} | true)";

  @TempDir Path root;
  private final Map<String, Integer> tally = new TreeMap<>();

  @ParameterizedTest
  @CsvSource({"SLL, next", "DLL, next prev", "BT, left right"})
  void whatIsSatisfiedHoldsAndWhatIsConfirmedHappens(String shape, String links) {
    List<String> fields = List.of(links.split(" "));
    List<List<Map<String, Integer>>> inputs = inputs(fields);
    Project project = new Project(root);
    project.write("vigil.json", "{\"version\": 1, \"budgets\": {\"steps\": 40000}}");
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed * 31L + shape.hashCode());
      RandomProgram program = RandomProgram.of(random, fields);
      List<RandomFormula> formulas =
          IntStream.range(0, FORMULAS)
              .mapToObj(i -> new RandomFormula.Maker(random, shape, fields, i % 2 == 1).next())
              .toList();
      String source = source(fields, program, formulas);
      project.write("Cell.java", source);
      Run run = Run.json(root, "--only", "shape");
      assertThat(run.errors()).as(source).isEmpty();
      assertThat(run.list("problems")).as(source).isEmpty();
      List<JsonNode> properties = run.list("properties").toList();
      List<Execution> runs = inputs.stream().map(it -> new Execution(program, fields, it)).toList();
      for (int i = 0; i < FORMULAS; i++) {
        RandomFormula formula = formulas.get(i);
        judge(properties.get(i), runs, each -> fails(formula, each), source);
      }
      judge(properties.getLast(), runs, each -> each.crashed, source);
    }
    System.out.println(shape + " " + tally);
    assertThat(tally.get("satisfied")).isGreaterThan(SEEDS);
    assertThat(tally.get("confirmed")).isGreaterThan(SEEDS);
  }

  private void judge(
      JsonNode property, List<Execution> runs, Predicate<Execution> fails, String source) {
    String verdict =
        property.get("confirmed").asBoolean() ? "confirmed" : property.get("verdict").asText();
    tally.merge(verdict, 1, Integer::sum);
    boolean failed = runs.stream().anyMatch(fails);
    String description = property.get("formula") + " of\n" + source;
    if (verdict.equals("satisfied")) {
      assertThat(failed).as("fails, though satisfied: %s", description).isFalse();
    } else if (verdict.equals("confirmed") && runs.stream().allMatch(it -> it.loopStart >= 0)) {
      assertThat(failed).as("never fails, though confirmed: %s", description).isTrue();
    }
  }

  private static boolean fails(RandomFormula formula, Execution run) {
    int marks = formula.needsMark() ? run.states.getFirst().cells().size() : 1;
    return run.loopStart >= 0
        && IntStream.range(0, marks).anyMatch(mark -> !formula.meaning().along(run, mark)[0]);
  }

  private static String source(
      List<String> fields, RandomProgram program, List<RandomFormula> formulas) {
    StringBuilder text =
        new StringBuilder("class Cell {\nCell " + String.join(", ", fields) + ";\n");
    formulas.forEach(formula -> text.append("//@ ltl " + formula.text() + NAMES_ALL + ";\n"));
    return text + program.mainText("run") + "\n" + program.helperText("run") + "\n}\n";
  }

  /** Every list or tree, with its first cell first. */
  private static List<List<Map<String, Integer>>> inputs(List<String> fields) {
    List<List<Map<String, Integer>>> inputs = new ArrayList<>();
    for (int size = 0; size <= MAX_CELLS; size++) {
      inputs.addAll(fields.contains("next") ? List.of(list(size, fields)) : trees(0, size));
    }
    return inputs;
  }

  private static List<Map<String, Integer>> list(int size, List<String> fields) {
    List<Map<String, Integer>> cells = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      cells.add(new HashMap<>(Map.of("next", i + 1 < size ? i + 1 : NULL, "prev", i - 1)));
      cells.getLast().keySet().retainAll(fields);
    }
    return cells;
  }

  private static List<List<Map<String, Integer>>> trees(int first, int size) {
    List<List<Map<String, Integer>>> trees =
        new ArrayList<>(size == 0 ? List.of(List.of()) : List.of());
    for (int low = 0; low < size; low++) {
      for (List<Map<String, Integer>> left : trees(first + 1, low)) {
        for (List<Map<String, Integer>> right : trees(first + 1 + low, size - 1 - low)) {
          List<Map<String, Integer>> cells = new ArrayList<>();
          cells.add(
              Map.of(
                  "left", left.isEmpty() ? NULL : first + 1,
                  "right", right.isEmpty() ? NULL : first + 1 + low));
          cells.addAll(left);
          cells.addAll(right);
          trees.add(cells);
        }
      }
    }
    return trees;
  }
}
