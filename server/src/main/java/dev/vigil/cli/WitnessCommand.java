package dev.vigil.cli;

import dev.vigil.triage.Export;
import dev.vigil.triage.NamedTrace;
import dev.vigil.workspace.engine.Installation;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "witness", description = "Writes one trace as a GraphML violation witness.")
final class WitnessCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TRACE", description = TraceSearch.TRACE_HELP)
  String name = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to this .graphml file, not to stdout.")
  @Nullable Path output;

  @Mixin TraceSearch search;

  private final Console console;

  WitnessCommand(Console console, TraceSearch search) {
    this.console = console;
    this.search = search;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (output != null && !output.toString().matches("(?is).*\\.(graphml|xml)")) {
      throw new IOException("-o: " + output + " must end in .graphml");
    }
    NamedTrace trace = search.one(name, List.of());
    Export export = new Export(Installation.version());
    if (output == null) {
      export.write(trace, console.out());
    } else {
      try (OutputStream file = new FileOutputStream(console.absolute(output))) {
        export.write(trace, file);
      }
    }
    return VigilCommand.CLEAN;
  }
}
