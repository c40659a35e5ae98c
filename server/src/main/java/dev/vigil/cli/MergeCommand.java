package dev.vigil.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description = "Joins what the shards of a run found, and reports as one check would.",
    sortOptions = false,
    footer = "%nThe exit status is that of check. A missing shard is an error.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "One from each `vigil check --shard I/N --format shard`.")
  List<Path> files = new ArrayList<>();

  @Mixin ReportOptions report;

  private final Console console;

  MergeCommand(Console console) {
    this.console = console;
    this.report = new ReportOptions(console);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (report.format == ReportOptions.Format.SHARD || report.triage.revision != null) {
      console.complain("--format shard and --changed-since belong to check, not to merge");
      return VigilCommand.TROUBLE;
    }
    if (!report.isUsable()) {
      return VigilCommand.TROUBLE;
    }
    List<ShardFile> shards = readAll();
    InputOptions.Run first = shards.getFirst().run();
    InputOptions.Run whole =
        new InputOptions.Run(
            shards.stream().flatMap(each -> each.run().results().stream()).toList(),
            first.errors(),
            first.named(),
            first.entryPoints(),
            first.files(),
            first.plan());
    if (whole.results().size() != first.files()) {
      throw new IOException(
          "the shards do not add up: their files differed from machine to machine");
    }
    return report.finish(
        report.triage.open(console, whole.named()), whole, shards.getFirst().isUnchanged());
  }

  /** In order, each once. */
  private List<ShardFile> readAll() throws IOException {
    NavigableMap<Integer, ShardFile> shards = new TreeMap<>();
    for (Path file : files) {
      ShardFile next = ShardFile.read(console.directory().resolve(file), console.directory());
      ShardFile other = shards.isEmpty() ? next : shards.firstEntry().getValue();
      if (next.shard().count() != other.shard().count()
          || !next.run().plan().equals(other.run().plan())) {
        throw new IOException(
            file
                + " and "
                + files.getFirst()
                + " are of different runs: their options or files differ");
      }
      shards.put(next.shard().index(), next);
    }
    int count = shards.firstEntry().getValue().shard().count();
    List<String> missing =
        IntStream.rangeClosed(1, count)
            .filter(index -> !shards.containsKey(index))
            .mapToObj(index -> new Shard(index, count).toString())
            .toList();
    if (!missing.isEmpty()) {
      throw new IOException("missing shards: " + String.join(", ", missing));
    }
    return List.copyOf(shards.values());
  }
}
