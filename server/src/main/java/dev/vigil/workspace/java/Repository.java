package dev.vigil.workspace.java;

import dev.vigil.workspace.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.artifact.versioning.DefaultArtifactVersion;
import org.apache.maven.artifact.versioning.InvalidVersionSpecificationException;
import org.apache.maven.artifact.versioning.VersionRange;
import org.apache.maven.settings.io.xpp3.SettingsXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/** The artifacts that Maven or Gradle have downloaded. */
final class Repository {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(user\\.home|env\\.(\\w+))}");

  private final Path maven;
  private final Path gradle;
  private final Remarks remarks;

  /**
   * @param options the {@code -D} options of the build
   */
  Repository(Path top, Properties options, Machine machine, Remarks remarks) {
    this.remarks = remarks;
    String chosen = options.getProperty("maven.repo.local");
    maven = chosen != null ? top.resolve(chosen) : configured(machine, remarks);
    String gradleHome = machine.environment().get("GRADLE_USER_HOME");
    gradle =
        (gradleHome != null ? Path.of(gradleHome) : machine.home().resolve(".gradle"))
            .resolve("caches/modules-2/files-2.1");
  }

  /** Maven's local repository, as the user's settings place it. */
  static Path configured(Machine machine, Remarks remarks) {
    Path standard = machine.home().resolve(".m2/repository");
    Path settings = machine.home().resolve(".m2/settings.xml");
    remarks.files.add(settings);
    if (!Files.isRegularFile(settings)) {
      return standard;
    }
    try (InputStream in = Files.newInputStream(settings)) {
      String path = new SettingsXpp3Reader().read(in, false).getLocalRepository();
      return path == null || path.isBlank() ? standard : Path.of(expand(path, machine));
    } catch (IOException | XmlPullParserException e) {
      int line = e instanceof XmlPullParserException xml ? xml.getLineNumber() : 1;
      remarks.error(settings, line, 1, "cannot read Maven's settings: " + e.getMessage());
      return standard;
    }
  }

  private static String expand(String text, Machine machine) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(2) == null
                        ? machine.home().toString()
                        : machine.environment().getOrDefault(found.group(2), "")));
  }

  /**
   * @param ending such as {@code .pom} or {@code -tests.jar}
   */
  Optional<Path> find(String group, String artifact, String version, String ending) {
    try {
      String name = artifact + "-" + version + ending;
      Path usual = mavenFolder(group, artifact).resolve(version).resolve(name);
      if (Files.isRegularFile(usual)) {
        return Optional.of(usual);
      }
      Optional<Path> cached =
          Folders.children(gradle.resolve(group).resolve(artifact).resolve(version)).stream()
              .map(hash -> hash.resolve(name))
              .filter(Files::isRegularFile)
              .findFirst();
      if (cached.isEmpty()) {
        // So that the project is read again once a build has downloaded it.
        remarks.files.add(usual.normalize());
      }
      return cached;
    } catch (InvalidPathException notACoordinate) {
      return Optional.empty();
    }
  }

  /** The version itself, or for a range the highest downloaded one in it. */
  String choose(String group, String artifact, String version) {
    if (!version.startsWith("[") && !version.startsWith("(")) {
      return version;
    }
    try {
      VersionRange range = VersionRange.createFromVersionSpec(version);
      return Stream.of(mavenFolder(group, artifact), gradle.resolve(group).resolve(artifact))
          .flatMap(folder -> Folders.children(folder).stream())
          .filter(Files::isDirectory)
          .map(folder -> new DefaultArtifactVersion(Folders.name(folder)))
          .filter(range::containsVersion)
          .max(Comparator.naturalOrder())
          .map(Object::toString)
          .orElse(version);
    } catch (InvalidVersionSpecificationException | InvalidPathException reportedAsMissing) {
      return version;
    }
  }

  private Path mavenFolder(String group, String artifact) {
    return maven.resolve(group.replace('.', '/')).resolve(artifact);
  }
}
