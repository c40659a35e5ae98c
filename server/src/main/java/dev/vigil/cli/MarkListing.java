package dev.vigil.cli;

import static dev.vigil.report.Report.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.report.Display;
import dev.vigil.source.Problem;
import dev.vigil.triage.mark.Mark;
import dev.vigil.triage.mark.MarkFolder;
import dev.vigil.triage.mark.MarkStore;
import dev.vigil.triage.mark.Marks;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds marks by name, and prints them and what they cover. */
final class MarkListing {
  private final Console console;
  private final PrintStream out;

  MarkListing(Console console) {
    this.console = console;
    this.out = new PrintStream(console.out(), true, UTF_8);
  }

  /** The file of the nearest mark with that name, or the file that it is the path of. */
  Path find(String name) throws IOException {
    Path named = Path.of(console.absolute(Path.of(name)));
    if (MarkFolder.holding(named).path().equals(named.getParent()) && Files.exists(named)) {
      return named;
    }
    for (Path above = console.directory(); above != null; above = above.getParent()) {
      Path folder = new MarkFolder(above).path();
      Path file = folder.resolve(name + ".json");
      if (folder.equals(file.getParent()) && Files.exists(file)) {
        return file;
      }
    }
    throw new IOException("there is no mark '" + name + "'; see 'vigil mark list'");
  }

  /** Returns the exit status. */
  int list(Path folder) {
    MarkStore.Found found = new MarkStore().in(List.of(folder));
    for (Mark mark : found.marks().all()) {
      line(mark.name() + ": " + mark.judgement().summary());
    }
    for (Problem error : found.errors()) {
      console.complain(
          path(error.location().file()) + ":" + error.location().line() + ": " + error.message());
    }
    line(count(found.marks().all().size(), "mark"));
    return found.errors().isEmpty() ? VigilCommand.CLEAN : VigilCommand.TROUBLE;
  }

  /**
   * @param done what happened to it, such as "Wrote"
   */
  void show(String done, Mark mark, TraceSearch search, List<Path> paths)
      throws IOException, InterruptedException {
    line(done + " " + path(mark.file().toString()));
    line("  " + mark.judgement().summary());
    line("  " + mark.method());
    List<String> trace = mark.trace();
    for (int i = 0; i < trace.size(); i++) {
      line("%5d  %s".formatted(i + 1, trace.get(i)));
    }
    Marks marks = new Marks(List.of(mark));
    List<String> covered = new ArrayList<>();
    search.each(
        paths,
        each -> {
          if (!marks.covering(each.trace()).isEmpty()) {
            covered.add(search.describe(each));
          }
        });
    line("It covers " + count(covered.size(), "trace") + (covered.isEmpty() ? "." : ":"));
    covered.forEach(each -> line("  " + each));
    if (covered.isEmpty() && mark.method().contains("equal")) {
      line("A trace with elements removed needs --comparison include or 'partial include'.");
    }
  }

  String path(String file) {
    return Display.path(file, console.directory());
  }

  void line(String text) {
    out.println(Display.harmless(text.replace('\n', ' ')));
  }
}
