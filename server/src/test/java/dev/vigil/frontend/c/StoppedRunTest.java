package dev.vigil.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.vigil.ir.interpreter.Stop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where C has no answer, the interpreter must give none. */
class StoppedRunTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int x = 2147483647; return x + 1;                    | UNDEFINED_BEHAVIOUR | overflows
          int x = -2147483647 - 1, y = -1; return x % y;       | UNDEFINED_BEHAVIOUR | overflows
          int x = 0; return 1 / x;                             | UNDEFINED_BEHAVIOUR | 1 / 0
          int x = 32; return 1 << x;                           | UNDEFINED_BEHAVIOUR | 1 << 32
          int x; return x;                                     | UNDEFINED_BEHAVIOUR | x is read
          struct { int a:1, b:1; } s; s.a = 0; return s.b;     | UNDEFINED_BEHAVIOUR | before it is
          int a[2] = {0}, i = 2; return a[i];                  | UNDEFINED_BEHAVIOUR | outside
          int a[2], i = 3; return a + i != 0;                  | UNDEFINED_BEHAVIOUR | leaves
          int *p = 0; return *p;                               | UNDEFINED_BEHAVIOUR | null
          int *p = calloc(1, 4); free(p); return *p;           | UNDEFINED_BEHAVIOUR | dangling
          char *s = "a"; *s = 0;                               | UNDEFINED_BEHAVIOUR | constant
          __builtin_unreachable();                             | UNDEFINED_BEHAVIOUR | unreachable
          int x; __asm__("" : "=r"(x)); return x;              | NOT_MODELLED        | assembly
          long double x = 1; return x / 3 > 0;                 | NOT_MODELLED        | precision
          return rand();                                       | NOT_MODELLED        | rand has no
          return main();                                       | OUT_OF_BUDGET       | nest
          for (;;) {}                                          | OUT_OF_BUDGET       | step budget
          """)
  void stops(String body, Stop.Kind kind, String reason, @TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("a.c"), "#include <stdlib.h>\nint main(void) { " + body + " }\n");
    Stop stop =
        catchThrowableOfType(Stop.class, () -> LibcHost.runMain(source, List.of(), 100_000));
    assertThat(stop).hasMessageContaining(reason);
    assertThat(stop.kind()).isEqualTo(kind);
    assertThat(stop.location().orElseThrow().line()).isEqualTo(2);
  }
}
