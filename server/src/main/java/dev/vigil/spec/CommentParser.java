package dev.vigil.spec;

import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import dev.vigil.spec.Clauses.Section;
import dev.vigil.spec.Contract.Behavior;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the contract in an ACSL or JML comment. A clause that cannot be read is pointed out and
 * left out, and one that says nothing of safety is passed over.
 */
final class CommentParser {
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "pre", "requires",
          "post", "ensures",
          "assignable", "assigns",
          "modifies", "assigns",
          "modifiable", "assigns",
          "behaviour", "behavior");
  private static final Set<String> MODIFIERS =
      words(
          "public protected private static final spec_public spec_protected nullable non_null helper"
              + " check admit code instance nullable_by_default non_null_by_default spec_bigint_math"
              + " code_bigint_math code_java_math spec_java_math skipesc skiprac");
  private static final Set<String> PURE = words("pure strictly_pure spec_pure");
  private static final Set<String> IRRELEVANT =
      words(
          "terminates decreases allocates frees exits signals signals_only exsures diverges when"
              + " accessible callable captures measured_by duration working_space requires_redundantly"
              + " ensures_redundantly");

  /** These are about no function. */
  private static final Set<String> DECLARATIONS =
      words(
          "predicate logic lemma axiom axiomatic inductive type ghost global invariant model volatile"
              + " represents constraint initially in maps loop assert assume set import old forall");

  /**
   * @param isWhole whether every precondition could be read
   */
  record Parsed(
      @Nullable Contract contract,
      boolean isWhole,
      List<Contracts.Formula> formulas,
      List<Problem> problems) {}

  private final Tokens tokens;
  private final Location start;
  private final Names names;
  private final Clauses clauses;
  private final List<Contracts.Formula> formulas = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  /** Those of which it is not known when they apply. */
  private final Set<Section> unknownCases = new HashSet<>();

  private final Set<Section> exceptionalCases = new HashSet<>();
  private final Set<String> behaviorClaims = new HashSet<>();
  private boolean hasClauses;
  private boolean isWhole = true;
  private boolean knowsWrites = true;

  private CommentParser(Annotations.Text text, Binder binder) {
    tokens = text.tokens();
    start = text.start();
    names = binder.names();
    clauses = new Clauses(tokens, names, binder::bind);
  }

  static Parsed parse(Annotations.Text text, Binder binder) {
    CommentParser parser = new CommentParser(text, binder);
    parser.readAll();
    return new Parsed(
        parser.hasClauses ? parser.contract() : null,
        parser.isWhole,
        parser.formulas,
        parser.problems);
  }

  private static Set<String> words(String all) {
    return Set.of(all.split(" "));
  }

  private void readAll() {
    if (names.notation() == Notation.JML) {
      clauses.behaviors.add(new Section());
    }
    while (!tokens.peek().isEmpty()) {
      Tokens.Position position = tokens.position();
      Location location = tokens.location(start.file());
      String word = tokens.next();
      String keyword = SYNONYMS.getOrDefault(word, word);
      try {
        read(keyword, position);
      } catch (Tokens.SyntaxError error) {
        leaveOut(keyword, position, error.locationIn(start.file()), error);
      } catch (Binder.Misfit misfit) {
        leaveOut(keyword, position, location, misfit);
      }
    }
  }

  private void read(String keyword, Tokens.Position position) {
    if (MODIFIERS.contains(keyword) || startsBehavior(keyword)) {
      return;
    }
    if (PURE.contains(keyword)) {
      clauses.common.addAssigned(List.of());
      hasClauses = true;
    } else if (keyword.equals("ltl")) {
      formula();
    } else if (keyword.equals("complete") || keyword.equals("disjoint")) {
      if (tokens.peekSecond().equals(";")) {
        behaviorClaims.add(keyword);
      }
      skipClause(tokens);
    } else if (IRRELEVANT.contains(keyword) || DECLARATIONS.contains(keyword)) {
      skipClause(tokens);
    } else if (keyword.equals("assigns") && tokens.accept("\\everything")) {
      knowsWrites = false;
      skipClause(tokens);
    } else if (clauses.read(keyword)) {
      hasClauses = true;
      skipClause(tokens);
    } else {
      unknown(position);
    }
  }

  private boolean startsBehavior(String keyword) {
    if (names.notation() == Notation.ACSL || tokens.peekSecond().equals(":")) {
      if (keyword.equals("behavior")) {
        tokens.word("the name of the behavior");
        tokens.expect(":");
        clauses.behaviors.add(new Section());
      }
      return keyword.equals("behavior");
    }
    if (keyword.equals("also") && !clauses.current().isEmpty()) {
      clauses.behaviors.add(new Section());
    } else if (keyword.startsWith("exceptional_behavio")) {
      exceptionalCases.add(clauses.current());
    }
    return keyword.equals("also") || keyword.matches("(normal_|exceptional_)?behaviou?r");
  }

  /** Other tools' comments start with an at sign too, but hold no clauses that end as these do. */
  private void unknown(Tokens.Position position) {
    boolean isClause = skipClause(tokens) && hasClauses;
    boolean isMisspelt =
        List.of("requires", "ensures", "assigns", "effect").stream()
            .anyMatch(it -> position.token().regionMatches(0, it, 0, 3));
    if (isClause || (isMisspelt && tokens.textSince(position).endsWith(";"))) {
      tokens.backTo(position);
      throw tokens.error("'" + position.token() + "' is no clause that Vigil knows");
    }
  }

  private void formula() {
    Tokens.Position first = tokens.position();
    Location from = tokens.location(start.file());
    Location to = from;
    while (!tokens.peek().equals(";") && !tokens.peek().isEmpty()) {
      to = tokens.location(start.file());
      tokens.next();
    }
    formulas.add(
        new Contracts.Formula(
            tokens.textSince(first).replaceAll("\\s*\\R\\s*", " "),
            new Location(from.file(), from.line(), from.column(), to.endLine(), to.endColumn())));
    tokens.accept(";");
  }

  private void leaveOut(
      String keyword, Tokens.Position position, Location location, RuntimeException why) {
    problems.add(new Problem(location, why.getMessage() + "; this clause is left out"));
    isWhole &= !keyword.equals("requires") && !keyword.equals("assumes");
    knowsWrites &= !keyword.equals("assigns");
    if (keyword.equals("assumes")
        || (keyword.equals("requires") && names.notation() == Notation.JML)) {
      unknownCases.add(clauses.current());
    }
    tokens.backTo(position);
    skipClause(tokens);
  }

  /** Says whether a semicolon or a block ended it. A binder has a semicolon of its own. */
  static boolean skipClause(Tokens tokens) {
    int depth = 0;
    int binders = 0;
    boolean holdsClauses = false;
    while (!tokens.peek().isEmpty()) {
      switch (tokens.next()) {
        case "(", "{" -> depth++;
        case ")" -> {
          depth--;
          holdsClauses &= depth > 0;
        }
        case "}" -> {
          if (--depth == 0 && holdsClauses) {
            return true;
          }
        }
        case "\\forall", "\\exists", "\\let", "\\lambda" -> binders += depth <= 0 ? 1 : 0;
        case ";" -> {
          holdsClauses |= depth > 0;
          if (depth <= 0 && binders-- == 0) {
            return true;
          }
        }
        default -> {}
      }
    }
    return false;
  }

  private Contract contract() {
    clauses.behaviors.removeIf(section -> section.isEmpty() && !unknownCases.contains(section));
    boolean hasOwnEffects = clauses.behaviors.stream().anyMatch(it -> !it.effects.isEmpty());
    boolean isPartition = behaviorClaims.size() == 2 && unknownCases.isEmpty();
    boolean allSayWhatTheyWrite =
        clauses.common.assigns != null
            || ((isPartition || names.notation() == Notation.JML)
                && clauses.behaviors.stream().allMatch(it -> it.assigns != null));
    return new Contract(
        knowsWrites && allSayWhatTheyWrite ? clauses.allAssigned() : null,
        true,
        List.of(),
        hasOwnEffects || isPartition ? clauses.alternatives() : List.of(merged()),
        false,
        isWhole ? clauses.pre : clauses.pre.join(Soundness.UNDERAPPROX),
        clauses.post,
        names.parameters(),
        start);
  }

  /** ACSL's behaviours and JML's cases are no alternatives: every one that applies holds. */
  private Behavior merged() {
    Section all = clauses.common;
    boolean isJml = names.notation() == Notation.JML;
    List<SpecExpr> cases = new ArrayList<>();
    for (Section section : clauses.behaviors) {
      List<SpecExpr> premises = isJml ? section.requires : section.assumes;
      cases.add(SpecExpr.all(premises));
      if (isJml && clauses.behaviors.size() == 1) {
        all.requires.addAll(premises);
        premises = List.of();
      }
      if (!unknownCases.contains(section) && !exceptionalCases.contains(section)) {
        SpecExpr when = SpecExpr.all(premises);
        for (SpecExpr clause : isJml ? List.<SpecExpr>of() : section.requires) {
          all.requires.add(premises.isEmpty() ? clause : new SpecExpr.Implies(when, clause));
        }
        for (SpecExpr clause : section.ensures) {
          all.ensures.add(
              premises.isEmpty() ? clause : new SpecExpr.Implies(new SpecExpr.Old(when), clause));
        }
      }
    }
    if (isJml && cases.size() > 1 && !cases.contains(SpecExpr.Literal.TRUE)) {
      all.requires.add(cases.stream().reduce(SpecExpr::or).orElseThrow());
    }
    return new Behavior(
        List.copyOf(all.assumes),
        List.copyOf(all.requires),
        List.copyOf(all.ensures),
        null,
        List.copyOf(all.effects));
  }
}
