package dev.vigil.analysis.invariant;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A line of a fixture says in a comment what is expected of it: {@code => invariant}, a verdict, or
 * {@code finding}. A note in brackets is part of an assumption, and none means that there is none.
 */
class InvariantAnalysisTest {
  private static final Pattern EXPECTED =
      Pattern.compile("// ((?:=>|proved|violated|unknown|finding).*)");
  private static final Map<String, String> NOTES =
      Map.of(
          FunctionProver.NO_OVERFLOW, " [overflow]",
          FunctionProver.WRAPS, " [wraps]",
          FunctionProver.NO_WRITER, " [threads]",
          FunctionProver.PRECONDITIONS, " [requires]");

  @TempDir Path folder;

  private Run run(String name, String source) {
    new Project(folder).write(name, source);
    return Run.json(folder, "--only", "invariants", "--no-cache", name);
  }

  /** Loops with no expectation may have any invariant. */
  private void check(String name, String source) {
    Map<Integer, String> expected = new TreeMap<>();
    List<String> lines = source.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher matcher = EXPECTED.matcher(lines.get(i));
      if (matcher.find()) {
        expected.put(i + 1, matcher.group(1));
      }
    }
    Run run = run(name, source);
    Map<Integer, String> actual = new TreeMap<>();
    run.list("invariants")
        .filter(loop -> expected.containsKey(line(loop)))
        .forEach(loop -> actual.put(line(loop), "=> " + loop.get("text").asText() + notes(loop)));
    run.list("assertions")
        .forEach(one -> actual.put(line(one), one.get("verdict").asText() + notes(one)));
    run.list("findings").forEach(finding -> actual.put(line(finding), "finding"));
    assertThat(run.errors()).isEmpty();
    assertThat(actual).isEqualTo(expected);
  }

  private static int line(JsonNode result) {
    return result.get("line").asInt();
  }

  private static String notes(JsonNode result) {
    return result
        .path("assumptions")
        .valueStream()
        .map(one -> NOTES.get(one.asText()))
        .collect(Collectors.joining());
  }

  @Test
  void loopsNeedNoAssertionAndSayWhenTheyRestOnOverflow() {
    check(
        "a.c",
        """
        int twice(int n) {
          int sum = 0;
          if (n < 0) return 0;
          for (int i = 0; i < n; i++) // => 0 <= i <= n && sum == 2 * i [overflow]
            sum += 2;
          return sum;
        }
        void any(int *a, int n) {
          for (int i = 0; i < n; i++) // => i >= 0 && (i == 0 || i <= n)
            a[i] = 0;
        }
        int triangle(unsigned char n) {
          int s = 0;
          for (int i = 0; i < n; i++) // => 0 <= i <= n && 2 * s + i == i * i
            s += i;
          return s;
        }
        """);
  }

  @Test
  void loopsOfEveryFormAreFoundAtTheirKeyword() {
    check(
        "a.c",
        """
        void f(int *a) {
          int k = 10;
          do { // => 2 <= k <= 10 && k % 2 == 0
            for (int j = 0; j < 3; j++) // => 0 <= j <= 3
              a[j] = k;
            k -= 2;
          } while (k > 0);
          assert(k == 0); // proved
          while (1) { // => 0 <= k <= 5
            /* for (;;) */
            if (k == 5 || a[k]) break;
            k++;
          }
          assert(k <= 5); // proved
        }
        """);
  }

  @Test
  void unsignedAndJavaIntegersWrap() {
    check(
        "a.c",
        """
        void f(unsigned n) {
          unsigned x = 0;
          for (unsigned i = 0; i < n; i++) // => i <= n && x == 2 * i [wraps]
            x += 2;
          assert(x == 2 * n); // proved
          assert(x >= n); // unknown
        }
        """);
    check(
        "A.java",
        """
        class A {
          void f() {
            byte b = 0;
            for (int i = 0; i < 300; i++) // => 0 <= i <= 300 && (byte) (b - i) == 0 [wraps]
              b++;
            assert b == 44; // proved
            assert b > 100; // finding
          }
          void search(int[] a, int key) {
            int lo = 0, hi = a.length - 1;
            while (lo <= hi) { // => 0 <= lo <= hi + 1 && hi < a.length
              int mid = (lo + hi) >>> 1;
              if (a[mid] < key) lo = mid + 1; else hi = mid - 1;
            }
          }
        }
        """);
  }

  @Test
  void memoryIsFollowedUntilSomethingMayWriteIt() {
    check(
        "a.c",
        """
        struct list { int length, count; };
        void other(void);
        static int length(struct list *p) { return p->length; }
        void counts(struct list *p) {
          p->count = 0;
          int i = 0;
          while (i < length(p)) { i++; p->count++; }
          assert(p->count == i); // proved [threads]
        }
        void aliased(struct list *p, struct list *q) {
          p->count = 0;
          for (int i = 0; i < 3; i++) q->count++;
          assert(p->count == 0); // unknown
        }
        void moved(struct list *p, struct list *q) {
          p->count = 0;
          for (int i = 0; i < 3; i++) p = q;
          assert(p->count == 0); // unknown
        }
        static int counted(struct list copy) { return copy.count; }
        void byValue(struct list given) {
          assert(counted(given) == 6); // unknown
        }
        void called(struct list *p) {
          int kept = 0, shown = 0;
          p->length = (int) (long) &shown;
          for (int i = 0; i < 3; i++) other();
          assert(kept == 0); // proved
          assert(shown == 0); // unknown
        }
        """);
  }

  @Test
  void anExceptionLeavesALoopHalfway() {
    check(
        "A.java",
        """
        class A {
          void f(Runnable r) {
            int c = 0;
            try {
              for (int i = 0; i < 5; i++) { c++; r.run(); c++; } // => 0 <= i <= 5 && c == 2 * i
              assert c == 10; // proved
            } catch (IllegalStateException e) {
              assert c % 2 == 0; // unknown
            }
          }
        }
        """);
  }

  @Test
  void theFirstUseOfAClassMayAssignFields() {
    check(
        "A.java",
        """
        class A {
          static int size;
          static class Clearing { static int own; static { size = 0; } }
          static class Harmless { static int own = 1; }
          void f() {
            size = 1;
            Harmless.own = 2;
            assert size == 1; // proved [threads]
            Clearing.own = 2;
            assert size == 1; // unknown
          }
        }
        """);
  }

  @Test
  void specsHideNoWritesAndNoWrapping() {
    check(
        "a.c",
        """
        #include <assert.h>
        #include <stdio.h>
        #include <stdlib.h>
        int calls;
        void counts(void) {
          int printed = 1;
          printf("%n", &printed);
          assert(printed == 1); // unknown
        }
        void searches(int (*compare)(const void *, const void *)) {
          calls = 0;
          bsearch("a", "b", 1, 1, compare);
          assert(calls == 0); // unknown
        }
        """);
    check(
        "A.java",
        """
        class A {
          void f(int x, long y) {
            assert Math.abs(x) >= 0 || x == Integer.MIN_VALUE; // proved
            assert Math.abs(x) >= 0; // unknown
            assert Math.abs(y) >= 0; // unknown
          }
        }
        """);
  }

  @Test
  void hardProofsUseCasesAndProducts() {
    check(
        "a.c",
        """
        void phases(void) {
          int x = 0, y = 500000;
          while (x < 1000000) if (++x > 500000) y++;
          assert(x == y); // proved
        }
        void root(int n) {
          assume(n >= 0);
          int a = 0, s = 1, t = 1;
          while (s <= n) { a++; t += 2; s += t; }
          assert(a * a <= n && n < (a + 1) * (a + 1)); // proved [overflow]
        }
        void grid(int n, int m) {
          assume(n >= 0 && m >= 0);
          int c = 0;
          for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) c++;
          assert(c == n * m); // proved [overflow]
        }
        """);
  }

  @Test
  void onlyAValueThatTheFunctionMadeIsItsFault() {
    check(
        "a.c",
        """
        int get(void);
        void deep(void) {
          int x = 0;
          while (x < 1000000) x += 3;
          assert(x == 1000000); // finding
        }
        void precondition(int n) {
          assert(n > 0); // unknown
        }
        void negative(int n) {
          int i = 0;
          while (i < n) i++;
          assert(i == n); // violated
        }
        void never(int n) {
          assume(n >= 0 && n < 100);
          int i = 0;
          while (i < n) i++;
          assert(i == n + 1); // finding
        }
        static void calledWithSmallNumbers(int n) {
          int i = 0;
          while (i < n) i++;
          assert(i < 5); // unknown
        }
        void fromElsewhere(void) {
          int i = 0;
          while (get()) i++;
          assert(i < 5); // unknown
        }
        void notImplemented(void) {
          assert(0); // unknown
        }
        """);
  }

  @Test
  void aFindingHasInputsAndATrace() {
    JsonNode finding =
        run(
                "a.c",
                """
                void reach_error(void) { __assert_fail("0", "a.c", 1, "reach_error"); }
                int main(void) {
                  int n = __VERIFIER_nondet_int(), s = 0;
                  for (int i = 0; i < n; i++) s += 2;
                  if (s == 6) reach_error();
                }
                """)
            .list("findings")
            .reduce(
                (_, _) -> {
                  throw new AssertionError("two findings");
                })
            .orElseThrow();
    assertThat(finding.get("message").asText()).isEqualTo("the assertion fails for n = 3");
    assertThat(finding.get("trace").findValuesAsText("message"))
        .contains("the loop is reached with n = 3, s = 6, i = 3");
  }

  @Test
  void writtenInvariantsAreCheckedAndNeverAssumed() {
    check(
        "a.c",
        """
        struct list { int length; };
        /*@ requires p->length >= 0; */
        void fields(struct list *p) {
          /*@ loop invariant 0 <= i <= p->length; */ // proved [threads] [requires]
          for (int i = 0; i < p->length; i++) {}
        }
        void used(void) {
          int x = 0, y = 0, z = 0;
          /*@ loop invariant 2 * x + 3 * y >= 5 * z; */ // proved [overflow]
          while (unknown())
            if (unknown()) { x += 5; z += 2; }
            else if (unknown()) { y += 5; z += 3; }
            else if (unknown()) { x -= 3; y += 2; }
            else { x += 2; y--; }
          assert(x != 0 || y != 0 || z != 1); // proved [overflow]
        }
        void wrong(int *a, struct list *p) {
          int s = 0;
          /*@ loop invariant s <= p->length; */ // unknown
          while (a[s]) s++;
          assert(s <= p->length); // unknown
        }
        """);
  }

  @Test
  void invariantsProveSafety() {
    new Project(folder)
        .write(
            "a.c",
            """
            void fill(void) {
              char out[3000];
              int at = 0;
              for (int i = 0; i < 1000; i++) {
                if (unknown()) out[at++] = ',';
                out[at++] = 'x';
                out[at++] = 'y';
              }
            }
            """);
    assertThat(Run.json(folder, "a.c").list("functions").map(one -> one.get("verdict").asText()))
        .containsExactly("safe");
  }

  @Test
  void insertedCommentsAreProved() throws IOException {
    Project project = new Project(folder);
    project.write(
        "a.c",
        "void f(unsigned n, unsigned x) {\n  x = 0;\n  for (unsigned i = 0; i < n; i++)\n    x += 2;\n}\n");
    project.write(
        "A.java",
        "class A {\n  void f(int[] a) {\n    for (int i = 0; i < a.length; i++) {}\n  }\n}\n");
    assertThat(Run.of(folder, "generate", "invariants", "--write").status()).isZero();
    assertThat(Files.readString(folder.resolve("a.c")))
        .contains("/*@ loop invariant i <= n && (int) (x - 2 * i) == 0; */");
    assertThat(Files.readString(folder.resolve("A.java")))
        .contains("//@ loop_invariant i >= 0 && i <= a.length;");
    assertThat(
            Run.json(folder, "--only", "invariants")
                .list("assertions")
                .map(one -> one.get("verdict").asText()))
        .containsExactly("proved", "proved");
    assertThat(Run.of(folder, "generate", "invariants").out()).doesNotContain("loop");
  }

  @Test
  void aGrammarInTheSettingsShapesInvariants() {
    Project project = new Project(folder);
    project.write("vigil.json", "{\"invariants\": {\"grammar\": \"bounds.grammar\"}}");
    project.write("bounds.grammar", "S ::= p | p && p\np ::= ( var >= const ) | ( var <= var )\n");
    String source =
        """
        void f(int n, int *out) {
          int sum = 0;
          assume(n >= 0);
          for (int i = 0; i < n; i++) // => ( i >= 0 ) && ( i <= n )
            *out = sum += 2;
        }
        """;
    check("a.c", source);
    project.write("bounds.grammar", "S ::= p\n");
    assertThat(run("a.c", source).errors())
        .containsExactly("bounds.grammar:1 the grammar has no rule for 'p'");
  }
}
