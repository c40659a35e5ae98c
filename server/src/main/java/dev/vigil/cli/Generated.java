package dev.vigil.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.report.Display;
import dev.vigil.report.Insertion;
import dev.vigil.report.Offers;
import dev.vigil.report.Report;
import dev.vigil.report.SpecFiles;
import dev.vigil.source.FileKind;
import dev.vigil.source.Location;
import dev.vigil.source.Rewriter;
import dev.vigil.source.SavedTexts;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where generated text goes: to stdout, or into sources and spec files. */
final class Generated {
  enum Notation {
    COMMENT,
    JSON,
    SPEC;

    /** Why specs in this notation must not go into a file of that name. */
    Optional<String> misfit(@Nullable Path file) {
      String ending = this == JSON ? ".json" : FileKind.SPEC_ENDING;
      return Optional.ofNullable(file)
          .filter(
              it ->
                  !it.toString().toLowerCase(Locale.ROOT).endsWith(ending)
                      || (this == JSON && FileKind.of(it) != FileKind.OTHER))
          .map(it -> "-o: " + it + " is not the name of a " + ending + " file of specs");
    }

    boolean expresses(Offers.Spec spec) {
      return !(this == JSON ? spec.json() : spec.entry()).isEmpty();
    }
  }

  private record Comment(String heading, String text, Insertion insertion) {}

  private final Console console;
  private final PrintStream stdout;
  private final SavedTexts sources = new SavedTexts();
  private final Map<SourceText, List<Comment>> comments = new LinkedHashMap<>();
  private boolean failed;
  private boolean hasPrinted;

  Generated(Console console) {
    this.console = console;
    this.stdout = new PrintStream(console.out(), true, UTF_8);
  }

  void fail(String message) {
    failed = true;
    console.complain(message);
  }

  boolean hasFailed() {
    return failed;
  }

  /** Silence would leave the user wondering whether anything ran. */
  void explainIfEmpty(String reason) {
    if (!hasPrinted && !failed) {
      console.complain("nothing to write: " + reason);
    }
  }

  void print(String text) {
    hasPrinted = true;
    text.lines().forEach(line -> stdout.println(Display.harmless(line)));
  }

  String place(Location location) {
    return shown(location.file()) + ":" + location.line();
  }

  private String shown(String file) {
    return Display.path(file, console.directory());
  }

  /** Kept until {@link #finishComments}, so that each source is written once. */
  void comment(
      Location place,
      String function,
      String text,
      Function<SourceText, Optional<Insertion>> where) {
    sources
        .of(place.file())
        .ifPresent(
            source ->
                where
                    .apply(source)
                    .map(insertion -> new Comment(place(place) + ": " + function, text, insertion))
                    .ifPresent(comments.computeIfAbsent(source, _ -> new ArrayList<>())::add));
  }

  void finishComments(boolean write) throws IOException {
    for (Map.Entry<SourceText, List<Comment>> file : comments.entrySet()) {
      List<Comment> all = file.getValue();
      if (!write) {
        all.forEach(comment -> print(comment.heading() + "\n" + comment.text() + "\n\n"));
      } else if (!all.isEmpty()) {
        Insertion.applyAll(file.getKey(), all.stream().map(Comment::insertion).toList());
        print(
            shown(file.getKey().file()) + ": " + Report.count(all.size(), "comment") + " inserted");
      }
    }
  }

  /**
   * @param file null for stdout
   */
  void specFile(Notation notation, @Nullable Path file, List<Offers.Spec> specs)
      throws IOException {
    Map<String, Set<Offers.Spec>> byName = new LinkedHashMap<>();
    for (Offers.Spec spec : specs) {
      if (notation.expresses(spec)) {
        byName.computeIfAbsent(spec.name(), _ -> new LinkedHashSet<>()).add(spec);
      } else {
        console.complain("left out " + spec.name() + ": this format cannot express its spec");
      }
    }
    List<Offers.Spec> kept = new ArrayList<>();
    byName.forEach(
        (name, namesakes) -> {
          if (namesakes.size() == 1) {
            kept.addAll(namesakes);
          } else {
            console.complain("left out " + name + ": several functions have that name");
          }
        });
    Path target = Path.of(file == null ? "stdout" : console.absolute(file));
    Rewriter addition =
        text ->
            notation == Notation.JSON
                ? SpecFiles.withJson(target, text, kept)
                : SpecFiles.withEntries(text, kept);
    if (file == null) {
      print(addition.rewrite(""));
    } else {
      addition.applyTo(target);
    }
  }

  void test(Offers.Test test, boolean write) {
    String heading = place(test.fault()) + ": " + shown(test.file().toString());
    if (!write) {
      print("// " + heading + "\n" + test.text() + "\n");
      return;
    }
    try {
      ((Rewriter) test::into).applyTo(test.file());
      print(heading);
    } catch (IOException e) {
      fail(String.valueOf(e.getMessage()));
    }
  }
}
