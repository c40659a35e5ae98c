package dev.vigil.analysis.replay;

import dev.vigil.ir.Function;
import dev.vigil.source.Location;
import java.nio.file.Path;

/** What a test says of itself, in either language. */
record TestHeading(Function function, Location finding, String message, boolean isConfirmed) {
  String sourceName() {
    return String.valueOf(Path.of(finding.file()).getFileName());
  }

  /** Line comments, which no text of the user's can end early. */
  String comment(String howToRun) {
    String text =
        "Reproduces a bug in %s, at %s:%d:\n%s.\n%s\n%s"
            .formatted(
                function.name(),
                sourceName(),
                finding.line(),
                message.replaceAll("[\\p{Cntrl}\\\\]", " "),
                isConfirmed
                    ? "Vigil replayed these inputs, and the fault happened."
                    : "Vigil could not replay it: the path may need more than these inputs.",
                howToRun);
    return "// " + text.replace("\n", "\n// ") + "\n";
  }
}
