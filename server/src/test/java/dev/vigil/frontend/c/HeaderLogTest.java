package dev.vigil.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeaderLogTest {
  private final Clang clang = Clang.load();

  @Test
  void aPreambleHasTheInputsOfAPlainParse(@TempDir Path temporary) throws IOException {
    Path folder = Files.createDirectory(temporary.resolve("caf\u00e9 \"one\""));
    Files.createDirectory(folder.resolve("system"));
    Files.writeString(folder.resolve("system/library.h"), "#include <stddef.h>\n");
    for (String header : List.of("forced.h", "first.h", "added.h", "late.h")) {
      Files.writeString(folder.resolve(header), "#include <library.h>\n");
    }
    String text = "#include \"first.h\"\nint x;\n#include \"late.h\"\n";
    Path file = folder.resolve("main.c");
    List<String> flags = List.of("-include", "./forced.h", "-isystem", "system");

    try (CFile editable = new CFile(clang, file, folder, flags, true);
        CFile plain = new CFile(clang, file, folder, flags, false)) {
      for (String version : List.of(text, "#include \"added.h\"\n" + text)) {
        Set<Path> expected = plain.parse(Map.of(file, version)).inputs();
        assertThat(editable.parse(Map.of(file, version)).inputs())
            .contains(folder.resolve("forced.h"), folder.resolve("system/library.h"))
            .containsExactlyInAnyOrderElementsOf(expected);
      }
    }
  }
}
