package dev.vigil.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LexemesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a / b; /*yes*/",
        "\"/*no*/ \\\" /*no*/\" /*yes*/",
        "'\"' /*yes*/ '\"'",
        "'\\'' /*yes*/ 'a'",
        "1'000 /*yes*/ + 2'000",
        "#error don't /*yes*/",
        "\"not closed /*no*/\n/*yes*/",
        "\"goes on \\\r\n/*no*/\" /*yes*/",
        "\"\"\"joined\" /*yes*/",
        "\"\"\"\n \\\"\"\" /*no*/\n\"\"\" /*yes*/",
        "//yes\r\nx",
        "/*yes"
      })
  void findsTheOneComment(String code) {
    List<String> remarks = new ArrayList<>();
    for (int at = 0; at < code.length(); at = Lexemes.end(code, at)) {
      if (Lexemes.isComment(code, at)) {
        remarks.add(code.substring(at + 2, Lexemes.endOfRemark(code, at, Lexemes.end(code, at))));
      }
    }
    assertThat(remarks).containsExactly("yes");
  }
}
