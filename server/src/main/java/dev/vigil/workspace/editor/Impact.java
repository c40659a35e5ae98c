package dev.vigil.workspace.editor;

import dev.vigil.ir.Body;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Function;
import dev.vigil.ir.Instruction;
import dev.vigil.ir.flow.Reachable;
import dev.vigil.workspace.Extents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The functions of a file whose results an edit is likely to change, by name. It decides what is
 * redone first and what stays on show meanwhile; every function is redone in the end.
 *
 * @param edited those whose code, or the comment above it, has changed
 * @param callers those that call them, at any depth
 */
record Impact(Set<String> edited, Set<String> callers) {
  static Impact of(List<Function> before, List<Function> after, TextChange change) {
    Map<String, Body> oldBodies = new HashMap<>();
    before.forEach(function -> oldBodies.put(function.symbol(), function.body()));
    Set<String> edited = new HashSet<>();
    if (!change.isEmpty()) {
      at(after, change.first()).ifPresent(function -> edited.add(function.name()));
    }
    for (Function function : after) {
      Body old = oldBodies.get(function.symbol());
      int line = function.origin().line();
      if (!Objects.equals(old, function.body())
          || (change.first() <= line && line <= change.last())) {
        edited.add(function.name());
      }
    }
    return new Impact(edited, callers(after, edited));
  }

  /** The function around a line, or else the next, to which a comment there would belong. */
  static Optional<Function> at(List<Function> functions, int line) {
    Comparator<Function> byLine = Comparator.comparingInt(function -> function.origin().line());
    return functions.stream()
        .filter(function -> function.origin().line() <= line)
        .max(byLine)
        .flatMap(last -> around(functions, last.name(), line))
        .or(() -> functions.stream().filter(each -> each.origin().line() > line).min(byLine));
  }

  /** A lambda has the name of the method around it. */
  private static Optional<Function> around(List<Function> functions, String name, int line) {
    return functions.stream()
        .filter(function -> function.name().equals(name) && function.origin().line() <= line)
        .filter(function -> line <= Extents.code(function).endLine())
        .findFirst();
  }

  private static Set<String> callers(List<Function> functions, Set<String> edited) {
    Map<String, List<String>> callersOf = new HashMap<>();
    for (Function function : functions) {
      for (Instruction instruction : function.body().instructions()) {
        if (instruction instanceof Instruction.Call call
            && call.callee() instanceof Callee.Named callee) {
          callersOf
              .computeIfAbsent(callee.signature().symbol(), _ -> new ArrayList<>())
              .add(function.symbol());
        }
      }
    }
    Set<String> reached =
        Reachable.from(
            functions.stream()
                .filter(it -> edited.contains(it.name()))
                .map(Function::symbol)
                .toList(),
            symbol -> callersOf.getOrDefault(symbol, List.of()));
    return functions.stream()
        .filter(it -> reached.contains(it.symbol()) && !edited.contains(it.name()))
        .map(Function::name)
        .collect(Collectors.toSet());
  }

  boolean reaches(String function) {
    return edited.contains(function) || callers.contains(function);
  }
}
