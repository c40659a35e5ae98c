package dev.vigil.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vigil.ir.interpreter.Stop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A lowered program, when interpreted, must print what it prints when gcc compiles it. For a long
 * run, give a range of seeds: {@code -Dcsmith.seeds=1-200}.
 */
class GccDifferentialTest {
  private static final String CSMITH_HEADERS = "-I/usr/include/csmith";
  private static final int TOOL_SECONDS = 300;
  private static final long STEPS = 2_000_000_000;

  /** Some random programs never end. */
  private static final int RANDOM_PROGRAM_SECONDS = 5;

  @TempDir Path folder;

  static List<Named<Path>> writtenPrograms() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/differential"))) {
      return files
          .filter(file -> file.toString().endsWith(".c"))
          .sorted()
          .map(file -> Named.of(file.getFileName().toString(), file.toAbsolutePath()))
          .toList();
    }
  }

  static IntStream seeds() {
    String[] range = System.getProperty("csmith.seeds", "1-6").split("-", 2);
    return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
  }

  @ParameterizedTest
  @MethodSource("writtenPrograms")
  void gnuC(Path source) throws Exception {
    String expected = run(TOOL_SECONDS, compile(source)).orElseThrow();
    assertThat(expected).isNotEmpty();
    assertSameOutput(source, expected);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomProgram(int seed) throws Exception {
    assumeTrue(
        Files.isDirectory(Path.of(CSMITH_HEADERS.substring(2))) || System.getenv("CI") != null,
        "csmith is not installed");
    Path source = folder.resolve("seed" + seed + ".c");
    var _ =
        run(TOOL_SECONDS, "csmith", "--seed", "" + seed, "--no-argc", "-o", source.toString())
            .orElseThrow();
    Optional<String> expected = run(RANDOM_PROGRAM_SECONDS, compile(source));
    assumeTrue(expected.isPresent(), "the compiled program does not end");
    assertThat(expected.get()).startsWith("checksum = ");
    assertSameOutput(source, expected.get());
  }

  private static void assertSameOutput(Path source, String expected) throws IOException {
    try {
      assertThat(LibcHost.runMain(source, List.of(CSMITH_HEADERS), STEPS).lines())
          .containsExactlyElementsOf(expected.lines().toList());
    } catch (Stop stop) {
      throw new AssertionError(stop.getMessage() + " at " + stop.location().orElseThrow(), stop);
    }
  }

  private String compile(Path source) throws Exception {
    String program = folder.resolve("program").toString();
    var _ =
        run(TOOL_SECONDS, "gcc", "-w", CSMITH_HEADERS, source.toString(), "-o", program)
            .orElseThrow();
    return program;
  }

  /** What the command prints, if it ends in time. */
  private Optional<String> run(int seconds, String... command) throws Exception {
    Path output = folder.resolve("output");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    if (!process.waitFor(seconds, SECONDS)) {
      process.destroyForcibly().waitFor();
      return Optional.empty();
    }
    String printed = Files.readString(output, ISO_8859_1);
    assertThat(process.exitValue()).as("%s: %s", command[0], printed).isZero();
    return Optional.of(printed);
  }
}
