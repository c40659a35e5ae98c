package dev.vigil.lsp;

import dev.vigil.report.FileResult;
import dev.vigil.report.FileResult.Rated;
import dev.vigil.report.Report;
import dev.vigil.source.SavedTexts;
import dev.vigil.triage.Folding;
import dev.vigil.triage.Triage;
import dev.vigil.triage.mark.MarkStore;
import dev.vigil.workspace.engine.ProjectDriver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lists the findings in files that are not open, once the user has asked for that, and again after
 * each change on disk. Confined to the session's thread, apart from {@link Pass#run}.
 */
final class ProjectCheck {
  static final String START = "vigil.project.check";
  static final String STOP = "vigil.project.clear";

  private static final long SPACING_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final Supplier<ProjectDriver> drivers;
  private final Collection<String> folders;
  private final Publisher publisher;
  private final Executor thread;
  private @Nullable Pass running;
  private boolean isOn;
  private boolean isStale;

  ProjectCheck(
      Supplier<ProjectDriver> drivers,
      Collection<String> folders,
      Publisher publisher,
      Executor thread) {
    this.drivers = drivers;
    this.folders = folders;
    this.publisher = publisher;
    this.thread = thread;
  }

  void start() {
    isOn = true;
    changedOnDisk();
  }

  /** A pass that is under way goes on, since what it finds is cached for the next. */
  void changedOnDisk() {
    isStale = running != null;
    if (isOn && running == null) {
      Pass pass = new Pass();
      running = pass;
      List<String> roots = List.copyOf(folders);
      publisher.checkingProject("checking the project");
      Thread.ofPlatform().daemon().name("project").start(() -> pass.run(roots));
    }
  }

  void stop() {
    close();
    publisher.checkingProject("");
    publisher.listSaved(Map.of(), true);
  }

  void close() {
    isOn = false;
    if (running != null) {
      running.driver.close();
      running = null;
    }
  }

  private final class Pass {
    final ProjectDriver driver = drivers.get();
    private final List<FileResult> withFindings = new ArrayList<>();
    private long nextListing = System.nanoTime() + SPACING_NANOS;
    private long skipped;

    void run(List<String> roots) {
      try {
        driver.check(roots, this::add);
        list(true);
        if (skipped > 0) {
          tell(
              () ->
                  publisher.log(
                      Report.count(skipped, "file")
                          + " of the project could not be analysed; `vigil check` says why"));
        }
      } catch (IOException | InterruptedException | RuntimeException e) {
        tell(() -> publisher.log("cannot check the project: " + e));
      }
      tell(
          () -> {
            running = null;
            publisher.checkingProject("");
            if (isStale) {
              changedOnDisk();
            }
          });
    }

    private void add(FileResult result, int done, int total) {
      skipped += result.outcome() == FileResult.Outcome.SKIPPED ? 1 : 0;
      if (!result.findings().isEmpty()) {
        withFindings.add(result);
      }
      tell(
          () ->
              publisher.checkingProject(
                  "checking the project: " + done + " of " + total + " files"));
      if (System.nanoTime() - nextListing > 0) {
        list(false);
        nextListing = System.nanoTime() + SPACING_NANOS;
      }
    }

    private void list(boolean isAll) {
      Triage triage = new Triage(new MarkStore(), file -> new SavedTexts().of(file));
      Map<String, List<Rated>> byFile =
          Folding.of(withFindings.stream().map(triage::judge).toList()).stream()
              .flatMap(result -> result.findings().stream())
              .filter(rated -> rated.review().isShown())
              .collect(Collectors.groupingBy(rated -> rated.finding().location().file()));
      tell(() -> publisher.listSaved(byFile, isAll));
    }

    private void tell(Runnable action) {
      thread.execute(
          () -> {
            if (equals(running)) {
              action.run();
            }
          });
    }
  }
}
