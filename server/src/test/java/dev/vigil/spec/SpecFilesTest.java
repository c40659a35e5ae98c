package dev.vigil.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.Tool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Specs as users meet them: in headers, in files, and written by Vigil. */
class SpecFilesTest {
  private static final String INT = "{'tag':'Int','contents':32}";
  private static final String ANY_INT = "{'tag':'Int','contents':[]}";
  private static final String INT_POINTER =
      "{'tag':'Ptr','contents':{'tag':'Full','contents':" + INT + "}}";
  private static final String INFERRED =
      """
      #include <stdlib.h>
      unsigned long strlen(const char *);
      struct node { struct node *next; int value; };
      int set(struct node *n, int k) { n->value = 1; return 10 / k; }
      int flagged(int *p, int flag) { return flag ? *p : 0; }
      void zero(char *b, int n) { for (int i = 0; i < n; i++) b[i] = 0; }
      char raw(void *p) { return *(char *) p; }
      unsigned long length(const char *s) { return strlen(s); }
      void release(int *p) { free(p); }
      int call(int (*f)(void)) { return f(); }
      int user(void) { struct node n; char b[3]; set(&n, 2); zero(b, 3); return n.value + flagged(0, 0) > 0; }
      """;

  @TempDir Path folder;

  private Path write(String name, String text) {
    return new Project(folder).write(name, text);
  }

  private void json(String text) {
    write("specs.json", text.replace('\'', '"'));
  }

  private static String spec(
      String arguments, String clobbers, String globals, String result, String tag) {
    return ("{'Pre':{'ArgPreconds':[%s]},'PreSound':'Precise','PostSound':'%s',\n"
            + "'Post':{'ArgClobbers':[%s],'GlobalClobbers':{%s}%s}}")
        .formatted(
            arguments, tag, clobbers, globals, result.isEmpty() ? "" : ",'ReturnValue':" + result);
  }

  private static String pointer(String target) {
    return "{'tag':'Ptr','contents':[[]," + target + "]}";
  }

  private static String compared(String op, long value) {
    return "{'tag':'Int','contents':[{'tag':'BVCmp','contents':['%s',32,%d]}]}"
        .formatted(op, value);
  }

  private static String clobber(String value) {
    return "{'ValueType':%s,'ValueCursor':{'tag':'Here'},'Value':%s}".formatted(INT_POINTER, value);
  }

  private static List<String> verdicts(Run run) {
    return run.list("functions").map(it -> it.get("verdict").asText()).toList();
  }

  @Test
  void jsonSpecMakesAResultValidIfItsTagIsAdmitted() {
    write("a.c", "int *f(void);\nint main(void) { *f() = 5; return 0; }\n");
    String block = pointer("{'tag':'Allocated','contents':1}");
    json(
        "{'f':["
            + spec("", "", "", "{'Type':" + INT_POINTER + ",'Value':" + block + "}", "Overapprox")
            + "]}");
    assertThat(verdicts(Run.json(folder, "a.c"))).containsExactly("safe-if");
    assertThat(verdicts(Run.json(folder, "--specs-path", "specs.json", "a.c")))
        .containsExactly("safe");
    assertThat(
            verdicts(
                Run.json(folder, "--specs-path", "specs.json", "--soundness", "precise", "a.c")))
        .containsExactly("unknown");
  }

  @Test
  void everyClobberHappensAndEveryPreconditionIsChecked() {
    write(
        "a.c",
        """
        struct pair { int u, v; };
        int g; void two(int *, int *); void want(struct pair *);
        int all(void) { int a, b; g = 0; two(&a, &b); return 1 / a / b / g; }
        void fine(void) { struct pair p = {0, 3}; want(&p); }
        void wrong(void) { struct pair p = {0, -3}; want(&p); }
        void small(void) { char c; two((int *) &c, (int *) &c); }
        """);
    String cell = pointer("{'tag':'Allocated','contents':1}");
    String positive = clobber(compared("Isgt", 0));
    String written = "{'tag':'DoClobberArg','contents':" + positive + "}";
    String pair = "{'tag':'Struct','contents':[[],[" + ANY_INT + "," + compared("Iult", 10) + "]]}";
    json(
        "{'two':[%s],'want':[%s]}"
            .formatted(
                spec(
                    cell + "," + cell,
                    "[0," + written + "],[1," + written + "]",
                    "'g':" + positive,
                    "",
                    "Precise"),
                spec(
                    pointer("{'tag':'Initialized','contents':[" + pair + "]}"),
                    "",
                    "",
                    "",
                    "Precise")));
    Run run = Run.json(folder, "--specs-path", "specs.json", "a.c");
    assertThat(verdicts(run)).containsExactly("safe", "safe", "bug", "bug");
    assertThat(run.findings())
        .containsExactly("a.c:5 precondition-violation", "a.c:6 out-of-bounds");
  }

  @Test
  void misfitIsAnErrorAtTheSpecAndTheOthersApply() {
    write(
        "a.c",
        """
        int f(long), g(void), h(int), k(int);
        int use(void) { f(1); h(1); k(1); return 1 / g(); }
        """);
    String zero = "{'Type':" + INT + ",'Value':" + compared("Ieq", 0) + "}";
    json(
        "{'g':[%s],\n'f':[%s]}"
            .formatted(
                spec("", "", "", zero, "Precise"),
                spec(compared("Ine", 0), "", "", zero, "Precise")));
    write(
        "own.spec", "vigil-spec 1\nh (a, b) { requires a > 0; }\nk (p) { requires \\valid(p); }\n");
    Run run = Run.json(folder, "--specs-path", "specs.json", "a.c");
    assertThat(run.errors())
        .containsExactlyInAnyOrder(
            "specs.json:3 this spec does not fit f: 'arg0' has 64 bits, not 32",
            "own.spec:2 this spec does not fit h: it takes 1 argument, not 2",
            "own.spec:3 this spec does not fit k: 'p' has type 'int', and is no pointer");
    assertThat(run.findings()).containsExactly("a.c:2 division-by-zero");
  }

  @Test
  void headersCommentsReachProofsAndMonitors() {
    write(
        "dev.h",
        """
        \uFEFFstruct dev { int id; long lock; }; /* é */
        //@ effect lock(&d->lock);
        void grab(struct dev *d);
        /*@ predicate Good(int n) = n > 1; */
        /*@ requires Good(n);
            requires n ≥ 0; */
        void use(int n);
        /*@null@*/ char *lookup(void);
        """
            .replace("\n", "\r\n"));
    write(
        "a.c",
        """
        #include "dev.h"
        void twice(struct dev *d) { grab(d); grab(d); }
        void negative(void) { lookup(); use(-1); }
        """);
    Run run = Run.json(folder, "a.c");
    assertThat(run.findings()).containsExactly("a.c:2 double-lock", "a.c:3 precondition-violation");
    assertThat(run.list("problems").map(it -> it.get("line") + " " + it.get("message").asText()))
        .containsExactly(
            "5 Vigil does not read 'Good(...)' in a contract; this clause is left out");
    assertThat(run.errors()).isEmpty();
  }

  @Test
  void noArgumentExcusesABrokenPromise() {
    write(
        "a.c",
        """
        //@ ensures \\result >= x && \\result >= y;
        int wrong(int x, int y) { return x < y ? x : y; }
        //@ ensures \\result >= x && \\result >= y;
        int right(int x, int y) { return x < y ? y : x; }
        int elsewhere(void);
        //@ ensures \\result > 0;
        int passedOn(void) { return elsewhere(); }
        """);
    assertThat(verdicts(Run.json(folder, "a.c"))).containsExactly("bug", "safe", "safe-if");
  }

  @Test
  void namesInJmlAreThoseOfItsOwnClass() {
    write(
        "p/Table.java",
        """
        package p;
        public class Table {
          static final int MAX = 3;
          //@ requires i < MAX;
          public static void touch(int i) {}
        }
        """);
    write(
        "q/User.java",
        """
        package q;
        class User { static final int MAX = 9; void use() { p.Table.touch(5); } }
        """);
    assertThat(Run.json(folder, ".").findings())
        .containsExactly("q/User.java:2 precondition-violation");
  }

  @Test
  void generatedCommentsChangeNoVerdictAndAreAcsl() throws Exception {
    Path source = write("a.c", INFERRED);
    List<String> before = verdicts(Run.json(folder, "a.c"));
    assertThat(Run.of(folder, "generate", "specs", "--write", "a.c").status()).isZero();
    assertThat(Files.readString(source).split("/\\*@", -1)).hasSize(8);
    Run after = Run.json(folder, "a.c");
    assertThat(verdicts(after)).isEqualTo(before);
    assertThat(after.list("problems")).isEmpty();
    assertThat(after.findings()).isEmpty();
    assumeTrue(
        Files.exists(Path.of("/usr/bin/frama-c")) || System.getenv("CI") != null, "no Frama-C");
    Tool.run(folder, "frama-c", source.toString()).succeeded();
  }

  @Test
  void generatedFilesAreReadBackAndAddNoFinding() throws Exception {
    write("a.c", INFERRED);
    Run.of(folder, "generate", "specs", "--format", "json", "-o", "specs.json", "a.c");
    Run.of(folder, "generate", "specs", "--format", "spec", "-o", "all.spec", "a.c");
    assertThat(Files.readString(folder.resolve("specs.json")))
        .contains("\"set\"")
        .doesNotContain("flagged");
    assertThat(Files.readString(folder.resolve("all.spec"))).contains("flagged");
    write(
        "b.c",
        "struct node;\nint set(struct node *, int), flagged(int *, int);\nint bad(void) { return flagged(0, 1); }\n");
    Run run = Run.json(folder, "--specs-path", "specs.json", "a.c", "b.c");
    assertThat(run.errors()).isEmpty();
    assertThat(run.findings()).containsExactly("b.c:3 null-dereference");
  }

  @Test
  void chosenCandidateDecidesTheVerdict() {
    write("a.c", "int *f(void);\nint use(void) { return *f(); }\n");
    for (String format : List.of("json", "spec")) {
      for (int choice = 1; choice <= 2; choice++) {
        String file = format + choice + "/f." + format;
        write(format + choice + "/a.c", "int *f(void);\nint use(void) { return *f(); }\n");
        Run.of(
            folder,
            "generate",
            "candidates",
            "--choose",
            "f=" + choice,
            "--format",
            format,
            "-o",
            file,
            "a.c");
        assertThat(verdicts(Run.json(folder, "--specs-path", file, format + choice + "/a.c")))
            .as(file)
            .containsExactly(choice == 1 ? "safe" : "bug");
      }
    }
  }
}
