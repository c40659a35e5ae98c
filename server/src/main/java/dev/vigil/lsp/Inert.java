package dev.vigil.lsp;

import dev.vigil.report.Display;

/** Users' text for the places where the protocol promises plain text, but editors see markup. */
final class Inert {
  private Inert() {}

  /** One line, with no link of Markdown's for a pop-up and no icon of VS Code's for a lens. */
  static String line(String text) {
    return Display.harmless(text.replaceAll("\\s*\\R\\s*", " "))
        .replace("](", "] (")
        .replace("$(", "$ (");
  }
}
