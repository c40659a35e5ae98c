package dev.vigil.triage.html;

import dev.vigil.report.Display;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;

/** Streams a page. Every text and attribute value is escaped on its way out. */
final class Html {
  private final PrintWriter out;

  Html(PrintWriter out) {
    this.out = out;
  }

  /**
   * @param attributes names and values in turn
   */
  void element(String tag, Runnable content, String... attributes) {
    out.write("<" + tag);
    for (int i = 0; i < attributes.length; i += 2) {
      out.write(" " + attributes[i] + "=\"" + escape(attributes[i + 1]) + "\"");
    }
    out.write(">");
    content.run();
    out.write("</" + tag + ">");
    if (List.of("tr", "li", "details", "section").contains(tag)) {
      out.write('\n');
    }
  }

  void element(String tag, String text, String... attributes) {
    element(tag, () -> text(text), attributes);
  }

  void text(String text) {
    out.write(escape(Display.harmless(text)));
  }

  /** Embeds another page, whose scripts can reach nothing of this one. */
  void frame(String title, String page) {
    element("iframe", "", "title", title, "sandbox", "allow-scripts", "srcdoc", page);
  }

  /** A word on a coloured ground. The style sheet knows the kinds. */
  void badge(String kind, String text) {
    element("span", text, "class", "badge " + kind);
    text(" ");
  }

  /** Does nothing if there are no rows. */
  <T> void table(List<String> headings, List<T> rows, Consumer<T> cells) {
    if (!rows.isEmpty()) {
      element(
          "table",
          () -> {
            element("tr", () -> headings.forEach(heading -> element("th", heading)));
            rows.forEach(row -> element("tr", () -> cells.accept(row)));
          },
          "class",
          "list");
    }
  }

  void cells(String... texts) {
    for (String text : texts) {
      element("td", text);
    }
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
