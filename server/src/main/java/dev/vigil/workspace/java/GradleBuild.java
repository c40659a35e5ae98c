package dev.vigil.workspace.java;

import dev.vigil.source.SourceText;
import dev.vigil.workspace.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;

/**
 * Gradle projects in the standard layout. Their scripts are programs, so only what they spell out
 * is read: coordinates, entries of the version catalog and Java versions. Each project sees the
 * main code of all others.
 */
final class GradleBuild {
  private static final Pattern DEPENDENCY =
      Pattern.compile(
          "(?m)(?:^|[{;])[ \\t]*(api|implementation|compile(?:Only)?(?:Api)?|\\w+(?:Implementation|Api|CompileOnly))"
              + "(?:[ \\t]*\\([\\s(]*|[ \\t]+)([^\\r\\n;]+)");
  private static final Pattern COORDINATES =
      Pattern.compile("^[\"']([\\w.-]+:[\\w.-]+(?::[^\"']*)?)[\"']");
  private static final Pattern NAMED_PART =
      Pattern.compile("\\b(group|name|version)\\s*[:=]\\s*[\"']([^\"']+)[\"']");
  private static final Pattern BLOCK_COMMENT = Pattern.compile("(?ms)^[ \\t]*/\\*.*?\\*/");
  private static final Pattern CATALOG_ENTRY = Pattern.compile("^libs\\.([\\w.]+)");
  private static final Pattern LITERAL_VERSION = Pattern.compile("[\\w.-]+");
  private static final String ANY_VERSION = "[0,)";
  private static final Pattern NOT_A_LIBRARY =
      Pattern.compile("^(project|testFixtures|platform|enforcedPlatform|files|fileTree)");
  private static final Pattern PLATFORM =
      Pattern.compile(
          "(?:JavaLanguageVersion\\.of|jvmToolchain|\\brelease(?:\\.set)?)[ =(]+[\"']?(\\d+)");
  private static final Pattern LEVEL =
      Pattern.compile("sourceCompatibility[ =(]+(?:JavaVersion\\.VERSION_)?[\"']?(\\d[\\d._]*)");

  private final Path top;
  private final List<Path> projects;
  private final Poms poms;
  private final Remarks remarks;
  private final VersionCatalog catalog;
  private final Map<Path, String> scripts = new HashMap<>();

  GradleBuild(Path top, List<Path> projects, Poms poms, Remarks remarks) {
    this.top = top;
    this.projects = projects;
    this.poms = poms;
    this.remarks = remarks;
    catalog = new VersionCatalog(top.resolve("gradle/libs.versions.toml"), remarks);
  }

  /** A subproject need not have a script of its own. */
  static boolean includes(Path module, Path top) {
    return Folders.hasAny(module, FileTree.GRADLE_BUILDS)
        || upTo(top, module).anyMatch(folder -> Folders.hasAny(folder, FileTree.GRADLE_SETTINGS));
  }

  private static Stream<Path> upTo(Path top, Path folder) {
    return Folders.upFrom(folder).takeWhile(each -> each.startsWith(top));
  }

  List<Sources> read() {
    Libraries shared = libraries(false);
    Libraries forTests = libraries(true);
    List<String> mains = projects.stream().map(p -> Sources.name(p, MavenModule.MAIN)).toList();
    List<Sources> all = new ArrayList<>();
    for (Path project : projects) {
      for (Path folder : Folders.children(project.resolve("src"))) {
        if (Files.isDirectory(folder.resolve("java"))) {
          String kind = Folders.name(folder);
          Libraries libraries = kind.equals(MavenModule.MAIN) ? shared : forTests;
          libraries.missing.forEach((name, script) -> remarks.missing(script, name));
          all.add(sources(project, kind, mains, libraries));
        }
      }
    }
    return all;
  }

  private record Libraries(List<Path> jars, Map<String, Path> missing) {}

  private Sources sources(Path project, String kind, List<String> mains, Libraries libraries) {
    String name = Sources.name(project, kind);
    List<Path> roots = new ArrayList<>(List.of(project.resolve("src/" + kind + "/java")));
    if (kind.equals(MavenModule.MAIN)) {
      Stream.of("generated", "generated-src", "generated-sources")
          .forEach(folder -> roots.add(project.resolve("build").resolve(folder)));
    } else {
      Folders.children(project.resolve("build/generated/sources"))
          .forEach(generator -> roots.add(generator.resolve("java").resolve(kind)));
    }
    List<String> dependencies =
        Stream.of(
                Stream.of(Sources.name(project, MavenModule.MAIN)),
                mains.stream(),
                projects.stream()
                    .filter(_ -> !kind.equals(MavenModule.MAIN))
                    .map(other -> Sources.name(other, "testFixtures")))
            .flatMap(names -> names)
            .filter(other -> !other.equals(name))
            .distinct()
            .toList();
    return new Sources(
        name,
        roots,
        dependencies,
        libraries.jars(),
        version(project, LEVEL),
        version(project, PLATFORM),
        !libraries.missing().isEmpty(),
        kind.toLowerCase(Locale.ROOT).contains(MavenModule.TEST));
  }

  private OptionalInt version(Path project, Pattern setting) {
    return upTo(top, project)
        .flatMap(GradleBuild::scriptsOf)
        .flatMap(script -> setting.matcher(text(script)).results())
        .flatMapToInt(found -> Machine.javaVersion(found.group(1)).stream())
        .findFirst();
  }

  /** Those of the whole build, as one project's API passes its libraries on to the others. */
  private Libraries libraries(boolean withTests) {
    Map<String, Path> missing = new TreeMap<>();
    List<Path> jars = new ArrayList<>();
    for (Path project : projects) {
      Folders.children(project.resolve("libs")).stream().filter(FileTree::isJar).forEach(jars::add);
      for (Path script : scriptsOf(project).toList()) {
        List<Dependency> declared = new ArrayList<>();
        for (MatchResult line : DEPENDENCY.matcher(text(script)).results().toList()) {
          boolean isForMain = line.group(1).matches("api|implementation|compile.*");
          List<String> coordinates = coordinates(line.group(2));
          if (!isForMain && !withTests) {
            continue;
          }
          coordinates.forEach(each -> declared.add(dependency(each)));
          if (coordinates.isEmpty() && !NOT_A_LIBRARY.matcher(line.group(2)).find()) {
            missing.putIfAbsent(line.group(2).replaceAll("[\"']|[\\s(){}]+$", ""), script);
          }
        }
        DependencyClosure closure = new DependencyClosure(declared, Map.of(), poms);
        jars.addAll(closure.jars);
        closure.missing.forEach(
            name -> missing.putIfAbsent(name.replace(":" + ANY_VERSION, ""), script));
      }
    }
    return new Libraries(jars.stream().distinct().toList(), missing);
  }

  /** The coordinates that a declaration stands for, or none if only running it would tell. */
  private List<String> coordinates(String declaration) {
    Matcher literal = COORDINATES.matcher(declaration);
    Matcher entry = CATALOG_ENTRY.matcher(declaration);
    if (literal.find()) {
      return List.of(literal.group(1));
    }
    if (entry.find()) {
      return catalog.coordinates(entry.group(1));
    }
    Map<String, String> parts = new HashMap<>();
    NAMED_PART
        .matcher(declaration)
        .results()
        .forEach(part -> parts.put(part.group(1), part.group(2)));
    return parts.containsKey("group") && parts.containsKey("name")
        ? List.of(
            parts.get("group") + ":" + parts.get("name") + ":" + parts.getOrDefault("version", ""))
        : List.of();
  }

  /** A version that a platform or a variable decides is taken to be the latest one downloaded. */
  private static Dependency dependency(String coordinates) {
    String[] parts = coordinates.split(":", -1);
    Dependency dependency = new Dependency();
    dependency.setGroupId(parts[0]);
    dependency.setArtifactId(parts.length > 1 ? parts[1] : "");
    boolean isLiteral = parts.length > 2 && LITERAL_VERSION.matcher(parts[2]).matches();
    dependency.setVersion(isLiteral ? parts[2] : ANY_VERSION);
    dependency.setClassifier(parts.length > 3 ? parts[3] : null);
    return dependency;
  }

  private static Stream<Path> scriptsOf(Path project) {
    return FileTree.GRADLE_BUILDS.stream().map(project::resolve);
  }

  private String text(Path script) {
    return scripts.computeIfAbsent(
        script,
        _ -> {
          remarks.files.add(script);
          try {
            return Files.isRegularFile(script)
                ? BLOCK_COMMENT.matcher(SourceText.read(script)).replaceAll("")
                : "";
          } catch (IOException e) {
            remarks.error(script, 1, 1, "cannot read this file: " + e.getMessage());
            return "";
          }
        });
  }
}
