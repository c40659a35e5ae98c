package dev.vigil.workspace.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.ir.Program;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutlineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int f(void) { g(); } int h(int);                          | f
          static int f(void) {} extern int x; typedef int t;        |
          int a = 1, b[2] = {1, 2}, *c;                             | a b c
          const struct ops table = { .f = f }; void g() {}          | table g
          struct s { int x; }; struct s *make(void) { return 0; }   | make
          int old(a, b) int a; char *b; { return a; }               | old a b
          /* int no() {} */ char *s = "int no() {"; void f() { '{'; } void g() {} | s f g
          void f(int (*callback)(int)) __releases(lock) {}          | f int __releases
          """)
  void findsWhatAFileDefinesForOthers(String text, String names) {
    assertThat(Outline.of(text).defined())
        .containsExactlyInAnyOrder(names == null ? new String[0] : names.split(" "));
  }

  @Test
  void survivesDirectivesThatUnbalanceBraces() {
    String text =
        """
        #define OPEN { \\
          {
        void f(int x) {
        #if A
          if (x) {
        #else
          if (!x) {
        #endif
          }
        }
        void __weak g(void) {}
        """;
    for (String saved : List.of(text, text.replace("\n", "\r\n"))) {
      assertThat(Outline.of(saved)).isEqualTo(new Outline(Set.of("f", "g"), Set.of("g")));
    }
  }

  @Test
  void aLinkedProgramAnswersEveryQuestionThatOneOfCDoes() throws ClassNotFoundException {
    Set<String> questions = names(Program.class);
    questions.retainAll(names(Class.forName("dev.vigil.frontend.c.CProgram")));
    assertThat(names(LinkedProgram.class)).containsAll(questions);
  }

  private static Set<String> names(Class<?> type) {
    return Stream.of(type.getDeclaredMethods())
        .map(Method::getName)
        .filter(name -> !name.startsWith("lambda$"))
        .collect(Collectors.toCollection(HashSet::new));
  }
}
