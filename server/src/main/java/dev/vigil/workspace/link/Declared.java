package dev.vigil.workspace.link;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Place;
import dev.vigil.ir.Program;
import dev.vigil.ir.Type;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a file's declarations say of the things that its code uses.
 *
 * @param prototypes but for those that a contract may stand at, which needs a parse to be read
 * @param globals by name; none for a name that only a function knows
 * @param plainFiles those of the prototypes
 * @param annotated the functions that have none
 */
record Declared(
    Map<Type, List<Program.Member>> members,
    Map<String, Prototype> prototypes,
    Map<String, List<Place>> globals,
    Set<String> plainFiles,
    Set<String> annotated)
    implements Serializable {
  record Prototype(List<Declaration> declarations, List<Declaration.Mark> marks)
      implements Serializable {}

  Declared() {
    this(new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashSet<>(), new HashSet<>());
  }

  void readFunction(Program program, String symbol) {
    List<Declaration> all = program.declarations(symbol);
    List<String> files = all.stream().map(it -> it.location().file()).toList();
    if (files.stream().allMatch(file -> program.annotatedText(file).isEmpty())) {
      plainFiles.addAll(files);
      prototypes.put(symbol, new Prototype(all, program.marks(symbol)));
    } else {
      annotated.add(symbol);
    }
  }

  void readGlobal(Program program, String name) {
    globals
        .computeIfAbsent(name, _ -> List.copyOf(program.globalNamed(name).stream().toList()))
        .forEach(place -> readMembers(program, place.type()));
  }

  /** Code that follows a pointer in a member has a variable of that type too. */
  void readMembers(Program program, Type type) {
    if (type instanceof Type.Pointer(Type target, _)) {
      readMembers(program, target);
    } else if (type instanceof Type.Array(Type element, _)) {
      readMembers(program, element);
    } else if (type instanceof Type.Aggregate && !members.containsKey(type)) {
      List<Program.Member> own = program.members(type);
      members.put(type, own);
      own.stream()
          .filter(member -> !(member.type() instanceof Type.Pointer))
          .forEach(member -> readMembers(program, member.type()));
    }
  }
}
