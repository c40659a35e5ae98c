package dev.vigil.triage;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.vigil.report.Finding;
import dev.vigil.source.FileKind;
import dev.vigil.source.SavedTexts;
import dev.vigil.triage.trace.Digests;
import dev.vigil.triage.trace.Edge;
import dev.vigil.triage.trace.FindingTrace;
import dev.vigil.triage.trace.Trace;
import dev.vigil.triage.witness.GraphmlWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes traces as GraphML witnesses, with what that format wants known about each. */
public record Export(String version) {
  /** Writes {@code witness.ID.graphml} in the folder, and returns it. */
  public Path into(Path folder, Finding finding) throws IOException {
    Path file = Files.createDirectories(folder).resolve("witness." + finding.id() + ".graphml");
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      write(NamedTrace.of(finding), out);
    }
    return file;
  }

  public void write(NamedTrace named, OutputStream out) throws IOException {
    Map<String, String> data = new LinkedHashMap<>(named.trace().attributes());
    List<Edge> edges = named.trace().edges();
    Finding finding = named.finding();
    if (finding != null) {
      SavedTexts texts = new SavedTexts();
      edges = edges.stream().map(edge -> withSource(edge, texts)).toList();
      String file = finding.location().file();
      data.put("sourcecodelang", FileKind.of(Path.of(file)) == FileKind.JAVA ? "Java" : "C");
      data.put("producer", "Vigil " + version);
      data.put(
          "specification",
          "CHECK( init(" + finding.function() + "()), LTL(G ! " + finding.rule() + ") )");
      data.put("programfile", file);
      if (Files.isRegularFile(Path.of(file))) {
        data.put("programhash", Digests.hex("SHA-256", Files.readAllBytes(Path.of(file))));
      }
      data.put("creationtime", Instant.now().truncatedTo(SECONDS).toString());
      data.put(FindingTrace.FAULT, Digests.of(FindingTrace.fault(finding)));
    }
    GraphmlWriter.write(new Trace(edges, data), out);
  }

  /** A condition keeps its own text, which is what held. */
  private static Edge withSource(Edge edge, SavedTexts texts) {
    boolean isWritten =
        edge.role() == Edge.Role.PLAIN && edge.branch() == null && edge.leaves() == null;
    return texts
        .of(edge.file())
        .map(text -> text.line(edge.line()).strip())
        .filter(line -> isWritten && !line.isEmpty())
        .map(edge::withText)
        .orElse(edge);
  }
}
