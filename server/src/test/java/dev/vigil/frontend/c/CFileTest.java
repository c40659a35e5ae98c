package dev.vigil.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parsing again, and what files share through their headers. */
class CFileTest {
  private static final String HEADER =
      """
      #ifndef COMMON_H
      #define COMMON_H
      #define PASTE_(a, b) a##b
      #define PASTE(a, b) PASTE_(a, b)
      #define TWICE_(x, name) ({ int name = (x); name + name; })
      #define TWICE(x) TWICE_(x, PASTE(value, __COUNTER__))
      #define TEXT_(x) #x
      #define TEXT(x) TEXT_(x)
      void use();
      static inline int helper(int x) { static int calls; return TWICE(x) + calls++ + 1; }
      #endif
      """;

  private static final String SOURCE =
      """
      #include "common.h"
      #define LIMIT 3
      struct pair { int a, b; };
      int first(struct pair *p) {
        int sum = TWICE(p->a);
      #ifdef LIMIT
        sum += LIMIT;
      #endif
        return helper(sum);
      }
      static int second(struct pair *p) { /* é */ return TWICE(p->b) < LIMIT; } int beside(void) { return 1; }
      void lines(void) {
        use(__LINE__);
      }
      void text(void) {
        use(TEXT(__LINE__));
      }
      int last(int x) {
        static const int table[] = {1, 2};
        if (x) { return second(0); }
        return table[x];
      }
      """;

  @TempDir Path folder;
  private Path file;
  private Path header;

  @BeforeEach
  void writeHeader() throws IOException {
    file = folder.resolve("main.c");
    header = Files.writeString(folder.resolve("common.h"), HEADER);
    Files.setLastModifiedTime(header, FileTime.fromMillis(1000));
  }

  private static Function calleeOf(Lowered lowered, String caller) {
    return CFixture.instructions(CFixture.function(lowered, caller))
        .filter(Instruction.Call.class::isInstance)
        .map(call -> ((Callee.Direct) ((Instruction.Call) call).callee()).signature().symbol())
        .flatMap(symbol -> lowered.program().function(symbol).stream())
        .findFirst()
        .orElseThrow();
  }

  private void assertSameAsColdParse(CFile edited, String text) {
    Lowered warm = edited.parse(Map.of(file, text));
    Lowered cold = CFixture.lower(file, text);
    assertThat(warm.problems()).as(text).isEqualTo(cold.problems());
    assertThat(warm.program().functions()).as(text).isEqualTo(cold.program().functions());
  }

  @Test
  void editsThatReachOtherFunctionsGiveWhatAColdParseGives() {
    List<String> insertions =
        List.of(
            "\n\n",
            "use(TWICE(1));",
            "use(__COUNTER__);",
            "\n#undef LIMIT\n#define LIMIT 9\n",
            "\n#if 0\n",
            "/*",
            "} int more(void) {",
            "{",
            "last(1, 2); lines();",
            "extern long text;",
            "use(typo);");
    try (CFile edited = CFixture.open(file, true)) {
      for (String insertion : insertions) {
        assertSameAsColdParse(edited, SOURCE);
        assertSameAsColdParse(edited, SOURCE.replace("int sum", insertion + "int sum"));
      }
      assertSameAsColdParse(edited, SOURCE);
      assertSameAsColdParse(edited, SOURCE.replace("< LIMIT", "<= LIMIT"));
      assertSameAsColdParse(edited, SOURCE.replace("int a, b;", "long a, b;"));
    }
  }

  @Test
  void randomEditsGiveWhatAColdParseGives() {
    Random random = new Random(1);
    List<MatchResult> tokens = Pattern.compile("\\w+|\\S").matcher(SOURCE).results().toList();
    try (CFile edited = CFixture.open(file, true)) {
      for (int i = 0; i < 150; i++) {
        MatchResult victim = tokens.get(random.nextInt(tokens.size()));
        String other = tokens.get(random.nextInt(tokens.size())).group();
        String replacement = List.of("", other, "\n" + victim.group()).get(i % 3);
        edited.parse(Map.of(file, SOURCE));
        assertSameAsColdParse(
            edited,
            SOURCE.substring(0, victim.start()) + replacement + SOURCE.substring(victim.end()));
      }
    }
  }

  @Test
  void unchangedFunctionsKeepTheirBodies() {
    try (CFile edited = CFixture.open(file, true)) {
      Lowered before = edited.parse(Map.of(file, SOURCE));
      Body last = CFixture.function(before, "last").body();
      Body helper = calleeOf(before, "first").body();
      for (String text :
          List.of(SOURCE.replace("int sum", "\nuse(); int sum"), SOURCE + "int added;")) {
        Lowered after = edited.parse(Map.of(file, text));
        assertThat(CFixture.function(after, "last").body()).isSameAs(last);
        assertThat(calleeOf(after, "first").body()).isSameAs(helper);
      }
    }
  }

  @Test
  void aChangedHeaderIsNoticedWhetherSavedOrNot() throws IOException {
    try (CFile edited = CFixture.open(file, true)) {
      Map<Path, String> open = Map.of(file, SOURCE);
      assertThat(CFixture.code(calleeOf(edited.parse(open), "first"))).contains("+! 1");

      Lowered unsaved = edited.parse(Map.of(file, SOURCE, header, HEADER.replace("+ 1", "+ 7")));
      assertThat(CFixture.code(calleeOf(unsaved, "first"))).contains("+! 7");
      assertThat(CFixture.code(calleeOf(edited.parse(open), "first"))).doesNotContain("+! 7");

      Files.writeString(header, HEADER.replace("+ 1", "+ 8"));
      Files.setLastModifiedTime(header, FileTime.fromMillis(1001));
      assertThat(CFixture.code(calleeOf(edited.parse(open), "first"))).contains("+! 8");
    }
  }

  @Test
  void aHeaderThatAppearsIsRead() throws IOException {
    Map<Path, String> open = Map.of(file, "#include \"new.h\"\nint f(void) { return NEW; }");
    try (CFile edited = CFixture.open(file, true)) {
      assertThat(edited.parse(open).problems()).isNotEmpty();
      Path added = Files.writeString(folder.resolve("new.h"), "#define NEW 1\n");
      Lowered after = edited.parse(open);
      assertThat(after.problems()).isEmpty();
      assertThat(after.inputs()).contains(added);
    }
  }

  @Test
  void inputsIncludeWhatComesAfterThePreamble() throws IOException {
    Path late = Files.writeString(folder.resolve("late.h"), "#define LATE\n");
    for (boolean editable : new boolean[] {true, false}) {
      try (CFile parsed = CFixture.open(file, editable)) {
        assertThat(parsed.parse(Map.of(file, SOURCE + "#include \"late.h\"\n")).inputs())
            .contains(file, header, late);
      }
    }
  }

  @Test
  void aHeaderCanBeEditedItself() {
    try (CFile edited = CFixture.open(header, true)) {
      edited.parse(Map.of());
      Lowered after = edited.parse(Map.of(header, HEADER.replace("+ 1", "+ 7")));
      assertThat(after.problems()).isEmpty();
      assertThat(CFixture.code(CFixture.function(after, "helper"))).contains("+! 7");
    }
  }

  @Test
  void staticsAreToldApartButAHeadersFunctionIsTheSameEverywhere() {
    Path other = folder.resolve("other.c");
    try (CFile one = CFixture.open(file, false);
        CFile two = CFixture.open(other, true)) {
      Lowered first = one.parse(Map.of(file, SOURCE));
      Lowered second = two.parse(Map.of(other, "enum { A = __COUNTER__ };\n" + SOURCE));
      assertThat(calleeOf(first, "first")).isEqualTo(calleeOf(second, "first"));
      assertThat(CFixture.function(first, "second").symbol())
          .isNotEqualTo(CFixture.function(second, "second").symbol());
    }
  }
}
