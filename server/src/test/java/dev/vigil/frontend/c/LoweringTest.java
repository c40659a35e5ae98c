package dev.vigil.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.source.Problem;
import dev.vigil.source.SourceText;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shape of the IR. What it computes is held against gcc in {@link GccDifferentialTest}. */
class LoweringTest {
  private static final String PRELUDE =
      """
      int get(void); void use(); void lock(void *); void unlock(void *);
      struct inner { int a, lock; }; struct outer { long x; struct inner in; };
      #define likely(x) __builtin_expect(!!(x), 1)
      """;

  @TempDir Path folder;

  private Lowered lower(String text, String... flags) {
    return CFixture.lower(folder.resolve("test.c"), PRELUDE + text, flags);
  }

  private String code(String text, String... flags) {
    Lowered lowered = lower(text, flags);
    assertThat(lowered.problems()).isEmpty();
    return CFixture.code(CFixture.function(lowered, "f"));
  }

  @Test
  void constantConditionsLeaveStraightLineCode() {
    assertThat(
            code(
                """
                enum { OFF };
                void f(struct outer *p, int n) {
                  do { lock(&p->in.lock); } while (0);
                  if (OFF && get()) use();
                  switch (sizeof(int)) { case 1: use(1); break; case 4: use(4); break; default: use(); }
                  use(__builtin_constant_p(n) ? get() : n);
                  while (0) use();
                  extern void failed(void) __attribute__((noreturn, error("no")));
                  if (n > 3) failed();
                }
                """))
        .isEqualTo(
            """
            b0:
              call lock((void*) &(*p).in.lock)
              call use(4)
              call use(n)
              return
            """);
  }

  @Test
  void conditionsBecomeBranches() {
    assertThat(code("void f(int a, char *p) { if (likely(a > 1 && !p)) use(); }"))
        .isEqualTo(
            """
            b0:
              if a > 1 b1 else b3
            b1:
              if p != null b3 else b2
            b2:
              call use()
              goto b3
            b3:
              return
            """);
  }

  @Test
  void onlyLocalsWhoseAddressIsUsedLiveInMemory() {
    assertThat(code("int f(int *p) { int a = *p, b = get(); (void)(&a == p); use(&b); return a; }"))
        .isEqualTo(
            """
            b0:
              a = load (*p)
              %3 = call get()
              store b, %3
              call use(&b)
              return a
            """);
  }

  @Test
  void operandsAreMarkedWhereTheirOrderCanMatter() {
    assertThat(code("void f(int *p) { use(get(), 1, *p); }")).contains("unsequenced [1, 1]");
    assertThat(code("void f(int *p) { use(p[0], p[1]); use(get(), p); }"))
        .doesNotContain("unsequenced");
  }

  @Test
  void nothingFollowsACallThatNeverReturns() {
    for (String declaration :
        List.of(
            "_Noreturn void die(void);",
            "void die(void) __attribute__((noreturn));",
            "void (*die)(void) __attribute__((noreturn));")) {
      assertThat(code(declaration + "void f(void) { die(); use(); }")).endsWith("unreachable\n");
    }
    assertThat(
            code("void take(void (*)(void) __attribute__((noreturn))); void f(void) { take(0); }"))
        .endsWith("return\n");
  }

  @Test
  void assemblyWritesItsOutputsAndMayJump() {
    assertThat(
            code(
                """
                int f(int *p, long x) {
                  int out;
                  asm("" : "=r"(out), "+m"(*p) : "r"(x), "i"(__LINE__) : "memory");
                  asm goto("" :::: done);
                  use();
                done:
                  return out;
                }
                """))
        .isEqualTo(
            """
            b0:
              declare out: i32
              %3 = load (*p)
              (out, %4) and memory = havoc(%3, x)
              store (*p), %4
              (%5) = havoc()
              if %5 b2 else b1
            b1:
              call use()
              goto b2
            b2:
              return out
            """);
  }

  @Test
  void atomicAndVolatileReadsAreMarked() {
    assertThat(code("int f(_Atomic int *a, volatile int *v) { return *a + *v; }"))
        .contains("load volatile (*a)", "load volatile (*v)");
  }

  @Test
  void complexAndVectorArithmeticIsUnknownButNotOpaque() {
    assertThat(
            code(
                """
                typedef int four __attribute__((vector_size(16)));
                int f(_Complex double z, four v) { z = z * 2.0i; v = v + 1; return __real__ z + v[1]; }
                """))
        .contains("havoc", "load z[0]", "load v[1]")
        .doesNotContain("opaque");
  }

  @Test
  void overflowFollowsTheFlags() {
    String text = "int f(int a) { return a + 1; }";
    assertThat(code(text)).contains("a +! 1");
    assertThat(code(text, "-fwrapv")).contains("a + 1");
    assertThat(code(text, "-fno-strict-overflow")).contains("a + 1");
  }

  @Test
  void theKeywordsOfC23AreConstants() {
    assertThat(code("void f(void) { void take(bool, int *); take(true, nullptr); }", "-std=gnu23"))
        .contains("call take(1, null)");
  }

  @Test
  void oldStyleCIsAccepted() {
    assertThat(code("f(a, s) char *s; { return undeclared(a, s); }"))
        .contains("call undeclared(a, s)");
  }

  @Test
  void aFlagThatClangRejectsIsNamedAndLeftOut() {
    Lowered lowered = lower("int f(void) { return N; }", "-march=nonesuch", "-DN=7");
    assertThat(lowered.problems())
        .extracting(Problem::message)
        .containsExactly("clang does not accept -march=nonesuch, so it is left out");
    assertThat(CFixture.code(CFixture.function(lowered, "f"))).contains("return 7");
  }

  @Test
  void callsSpanWhatTheUserWrote() {
    String text =
        """
        #define LOCK(x) do { lock(x); } while (0)
        #define TRY(x) use(x, ")")
        #define KEEP(x) (void)(x)
        void f(int *p) {
          /* é😀 */ unlock(p);
          LOCK(p
          );
          KEEP(get());
          KEEP(TRY(")"));
        }
        """;
    for (String saved : List.of(text, text.replace("\n", "\r\n"))) {
      Function function = CFixture.function(lower(saved), "f");
      SourceText source = new SourceText(folder, PRELUDE + saved);
      assertThat(
              CFixture.instructions(function)
                  .map(Instruction::span)
                  .map(function.origin()::locate)
                  .map(
                      at ->
                          source
                              .text()
                              .substring(
                                  source.offset(at.line(), at.column()),
                                  source.offset(at.endLine(), at.endColumn()))
                              .replace("\r", "")))
          .containsExactly("unlock(p)", "LOCK(p\n  )", "get()", "TRY(\")\")");
    }
  }

  @Test
  void aByteOrderMarkTakesNoColumn() {
    Path file = folder.resolve("test.c");
    String text = "int f(int *p) { return *p + typo; }";
    Lowered marked = CFixture.lower(file, "\uFEFF" + text);
    Lowered clean = CFixture.lower(file, text);
    assertThat(marked.program().functions()).isEqualTo(clean.program().functions());
    assertThat(marked.problems()).isNotEmpty().isEqualTo(clean.problems());
  }

  @Test
  void aPreprocessedFileHasItsOwnFunctionsAtTheirPhysicalLines() {
    Lowered lowered =
        CFixture.lower(
            folder.resolve("test.i"),
            """
            # 1 "main.c"
            # 1 "header.h" 1
            void free(void *); _Float128 huge(void); int linux;
            void *make(void) __attribute__((__malloc__(free, 1)));
            static inline int helper(void) { return 1; }
            # 900 "main.c" 2
            int f(void) { return helper(); }
            """);
    assertThat(lowered.problems()).isEmpty();
    assertThat(lowered.program().functions()).extracting(Function::name).containsExactly("f");
    assertThat(CFixture.function(lowered, "f").origin().line()).isEqualTo(7);
  }

  @Test
  void codeThatClangDroppedBecomesOpaqueWhereItStood() {
    Lowered lowered =
        lower(
            """
            void f(int *p) { lock(p); unlock(typo); use(); }
            void intact(int *p) { lock(p); }
            """);
    assertThat(lowered.problems()).hasSize(1);
    assertThat(CFixture.code(CFixture.function(lowered, "f")))
        .isEqualTo(
            """
            b0:
              call lock((void*) p)
              opaque "use of undeclared identifier 'typo'"
              call use()
              return
            """);
    assertThat(CFixture.code(CFixture.function(lowered, "intact"))).doesNotContain("opaque");
  }

  @Test
  void anErrorInCodeThatNowSeemsDeadTaintsTheWholeFunction() {
    Lowered lowered = lower("void f(int c) { switch (c) { case 1: return; case TYPO: use(); } }");
    assertThat(CFixture.code(CFixture.function(lowered, "f"))).startsWith("b0:\n  opaque");
  }

  @Test
  void usesOfBrokenDeclarationsAreOpaque() {
    Lowered lowered =
        lower(
            """
            missing_t global;
            struct broken { missing_t lock; };
            void variable(void) { unlock(&global); }
            void member(struct broken *p) { unlock(&p->lock); }
            int size(void) { return sizeof(struct broken); }
            """);
    assertThat(lowered.program().functions())
        .hasSize(3)
        .allSatisfy(function -> assertThat(CFixture.code(function)).contains("opaque"));
  }
}
