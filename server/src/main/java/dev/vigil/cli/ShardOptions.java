package dev.vigil.cli;

import picocli.CommandLine.Option;

final class ShardOptions {
  @Option(
      names = "--shard",
      paramLabel = "I/N",
      converter = Shard.Converter.class,
      description = "Do only the Ith of N parts of the run, counting from 1.")
  Shard shard = Shard.WHOLE;
}
