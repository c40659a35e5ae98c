package dev.vigil.cli;

import dev.vigil.workspace.engine.Engine;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Analyses C and Java files and prints what it finds.",
    customSynopsis = "vigil check [OPTION...] [PATH...] [-- CFLAG...]",
    sortOptions = false,
    footer =
        "%nExit status: 0 nothing found; 1 findings; 2 wrong usage, broken configuration,%nor something could not be analysed.")
final class CheckCommand implements Callable<Integer> {
  @Mixin InputOptions inputs;
  @Mixin ReportOptions report;
  @Mixin ShardOptions sharding = new ShardOptions();

  @Option(
      names = "--import",
      paramLabel = "PATH",
      description = "A file from `vigil export`, or a folder of them; may be repeated.")
  List<Path> imports = new ArrayList<>();

  private final Console console;

  CheckCommand(Console console, Supplier<Engine> engines, List<String> cFlags) {
    this.console = console;
    this.inputs = new InputOptions(console, engines, cFlags);
    this.report = new ReportOptions(console);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!inputs.isUsable() || !report.isUsable()) {
      return VigilCommand.TROUBLE;
    }
    TriageOptions.Gate gate = report.triage.open(console, inputs.named());
    Shard shard = sharding.shard;
    InputOptions.Run run = inputs.run(report.details(), gate::select, shard, importedFiles());
    if (report.format == ReportOptions.Format.SHARD) {
      report.write(
          (out, _) ->
              new ShardFile(console.directory(), shard, gate.isUnchanged(), run).write(out));
      return VigilCommand.CLEAN;
    }
    // What is missing from one shard may well be in another.
    return report.finish(gate, run, gate.isUnchanged() || run.results().size() < run.files());
  }

  private List<String> importedFiles() throws IOException {
    List<String> files = new ArrayList<>();
    for (Path named : imports) {
      Path path = Path.of(console.absolute(named));
      if (!Files.exists(path)) {
        throw new IOException("--import: " + named + " does not exist");
      }
      try (Stream<Path> found = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
        found.filter(Files::isRegularFile).sorted().forEach(file -> files.add(file.toString()));
      }
    }
    return files;
  }
}
