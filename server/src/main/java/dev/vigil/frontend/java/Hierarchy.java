package dev.vigil.frontend.java;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the workspace's implementations of a method. Outlines say which files could hold a
 * subclass, so only those are bound, and the answer is the same whichever files were analysed
 * before.
 */
final class Hierarchy {
  /**
   * Only resolving a lambda tells what it implements. In a workspace with more of them than this,
   * one is assumed to implement every functional interface.
   */
  private static final int MAX_LAMBDAS = 100;

  private record Query(String method, String receiver) {}

  private final SourceIndex index;
  private final Function<SourceFile, FileLowering> lowerings;
  private final Map<String, List<Path>> filesByMention = new HashMap<>();
  private final List<Path> filesWithLambdas = new ArrayList<>();
  private final boolean hasManyLambdas;

  /** Names, not classes, so that bindings can be let go. */
  private final Map<String, Set<String>> subclasses = new HashMap<>();

  private final Map<Query, List<String>> targets = new HashMap<>();

  /**
   * @param withTests whether the classes of tests count; a mock says nothing of the code it stands
   *     in for
   */
  Hierarchy(SourceIndex index, Function<SourceFile, FileLowering> lowerings, boolean withTests) {
    this.index = index;
    this.lowerings = lowerings;
    List<SourceFile> files =
        index.files().stream().filter(file -> withTests || !file.set.isTest()).toList();
    for (SourceFile file : files) {
      file.outline.supertypes().stream()
          .map(Outline.Mention::simpleName)
          .distinct()
          .forEach(
              name -> filesByMention.computeIfAbsent(name, _ -> new ArrayList<>()).add(file.path));
      if (!file.outline.lambdas().isEmpty()) {
        filesWithLambdas.add(file.path);
      }
    }
    hasManyLambdas = hasManyLambdas(files);
  }

  static boolean hasManyLambdas(List<SourceFile> files) {
    return files.stream().mapToInt(file -> file.outline.lambdas().size()).sum() > MAX_LAMBDAS;
  }

  Optional<JavaClass> find(String name) {
    return Optional.ofNullable(index.owner(name))
        .flatMap(file -> lowerings.apply(file).findClass(name));
  }

  List<String> targets(Signature method) {
    if (method.parameters().isEmpty()) {
      return List.of();
    }
    String receiver = Symbols.classOf(method.parameters().getFirst()).name();
    return targets.computeIfAbsent(
        new Query(method.symbol(), receiver),
        _ ->
            index.owner(method.symbol()) == null
                ? List.of()
                : find(receiver).map(base -> implementations(method, base)).orElse(List.of()));
  }

  private List<String> implementations(Signature method, JavaClass base) {
    Set<String> found = new TreeSet<>();
    for (String name : subclasses.computeIfAbsent(base.type().name(), _ -> subclassesOf(base))) {
      JavaClass subclass = find(name).orElse(base);
      boolean isInstantiated = subclass.isConcrete() || hasLambda(subclass);
      if (isInstantiated) {
        Optional<JavaClass.Implementation> code = subclass.dispatch(method.symbol(), method.name());
        if (code.isEmpty() || !code.get().hasSource()) {
          return List.of();
        }
        found.add(code.get().symbol());
      }
    }
    if (found.isEmpty()) {
      base.dispatch(method.symbol(), method.name())
          .filter(JavaClass.Implementation::hasSource)
          .ifPresent(code -> found.add(code.symbol()));
    }
    return List.copyOf(found);
  }

  private boolean hasLambda(JavaClass type) {
    return type.isFunctionalInterface()
        && (hasManyLambdas
            || filesWithLambdas.stream()
                .map(index::file)
                .flatMap(
                    file ->
                        file.outline.lambdas().stream().flatMap(lowerings.apply(file)::classesAt))
                .anyMatch(other -> other.isLambda() && other.type().isA(type.type())));
  }

  private Set<String> subclassesOf(JavaClass base) {
    Set<String> found = new TreeSet<>(List.of(base.type().name()));
    Set<String> searched = new HashSet<>();
    Deque<JavaClass> work = new ArrayDeque<>(List.of(base));
    while (!work.isEmpty()) {
      JavaClass known = work.pop();
      Stream<JavaClass> candidates = enumConstants(known);
      String simpleName = new String(known.binding.sourceName());
      if (!known.binding.isFinal() && searched.add(simpleName)) {
        candidates = Stream.concat(candidates, mentioning(simpleName));
      }
      candidates
          .filter(other -> !other.isLambda() && other.type().isA(base.type()))
          .filter(other -> found.add(other.type().name()))
          .forEach(work::add);
    }
    return found;
  }

  private Stream<JavaClass> enumConstants(JavaClass type) {
    Type.Instance instance = type.type();
    SourceFile file = index.owner(instance.name());
    if (file == null || !type.binding.isEnum() || type.binding.isFinal()) {
      return Stream.of();
    }
    String initializer = type.symbols.initializer(type.binding, true).symbol();
    return lowerings.apply(file).around(initializer).stream()
        .flatMap(member -> member.classes().stream());
  }

  private Stream<JavaClass> mentioning(String simpleName) {
    return filesByMention.getOrDefault(simpleName, List.of()).stream()
        .map(index::file)
        .flatMap(
            file -> {
              FileLowering lowering = lowerings.apply(file);
              return Stream.concat(
                  lowering.classes(),
                  file.outline.supertypes().stream()
                      .filter(mention -> mention.simpleName().equals(simpleName))
                      .flatMap(mention -> lowering.classesAt(mention.offset())));
            });
  }
}
