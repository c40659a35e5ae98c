package dev.vigil.frontend.c;

import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The members of structs and unions. They carry over to a parse that is not shown every body. */
final class Layouts {
  private final Map<Type, List<Program.Member>> known = new HashMap<>();

  /** One that is declared in a body cannot be found again once that body is hidden. */
  void keepThoseOfMainFile(Tree tree) {
    for (CType record : tree.types().records()) {
      if (tree.positions().isInMainFile(tree.types().declarationOf(record).location())) {
        known.put(record.ir(), read(tree.types(), record));
      }
    }
  }

  List<Program.Member> of(Tree tree, Type.Aggregate owner) {
    return known.computeIfAbsent(
        owner,
        _ -> tree.types().record(owner).map(found -> read(tree.types(), found)).orElse(List.of()));
  }

  private static List<Program.Member> read(CTypes types, CType record) {
    List<Program.Member> members = new ArrayList<>();
    for (Decl field : types.initializedFields(record)) {
      CTypes.Member member = types.member(field);
      if (field.name().isEmpty()) {
        for (Program.Member inner : read(types, member.type())) {
          List<Place.Step> steps = new ArrayList<>(List.of(member.step()));
          steps.addAll(inner.steps());
          members.add(new Program.Member(inner.name(), List.copyOf(steps), inner.type()));
        }
      } else {
        members.add(new Program.Member(field.name(), List.of(member.step()), member.type().ir()));
      }
    }
    return List.copyOf(members);
  }
}
