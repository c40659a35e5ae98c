package dev.vigil.cli;

import dev.vigil.report.FileResult;
import dev.vigil.workspace.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    description = "Writes what C files define, for `check --import` to link without parsing them.",
    customSynopsis = "vigil export -o FILE [OPTION...] [PATH...] [-- CFLAG...]",
    sortOptions = false)
final class ExportCommand implements Callable<Integer> {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "FILE",
      description = "The file to write.")
  Path output = Path.of("");

  @Mixin InputOptions inputs;
  @Mixin ShardOptions sharding = new ShardOptions();

  private final Console console;

  ExportCommand(Console console, Supplier<Engine> engines, List<String> cFlags) {
    this.console = console;
    this.inputs = new InputOptions(console, engines, cFlags);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!inputs.isUsable() || !ReportOptions.isWritable(output, console)) {
      return VigilCommand.TROUBLE;
    }
    Path file = Path.of(console.absolute(output));
    // To SQLite, an empty file is an empty database.
    Files.write(file, new byte[0]);
    for (FileResult result : inputs.export(file, sharding.shard).results()) {
      if (result.outcome() == FileResult.Outcome.SKIPPED) {
        console.complain(result.file() + " is not exported: " + result.reason());
      }
    }
    return VigilCommand.CLEAN;
  }
}
