package dev.vigil.analysis.shape;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttestorFilesTest {
  private static final String CODE =
      """
      package demo;
      public class Item {
        Item link, a, b;
        static Item reverse(Item head) {
          Item done = null;
          while (head != null) { Item rest = head.link; head.link = done; done = head; head = rest; }
          return done;
        }
        static void walk(Item head) { for (Item at = head; at != null; at = at.link) {} }
        static Item grow(int n) {
          Item head = new Item();
          while (n-- > 0) { Item first = new Item(); first.link = head; head = first; }
          return head;
        }
        static Item callsGrow() { return grow(3); }
        static native Item shuffle(Item head);
        static Item callsShuffle(Item head) { return shuffle(head); }
        static void zigzag(Item at) { while (at.a != null) { at = at.b; } }
        static Item swap(Item root) { Item t = root.a; root.a = root.b; root.b = t; return root; }
        static Item prune(Item root) { root.a = null; return root; }
      }
      """;

  private static final String LISTS =
      "--predefined-grammar SLList --rename ListNode=demo.Item next=link ";
  private static final String LIST = LISTS + "--initial list.json --admissible-abstraction ";

  /** With the trailing commas that Attestor's own files have. */
  private static final String LIST_HEAP =
      """
      {"nodes": [{"type": "NULL", "number": 1}, {"type": "ListNode", "number": 1},],
       "externals": [],
       "variables": [{"name": "null", "target": 0}, {"name": "@parameter0:", "target": 1},],
       "selectors": [],
       "hyperedges": [{"label": "RefSLList", "tentacles": [1, 0]}],}
      """;

  /** Trees in which all leaves are equally deep, under names that mean nothing to the analysis. */
  private static final String PERFECT_TREES =
      """
      [{"nonterminal": "Full", "rank": 2, "index": ["Leaf"], "rules": [
        {"nodes": [{"type": "NULL", "number": 1}, {"type": "Item", "number": 1}],
         "externals": [0, 1], "variables": [], "hyperedges": [],
         "selectors": [{"label": "a", "origin": 1, "target": 0}, {"label": "b", "origin": 1, "target": 0}]}]},
       {"nonterminal": "Full", "rank": 2, "index": ["up", "()"], "rules": [
        {"nodes": [{"type": "NULL", "number": 1}, {"type": "Item", "number": 3}],
         "externals": [0, 1], "variables": [],
         "selectors": [{"label": "a", "origin": 1, "target": 2}, {"label": "b", "origin": 1, "target": 3}],
         "hyperedges": [{"label": "Full", "index": ["()"], "tentacles": [0, 2]},
                        {"label": "Full", "index": ["()"], "tentacles": [0, 3]}]}]}]
      """;

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void writeFiles() {
    project = new Project(root);
    project.write("code/demo/Item.java", CODE);
    project.write("list.json", LIST_HEAP);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          reverse # G ({terminated} -> {L(RefSLList)})                   # satisfied
          reverse # G { L(RefSLList) }                                   # violated
          reverse # {head != null}                                       # violated
          reverse # X {head != null}                                     # satisfied
          reverse # G ({terminated} -> {done != null})                   # violated
          reverse # G ({terminated} -> !{done == null})                  # satisfied
          reverse # G ((X {terminated} & !{terminated}) -> {done != null}) # satisfied
          reverse # (GF {terminated} -> F {visited(done)})               # satisfied
          reverse # (GF {terminated} -> F {visited(rest)})               # violated
          reverse # F {visited}                                          # satisfied
          reverse # FG !{identicNeighbours}                              # violated
          reverse # (!{head == null} U {done != null})                   # satisfied
          reverse # ({terminated} R !{head == null})                     # violated
          reverse # G ({terminated} -> {isReachable(return,null,[link])}) # satisfied
          reverse # G !{isReachable(head,head)}                          # satisfied
          reverse # G ({terminated} -> {null == return.link})            # violated
          walk    # G ({terminated} -> {L(RefSLList)})                   # violated
          walk    # G ({terminated} -> {SLL})                            # satisfied
          walk    # G {identicNeighbours}                                # satisfied
          walk    # F {terminated}                                       # satisfied
          """)
  void followsAttestorsSemantics(String method, String formula, String verdict) {
    Run run = check(method, LIST, "--ltl", formula);
    assertThat(verdicts(run))
        .containsExactlyInAnyOrder(formula + " " + verdict, "memory-safe satisfied");
    assertThat(run.list("findings").map(it -> it.get("severity").asText()))
        .hasSize(verdict.equals("violated") ? 1 : 0)
        .allMatch("error"::equals);
  }

  @Test
  void keepsGarbageIfAskedTo() {
    Run run = check("walk", LIST + "--no-garbage-collector --model-checking \"G {L(RefSLList)}\"");
    assertThat(verdicts(run)).contains("G {L(RefSLList)} satisfied");
  }

  @Test
  void readsPredicatesAndSymbolicHeaps() {
    project.write(
        "even.sid",
        """
        Even(x{Item}, !y{Item})
        <= m{Item} | x.link -> m * m.link -> y
        <= m{Item} z{Item} | x.link -> m * m.link -> z * Even(z, y)
        <= z{Item} | Even(x, z) * Even(z, y);
        """);
    project.write("even.sl", "Start(head{Item}) <= x{Item} | Even(x, null) * x = head * emp;");
    String options = "--inductive-predicates even.sid --initial-heap even.sl -a ";
    assertThat(verdicts(check("reverse", options, "--ltl", "G ({terminated} -> {L(Even)})")))
        .contains("G ({terminated} -> {L(Even)}) satisfied");
    assertThat(verdicts(check("reverse", options, "--ltl", "G !{return.link == null}")))
        .contains("G !{return.link == null} satisfied");
  }

  @ParameterizedTest
  @CsvSource({
    "zigzag, , satisfied",
    "swap, G ({terminated} -> {btree}), satisfied",
    "prune, G ({terminated} -> {btree}), violated"
  })
  void followsIndicesWhateverTheirNames(String method, String formula, String verdict) {
    project.write("full.json", PERFECT_TREES);
    project.write(
        "tree.json",
        LIST_HEAP
            .replace("ListNode", "Item")
            .replace(
                "\"RefSLList\", \"tentacles\": [1, 0]",
                "\"Full\", \"index\": [\"_N\"], \"tentacles\": [0, 1]"));
    String options = "--indexed --grammar full.json --initial tree.json -a ";
    Run run = formula == null ? check(method, options) : check(method, options, "--ltl", formula);
    assertThat(verdicts(run)).contains((formula == null ? "memory-safe" : formula) + " " + verdict);
  }

  @Test
  void takesAContractForCodeWithoutABody() {
    String formula = "G ({terminated} -> {L(RefSLList)})";
    assertThat(verdicts(check("callsShuffle", LIST, "--ltl", formula)))
        .contains(formula + " unknown");
    project.write(
        "shuffle.json",
        """
        {"method": "<demo.Item: demo.Item shuffle(demo.Item)>",
         "contracts": [{"precondition": %s, "postconditions": [%s]}]}
        """
            .formatted(LIST_HEAP, LIST_HEAP.replace("@parameter0:", "@return")));
    Run run = check("callsShuffle", LIST + "--contract shuffle.json", "--ltl", formula);
    assertThat(verdicts(run)).contains(formula + " satisfied");
    assertThat(run.out()).contains("the contracts given for demo.Item.shuffle(demo.Item) hold");
  }

  @ParameterizedTest
  @CsvSource({
    "grow, --max-heap 5, a heap grows past 5 nodes",
    "callsGrow, --max-heap 5, a heap grows past 5 nodes",
    "grow, --max-state-space 3, more than 3 states",
    "walk, , what 'at' points to is not modelled"
  })
  void namesTheLimitThatItHit(String method, String option, String reason) {
    Run run = check(method, option == null ? "" : option, "--ltl", "G !{return == null}");
    assertThat(run.list("properties"))
        .hasSize(2)
        .allSatisfy(
            property -> {
              assertThat(property.get("verdict").asText()).isEqualTo("unknown");
              assertThat(property.get("reason").asText()).contains(reason);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          --frobnicate                       # 4:1  # unknown option
          --max-heap many                    # 4:12 # must be a number
          --grammar                          # 4:1  # needs a value
          --grammar missing.json             # 4:11 # no such file
          --predefined-grammar Ring          # 4:22 # the predefined grammars are
          --rename Item                      # 4:10 # old=new
          --description "open                # 4:15 # never closed
          --method nothing                   # 4:10 # has no method
          --class Other                      # 4:9  # no .java file
          --classpath nowhere                # 4:13 # no such folder
          --model-checking "G {termnated}"   # 4:22 # unknown atom
          --model-checking "G ({L(Ring)})"   # 4:23 # no shape 'Ring'
          """)
  void placesMistakesInTheSettings(String option, String place, String message) {
    assertError(check("walk", option), "settings/run.attestor:" + place, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          "target": 1    # "target": 7      # 3:82 # there is no node 7
          "selectors"    # "fields"         # 1:1  # "selectors" is missing
          RefSLList      # Ring             # 5:27 # no grammar defines Ring
          [1, 0]         # [1]              # 5:27 # needs 2 tentacles
          "externals":   # "externals"      # 2:14 # invalid JSON
          """)
  void placesMistakesInAHeap(String right, String wrong, String place, String message) {
    project.write("list.json", LIST_HEAP.replace(right, wrong));
    assertError(check("walk", LIST), "list.json:" + place, message);
  }

  @Test
  void placesMistakesInPredicates() {
    project.write("bad.sid", "P(x{Item})\n<= x.link -> y;");
    assertError(check("walk", "-sid bad.sid"), "bad.sid:2:14", "y is not declared");
    project.write("bad.sid", "P(!x{Item})\n<= x.link -> null;");
    assertError(check("walk", "-sid bad.sid"), "bad.sid:1:1", "no reduction tentacle");
  }

  @Test
  void readsFilesAsUsersSaveThem() {
    project.write("my café/list.json", "\uFEFF" + LIST_HEAP.replace("\n", "\r\n"));
    project.write(
        "my café/RUN.ATTESTOR",
        "\uFEFF# a comment\r\n--classpath code --class demo.Item --method walk\r\n"
            + LISTS
            + "--initial \"my café/list.json\"\r\n");
    assertThat(verdicts(Run.json(root, "my café"))).containsExactly("memory-safe satisfied");
  }

  @Test
  void resolvesPathsAgainstTheRootPath() {
    project.write("other/code/demo/Item.java", CODE.replace("at != null", "head != null"));
    project.write("other/list.json", LIST_HEAP);
    assertThat(verdicts(check("walk", LIST, "--root-path", "other")))
        .containsExactly("memory-safe violated");
  }

  @Test
  void suppliesAMissingSemicolonAndSaysSo() {
    project.write("code/demo/Item.java", CODE.replace("head = rest; }", "head = rest\n}"));
    Run run = check("reverse", LIST);
    assertThat(verdicts(run)).containsExactly("memory-safe satisfied");
    assertThat(run.list("problems").map(it -> it.get("message").asText()))
        .containsExactly("a semicolon is missing here, and is taken as read");
  }

  @Test
  void givesTheStateSpaceOnRequest() {
    Run run = check("callsGrow", LISTS, "--state-spaces", "--ltl", "G {return == null}");
    JsonNode explored = run.list("explorations").findFirst().orElseThrow().get("explored");
    JsonNode space = explored.at("/spaces/0");
    assertThat(space.get("states")).hasSize(space.at("/sizes/states").asInt()).isNotEmpty();
    assertThat(space.at("/procedures/1/finals")).isNotEmpty();
    assertThat(explored.at("/functions/1/name").asText()).isEqualTo("Item.grow");
    assertThat(explored.at("/properties/0/counterexamples/0/steps")).isNotEmpty();
    assertThat(explored.get("rules")).hasSize(3);
    assertThat(explored.get("milliseconds").has("generating")).isTrue();
  }

  private Run check(String method, String options, String... arguments) {
    project.write(
        "settings/run.attestor",
        "--classpath \"code\"\n--class \"demo.Item\"\n--method \""
            + method
            + "\"\n"
            + options
            + "\n");
    return Run.json(
        root,
        Stream.concat(Stream.of("settings/run.attestor"), Stream.of(arguments))
            .toArray(String[]::new));
  }

  private static void assertError(Run run, String place, String message) {
    assertThat(
            run.list("errors")
                .map(it -> it.get("file").asText() + ":" + it.get("line") + ":" + it.get("column")))
        .containsExactly(place);
    assertThat(run.errors().getFirst()).contains(message);
    assertThat(run.status()).isEqualTo(2);
  }

  private static List<String> verdicts(Run run) {
    assertThat(run.errors()).isEmpty();
    return run.list("properties")
        .map(it -> it.get("formula").asText() + " " + it.get("verdict").asText())
        .toList();
  }
}
