package dev.vigil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.workspace.engine.Engine;
import dev.vigil.workspace.engine.Installation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Reads the command line and runs the subcommand that it names. */
@Command(
    name = "vigil",
    description = "Verification while you type, for C and Java.",
    mixinStandardHelpOptions = true,
    versionProvider = VigilCommand.Version.class,
    scope = ScopeType.INHERIT)
public final class VigilCommand {
  static final int CLEAN = 0;
  static final int FINDINGS = 1;
  static final int TROUBLE = 2;

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"vigil " + Installation.version()};
    }
  }

  private VigilCommand() {}

  /** Returns the exit status, once every process that it started has ended. */
  public static int run(List<String> arguments, Console console, Supplier<Engine> starter) {
    try (Engines engines = new Engines(starter)) {
      if (!arguments.isEmpty()
          && List.of("check", "export", "generate", "invariants", "lsp")
              .contains(arguments.getFirst())) {
        engines.startEarly(arguments.getFirst().equals("lsp"));
      }
      int dashes = arguments.contains("--") ? arguments.indexOf("--") : arguments.size();
      List<String> cFlags = arguments.stream().skip(dashes + 1L).toList();
      Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
      commands.put("check", () -> new CheckCommand(console, engines, cFlags));
      commands.put("export", () -> new ExportCommand(console, engines, cFlags));
      commands.put("merge", () -> new MergeCommand(console));
      commands.put("generate", () -> GenerateCommand.tree(console, engines, cFlags));
      Supplier<TraceSearch> searches = () -> new TraceSearch(console, engines, cFlags);
      commands.put("invariants", () -> new InvariantsCommand(console, engines));
      commands.put("filter", () -> new FilterCommand(console));
      commands.put("mark", () -> MarkCommand.tree(console, searches));
      commands.put("witness", () -> new WitnessCommand(console, searches.get()));
      commands.put("lsp", () -> new LspCommand(console, engines));
      return parser(commands, arguments)
          .setExpandAtFiles(false)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setOut(new PrintWriter(console.out(), true, UTF_8))
          .setErr(new PrintWriter(console.err(), true, UTF_8))
          .setParameterExceptionHandler((e, _) -> misused(e, console))
          .setExecutionExceptionHandler((e, _, _) -> failed(e, console))
          .execute(arguments.subList(0, dashes).toArray(String[]::new));
    } catch (RuntimeException e) {
      return failed(e, console);
    }
  }

  /** Each command takes milliseconds to set up, so one that is named is set up alone. */
  private static CommandLine parser(
      Map<String, Supplier<Object>> commands, List<String> arguments) {
    CommandLine parser = new CommandLine(new VigilCommand());
    String named = arguments.isEmpty() ? "" : arguments.getFirst();
    commands.forEach(
        (name, command) -> {
          if (name.equals(named) || !commands.containsKey(named)) {
            parser.addSubcommand(name, command.get());
          }
        });
    return parser;
  }

  private static int misused(ParameterException e, Console console) {
    CommandLine command = e.getCommandLine();
    console.complain(String.valueOf(e.getMessage()));
    if (!(e instanceof UnmatchedArgumentException) && !command.getSubcommands().isEmpty()) {
      command.usage(command.getErr());
      return TROUBLE;
    }
    if (command.getParent() == null
        && e instanceof UnmatchedArgumentException unmatched
        && unmatched.getUnmatched().stream().limit(1).anyMatch(word -> exists(word, console))) {
      command.getErr().println("To check files, put 'check' before them.");
    } else {
      UnmatchedArgumentException.printSuggestions(e, command.getErr());
    }
    command.getErr().println("Try '" + command.getCommandSpec().qualifiedName() + " --help'.");
    return TROUBLE;
  }

  private static boolean exists(String word, Console console) {
    return Files.exists(console.directory().resolve(word));
  }

  private static int failed(Exception e, Console console) {
    if (e instanceof IOException || e instanceof UncheckedIOException) {
      console.complain(String.valueOf(e.getMessage()));
    } else {
      console.complain("internal error");
      e.printStackTrace(console.err());
    }
    return TROUBLE;
  }
}
