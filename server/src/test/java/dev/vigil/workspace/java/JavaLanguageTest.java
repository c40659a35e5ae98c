package dev.vigil.workspace.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Callee;
import dev.vigil.ir.Instruction;
import dev.vigil.source.Cancellation;
import dev.vigil.source.Problem;
import dev.vigil.workspace.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaLanguageTest {
  @TempDir Path temporary;

  private Path write(String name, String text) throws IOException {
    Path file = temporary.resolve("mon projét").resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private Language open(String root, Path... classPath) throws IOException {
    JavaLanguage language =
        new JavaLanguage(List.of(classPath), new Machine(temporary.resolve("home"), Map.of()));
    Path opened = temporary.resolve("mon projét").resolve(root).normalize();
    try (Stream<Path> files = Files.walk(opened)) {
      files.filter(Files::isRegularFile).forEach(file -> language.place(file, opened));
    }
    return language;
  }

  private static Lowered lower(Language language, Path file) throws IOException {
    try (Language.Unit unit = language.open(file, List.of())) {
      return unit.parse(Map.of(), Cancellation.NEVER);
    }
  }

  private static List<String> messages(List<Problem> problems) {
    return problems.stream().map(Problem::message).toList();
  }

  /** A jar with the one class {@code lib.NAME}, which has a static method of the given name. */
  private Path jar(String path, String name, String method) throws IOException {
    Path classes = Files.createTempDirectory(temporary, "classes");
    Path source =
        Files.writeString(
            classes.resolve(name + ".java"),
            "package lib; public class %s { public static void %s() {} }".formatted(name, method));
    Path jar = write(path, "");
    Files.delete(jar);
    run("javac", "-proc:none", "-d", classes.toString(), source.toString());
    run("jar", "cf", jar.toString(), "-C", classes.toString(), "lib");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private void install(String name, String version, String method, String more) throws IOException {
    String base = "../home/.m2/repository/g/%1$s/%2$s/%1$s-%2$s".formatted(name, version);
    jar(base + ".jar", name, method);
    write(base + ".pom", pom(coordinates(name, version) + more));
  }

  private static String pom(String content) {
    return "<project><modelVersion>4.0.0</modelVersion>" + content + "</project>";
  }

  private static String coordinates(String name, String version) {
    return "<groupId>g</groupId><artifactId>%s</artifactId><version>%s</version>"
        .formatted(name, version);
  }

  private static String needs(String... dependencies) {
    return "<dependencies><dependency>"
        + String.join("</dependency><dependency>", dependencies)
        + "</dependency></dependencies>";
  }

  @Test
  void aMavenModuleSeesItsSiblingsAndTransitiveJars() throws IOException {
    install("Deep", "1", "old", "");
    install("Deep", "2", "managed", "");
    install("Near", "1.5", "near", needs(coordinates("Deep", "1"), coordinates("Unwanted", "1")));
    write(".mvn/maven.config", "-Drevision=7");
    String parent = "<parent>" + coordinates("top", "${revision}") + "</parent>";
    write(
        "pom.xml",
        pom(
            coordinates("top", "${revision}")
                + "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>"
                + ("<dependencyManagement>"
                    + needs(coordinates("Deep", "2"))
                    + "</dependencyManagement>")));
    String exclusion =
        "<exclusions><exclusion><groupId>g</groupId><artifactId>Unwanted</artifactId></exclusion></exclusions>";
    write(
        "core/pom.xml",
        pom(
            parent
                + "<artifactId>core</artifactId>"
                + needs(coordinates("Near", "[1,2)") + exclusion)));
    write(
        "app/pom.xml",
        pom(
            parent
                + "<artifactId>app</artifactId>"
                + needs(coordinates("core", "${project.version}"))));
    write(
        "core/src/main/java/c/Core.java",
        "package c; public class Core { public static void f() {} }");
    write("app/target/generated-sources/x/a/Made.java", "package a; class Made {}");
    write("app/target/copy/a/App.java", "package a; class App {}");
    Path app =
        write(
            "app/src/main/java/a/App.java",
            "package a; class App extends Made { void m() { c.Core.f(); lib.Near.near(); lib.Deep.managed(); } }");
    Path test =
        write(
            "app/src/test/java/a/AppTest.java", "package a; class AppTest { { new App().m(); } }");

    for (String root : List.of("", "app", "app/src/main/java/a")) {
      Language language = open(root);
      assertThat(lower(language, app).problems()).isEmpty();
      assertThat(lower(language, test).problems()).isEmpty();
      assertThat(lower(language, app).program().function("c.Core.f()")).isPresent();
      assertThat(language.notes(app)).isEmpty();
      assertThat(language.errors(app)).isEmpty();
    }
  }

  @Test
  void onlyTestsSeeTheImplementationsInTests() throws IOException {
    write("pom.xml", pom(coordinates("a", "1")));
    String caller = "class %s extends Base { void m(Base base) { base.f(); } void f() {} }";
    write("src/main/java/Base.java", "abstract class Base { abstract void f(); }");
    Path main = write("src/main/java/Real.java", caller.formatted("Real"));
    Path test = write("src/test/java/Mock.java", caller.formatted("Mock"));
    Language language = open("");
    assertThat(targets(lower(language, main))).containsExactly("Real.f()");
    assertThat(targets(lower(language, test))).containsExactly("Mock.f()", "Real.f()");
  }

  private static List<String> targets(Lowered lowered) {
    Instruction last =
        lowered
            .program()
            .functions()
            .getFirst()
            .body()
            .blocks()
            .getFirst()
            .instructions()
            .getLast();
    return lowered
        .program()
        .targets(((Callee.Virtual) ((Instruction.Call) last).callee()).signature());
  }

  @Test
  void missingDependenciesAreNamedOnce() throws IOException {
    install("Here", "1", "f", "");
    write(
        "pom.xml",
        pom(
            "<parent>"
                + coordinates("lost-parent", "3")
                + "</parent><artifactId>a</artifactId>"
                + needs(
                    coordinates("Here", "1"),
                    "<groupId>g</groupId><artifactId>unversioned</artifactId>",
                    coordinates("lost", "1"))));
    Path file =
        write("src/main/java/A.java", "import lost.Thing; class A { Thing t; { lib.Here.f(); } }");
    Language language = open("");
    assertThat(messages(language.notes(file)))
        .singleElement()
        .asString()
        .startsWith("dependencies not found: g:lost-parent:3, g:lost:1, g:unversioned.");
    assertThat(language.errors(file)).isEmpty();
    assertThat(lower(language, file).problems()).isEmpty();
    assertThat(lower(language, file).program().functions().toString()).contains("lib.Here.f()");
  }

  @Test
  void theReleaseDecidesLanguageAndPlatform() throws IOException {
    write(
        "pom.xml",
        pom(
            coordinates("a", "1")
                + "<properties><maven.compiler.release>8</maven.compiler.release></properties>"));
    write("src/main/java/b/Record.java", "package b; public class Record {}");
    Path file =
        write(
            "src/main/java/A.java",
            "import b.*; class A { Record _; Object o = java.util.List.of(); }");
    assertThat(messages(lower(open(""), file).problems()))
        .singleElement()
        .asString()
        .contains("of()");
  }

  @Test
  void aBrokenPomIsAnErrorAtItsLineAndTheCodeIsStillLowered() throws IOException {
    write("pom.xml", "<project>\n<modelVersion>4.0.0</modelVersion>\n<oops></project>");
    Path file = write("src/main/java/A.java", "class A { void m() {} }");
    Language language = open("");
    assertThat(language.errors(file))
        .extracting(error -> error.location().line())
        .containsExactly(3);
    assertThat(lower(language, file).program().functions()).hasSize(1);
  }

  @Test
  void gradleProjectsSeeEachOtherAndCachedJars() throws IOException {
    jar("../home/.gradle/caches/modules-2/files-2.1/g/Cached/1/abc/Cached-1.jar", "Cached", "f");
    write("settings.gradle.kts", "include(\"core\", \"app\")");
    write(
        "app/build.gradle.kts",
        "dependencies {\r\n implementation(project(\":core\"))\r\n implementation(\"g:Cached:1\")\r\n}");
    write("core/src/main/java/Core.java", "public class Core {}");
    write("app/build/generated/sources/annotationProcessor/java/main/Made.java", "class Made {}");
    Path app =
        write(
            "app/src/main/java/App.java", "class App extends Core { Made m; { lib.Cached.f(); } }");
    assertThat(lower(open("app"), app).problems()).isEmpty();
    assertThat(open("").notes(app)).isEmpty();

    install("Listed", "1", "f", "");
    install("Listed", "2", "other", "");
    install("Computed", "10", "f", "");
    write(
        "gradle/libs.versions.toml",
        """
        [versions]
        v = "1"
        [libraries]
        my-lib = { module = "g:Listed", version.ref = "v" }
        [bundles]
        all = ["my-lib"]
        """);
    write("core/build.gradle", "dependencies { api libs.bundles.all; api \"g:Computed:$v\" }");
    Path user =
        write("core/src/main/java/U.java", "class U { { lib.Listed.f(); lib.Computed.f(); } }");
    assertThat(lower(open(""), user).problems()).isEmpty();
    assertThat(open("").notes(app)).isEmpty();

    write(
        "core/build.gradle",
        """
        dependencies {
          api group: 'g', name: 'Listed', version: '1'
          /*
          api 'g:Dropped:1'
          */
          api(
            "g:Computed:10")
        }
        """);
    assertThat(lower(open(""), user).problems()).isEmpty();
    assertThat(open("").notes(app)).isEmpty();

    write("core/build.gradle", "dependencies { api libs.guava }");
    assertThat(messages(open("").notes(app))).singleElement().asString().contains("libs.guava.");
  }

  @Test
  void aClassPathComesFromEclipseOrTheSettings() throws IOException {
    Path jar = jar("third party/one.jar", "One", "f");
    Path file = write("code/A.java", "class A { { lib.One.f(); } }");
    assertThat(lower(open(""), file).problems()).isNotEmpty();
    assertThat(lower(open("", jar), file).problems()).isEmpty();

    write(
        ".classpath",
        """
        <classpath>
          <classpathentry kind="src" path="code"/>
          <classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER/x/JavaSE-11"/>
          <classpathentry kind="lib" path="third party/one.jar"/>
        </classpath>
        """);
    assertThat(lower(open(""), file).problems()).isEmpty();
    assertThat(open("").notes(file)).isEmpty();
  }

  @Test
  void changesAreSeenThatHappenedWhileNothingWasOpen() throws IOException {
    Path user = write("User.java", "class User { { Used.f(); } }");
    write("Used.java", "class Used {}");
    Language language = open("");
    assertThat(lower(language, user).problems()).isNotEmpty();
    write("Used.java", "class Used { static void f() {} }");
    assertThat(lower(language, user).problems()).isEmpty();
  }

  @Test
  void aDamagedJarIsAProblem() throws IOException {
    write("lib/bad.jar", "not a zip file");
    Lowered lowered = lower(open(""), write("A.java", "class A { void m() {} }"));
    assertThat(lowered.problems())
        .singleElement()
        .extracting(p -> p.location().file())
        .asString()
        .endsWith("bad.jar");
    assertThat(lowered.program().functions()).hasSize(1);
  }

  @Test
  void looseFilesFollowUnsavedTextAndTheDisk() throws IOException {
    Path user = write("p/User.java", "\uFEFFpackage p; class User { { q.Used.f(); } }");
    Path used = write("q/Used.java", "package q; public class Used {}");
    String fixed = "package q; public class Used { public static void f() {} }";
    Language language = open("p");
    Language.Unit unit = language.open(user, List.of());
    assertThat(unit.parse(Map.of(used, fixed), Cancellation.NEVER).problems()).isEmpty();
    assertThat(lower(language, user).problems()).isNotEmpty();
    assertThat(lower(language, user).inputs()).contains(used, used.getParent());

    Files.delete(used);
    write("q/Moved.java", fixed);
    language.changedOnDisk(Set.of(used, used.getParent()));
    assertThat(lower(language, user).problems()).isEmpty();
  }
}
