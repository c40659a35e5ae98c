package dev.vigil.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.ir.Expr.BinaryOp;
import dev.vigil.ir.Signature;
import dev.vigil.spec.SpecExpr.Binary;
import dev.vigil.spec.SpecExpr.Literal;
import dev.vigil.spec.SpecExpr.Parameter;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SpecParserTest {
  @Test
  void mistakeCostsOneSpecAndHasItsPlace() {
    SpecParser.Parsed parsed =
        SpecParser.file(
            "a.spec",
            "vigil-spec 1\r\n/* two\r\nlines */ f(p) { efect free(p); }\r\ng(p) { effect free(p); }");
    assertThat(parsed.specs()).flatMap(Spec::names).containsExactly("g");
    assertThat(parsed.problems())
        .map(
            problem ->
                problem.location().line()
                    + ":"
                    + problem.location().column()
                    + " "
                    + problem.message())
        .containsExactly(
            "3:17 expected 'requires', 'effect', 'ensures', 'assumes', 'assigns', 'signals', 'behavior' or '}', found 'efect'");
  }

  @Test
  void laterFormatIsRefused() {
    assertThat(SpecParser.file("a.spec", "vigil-spec 2\nf() {}").problems().getFirst().message())
        .contains("format version 1");
  }

  @Test
  void deepNestingIsRefused() {
    assertThat(
            SpecParser.fragment("", "f(p) { ensures " + "(".repeat(200_000))
                .problems()
                .getFirst()
                .message())
        .contains("at most 500 parts");
  }

  @Test
  void precedenceIsThatOfC() {
    Spec spec = SpecParser.fragment("", "f(a, b) { ensures a + b * 2 < 0x10; }").specs().getFirst();
    SpecExpr sum =
        new Binary(
            BinaryOp.ADD,
            new Parameter(0),
            new Binary(BinaryOp.MULTIPLY, new Parameter(1), new Literal(2)));
    assertThat(spec.contract().behaviors().getFirst().ensures())
        .containsExactly(new Binary(BinaryOp.LESS, sum, new Literal(16)));
  }

  @Test
  void wholeNamesAndSubtypesComeFirst() {
    Specs specs =
        new Specs(
            SpecParser.fragment(
                    "",
                    "A.* (...) { effect pattern; } A.f (x) { effect upper; } B.f (x) { effect lower; }")
                .specs());
    assertThat(effectOf(specs, 1, "B.f", "A.f")).contains("lower replaces");
    assertThat(effectOf(specs, 1, "C.f", "A.f")).contains("upper adds");
    assertThat(effectOf(specs, 2, "A.f")).contains("pattern replaces");
    assertThat(effectOf(specs, 2, "B.f")).isEmpty();
  }

  private static Optional<String> effectOf(Specs specs, int arguments, String... names) {
    return specs
        .find(new Signature("", "", List.of(names), List.of(), List.of()), arguments)
        .map(
            match ->
                match.contract().behaviors().getFirst().effects().getFirst().name()
                    + (match.replacesBody() ? " replaces" : " adds"));
  }
}
