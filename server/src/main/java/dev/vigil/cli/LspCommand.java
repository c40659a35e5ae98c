package dev.vigil.cli;

import dev.vigil.lsp.Connection;
import dev.vigil.workspace.engine.Engine;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Runs the language server on stdin and stdout.")
final class LspCommand implements Callable<Integer> {
  private final Console console;
  private final Supplier<Engine> engines;

  // The protocol suggests these two, and some clients always pass them.
  @Option(names = "--stdio", hidden = true)
  boolean stdio;

  @Option(names = "--clientProcessId", hidden = true)
  long clientProcessId;

  LspCommand(Console console, Supplier<Engine> engines) {
    this.console = console;
    this.engines = engines;
  }

  @Override
  public Integer call() {
    return Connection.serve(System.in, console.out(), engines, console.cache());
  }
}
