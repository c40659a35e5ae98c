package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Program;
import dev.vigil.ir.Variable;
import dev.vigil.source.Problem;
import dev.vigil.spec.Contract.Behavior;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The contracts in the comments of one program. For one thread. */
public final class SourceContracts {
  /**
   * What the comments on all the declarations of a function say.
   *
   * @param isWhole whether every precondition could be read
   */
  record Written(
      Optional<Contract> contract,
      boolean isWhole,
      List<Contracts.Formula> formulas,
      List<Problem> problems) {}

  private final Program program;
  private final Annotations annotations;
  private final Map<String, Written> bySymbol = new HashMap<>();

  public SourceContracts(Program program) {
    this.program = program;
    this.annotations = new Annotations(program);
  }

  /** One with {@code effect} clauses, which to monitors is what a spec in a file is. */
  public Optional<Contract> withEffects(String symbol) {
    return of(symbol)
        .contract()
        .filter(contract -> contract.effects().findAny().isPresent())
        .map(contract -> contract.map(new Addresses(typing(symbol))::of));
  }

  Written of(String symbol) {
    return bySymbol.computeIfAbsent(symbol, this::read);
  }

  private Typing typing(String symbol) {
    return Typing.of(program, program.declarations(symbol).getFirst());
  }

  private Written read(String symbol) {
    List<CommentParser.Parsed> all = new ArrayList<>();
    List<Declaration> declarations =
        program.mayBeAnnotated(symbol) ? program.declarations(symbol) : List.of();
    for (Declaration declaration : declarations) {
      for (Annotations.Text text : annotations.before(declaration)) {
        Typing typing = Typing.of(program, declaration);
        List<String> parameters = declaration.parameters().stream().map(Variable::name).toList();
        Names names = new Names(Notation.of(program), parameters, typing, symbol);
        all.add(CommentParser.parse(text, new Binder(typing, names)));
      }
    }
    return new Written(
        all.stream()
            .flatMap(parsed -> Optional.ofNullable(parsed.contract()).stream())
            .reduce(SourceContracts::both),
        all.stream().allMatch(CommentParser.Parsed::isWhole),
        all.stream().flatMap(parsed -> parsed.formulas().stream()).toList(),
        all.stream().flatMap(parsed -> parsed.problems().stream()).toList());
  }

  /** One that holds just if both do. */
  static Contract both(Contract first, Contract second) {
    List<Behavior> behaviors = new ArrayList<>();
    for (Behavior a : first.behaviors()) {
      for (Behavior b : second.behaviors()) {
        behaviors.add(
            new Behavior(
                union(a.assumes(), b.assumes()),
                union(a.requires(), b.requires()),
                union(a.ensures(), b.ensures()),
                a.assigns(),
                union(a.effects(), b.effects())));
      }
    }
    return first
        .with(first.assigns() != null ? first.assigns() : second.assigns(), List.copyOf(behaviors))
        .withSoundness(
            first.preSoundness().join(second.preSoundness()),
            first.postSoundness().join(second.postSoundness()));
  }

  private static <T> List<T> union(List<T> first, List<T> second) {
    return Clauses.concat(first, second.stream().filter(it -> !first.contains(it)).toList());
  }
}
