package dev.vigil.cli;

import dev.vigil.triage.trace.Comparison;
import dev.vigil.triage.trace.Conversion;
import dev.vigil.triage.trace.ModelFunctions;
import dev.vigil.triage.trace.Spelling;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say when two traces are alike. Each is null unless it was given. */
final class MethodOptions {
  @Nullable Conversion conversion;
  @Nullable Comparison comparison;
  @Nullable Integer similarity;
  @Nullable List<String> modelFunctions;

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  @Option(
      names = "--conversion",
      paramLabel = "NAME",
      description =
          "What matters in a trace: 'model functions' (the default), 'call tree', conditions,"
              + " 'error descriptions', assignments or full.")
  void setConversion(String name) {
    conversion = checked("--conversion", () -> Spelling.parse(Conversion.class, name));
  }

  @Option(
      names = "--comparison",
      paramLabel = "NAME",
      description =
          "equal (the default), include, skip, 'include with error', 'partial include' or 'partial"
              + " include ordered'.")
  void setComparison(String name) {
    comparison = checked("--comparison", () -> Comparison.parse(name));
  }

  @Option(
      names = "--similarity",
      paramLabel = "PERCENT",
      description = "The least share of threads that must match; by default 100.")
  void setSimilarity(int percent) {
    if (percent < 0 || percent > Comparison.IDENTICAL) {
      throw misuse("--similarity: " + percent + " is not between 0 and 100");
    }
    similarity = percent;
  }

  @Option(
      names = "--additional-model-functions",
      arity = "1..*",
      paramLabel = "FUNCTION",
      description = "Names, or regular expressions for the start of names.")
  void setModelFunctions(List<String> names) {
    checked("--additional-model-functions", () -> new ModelFunctions(names, 1));
    modelFunctions = List.copyOf(names);
  }

  private <T> T checked(String option, Supplier<T> value) {
    try {
      return value.get();
    } catch (IllegalArgumentException e) {
      throw misuse(option + ": " + String.valueOf(e.getMessage()).split("\\R", 2)[0]);
    }
  }

  private ParameterException misuse(String message) {
    return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
  }
}
