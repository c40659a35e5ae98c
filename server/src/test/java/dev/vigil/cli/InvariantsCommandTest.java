package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.analysis.invariant.grammar.Grammar;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InvariantsCommandTest {
  private static final String SPLIT = "\nSPLIT_HERE_asdfghjklzxcvbnmqwertyuiop\n";

  /** Counts x down from n and y up from 0. */
  private static final String FIVE_PARTS =
      String.join(
          SPLIT,
          """
          (set-logic LIA)
          (declare-const n Int) (declare-const x Int) (declare-const y Int)
          (declare-const n! Int) (declare-const x! Int) (declare-const y! Int) (declare-const x_1 Int)
          (define-fun inv-f ((n Int) (x Int) (y Int)) Bool""",
          """
          )
          (define-fun pre-f ((n Int) (x Int) (y Int)) Bool (and (> n -1) (= x n) (= y 0)))
          (define-fun trans-f ((n Int) (x Int) (y Int) (n! Int) (x! Int) (y! Int) (x_1 Int)) Bool
            (and (> x 0) (= x_1 (- x 1)) (= x! x_1) (= y! (+ y 1)) (= n! n)))
          (define-fun post-f ((n Int) (x Int) (y Int)) Bool (or (> x 0) (= y n)))""",
          "(assert (not (=> (pre-f n x y) (inv-f n x y))))",
          "(assert (not (=> (and (inv-f n x y) (trans-f n x y n! x! y! x_1)) (inv-f n! x! y!))))",
          "(assert (not (=> (inv-f n x y) (post-f n x y))))");

  private static final String GRAPH =
      """
      {"nodes": {"1": {"cmd": "assign", "lval": {"Var": "x_1"}, "rval": {"Var": "n_0"}},
                 "2": {"cmd": "assign", "lval": {"Var": "y_1"}, "rval": {"Const": "0"}}},
       "control-flow": [["1", "2"]]}
      """;

  private static final String GRAMMAR =
      """
      S ::= ( C ) | ( C && C )
      C ::= ( p ) | ( p "||" p )
      p ::= var cmp expr
      expr ::= ( var op var ) | var | const
      cmp ::= < | == | >=
      op ::= + | -
      """;

  /** Judges by trying small states of the same program. HOLDS evaluates a candidate. */
  private static final String CHECKER =
      """
      import itertools
      print("what a checker prints is not an answer")
      def inv_checker(file, inv, pairs):
          return HOLDS({name: int(value) for name, value in pairs}, inv)
      def inv_solver(file, inv):
          found = [None, None, None]
          show = lambda s: {name: str(value) for name, value in s.items()}
          for n, x, y in itertools.product(range(-2, 5), repeat=3):
              s, t = dict(n=n, x=x, y=y), dict(n=n, x=x - 1, y=y + 1)
              if not HOLDS(s, inv):
                  found[0] = show(s) if n >= 0 and x == n and y == 0 else found[0]
              elif x > 0 and not HOLDS(t, inv):
                  found[1] = (show(s), show(t))
              elif x <= 0 and y != n:
                  found[2] = show(s)
          return found
      """;

  @TempDir Path folder;
  private Project project;

  @BeforeEach
  void writeProblem() {
    project = new Project(folder);
    project.write("count.smt", FIVE_PARTS);
    project.write("graph.json", GRAPH);
    project.write("grammar_files/inv.grammar", GRAMMAR);
    project.write("specs/own", "grammar_files/inv.grammar\ncheckers.own\nssa\n");
  }

  private JsonNode solve(String... arguments) {
    Run run =
        Run.of(
            folder,
            Stream.concat(Stream.of("invariants", "--format", "json"), Stream.of(arguments))
                .toArray(String[]::new));
    assertThat(run.skipped()).isEmpty();
    return run.list("problems").findFirst().orElseThrow();
  }

  private String invariant(String... arguments) {
    JsonNode answer = solve(arguments);
    assertThat(answer.get("verdict").asText()).as(answer.toString()).isEqualTo("proved");
    return answer.get("invariant").asText();
  }

  private static String sygus(String names, String pre, String step, String post) {
    String now =
        Stream.of(names.split(" ")).map(name -> "(" + name + " Int)").collect(Collectors.joining());
    String kept =
        Stream.of(names.split(" "))
            .filter(name -> !step.contains(name + "!"))
            .map(name -> "(= " + name + "! " + name + ")")
            .collect(Collectors.joining());
    return """
    (set-logic NIA) (synth-inv inv (%1$s))
    (define-fun pre (%1$s) Bool (and %3$s))
    (define-fun step (%1$s %2$s) Bool (and %4$s %6$s))
    (define-fun post (%1$s) Bool (or %5$s))
    (inv-constraint inv pre step post) (check-synth)
    """
        .formatted(now, now.replace(" Int", "! Int"), pre, step, post, kept);
  }

  @Test
  void readsFivePartsHoweverTheyWereSaved() {
    project.write("saved é.smt", "\uFEFF" + FIVE_PARTS.replace("\n", "\r\n"));
    assertThat(solve("count.smt").get("smt").asText()).isEqualTo("(and (<= y n) (= n (+ x y)))");
    assertThat(Run.of(folder, "invariants", "saved é.smt").out())
        .isEqualTo("saved é.smt: proved: y <= n && n == x + y\n");
  }

  @Test
  void readsRulesWithBooleans() {
    project.write(
        "rules.smt2",
        """
        (declare-rel entry ()) (declare-rel loop (Int Bool)) (declare-rel error ())
        (declare-var x Int) (declare-var b Bool)
        (rule entry)
        (rule (=> entry (loop 0 true)))
        (rule (let ((a!1 (loop x b))) (=> a!1 (loop (ite b (+ x 1) (- x 1)) (xor b true)))))
        (rule (=> (and (loop x b) (> x 1)) error))
        (query error)
        """);
    assertThat(solve("rules.smt2").get("smt").asText()).contains("V0", "V1");
  }

  @Test
  void readsHornClausesWithSeveralRelations() {
    project.write(
        "horn.smt2",
        """
        (set-logic HORN) (declare-fun up (Int) Bool) (declare-fun down (Int Int) Bool)
        (assert (up 0))
        (assert (forall ((x Int)) (=> (and (up x) (< x 9)) (up (+ x 1)))))
        (assert (forall ((x Int)) (=> (up x) (down x 0))))
        (assert (forall ((x Int) (y Int)) (=> (and (down x y) (> x 0)) (down (- x 1) (+ y 1)))))
        (assert (not (exists ((x Int) (y Int)) (and (down x y) (> y 9)))))
        (check-sat)
        """);
    assertThat(invariant("horn.smt2")).startsWith("up: V0 <= 9; down: ");
    assertThat(solve("horn.smt2").get("smt").asText()).startsWith("(define-fun up ((V0 Int)) Bool");
  }

  static Stream<Arguments> hardProblems() {
    return Stream.of(
        arguments(
            "congruence", "x", "(= x 1)", "(or (= x! (+ x 6)) (= x! (- x 9)))", "(distinct x 300)"),
        arguments(
            "phases",
            "x y",
            "(= x 0) (= y 700000)",
            "(< x 1400000) (= x! (+ x 1)) (= y! (ite (< x 700000) y (+ y 1)))",
            "(< x 1400000) (= x y)"),
        arguments(
            "turns",
            "i a b",
            "(= i 0) (= a 0) (= b 0)",
            "(= i! (+ i 1)) (ite (= (mod i 2) 0) (and (= a! (+ a 1)) (= b! b)) (and (= a! a) (= b! (+ b 1))))",
            "(= (mod i 2) 1) (= a b)"),
        arguments(
            "square root",
            "n a s t",
            "(>= n 0) (= a 0) (= s 1) (= t 1)",
            "(<= s n) (= a! (+ a 1)) (= t! (+ t 2)) (= s! (+ s t 2))",
            "(<= s n) (and (<= (* a a) n) (< n (* (+ a 1) (+ a 1))))"),
        arguments(
            "division",
            "x y q r",
            "(>= x 0) (> y 0) (= q 0) (= r x)",
            "(>= r y) (= r! (- r y)) (= q! (+ q 1))",
            "(>= r y) (<= (* q y) x (+ (* q y) y))"),
        arguments(
            "sum of cubes",
            "k i s",
            "(>= k 0) (= i 0) (= s 0)",
            "(< i k) (= i! (+ i 1)) (= s! (+ s (* i! i! i!)))",
            "(< i k) (= (* 4 s) (* k k (+ k 1) (+ k 1)))"),
        arguments(
            "gcd",
            "x y a b p q r s",
            "(> x 0) (> y 0) (= a x) (= b y) (= p 1) (= q 0) (= r 0) (= s 1)",
            "(distinct a b) (ite (> a b) (and (= a! (- a b)) (= p! (- p q)) (= r! (- r s)) (= b! b) (= q! q) (= s! s)) (and (= b! (- b a)) (= q! (- q p)) (= s! (- s r)) (= a! a) (= p! p) (= r! r)))",
            "(= a (+ (* p x) (* r y)))"),
        arguments(
            "halving",
            "a b x y z",
            "(>= b 0) (= x a) (= y b) (= z 0)",
            "(> y 0) (= z! (ite (= (mod y 2) 1) (+ z x) z)) (= x! (* 2 x)) (= y! (div y 2))",
            "(> y 0) (= z (* a b))"),
        arguments(
            "real division",
            "n i s",
            "(>= n 0) (= i 0) (= s 0)",
            "(< i n) (= i! (+ i 1)) (= s! (+ s i!))",
            "(< i n) (= s (/ (* n (+ n 1)) 2))"),
        arguments(
            "exact halves",
            "a x",
            "(> a 0) (= x (/ a 2))",
            "(= a! (+ a 2)) (= x! (+ x 1))",
            "(= (mod a 2) 0)"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("hardProblems")
  void provesHardProblems(String name, String variables, String pre, String step, String post) {
    project.write(name, sygus(variables, pre, step, post));
    assertThat(invariant(name, "--timeout", "60")).isNotEqualTo("true");
  }

  @Test
  void findsAViolationAfterAMillionTurns() {
    project.write(
        "deep.sl", sygus("x", "(= x 0)", "(< x 3000001) (= x! (+ x 3))", "(<= x 3000002)"));
    Run run = Run.of(folder, "invariants", "deep.sl");
    assertThat(run.out()).isEqualTo("deep.sl: violated: from x = 0 it reaches x = 3000003\n");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void theGrammarDerivesTheAnswer() {
    project.write("specs/c", "grammar_files/inv.grammar\ncheckers.c_inv_checker\nssa\n");
    assertThat(invariant("count.smt", "--graph", "graph.json", "--spec", "specs/c"))
        .isEqualTo("( ( n >= y ) && ( n == ( x + y ) ) )");
    project.write(
        "prefix",
        "S ::= ( and ( p ) ( p ) )\np ::= cmp e e\ne ::= var | const | ( minus var var )\ncmp ::= = | <=\nminus ::= sub\nsub : -\n");
    assertThat(invariant("count.smt", "--graph", "graph.json", "--grammar", "prefix"))
        .startsWith("( and ( ")
        .contains("( - n ");
  }

  @Test
  void saysWhenTheGrammarHasNoAnswer() {
    project.write("narrow", GRAMMAR + "var ::= x | y\n");
    assertThat(solve("count.smt", "--grammar", "narrow").get("reason").asText())
        .isEqualTo("no invariant was found in the grammar");
  }

  @Test
  void aCheckerReadsAFormatOfItsOwn() {
    project.write("count.own", "only the checker knows");
    project.write(
        "checkers/own.py",
        CHECKER
            + "HOLDS = lambda s, inv: eval(inv.replace('&&', 'and').replace('||', 'or'), dict(s))\n");
    assertThat(
            invariant(
                "count.own", "--graph", "graph.json", "--spec", "specs/own", "--timeout", "60"))
        .contains("==");
  }

  @Test
  void aCheckerReadsANotationOfItsOwn() {
    project.write(
        "grammar_files/inv.grammar", "S ::= p | p ; p\np ::= natural var | sum var var var\n");
    project.write(
        "checkers/own.py",
        CHECKER
            + """
            def HOLDS(s, inv):
                atoms = [[s[name] for name in atom.split()[1:]] for atom in inv.split(";")]
                return all(a[0] >= 0 if len(a) == 1 else a[0] == a[1] + a[2] for a in atoms)
            """);
    assertThat(
            invariant(
                "count.smt", "--graph", "graph.json", "--spec", "specs/own", "--timeout", "60"))
        .isEqualTo("natural x ; sum n x y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "raise ValueError('no such format') | 60 | inv_solver raised ValueError: no such format",
        "return 'yes' | 60 | inv_solver must return a list of three",
        "return ['EXCEPT', None, None] | 60 | EXCEPT",
        "import os; os._exit(3) | 60 | Python ended during inv_solver",
        "import time; time.sleep(600) | 3 | did not return within 3.0 s"
      })
  void aBrokenCheckerIsNamed(String body, String timeout, String message) {
    project.write(
        "checkers/own.py",
        "def inv_checker(*_): return True\ndef inv_solver(*_):\n    " + body + "\n");
    Run run =
        Run.of(
            folder,
            "invariants",
            "count.smt",
            "--graph",
            "graph.json",
            "--spec",
            "specs/own",
            "--timeout",
            timeout);
    assertThat(run.err()).contains("count.smt: the checker checkers.own: ", message);
    assertThat(run.status()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "(= y 0))) | (= y 0)) | bad:7: this '(' is never closed",
        "(= y 0) | (= z 0) | bad:7: 'z' is not declared",
        "(= y 0) | (+ y 0) | bad:7: expected a condition",
        "(pre-f n x y) | (pre-f n x) | bad:12: 'pre-f' needs 3 arguments, not 2",
        "(declare-const n Int) | (declare-const n Real) | bad:2: the sort Real is not supported",
        "SPLIT_HERE | split | bad:11: unknown command"
      })
  void aMalformedFileCostsOnlyItself(String right, String wrong, String message) {
    project.write("bad", FIVE_PARTS.replace(right, wrong));
    Run run = Run.of(folder, "invariants", "bad", "missing", "count.smt");
    assertThat(run.err()).contains(message, "missing: no such file");
    assertThat(run.out()).startsWith("count.smt: proved");
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void noBreakSpacesAreSpaces() {
    assertThat(Grammar.parse(GRAMMAR.replace(' ', '\u00A0'))).isEqualTo(Grammar.parse(GRAMMAR));
  }
}
