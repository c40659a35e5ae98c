package dev.vigil.triage.witness;

import dev.vigil.triage.trace.Trace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Reads witnesses of both formats, sharing the sources that they refer to. For one thread. */
public final class Witnesses {
  private static final Pattern NAME = Pattern.compile("(?i)\\.(graphml|ya?ml)(\\.gz)?$");
  private static final Pattern GRAPHML = Pattern.compile("(?i)\\.graphml(\\.gz)?$");
  private static final Pattern COMPRESSED = Pattern.compile("(?i)\\.gz$");

  private final Graph.Parser parser = new Graph.Parser();
  private final ProgramFiles programFiles;

  public Witnesses(Path workingDirectory) {
    this.programFiles = new ProgramFiles(workingDirectory);
  }

  public static boolean isNamedLikeOne(Path file) {
    return NAME.matcher(file.toString()).find();
  }

  /** The file's name without the ending that gives its format. */
  public static String stem(Path file) {
    return NAME.matcher(String.valueOf(file.getFileName())).replaceFirst("");
  }

  /**
   * Empty for YAML that holds something else, such as a task definition.
   *
   * @throws IOException with the cause, if the witness is broken
   */
  public List<Trace> read(Path file) throws IOException {
    try (InputStream raw = Files.newInputStream(file);
        InputStream input =
            COMPRESSED.matcher(file.toString()).find() ? new GZIPInputStream(raw) : raw) {
      return GRAPHML.matcher(file.toString()).find()
          ? List.of(GraphmlTrace.of(parser.parse(input), file, programFiles))
          : YamlTrace.read(input);
    }
  }
}
