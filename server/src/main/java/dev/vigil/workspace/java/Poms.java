package dev.vigil.workspace.java;

import dev.vigil.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.Parent;
import org.apache.maven.model.building.DefaultModelBuilderFactory;
import org.apache.maven.model.building.DefaultModelBuildingRequest;
import org.apache.maven.model.building.FileModelSource;
import org.apache.maven.model.building.ModelBuilder;
import org.apache.maven.model.building.ModelBuildingException;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.model.building.ModelCache;
import org.apache.maven.model.building.ModelProblem;
import org.apache.maven.model.building.ModelSource;
import org.apache.maven.model.building.StringModelSource;
import org.apache.maven.model.io.DefaultModelReader;
import org.apache.maven.model.io.ModelReader;
import org.apache.maven.model.resolution.ModelResolver;
import org.jspecify.annotations.Nullable;

/** Effective Maven models, built from the workspace's POMs and those already downloaded. */
final class Poms {
  private static final Pattern OPTION = Pattern.compile("-D\\s*([^\\s=]+)=(\"[^\"]*\"|\\S*)");

  /**
   * @param missing the parents and imported POMs that it had to do without
   */
  record Effective(Model model, List<String> missing) {}

  final Repository repository;
  private final Remarks remarks;
  private final Properties options = new Properties();
  private final Properties system = new Properties();
  private final ModelBuilder builder = new DefaultModelBuilderFactory().newInstance();
  private final Map<String, Path> workspacePoms = new HashMap<>();
  private final Map<String, Path> modules = new HashMap<>();
  private final Map<Path, Optional<Effective>> built = new HashMap<>();
  private final Map<List<String>, Object> cached = new HashMap<>();

  Poms(Path top, List<Path> folders, Machine machine, Remarks remarks) {
    this.remarks = remarks;
    system.putAll(System.getProperties());
    machine.environment().forEach((name, value) -> system.setProperty("env." + name, value));
    system.setProperty("maven.multiModuleProjectDirectory", top.toString());
    addOptions(machine.environment().getOrDefault("MAVEN_OPTS", ""));
    addOptions(machine.environment().getOrDefault("MAVEN_ARGS", ""));
    readOptions(top.resolve(".mvn/maven.config"));
    repository = new Repository(top, options, machine, remarks);
    for (Path folder : folders) {
      Path pom = folder.resolve(FileTree.POM);
      raw(pom).ifPresent(model -> workspacePoms.putIfAbsent(rawKey(model), pom));
    }
    for (Path folder : folders) {
      ofModule(folder)
          .map(Effective::model)
          .ifPresent(m -> modules.putIfAbsent(key(m.getGroupId(), m.getArtifactId()), folder));
    }
  }

  private void readOptions(Path config) {
    remarks.files.add(config);
    try {
      addOptions(Files.isRegularFile(config) ? SourceText.read(config) : "");
    } catch (IOException e) {
      remarks.error(config, 1, 1, "cannot read this file: " + e.getMessage());
    }
  }

  private void addOptions(String text) {
    OPTION
        .matcher(text)
        .results()
        .forEach(found -> options.setProperty(found.group(1), found.group(2).replace("\"", "")));
  }

  static String key(String group, String artifact) {
    return group + ":" + artifact;
  }

  private static String rawKey(Model model) {
    boolean inherits = model.getGroupId() == null && model.getParent() != null;
    return key(
        inherits ? model.getParent().getGroupId() : model.getGroupId(), model.getArtifactId());
  }

  private static Optional<Model> raw(Path pom) {
    try {
      return Optional.of(
          new DefaultModelReader().read(pom.toFile(), Map.of(ModelReader.IS_STRICT, false)));
    } catch (IOException reportedWhenItIsBuilt) {
      return Optional.empty();
    }
  }

  /** The folders of the modules that a POM lists, in any profile. */
  static List<Path> listedModules(Path pom) {
    return raw(pom).stream()
        .flatMap(
            model ->
                Stream.concat(
                    model.getModules().stream(),
                    model.getProfiles().stream().flatMap(profile -> profile.getModules().stream())))
        .map(module -> pom.resolveSibling(module).normalize())
        .toList();
  }

  /** The workspace's module that builds an artifact, in whatever version. */
  @Nullable Path module(Dependency dependency) {
    return modules.get(key(dependency.getGroupId(), dependency.getArtifactId()));
  }

  Optional<Effective> ofModule(Path folder) {
    remarks.files.add(folder.resolve(FileTree.POM));
    return built.computeIfAbsent(folder.resolve(FileTree.POM), pom -> build(pom, true));
  }

  Optional<Effective> ofArtifact(String group, String artifact, String version) {
    return repository
        .find(group, artifact, version, ".pom")
        .flatMap(pom -> built.computeIfAbsent(pom, _ -> build(pom, false)));
  }

  private Optional<Effective> build(Path pom, boolean isInWorkspace) {
    Resolver resolver = new Resolver();
    ModelBuildingRequest request =
        new DefaultModelBuildingRequest()
            .setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL)
            .setLocationTracking(isInWorkspace)
            .setSystemProperties(system)
            .setUserProperties(options)
            .setModelResolver(resolver)
            .setModelCache(resolver);
    if (isInWorkspace) {
      request.setPomFile(pom.toFile());
    } else {
      request.setModelSource(new FileModelSource(pom.toFile()));
    }
    Model model;
    try {
      model = builder.build(request).getEffectiveModel();
    } catch (ModelBuildingException e) {
      model = e.getResult() == null ? null : e.getResult().getEffectiveModel();
      if (isInWorkspace && resolver.missing.isEmpty()) {
        report(pom, e.getProblems());
      }
    }
    return Optional.ofNullable(model).map(effective -> new Effective(effective, resolver.missing));
  }

  private void report(Path pom, List<ModelProblem> problems) {
    problems.stream()
        .filter(problem -> problem.getSeverity() != ModelProblem.Severity.WARNING)
        .findFirst()
        .ifPresent(
            first -> {
              boolean isHere =
                  first.getSource().isEmpty() || first.getSource().equals(pom.toString());
              remarks.error(
                  pom,
                  isHere ? first.getLineNumber() : 1,
                  isHere ? first.getColumnNumber() : 1,
                  first.getMessage().lines().findFirst().orElse(""));
            });
  }

  /** Stands in an empty POM for one that is missing, so that the rest is still read. */
  @SuppressWarnings("deprecation") // Maven's resolver interface is written in terms of ModelSource.
  private final class Resolver implements ModelResolver, ModelCache {
    final List<String> missing = new ArrayList<>();

    @Override
    public ModelSource resolveModel(String group, String artifact, String wanted) {
      String version = repository.choose(group, artifact, wanted);
      Path local = workspacePoms.get(key(group, artifact));
      Optional<Path> downloaded = repository.find(group, artifact, version, ".pom");
      if (local != null && (downloaded.isEmpty() || hasVersion(local, version))) {
        return new FileModelSource(local.toFile());
      }
      if (downloaded.isPresent()) {
        return new FileModelSource(downloaded.get().toFile());
      }
      missing.add(key(group, artifact) + ":" + version);
      return new StringModelSource(
          """
          <project><modelVersion>4.0.0</modelVersion><groupId>missing</groupId>
          <artifactId>missing</artifactId><version>0</version><packaging>pom</packaging></project>
          """);
    }

    private static boolean hasVersion(Path pom, String version) {
      return raw(pom)
          .map(
              m ->
                  m.getVersion() == null && m.getParent() != null
                      ? m.getParent().getVersion()
                      : m.getVersion())
          .filter(own -> own.equals(version) || own.contains("${"))
          .isPresent();
    }

    @Override
    public ModelSource resolveModel(Parent parent) {
      return resolveModel(parent.getGroupId(), parent.getArtifactId(), parent.getVersion());
    }

    @Override
    public ModelSource resolveModel(Dependency imported) {
      return resolveModel(imported.getGroupId(), imported.getArtifactId(), imported.getVersion());
    }

    @Override
    public void addRepository(org.apache.maven.model.Repository remote) {}

    @Override
    public void addRepository(org.apache.maven.model.Repository remote, boolean replace) {}

    @Override
    public ModelResolver newCopy() {
      return this;
    }

    /** What was built around a stand-in is not kept, so that each user learns what it lacks. */
    @Override
    public void put(String group, String artifact, String version, String tag, Object data) {
      if (missing.isEmpty()) {
        cached.put(List.of(group + ":" + artifact + ":" + version, tag), data);
      }
    }

    @Override
    public @Nullable Object get(String group, String artifact, String version, String tag) {
      return cached.get(List.of(group + ":" + artifact + ":" + version, tag));
    }
  }
}
