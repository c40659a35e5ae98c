package dev.vigil.frontend.c;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what one parse defines at file scope. */
final class Definitions {
  private final Tree tree;
  private final List<Decl> parsed;
  private @Nullable Map<String, Decl> parsedVariables;
  private @Nullable Map<String, Decl> everything;
  private @Nullable Map<String, List<Decl>> parsedFunctions;
  private @Nullable Map<String, Decl> enumeratorsAndTypedefs;

  Definitions(Tree tree) {
    this.tree = tree;
    this.parsed = tree.declarations().parsed();
  }

  Tree tree() {
    return tree;
  }

  /**
   * The functions that the main file defines, in source order. In a preprocessed file, line markers
   * tell them from those of its headers.
   */
  List<Decl> own(boolean preprocessed) {
    Positions positions = tree.positions();
    Set<String> names = new HashSet<>();
    List<Decl> own = new ArrayList<>();
    for (Decl decl : parsed) {
      if (decl.kind() == Decl.Kind.FUNCTION
          && !decl.isImplicit()
          && positions.isInMainFile(decl.location())
          && decl.equals(tree.declarations().definition(decl))
          && names.add(decl.name())) {
        own.add(decl);
      }
    }
    if (preprocessed) {
      String source = positions.markedMainFile();
      own.removeIf(decl -> !positions.markedFile(decl.location()).equals(source));
    }
    return own;
  }

  /** The definition of the function or variable with a symbol. */
  @Nullable Decl find(String symbol, Decl.Kind kind) {
    Declarations declarations = tree.declarations();
    String name = Declarations.nameOf(symbol);
    if (Builtins.isBuiltin(name)) {
      return null;
    }
    // A use can see an extern declaration, with a tentative definition only further down.
    Decl decl = kind == Decl.Kind.VARIABLE ? parsedVariables().get(name) : null;
    decl = decl != null ? decl : declarations.mentioned().get(symbol);
    decl = decl != null ? decl : everything().get(name);
    Decl definition = decl == null || decl.kind() != kind ? null : declarations.definition(decl);
    if (definition == null) {
      return null;
    }
    String found =
        kind == Decl.Kind.VARIABLE
            ? declarations.global(definition).symbol()
            : declarations.callable(definition).signature().symbol();
    return found.equals(symbol) ? definition : null;
  }

  /** The definition of a function, its first declaration, and any in the main file. */
  List<Decl> declarationsOf(String symbol) {
    Declarations declarations = tree.declarations();
    String name = Declarations.nameOf(symbol);
    if (Builtins.isBuiltin(name)) {
      return List.of();
    }
    if (parsedFunctions == null) {
      parsedFunctions =
          parsed.stream()
              .filter(decl -> decl.kind() == Decl.Kind.FUNCTION)
              .filter(decl -> decl.location() > 0 && tree.positions().isInMainFile(decl.location()))
              .collect(Collectors.groupingBy(Decl::name));
    }
    List<Decl> nearby = parsedFunctions.getOrDefault(name, List.of());
    Decl any = declarations.mentioned().get(symbol);
    any = any != null ? any : nearby.isEmpty() ? everything().get(name) : nearby.getFirst();
    if (any == null || any.kind() != Decl.Kind.FUNCTION) {
      return List.of();
    }
    return Stream.of(
            Stream.ofNullable(declarations.definition(any)),
            Stream.of(declarations.first(any), any),
            nearby.stream())
        .flatMap(each -> each)
        .filter(decl -> !decl.isImplicit())
        .distinct()
        .toList();
  }

  /** The enumerator or typedef with that name at file scope. */
  Optional<Decl> named(String name, Decl.Kind kind) {
    if (enumeratorsAndTypedefs == null) {
      enumeratorsAndTypedefs = tree.declarations().enumeratorsAndTypedefs();
    }
    return Optional.ofNullable(enumeratorsAndTypedefs.get(name)).filter(it -> it.kind() == kind);
  }

  /** Any declaration of the variable with that name at file scope. */
  @Nullable Decl variable(String name) {
    Decl decl = parsedVariables().get(name);
    decl = decl != null ? decl : tree.declarations().mentioned().get(name);
    decl = decl != null ? decl : everything().get(name);
    return decl != null && decl.kind() == Decl.Kind.VARIABLE ? decl : null;
  }

  private Map<String, Decl> parsedVariables() {
    if (parsedVariables == null) {
      parsedVariables =
          byName(parsed.stream().filter(decl -> decl.kind() == Decl.Kind.VARIABLE).toList());
    }
    return parsedVariables;
  }

  private Map<String, Decl> everything() {
    if (everything == null) {
      everything = byName(tree.editable() ? tree.declarations().all() : parsed);
    }
    return everything;
  }

  private Map<String, Decl> byName(List<Decl> decls) {
    Map<String, Decl> named = new HashMap<>();
    for (Decl decl : decls) {
      named.merge(
          decl.name(),
          decl,
          (first, later) -> tree.declarations().definition(later) != null ? later : first);
    }
    return named;
  }
}
