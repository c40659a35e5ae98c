package dev.vigil.workspace.java;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Exclusion;

/** A class path by Maven's rules: the nearest version wins, unless the project manages one. */
final class DependencyClosure {
  private static final Set<String> NOT_CLASSES = Set.of("pom", "war", "ear", "zip", "tar.gz");

  private record Step(Dependency dependency, List<Exclusion> exclusions, boolean isDirect) {}

  final List<String> sets = new ArrayList<>();
  final List<Path> jars = new ArrayList<>();
  final List<String> missing = new ArrayList<>();

  private final Poms poms;
  private final Map<String, Dependency> managed;
  private final Deque<Step> work = new ArrayDeque<>();

  /**
   * @param managed by management key
   */
  DependencyClosure(List<Dependency> direct, Map<String, Dependency> managed, Poms poms) {
    this.poms = poms;
    this.managed = managed;
    direct.forEach(dependency -> work.add(new Step(dependency, dependency.getExclusions(), true)));
    Set<String> seen = new HashSet<>();
    while (!work.isEmpty()) {
      Step step = work.remove();
      if (seen.add(step.dependency().getManagementKey())) {
        add(step).ifPresent(pom -> follow(pom, step));
      }
    }
  }

  private Optional<Poms.Effective> add(Step step) {
    Dependency dependency = step.dependency();
    boolean isTestJar =
        dependency.getType().equals("test-jar") || "tests".equals(dependency.getClassifier());
    Path module = poms.module(dependency);
    if (module != null) {
      sets.add(Sources.name(module, isTestJar ? MavenModule.TEST : MavenModule.MAIN));
      return poms.ofModule(module);
    }
    String group = String.valueOf(dependency.getGroupId());
    String artifact = String.valueOf(dependency.getArtifactId());
    Dependency versioned =
        step.isDirect()
            ? dependency
            : managed.getOrDefault(dependency.getManagementKey(), dependency);
    String version =
        poms.repository.choose(
            group, artifact, Objects.requireNonNullElse(versioned.getVersion(), ""));
    String classifier = isTestJar ? "tests" : Objects.toString(dependency.getClassifier(), "");
    Optional<Path> jar =
        dependency.getSystemPath() != null
            ? Optional.of(Path.of(dependency.getSystemPath())).filter(Files::exists)
            : poms.repository.find(
                group, artifact, version, (classifier.isEmpty() ? "" : "-" + classifier) + ".jar");
    jar.ifPresent(jars::add);
    Optional<Poms.Effective> pom = poms.ofArtifact(group, artifact, version);
    boolean hasNoJar =
        NOT_CLASSES.contains(dependency.getType())
            || pom.filter(found -> found.model().getPackaging().equals("pom")).isPresent();
    if (hasNoJar ? pom.isEmpty() : jar.isEmpty()) {
      missing.add(Poms.key(group, artifact) + (version.isEmpty() ? "" : ":" + version));
    }
    return pom;
  }

  private void follow(Poms.Effective pom, Step parent) {
    for (Dependency next : pom.model().getDependencies()) {
      boolean isPassedOn = next.getScope() == null || next.getScope().equals("compile");
      if (isPassedOn
          && !next.isOptional()
          && parent.exclusions().stream().noneMatch(exclusion -> excludes(exclusion, next))) {
        List<Exclusion> exclusions =
            Stream.of(
                    parent.exclusions(),
                    next.getExclusions(),
                    managed.getOrDefault(next.getManagementKey(), next).getExclusions())
                .flatMap(List::stream)
                .distinct()
                .toList();
        work.add(new Step(next, exclusions, false));
      }
    }
  }

  private static boolean excludes(Exclusion exclusion, Dependency dependency) {
    return matches(exclusion.getGroupId(), dependency.getGroupId())
        && matches(exclusion.getArtifactId(), dependency.getArtifactId());
  }

  private static boolean matches(String pattern, String name) {
    return "*".equals(pattern) || Objects.equals(pattern, name);
  }
}
