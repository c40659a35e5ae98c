package dev.vigil.spec;

import dev.vigil.spec.Contract.Behavior;
import dev.vigil.spec.Contract.Effect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and collects the clauses that spec files and comments have in common. */
final class Clauses {
  /** The clauses of one behaviour, or those before the first. */
  static final class Section {
    final List<SpecExpr> assumes = new ArrayList<>();
    final List<SpecExpr> requires = new ArrayList<>();
    final List<SpecExpr> ensures = new ArrayList<>();
    final List<Effect> effects = new ArrayList<>();
    @Nullable List<SpecExpr> assigns;

    boolean isEmpty() {
      return assumes.isEmpty()
          && requires.isEmpty()
          && ensures.isEmpty()
          && effects.isEmpty()
          && assigns == null;
    }

    void addAssigned(List<SpecExpr> more) {
      assigns = assigns == null ? more : concat(assigns, more);
    }
  }

  final Section common = new Section();
  final List<Section> behaviors = new ArrayList<>();
  Soundness pre = Soundness.PRECISE;
  Soundness post = Soundness.OVERAPPROX;
  boolean mayThrow = true;
  boolean isTagged;

  /** Where each effect that no analysis carries out itself is first named. */
  final Map<String, Tokens.Position> effectsForMonitors = new HashMap<>();

  private final Tokens tokens;
  private final boolean inFile;
  private final ExpressionParser expressions;
  private final UnaryOperator<SpecExpr> check;

  /**
   * @param check sees each whole expression, and may reject it
   */
  Clauses(Tokens tokens, Names names, UnaryOperator<SpecExpr> check) {
    this.tokens = tokens;
    this.expressions = new ExpressionParser(tokens, names);
    this.check = check;
    this.inFile = names.notation() == Notation.FILE;
  }

  Section current() {
    return behaviors.isEmpty() ? common : behaviors.getLast();
  }

  /** Reads what follows a keyword, up to the semicolon. False if it is no keyword of these. */
  boolean read(String keyword) {
    switch (keyword) {
      case "assumes" -> current().assumes.add(ended(precondition()));
      case "requires" -> current().requires.add(ended(precondition()));
      case "ensures" -> current().ensures.add(ended(condition()));
      case "effect" -> current().effects.addAll(ended(tokens.commaSeparated(this::effect)));
      case "assigns" -> current().addAssigned(ended(assigned()));
      default -> {
        Optional<Soundness> tag = Soundness.named(keyword);
        tag.ifPresent(this::tag);
        return tag.isPresent();
      }
    }
    return true;
  }

  /** Each behaviour as a way that the call can go, with the common clauses. */
  List<Behavior> alternatives() {
    return (behaviors.isEmpty() ? List.of(new Section()) : behaviors)
        .stream()
            .map(
                own ->
                    new Behavior(
                        concat(common.assumes, own.assumes),
                        concat(common.requires, own.requires),
                        concat(common.ensures, own.ensures),
                        common.assigns == null ? null : concat(common.assigns, orNone(own.assigns)),
                        concat(common.effects, own.effects)))
            .toList();
  }

  /** What all the {@code assigns} clauses name together. */
  @Nullable List<SpecExpr> allAssigned() {
    Section all = new Section();
    for (Section section : concat(List.of(common), behaviors)) {
      if (section.assigns != null) {
        all.addAssigned(section.assigns);
      }
    }
    return all.assigns;
  }

  /** ACSL lets a condition have names, as in {@code requires positive: n > 0}. */
  SpecExpr condition() {
    while (tokens.atWord() && tokens.peekSecond().equals(":")) {
      tokens.next();
      tokens.next();
    }
    return check.apply(expressions.expression());
  }

  /** The start of a clause that goes on in an unknown way must not be taken for all of it. */
  <T> T ended(T content) {
    if (!tokens.peek().equals(";") && !tokens.peek().equals("\\from")) {
      throw tokens.unexpected("';'");
    }
    return content;
  }

  private SpecExpr precondition() {
    SpecExpr condition = condition();
    if (!inFile && condition.contains(SpecExpr.Result.class::isInstance)) {
      throw tokens.error("there is no \\result before the call");
    }
    return condition;
  }

  private List<SpecExpr> assigned() {
    return tokens.accept("\\nothing")
        ? List.of()
        : tokens.commaSeparated(() -> check.apply(expressions.assigned())).stream()
            .filter(entry -> inFile || !(entry instanceof SpecExpr.Result))
            .toList();
  }

  private void tag(Soundness tag) {
    boolean onlyPre = tokens.accept("requires");
    boolean onlyPost = !onlyPre && tokens.accept("ensures");
    isTagged = true;
    pre = onlyPost ? pre : tag;
    post = onlyPre ? post : tag;
  }

  private Effect effect() {
    Tokens.Position start = tokens.position();
    String name = tokens.word("the name of an effect");
    if (EffectKind.named(name).isEmpty()) {
      effectsForMonitors.putIfAbsent(name, start);
    }
    List<SpecExpr> arguments = List.of();
    if (tokens.accept("(")) {
      arguments = tokens.commaSeparated(() -> check.apply(expressions.argument()));
      int arity = EffectKind.named(name).map(kind -> kind.arity).orElse(1);
      // A monitor may have an effect of its own that is called "copy" or "exit".
      if (arguments.size() != arity && (arguments.size() != 1 || arity == 2)) {
        throw tokens.error(
            "'wrap' and 'hold' take two regions, 'copy' and 'fill' three arguments,"
                + " and every other effect one region or none");
      }
      tokens.expect(")");
    }
    return new Effect(name, arguments, tokens.accept("if") ? condition() : null);
  }

  private static List<SpecExpr> orNone(@Nullable List<SpecExpr> assigns) {
    return assigns == null ? List.of() : assigns;
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    return second.isEmpty()
        ? List.copyOf(first)
        : Stream.concat(first.stream(), second.stream()).toList();
  }
}
