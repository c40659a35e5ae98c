package dev.vigil.cli;

import dev.vigil.source.IoErrors;
import dev.vigil.triage.NamedTrace;
import dev.vigil.triage.Triage;
import dev.vigil.triage.mark.CvvArchive;
import dev.vigil.triage.mark.Draft;
import dev.vigil.triage.mark.Mark;
import dev.vigil.triage.mark.MarkFolder;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What can be done with marks. Each is a subcommand. */
@Command(name = "mark", description = "Judges a trace once, for every trace like it.")
final class MarkCommand {
  private static final String NAME_HELP = "The name of a mark, or its file.";

  private MarkCommand() {}

  static CommandLine tree(Console console, Supplier<TraceSearch> searches) {
    return new CommandLine(new MarkCommand())
        .addSubcommand(new Add(console, searches.get()))
        .addSubcommand(new Edit(console, searches.get()))
        .addSubcommand(new Show(console, searches.get()))
        .addSubcommand(new ListAll(console))
        .addSubcommand(new Delete(console))
        .addSubcommand(new Import(console));
  }

  /** A subcommand that ends by showing a mark and what it covers. */
  private abstract static class Showing implements Callable<Integer> {
    @Parameters(
        index = "1..*",
        paramLabel = "PATH",
        description =
            "Where to look for the traces that it covers; by default the working directory, or the"
                + " witness's folder.")
    List<Path> paths = new ArrayList<>();

    @Mixin TraceSearch search;
    final Console console;
    final MarkListing listing;

    Showing(Console console, TraceSearch search) {
      this.console = console;
      this.search = search;
      this.listing = new MarkListing(console);
    }

    List<Path> around(Mark mark) {
      Path project = MarkFolder.holding(mark.file()).project();
      boolean isAbsolute = new File(mark.origin()).isAbsolute();
      return search.around(isAbsolute ? mark.origin() : project + "/" + mark.origin(), paths);
    }
  }

  @Command(name = "add", description = "Makes a mark from a trace.", sortOptions = false)
  private static final class Add extends Showing {
    @Parameters(index = "0", paramLabel = "TRACE", description = TraceSearch.TRACE_HELP)
    String trace = "";

    @Option(names = "--name", paramLabel = "NAME", description = "By default made from the trace.")
    @Nullable String name;

    @Mixin MarkEdits edits = new MarkEdits();

    Add(Console console, TraceSearch search) {
      super(console, search);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
      List<Path> around = search.around(trace, paths);
      NamedTrace judged = search.one(trace, around);
      MarkFolder folder =
          MarkFolder.near(
              judged.finding() == null
                  ? console.directory()
                  : Triage.folder(judged.finding().location().file()),
              console.directory());
      if (name != null && Files.exists(folder.file(name))) {
        throw new IOException("there is a mark '" + name + "' already; see 'vigil mark edit'");
      }
      Draft draft = Draft.of(judged.trace(), judged.name(), folder);
      edits.apply(draft, judged, folder);
      edits.apply(draft);
      String title = name == null ? judged.title() : name;
      Mark mark = edits.isDryRun ? draft.toMark(folder.file(title)) : folder.add(title, draft);
      listing.show(edits.isDryRun ? "Would write" : "Wrote", mark, search, around);
      return VigilCommand.CLEAN;
    }
  }

  @Command(name = "edit", description = "Changes a mark.", sortOptions = false)
  private static final class Edit extends Showing {
    @Parameters(index = "0", paramLabel = "NAME", description = NAME_HELP)
    String name = "";

    @Mixin MarkEdits edits = new MarkEdits();

    Edit(Console console, TraceSearch search) {
      super(console, search);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
      Mark old = Mark.read(listing.find(name));
      MarkFolder folder = MarkFolder.holding(old.file());
      NamedTrace judged = edits.needTrace() ? judged(old, folder) : null;
      // The search can be long, and what was saved meanwhile must not be undone.
      Draft draft = Draft.of(Mark.read(old.file()));
      if (judged != null) {
        edits.apply(draft, judged, folder);
      }
      edits.apply(draft);
      Mark mark = edits.isDryRun ? draft.toMark(old.file()) : MarkFolder.replace(old, draft);
      listing.show(edits.isDryRun ? "Would write" : "Wrote", mark, search, around(mark));
      return VigilCommand.CLEAN;
    }

    /** The trace that the mark came from, or else the first that it covers. */
    private NamedTrace judged(Mark mark, MarkFolder folder)
        throws IOException, InterruptedException {
      List<NamedTrace> best = new ArrayList<>();
      search.each(
          around(mark),
          each -> {
            boolean isOrigin = folder.relative(each.name()).equals(mark.origin());
            if (isOrigin || (best.isEmpty() && mark.covers(each.trace()))) {
              best.add(each);
            }
          });
      if (best.isEmpty()) {
        throw new IOException("this change needs a trace that the mark covers; name its folder");
      }
      return best.getLast();
    }
  }

  @Command(name = "show", description = "Prints a mark, and the traces that it covers.")
  private static final class Show extends Showing {
    @Parameters(index = "0", paramLabel = "NAME", description = NAME_HELP)
    String name = "";

    Show(Console console, TraceSearch search) {
      super(console, search);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
      Mark mark = Mark.read(listing.find(name));
      listing.show("Mark", mark, search, around(mark));
      return VigilCommand.CLEAN;
    }
  }

  @Command(name = "list", description = "Prints the marks that apply in a folder.")
  private static final class ListAll implements Callable<Integer> {
    @Parameters(
        arity = "0..1",
        paramLabel = "DIR",
        description = "By default the working directory.")
    Path folder = Path.of("");

    private final Console console;

    ListAll(Console console) {
      this.console = console;
    }

    @Override
    public Integer call() {
      return new MarkListing(console).list(Path.of(console.absolute(folder)));
    }
  }

  @Command(name = "delete", description = "Deletes a mark.")
  private static final class Delete implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = NAME_HELP)
    String name = "";

    private final MarkListing listing;

    Delete(Console console) {
      this.listing = new MarkListing(console);
    }

    @Override
    public Integer call() throws IOException {
      Path file = listing.find(name);
      Files.delete(file);
      listing.line("Deleted " + listing.path(file.toString()));
      return VigilCommand.CLEAN;
    }
  }

  @Command(name = "import", description = "Converts the marks that CVV exports.")
  private static final class Import implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "ZIP", description = "Of one mark, or of all marks.")
    List<Path> archives = new ArrayList<>();

    private final Console console;
    private final MarkListing listing;
    private int status = VigilCommand.CLEAN;

    Import(Console console) {
      this.console = console;
      this.listing = new MarkListing(console);
    }

    @Override
    public Integer call() {
      for (Path archive : archives) {
        try (InputStream input = Files.newInputStream(console.directory().resolve(archive))) {
          CvvArchive.read(archive.toString(), input).forEach(this::store);
        } catch (IOException e) {
          fail(archive + ": " + IoErrors.describe(e));
        }
      }
      return status;
    }

    private void store(CvvArchive.Item item) {
      switch (item) {
        case CvvArchive.Broken(String member, String cause) -> fail(member + ": " + cause);
        case CvvArchive.Unrelated(String member, String type) ->
            listing.line(
                "Passed over " + member + ": a mark of type '" + type + "' judges no trace");
        case CvvArchive.Converted(String name, Draft draft) -> {
          Path file = MarkFolder.near(console.directory(), console.directory()).file(name);
          String shown = listing.path(file.toString());
          try {
            listing.line(
                Files.exists(file)
                    ? "Kept " + shown + ", which was imported before; delete it to import it anew"
                    : "Wrote "
                        + shown
                        + ": "
                        + MarkFolder.create(file, draft).judgement().summary());
          } catch (IOException e) {
            fail(name + " is not imported: " + IoErrors.describe(e));
          }
        }
      }
    }

    private void fail(String message) {
      console.complain(message);
      status = VigilCommand.TROUBLE;
    }
  }
}
