package dev.vigil.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.vigil.source.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The page on which heaps are explored. It loads nothing, so it works offline and in a webview. */
public final class ExplorerPage {
  private static final String LAYOUT_LIBRARY =
      "/META-INF/resources/webjars/d3/7.9.0/dist/d3.min.js";

  private ExplorerPage() {}

  /** A whole HTML document. With several explorations, the reader picks one from a list. */
  public static String html(List<Exploration> explorations) {
    String scripts =
        Stream.of("parts", "heap", "counterexample", "states", "rules", "page")
            .map(name -> Resources.text("/explorer/" + name + ".js"))
            .collect(joining("\n"));
    String data =
        explorations.stream()
            .map(each -> "<script type=\"application/gzip\">" + packed(each.json()) + "</script>")
            .collect(joining("\n"));
    return """
        <!doctype html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy"
          content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
        <title>Heaps</title>
        <style>%s</style>
        </head>
        <body>
        <noscript>The explorer needs JavaScript.</noscript>
        %s
        <script>%s</script>
        <script type="module">%s</script>
        </body>
        </html>
        """
        .formatted(
            Resources.text("/explorer/page.css"), data, Resources.text(LAYOUT_LIBRARY), scripts);
  }

  /** A state space shrinks to a tenth, and in Base64 no source text can be taken for markup. */
  private static String packed(String json) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(json.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
