package dev.vigil;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.cli.Console;
import dev.vigil.cli.VigilCommand;
import dev.vigil.source.JsonFile;
import dev.vigil.workspace.Workspace;
import dev.vigil.workspace.engine.CachePlace;
import dev.vigil.workspace.engine.Engine;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A finished command, by default with its engine in this process. */
public record Run(int status, String out, String err) {
  public static Run of(Path directory, String... arguments) {
    return of(Workspace::new, directory, List.of(arguments));
  }

  public static Run json(Path directory, String... arguments) {
    return json(Workspace::new, directory, arguments);
  }

  public static Run json(Supplier<Engine> engines, Path directory, String... arguments) {
    return of(
        engines,
        directory,
        Stream.concat(Stream.of("check", "--format", "json"), Stream.of(arguments)).toList());
  }

  private static Run of(Supplier<Engine> engines, Path directory, List<String> arguments) {
    return of(engines, Optional.empty(), directory, arguments);
  }

  public static Run of(
      Supplier<Engine> engines,
      Optional<CachePlace> cache,
      Path directory,
      List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        VigilCommand.run(
            arguments,
            new Console(directory, out, new PrintStream(err, true, UTF_8), false, cache),
            engines);
    return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  public Stream<JsonNode> list(String name) {
    return JsonFile.parse(Path.of("stdout"), out).root().required(name).valueStream();
  }

  /** Each as {@code file:line rule}. */
  public List<String> findings() {
    return placed("findings", "rule");
  }

  /** Each as {@code file:line message}. */
  public List<String> errors() {
    return placed("errors", "message");
  }

  /** Each as {@code file: reason}. */
  public List<String> skipped() {
    return list("skipped")
        .map(each -> each.get("file").asText() + ": " + each.get("reason").asText())
        .toList();
  }

  private List<String> placed(String name, String member) {
    return list(name)
        .map(
            each ->
                each.get("file").asText()
                    + ":"
                    + each.get("line")
                    + " "
                    + each.get(member).asText())
        .toList();
  }
}
