package dev.vigil.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vigil.source.Location;
import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InsertionTest {
  @TempDir Path root;

  private static Location place(SourceText source, String word) {
    int start = source.text().indexOf(word);
    return source.location(start, start + word.length());
  }

  /** The comment belongs where the caret is. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "^int target(void) {}",
        "#include <a.h>\n^static int\ntarget(void) {}",
        "#define X \\\n  1;\n^int target() {}",
        "int g() { return ';'; } ^int target() {}",
        "/** Doc; {x} */\n^int /* why */ target() {}",
        "int x;\r\n^static int\r\ntarget() {}",
        "DEFINE_THING(x)\n\n^int target() {}",
        "int x; // (\n^int target() {}",
        "class A {\n  /** Doc. */\n  ^@Override\n  @Names({\"a\", \"}\"})\n  public <T> int target() {}",
        "void f() { run(new Runnable() {\n  ^public void target() {} }); }",
        "void f() { run(new Runnable() { void g() { h(); } ^void target() {} }); }"
      })
  void aContractGoesBeforeTheWholeDeclaration(String marked) {
    SourceText source = new SourceText(root, marked.replace("^", ""));
    assertThat(new Insertion.Declarations(source).above(place(source, "target"), "//@ x").offset())
        .isEqualTo(marked.indexOf('^'));
  }

  @Test
  void keepsTheBytesLineEndingsAndIndentOfAFile() throws IOException {
    String before = "\u00ef\u00bb\u00bfint f() {\r\n\t/* caf\u00e9 */ while (1) {}\r\n}";
    Path file = Files.writeString(root.resolve("a.c"), before, ISO_8859_1);
    SourceText source = new SourceText(file, SourceText.read(file));
    Invariant loop = new Invariant(place(source, "1"), "f", "", List.of(), List.of(), "//@ i");
    Insertion.applyAll(
        source,
        List.of(
            Insertion.aboveLoop(source, loop).orElseThrow(),
            new Insertion.Declarations(source).above(place(source, "f("), "/*@ a\n  b */")));
    assertThat(Files.readString(file, ISO_8859_1))
        .isEqualTo(
            before.replace("int", "/*@ a\r\n  b */\r\nint").replace("while", "//@ i\r\n\twhile"));
  }

  private static List<Offers.Spec> spec(String name) {
    return List.of(new Offers.Spec("", name, "", name + "() { }", "[\n  1\n]"));
  }

  @Test
  void addsToAJsonSpecFileWithoutTouchingWhatIsThere() throws IOException {
    assertThat(SpecFiles.withJson(root, "", spec("f"))).isEqualTo("{\n  \"f\": [\n    1\n  ]\n}\n");
    String users = "{\"g\":  [0] }";
    assertThat(SpecFiles.withJson(root, users, spec("f")))
        .isEqualTo("{\"g\":  [0],\n  \"f\": [\n    1\n  ] }");
    assertThat(SpecFiles.withJson(root, users, spec("g"))).isEqualTo(users);
    assertThatThrownBy(() -> SpecFiles.withJson(root, "{\n\"g\": }", spec("f")))
        .hasMessageContaining(root + ":2: ");
  }

  @Test
  void addsAnEntryToASpecFileOnce() {
    String once = SpecFiles.withEntries("", spec("f"));
    assertThat(once).isEqualTo("vigil-spec 1\n\nf() { }\n");
    assertThat(SpecFiles.withEntries(once, spec("f"))).isEqualTo(once);
  }
}
