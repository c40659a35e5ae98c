package dev.vigil.workspace.java;

import dev.vigil.workspace.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.PluginManagement;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The main and test sources of one Maven module. */
final class MavenModule {
  static final String MAIN = "main";
  static final String TEST = "test";

  private static final Set<String> NOT_FOR_MAIN = Set.of("test", "runtime");

  private final Path folder;
  private final Model model;

  private MavenModule(Path folder, Model model) {
    this.folder = folder;
    this.model = model;
  }

  /** None if its POM cannot be read, which leaves its files loose. */
  static List<Sources> read(Path folder, Poms poms, Remarks remarks) {
    return poms.ofModule(folder)
        .filter(pom -> pom.model().getBuild() != null)
        .map(
            pom -> {
              MavenModule module = new MavenModule(folder, pom.model());
              return Stream.of(false, true)
                  .map(isTest -> module.sources(isTest, pom.missing(), poms, remarks))
                  .toList();
            })
        .orElse(List.of());
  }

  private Sources sources(boolean isTest, List<String> missingPoms, Poms poms, Remarks remarks) {
    Map<String, Dependency> managed = new HashMap<>();
    if (model.getDependencyManagement() != null) {
      model.getDependencyManagement().getDependencies().stream()
          .filter(dependency -> dependency.getVersion() != null)
          .forEach(dependency -> managed.put(dependency.getManagementKey(), dependency));
    }
    List<Path> roots = roots(isTest);
    // Nobody needs to hear of the test libraries of a module without tests.
    boolean hasSources = roots.stream().anyMatch(root -> !Folders.children(root).isEmpty());
    List<Dependency> direct =
        model.getDependencies().stream()
            .filter(
                d -> (isTest && hasSources) || !NOT_FOR_MAIN.contains(String.valueOf(d.getScope())))
            .toList();
    DependencyClosure closure = new DependencyClosure(direct, managed, poms);
    closure.missing.addAll(missingPoms);
    if (hasSources) {
      closure.missing.forEach(name -> remarks.missing(folder.resolve(FileTree.POM), name));
    }
    if (isTest) {
      closure.sets.addFirst(Sources.name(folder, MAIN));
    }
    OptionalInt release = setting(isTest, "release", "testRelease");
    return new Sources(
        Sources.name(folder, isTest ? TEST : MAIN),
        roots,
        closure.sets,
        closure.jars,
        release.isPresent() ? release : setting(isTest, "source", "testSource"),
        release.isPresent() ? release : toolchain(),
        !closure.missing.isEmpty(),
        isTest);
  }

  private List<Path> roots(boolean isTest) {
    org.apache.maven.model.Build build = model.getBuild();
    List<String> roots = new ArrayList<>();
    roots.add(isTest ? build.getTestSourceDirectory() : build.getSourceDirectory());
    roots.add(build.getDirectory() + (isTest ? "/generated-test-sources" : "/generated-sources"));
    plugins("build-helper-maven-plugin")
        .flatMap(plugin -> configurations(plugin, isTest ? "add-test-source" : "add-source"))
        .flatMap(configuration -> Stream.of(configuration.getChildren("sources")))
        .flatMap(sources -> Stream.of(sources.getChildren()))
        .forEach(source -> roots.add(source.getValue()));
    return roots.stream()
        .filter(Objects::nonNull)
        .map(root -> folder.resolve(root).normalize())
        .toList();
  }

  /** A setting of the compiler plug-in, from its configuration or else its property. */
  private OptionalInt setting(boolean isTest, String name, String nameForTests) {
    Stream<String> values =
        (isTest ? Stream.of(nameForTests, name) : Stream.of(name))
            .flatMap(
                each ->
                    Stream.concat(
                        plugins("maven-compiler-plugin")
                            .flatMap(
                                plugin ->
                                    configurations(
                                        plugin, isTest ? "default-testCompile" : "default-compile"))
                            .flatMap(configuration -> Stream.of(configuration.getChildren(each)))
                            .map(Xpp3Dom::getValue),
                        Stream.of(
                            model.getProperties().getProperty("maven.compiler." + each, ""))));
    return firstVersion(values);
  }

  private OptionalInt toolchain() {
    return firstVersion(
        plugins("maven-toolchains-plugin")
            .flatMap(plugin -> configurations(plugin, "toolchain"))
            .flatMap(configuration -> Stream.of(configuration.getChildren("toolchains")))
            .flatMap(toolchains -> Stream.of(toolchains.getChildren("jdk")))
            .flatMap(jdk -> Stream.of(jdk.getChildren("version")))
            .map(Xpp3Dom::getValue));
  }

  private static OptionalInt firstVersion(Stream<String> values) {
    return values
        .filter(value -> value != null && !value.contains("${"))
        .flatMapToInt(value -> Machine.javaVersion(value).stream())
        .findFirst();
  }

  private Stream<Plugin> plugins(String artifact) {
    PluginManagement management = model.getBuild().getPluginManagement();
    return Stream.concat(
            model.getBuild().getPlugins().stream(),
            management == null ? Stream.of() : management.getPlugins().stream())
        .filter(plugin -> artifact.equals(plugin.getArtifactId()));
  }

  /** Those of the executions with this id or goal, then the plug-in's own. */
  private static Stream<Xpp3Dom> configurations(Plugin plugin, String idOrGoal) {
    return Stream.concat(
            plugin.getExecutions().stream()
                .filter(run -> idOrGoal.equals(run.getId()) || run.getGoals().contains(idOrGoal))
                .map(PluginExecution::getConfiguration),
            Stream.ofNullable(plugin.getConfiguration()))
        .filter(Xpp3Dom.class::isInstance)
        .map(Xpp3Dom.class::cast);
  }
}
