package dev.vigil.frontend.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.interpreter.Interpreter;
import dev.vigil.ir.interpreter.Value;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A program's log must be the same from the interpreted IR as from javac and the JVM. For a longer
 * run, set {@code -Dvigil.seeds=N}.
 */
class JvmDifferentialTest {
  private static final long STEPS = 50_000_000;

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("vigil.seeds", 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomProgram(int seed) throws Exception {
    compare("Generated", RandomProgram.generate(seed));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Classes", "Control", "Values"})
  void fixture(String name) throws Exception {
    compare(name, Sources.fixture(name));
  }

  private void compare(String name, String program) throws Exception {
    String support = Sources.fixture("Support");
    List<String> expected = onJvm(name, program, support).lines().toList();
    Lowered lowered =
        new Sources()
            .put("Support.java", support)
            .put(name + ".java", program)
            .lower(name + ".java");
    assertThat(lowered.problems()).as("problems in %s", folder).isEmpty();
    JdkHost host = new JdkHost();
    Value log =
        new Interpreter(lowered.program(), host, STEPS)
            .call(Sources.function(lowered, name + ".run"), List.of());
    assertThat(expected).hasSizeGreaterThan(10);
    List<String> actual = host.text(log).lines().toList();
    for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
      assertThat(actual.get(i))
          .as("line %d of the log of %s", i + 1, folder)
          .isEqualTo(expected.get(i));
    }
    assertThat(actual).hasSameSizeAs(expected);
  }

  private String onJvm(String name, String program, String support) throws Exception {
    Path first = Files.writeString(folder.resolve(name + ".java"), program);
    Path second = Files.writeString(folder.resolve("Support.java"), support);
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                messages,
                messages,
                "-proc:none",
                "-nowarn",
                "-cp",
                folder.toString(),
                first.toString(),
                second.toString());
    assertThat(status).as(messages.toString(StandardCharsets.UTF_8)).isZero();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      loader.setDefaultAssertionStatus(true);
      return (String) loader.loadClass(name).getMethod("run").invoke(null);
    } catch (VerifyError | InvocationTargetException e) {
      Assumptions.assumeFalse(
          e instanceof VerifyError || e.getCause() instanceof VerifyError,
          "javac made an invalid class file");
      throw e;
    }
  }
}
