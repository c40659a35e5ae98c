package dev.vigil;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checking a workspace runs nothing from it, writes nothing into it and opens no connection. */
class TrustTest {
  @TempDir Path root;

  private void plantProgram(String name) {
    Path program = new Project(root).write(name, "#!/bin/sh\ntouch '" + root + "/ran'\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files.sorted().toList();
    }
  }

  private Run checkWithoutTrace() throws IOException {
    List<Path> before = files();
    Run run = Run.json(root);
    assertThat(files()).isEqualTo(before);
    return run;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-MD -MF ROOT/made -o ROOT/made -save-temps -Wp,-MD,ROOT/made",
        "-Xclang -dependency-file -Xclang ROOT/made -B ROOT -fmodules -fmodules-cache-path=ROOT/made",
        "--config ROOT/own.cfg @own.cfg",
        "--target=ROOT/own",
        "--target=nvptx64 -march=native --sysroot=ROOT",
        "--target=amdgcn-amd-amdhsa -mcpu=native --sysroot=ROOT --gcc-toolchain=ROOT"
      })
  void compileCommands(String flags) throws IOException {
    Project project = new Project(root);
    project.write("a.c", Project.FAULTY);
    project.write("own.cfg", "-MD -MF " + root + "/made\n");
    project.write(
        "compile_commands.json",
        project.database("a.c", flags.replace("ROOT", root.toString())).replace("cc ", "./cc "));
    for (String name : List.of("cc", "bin/amdgpu-arch", "usr/local/cuda/bin/nvptx-arch")) {
      plantProgram(name);
    }
    project.write("usr/local/cuda/include/cuda.h", "#define CUDA_VERSION 12000\n");
    project.write("usr/local/cuda/nvvm/libdevice/libdevice.10.bc", "");
    project.write("usr/local/cuda/lib64/none", "");
    assertThat(checkWithoutTrace().findings()).containsExactly("a.c:5 double-lock");
  }

  @Test
  void buildFiles() throws IOException {
    try (ServerSocketChannel own = ServerSocketChannel.open()) {
      own.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
      String url = "http://localhost:" + own.socket().getLocalPort() + "/";
      Project project = new Project(root);
      project.write(
          "maven/pom.xml",
          """
          <!DOCTYPE project SYSTEM "URL">
          <project><modelVersion>4.0.0</modelVersion><artifactId>a</artifactId>
            <parent><groupId>absent</groupId><artifactId>parent</artifactId><version>1</version></parent>
            <repositories><repository><id>own</id><url>URL</url></repository></repositories>
          </project>
          """
              .replace("URL", url));
      project.write("gradle/build.gradle", "apply from: '" + url + "'\nfile('ran').text = ''\n");
      project.write(
          "eclipse/.classpath",
          "<!DOCTYPE classpath SYSTEM '"
              + url
              + "'><classpath><classpathentry kind='src' path='src/main/java'/></classpath>");
      project.write("vigil.json", "{\"$schema\": \"" + url + "\"}");
      for (String build : List.of("maven", "gradle", "eclipse")) {
        project.write(build + "/src/main/java/A.java", "class A { void f() {} }");
      }
      plantProgram("maven/mvnw");
      plantProgram("gradle/gradlew");
      assertThat(checkWithoutTrace().list("functions")).hasSize(3);
      assertThat(own.accept()).isNull();
    }
  }

  @Test
  void linksThatLeadNowhereOrRoundInCircles() throws IOException {
    Project project = new Project(root);
    project.write("src/a.c", Project.FAULTY);
    project.write("src/A.java", "class A { void f() {} }");
    Files.createSymbolicLink(root.resolve("src/up"), root);
    for (String name :
        List.of("self.c", "Self.java", "self.spec", "include", "build", "lib", ".vigil")) {
      Files.createSymbolicLink(root.resolve(name), Path.of(name));
    }
    Run run = checkWithoutTrace();
    assertThat(run.findings()).containsExactly("src/a.c:5 double-lock");
    assertThat(run.list("functions")).hasSize(2);
  }
}
