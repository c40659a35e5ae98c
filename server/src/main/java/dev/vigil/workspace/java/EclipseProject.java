package dev.vigil.workspace.java;

import dev.vigil.workspace.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** The sources and libraries that an Eclipse {@code .classpath} file lists. */
final class EclipseProject extends DefaultHandler {
  private static final String MAVEN_VARIABLE = "M2_REPO/";
  private static final String JRE = "org.eclipse.jdt.launching.JRE_CONTAINER";

  private final Path folder;
  private final List<Path> projects;
  private final Machine machine;
  private final Remarks remarks;
  private final List<Path> roots = new ArrayList<>();
  private final List<String> dependencies = new ArrayList<>();
  private final List<Path> libraries = new ArrayList<>();
  private OptionalInt version = OptionalInt.empty();
  private boolean incomplete;

  private EclipseProject(Path folder, List<Path> projects, Machine machine, Remarks remarks) {
    this.folder = folder;
    this.projects = projects;
    this.machine = machine;
    this.remarks = remarks;
  }

  /** None if the file cannot be read, which leaves the project's files loose. */
  static List<Sources> read(Path folder, List<Path> projects, Machine machine, Remarks remarks) {
    Path file = folder.resolve(FileTree.ECLIPSE);
    remarks.files.add(file);
    EclipseProject project = new EclipseProject(folder, projects, machine, remarks);
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.newSAXParser().parse(file.toFile(), project);
    } catch (SAXParseException e) {
      remarks.error(file, e.getLineNumber(), e.getColumnNumber(), String.valueOf(e.getMessage()));
      return List.of();
    } catch (IOException | SAXException | ParserConfigurationException e) {
      remarks.error(file, 1, 1, "cannot read this file: " + e.getMessage());
      return List.of();
    }
    return List.of(
        new Sources(
            Sources.name(folder, MavenModule.MAIN),
            project.roots,
            project.dependencies,
            project.libraries,
            project.version,
            project.version,
            project.incomplete,
            false));
  }

  @Override
  public void startElement(String uri, String localName, String element, Attributes attributes) {
    String path = attributes.getValue("path");
    if (!element.equals("classpathentry") || path == null) {
      return;
    }
    switch (String.valueOf(attributes.getValue("kind"))) {
      case "src" -> addSources(path);
      case "lib" -> addLibrary(path, inWorkspace(path).orElse(folder.resolve(path)));
      case "var" -> {
        if (path.startsWith(MAVEN_VARIABLE)) {
          Path repository = Repository.configured(machine, remarks);
          addLibrary(path, repository.resolve(path.substring(MAVEN_VARIABLE.length())));
        } else {
          missing(path);
        }
      }
      case "con" -> {
        if (!path.startsWith(JRE)) {
          missing(path);
        } else if (path.contains("/")) {
          version = Machine.javaVersion(path.substring(path.lastIndexOf('/')).replace("J2SE", ""));
        }
      }
      default -> {}
    }
  }

  private void addSources(String path) {
    if (path.startsWith("/")) {
      inWorkspace(path)
          .ifPresentOrElse(
              project -> dependencies.add(Sources.name(project, MavenModule.MAIN)),
              () -> missing(path));
    } else {
      roots.add(folder.resolve(path).normalize());
    }
  }

  /** In {@code /Name/lib/a.jar} the first part names a project. */
  private Optional<Path> inWorkspace(String path) {
    return projects.stream()
        .filter(project -> (path + "/").startsWith("/" + Folders.name(project) + "/"))
        .map(project -> project.resolveSibling(path.substring(1)))
        .findFirst();
  }

  private void addLibrary(String written, Path library) {
    if (Files.exists(library)) {
      libraries.add(library.normalize());
    } else {
      missing(written);
    }
  }

  private void missing(String entry) {
    incomplete = true;
    remarks.missing(folder.resolve(FileTree.ECLIPSE), entry);
  }
}
