package dev.vigil.cli;

import dev.vigil.report.Conclusions;
import dev.vigil.report.Detail;
import dev.vigil.report.Insertion;
import dev.vigil.report.Invariant;
import dev.vigil.report.Offers;
import dev.vigil.report.Report;
import dev.vigil.report.Verdict;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.engine.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Writes what the editor's code actions do. Each kind of text is a subcommand. */
@Command(
    name = "generate",
    description = "Writes inferred specs, loop invariants and tests of bugs.")
final class GenerateCommand {
  private GenerateCommand() {}

  static CommandLine tree(Console console, Supplier<Engine> engines, List<String> cFlags) {
    Supplier<InputOptions> inputs = () -> new InputOptions(console, engines, cFlags);
    return new CommandLine(new GenerateCommand())
        .addSubcommand(new Specs(console, inputs.get()))
        .addSubcommand(new Candidates(console, inputs.get()))
        .addSubcommand(new Invariants(console, inputs.get()))
        .addSubcommand(new Tests(console, inputs.get()));
  }

  private abstract static class Generator implements Callable<Integer> {
    @Mixin InputOptions inputs;
    final Generated out;

    Generator(Console console, InputOptions inputs) {
      this.inputs = inputs;
      this.out = new Generated(console);
    }

    abstract void generate(Conclusions conclusions) throws IOException;

    /** Why the options make no sense together. */
    Optional<String> misuse() {
      return Optional.empty();
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
      misuse().ifPresent(out::fail);
      if (!inputs.isUsable() || out.hasFailed()) {
        return VigilCommand.TROUBLE;
      }
      InputOptions.Run run = inputs.run(Set.of(Detail.OFFERS));
      Report report = Report.of(run.results(), run.errors());
      run.complaints(report).forEach(out::fail);
      report.skipped().forEach(file -> out.fail(file.file() + ": skipped: " + file.reason()));
      report
          .errors()
          .forEach(error -> out.fail(out.place(error.location()) + ": " + error.message()));
      generate(report.conclusions());
      return out.hasFailed() ? VigilCommand.TROUBLE : VigilCommand.CLEAN;
    }

    static Stream<Offers> offers(Conclusions conclusions) {
      return conclusions.verdicts().stream().map(Verdict::offers);
    }
  }

  @Command(
      name = "specs",
      description = "The inferred contract of each function.",
      sortOptions = false)
  private static final class Specs extends Generator {
    @Option(
        names = "--format",
        paramLabel = "comment|json|spec",
        description = "ACSL or JML comments (the default), UC-Crux's JSON, or a .spec file.")
    Generated.Notation format = Generated.Notation.COMMENT;

    @Option(names = "--write", description = "Insert the comments into the sources.")
    boolean write;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Add the specs to this JSON or .spec file, which keeps what it has.")
    @Nullable Path output;

    Specs(Console console, InputOptions inputs) {
      super(console, inputs);
    }

    @Override
    Optional<String> misuse() {
      if (format == Generated.Notation.COMMENT) {
        return Optional.ofNullable(output).map(_ -> "-o needs --format json or --format spec");
      }
      return write
          ? Optional.of("--write is for comments; name a spec file with -o")
          : format.misfit(output);
    }

    @Override
    void generate(Conclusions conclusions) throws IOException {
      if (format != Generated.Notation.COMMENT) {
        out.specFile(
            format,
            output,
            offers(conclusions).flatMap(it -> Stream.ofNullable(it.contract())).toList());
        return;
      }
      Map<SourceText, Insertion.Declarations> declarations = new HashMap<>();
      for (Verdict verdict : conclusions.verdicts()) {
        Offers.Spec spec = verdict.offers().contract();
        if (spec != null && !spec.comment().isEmpty()) {
          out.comment(
              verdict.location(),
              verdict.function(),
              spec.comment(),
              source ->
                  Optional.of(
                      declarations
                          .computeIfAbsent(source, Insertion.Declarations::new)
                          .above(verdict.location(), spec.comment())));
        }
      }
      out.finishComments(write);
      if (!write) {
        out.explainIfEmpty("no contract was inferred that a comment could add");
      }
    }
  }

  @Command(
      name = "candidates",
      description = "Lists the specs to choose from for each callee that has no body and no spec.",
      sortOptions = false)
  private static final class Candidates extends Generator {
    @Option(
        names = "--choose",
        paramLabel = "FUNCTION=N",
        description = "Write the candidate with that number; may be repeated.")
    Map<String, Integer> chosen = new LinkedHashMap<>();

    @Option(names = "--format", paramLabel = "json|spec", description = "By default spec.")
    Generated.Notation format = Generated.Notation.SPEC;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Add the chosen specs to this file, which keeps what it has.")
    @Nullable Path output;

    Candidates(Console console, InputOptions inputs) {
      super(console, inputs);
    }

    @Override
    Optional<String> misuse() {
      if (format == Generated.Notation.COMMENT) {
        return Optional.of("a function with no body has no place for a comment");
      }
      return output != null && chosen.isEmpty()
          ? Optional.of("-o needs --choose")
          : format.misfit(output);
    }

    @Override
    void generate(Conclusions conclusions) throws IOException {
      Map<String, List<Offers.Spec>> byCallee = new TreeMap<>();
      offers(conclusions)
          .flatMap(it -> it.calls().stream())
          .map(Offers.Call::candidates)
          .filter(specs -> !specs.isEmpty())
          .forEach(specs -> byCallee.putIfAbsent(specs.getFirst().name(), specs));
      if (chosen.isEmpty()) {
        byCallee.forEach(
            (callee, specs) -> {
              for (int i = 0; i < specs.size(); i++) {
                out.print(callee + "=" + (i + 1) + "  " + specs.get(i).title());
              }
            });
        return;
      }
      List<Offers.Spec> specs = new ArrayList<>();
      chosen.forEach(
          (callee, number) -> {
            List<Offers.Spec> candidates = byCallee.getOrDefault(callee, List.of());
            if (number < 1 || number > candidates.size()) {
              out.fail("--choose: there is no candidate " + number + " for '" + callee + "'");
            } else if (!format.expresses(candidates.get(number - 1))) {
              out.fail("--choose: this format cannot express " + callee + "=" + number);
            } else {
              specs.add(candidates.get(number - 1));
            }
          });
      if (!out.hasFailed()) {
        out.specFile(format, output, specs);
      }
    }
  }

  @Command(
      name = "invariants",
      description = "The invariant of each loop, as a comment.",
      sortOptions = false)
  private static final class Invariants extends Generator {
    @Option(names = "--write", description = "Insert the comments into the sources.")
    boolean write;

    Invariants(Console console, InputOptions inputs) {
      super(console, inputs);
    }

    @Override
    void generate(Conclusions conclusions) throws IOException {
      for (Invariant invariant : conclusions.invariants()) {
        out.comment(
            invariant.location(),
            invariant.function(),
            invariant.comment(),
            source -> Insertion.aboveLoop(source, invariant));
      }
      out.finishComments(write);
      if (!write) {
        out.explainIfEmpty("no invariant was found that a comment could add");
      }
    }
  }

  @Command(name = "tests", description = "A program that reproduces each bug.", sortOptions = false)
  private static final class Tests extends Generator {
    @Option(names = "--write", description = "Save each beside its source; no file is replaced.")
    boolean write;

    Tests(Console console, InputOptions inputs) {
      super(console, inputs);
    }

    @Override
    void generate(Conclusions conclusions) {
      offers(conclusions).flatMap(it -> it.tests().stream()).forEach(test -> out.test(test, write));
      out.explainIfEmpty("no bug was found that a test could reproduce");
    }
  }
}
