package dev.vigil.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceTextTest {
  @Test
  void dropsByteOrderMarkAndReplacesMalformedBytes(@TempDir Path folder) throws IOException {
    byte[] bytes = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF, 'a', (byte) 0xE9, 'b'};
    assertThat(SourceText.read(Files.write(folder.resolve("a.c"), bytes))).isEqualTo("a\uFFFDb");
  }

  @Test
  void knowsEveryLineEnding() {
    SourceText text = new SourceText(Path.of("/a.c"), "a\r\nbc\rd\n");
    assertThat(text.lineCount()).isEqualTo(4);
    assertThat(text.line(1)).isEqualTo("a");
    assertThat(text.line(2)).isEqualTo("bc");
    assertThat(text.line(9)).isEmpty();
    assertThat(text.location(4, 7)).isEqualTo(new Location("/a.c", 2, 2, 3, 2));
    assertThat(text.offset(1, 50)).isEqualTo(1);
  }
}
