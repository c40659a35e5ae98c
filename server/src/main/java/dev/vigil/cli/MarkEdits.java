package dev.vigil.cli;

import dev.vigil.report.Review.Judgement;
import dev.vigil.triage.NamedTrace;
import dev.vigil.triage.mark.Draft;
import dev.vigil.triage.mark.MarkFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what a mark is to hold. What none of them names stays as it is. */
final class MarkEdits {
  private static final Pattern POSITIONED = Pattern.compile("(?s)(\\d{1,9})=(.*)");

  @Option(
      names = "--verdict",
      paramLabel = "VERDICT",
      description = "false-positive (the default), bug or unknown.")
  @Nullable String verdict;

  @Option(
      names = {"-m", "--comment"},
      paramLabel = "TEXT",
      description = "Why.")
  @Nullable String comment;

  @Mixin MethodOptions method = new MethodOptions();

  @Option(
      names = "--scope",
      paramLabel = "SCOPE",
      description = "How far a mark on a finding reaches: project, file or function.")
  Draft.@Nullable Scope scope;

  @Option(
      names = "--remove",
      split = ",",
      paramLabel = "N",
      description = "Remove these elements of the trace, numbered as they are shown.")
  List<Integer> removed = new ArrayList<>();

  @Option(
      names = "--add",
      paramLabel = "[N=]ELEMENT",
      description = "Add an element such as 'call lock', before element N or at the end.")
  List<String> added = new ArrayList<>();

  @Option(
      names = {"-n", "--dry-run"},
      description = "Show the mark and what it would cover, and write nothing.")
  boolean isDryRun;

  /** Whether they cannot be made without the trace that was judged. */
  boolean needTrace() {
    return scope != null || converts();
  }

  /** Makes the edits that {@link #needTrace}. */
  void apply(Draft draft, NamedTrace judged, MarkFolder folder) throws IOException {
    Optional.ofNullable(method.conversion).ifPresent(draft::conversion);
    Optional.ofNullable(method.modelFunctions).ifPresent(draft::modelFunctions);
    if (converts()) {
      draft.convert(judged.trace());
    }
    if (scope != null) {
      if (judged.finding() == null) {
        throw new IOException("--scope is for Vigil's findings, not for witnesses");
      }
      draft.scope(scope, judged.trace(), folder);
    }
  }

  /** Makes the others. */
  void apply(Draft draft) throws IOException {
    if (verdict != null) {
      draft.verdict(verdict(verdict));
    }
    Optional.ofNullable(comment).ifPresent(draft::comment);
    Optional.ofNullable(method.comparison).ifPresent(draft::comparison);
    Optional.ofNullable(method.similarity).ifPresent(draft::similarity);
    draft.trace(edited(draft.trace()));
  }

  private boolean converts() {
    return method.conversion != null || method.modelFunctions != null;
  }

  private static Judgement.Kind verdict(String name) throws IOException {
    for (Judgement.Kind kind : Judgement.Kind.values()) {
      if (kind != Judgement.Kind.SUPPRESSED
          && kind.label().equalsIgnoreCase(name.replaceAll("[ _]", "-"))) {
        return kind;
      }
    }
    throw new IOException("--verdict: '" + name + "' is not false-positive, bug or unknown");
  }

  private List<String> edited(List<String> trace) throws IOException {
    List<List<String>> before = new ArrayList<>();
    for (int i = 0; i <= trace.size(); i++) {
      before.add(new ArrayList<>());
    }
    for (String addition : added) {
      Matcher at = POSITIONED.matcher(addition);
      if (at.matches()) {
        before.get(index(Integer.parseInt(at.group(1)), trace.size() + 1)).add(at.group(2));
      } else {
        before.getLast().add(addition);
      }
    }
    for (int number : removed) {
      index(number, trace.size());
    }
    List<String> result = new ArrayList<>();
    for (int i = 0; i <= trace.size(); i++) {
      result.addAll(before.get(i));
      if (i < trace.size() && !removed.contains(i + 1)) {
        result.add(trace.get(i));
      }
    }
    return result;
  }

  private static int index(int number, int last) throws IOException {
    if (number < 1 || number > last) {
      throw new IOException("the trace has no element " + number);
    }
    return number - 1;
  }
}
