package dev.vigil;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;

/** Another program, which has run to its end. */
public record Tool(int status, String output) {
  public static Tool run(Path directory, String... command)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    builder.environment().put("ASAN_OPTIONS", "detect_leaks=0:symbolize=0");
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    return new Tool(process.waitFor(), output);
  }

  /**
   * Builds {@code ./program}, which ends at its first fault. Copying no bytes from null is none.
   */
  public static void compileWithSanitizers(Path directory, String source)
      throws IOException, InterruptedException {
    run(
            directory,
            "gcc",
            "-w",
            "-fsanitize=address,undefined",
            "-fno-sanitize=nonnull-attribute",
            "-fno-sanitize-recover=all",
            source,
            "-o",
            "program")
        .succeeded();
  }

  public void succeeded() {
    assertThat(status).as(output).isZero();
  }
}
