package dev.vigil.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vigil.Project;
import dev.vigil.Run;
import dev.vigil.Watched;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardsTest {
  @TempDir Path root;
  @TempDir Path parts;
  private Watched vigil;

  private static void write(Path folder) {
    Project project = new Project(folder);
    project.write(
        "all.h",
        "void free(void *), drop(int *);\nstatic inline void twice(int *p) { free(p); free(p); }\n");
    project.write(
        "a.c",
        "#include \"all.h\"\nint a(int *p) { drop(p); return *p; }\nvoid x(int *p) { twice(p); }\n");
    project.write("m.c", "#include \"all.h\"\nvoid y(int *p) { twice(p); }\n");
    project.write("z.c", "#include \"all.h\"\nvoid drop(int *p) { free(p); }\n");
    project.write("J.java", "class J { int f() { int n = 0; return 1 / n; } }");
  }

  @BeforeEach
  void writeTheProject() {
    write(root);
    vigil = new Watched(root, Optional.empty());
  }

  private List<String> shards(int count, String... options) throws InterruptedException {
    List<String> files = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      files.add(parts.resolve(i + "-of-" + count + options.length).toString());
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "check", "--shard", i + "/" + count, "--format=shard", "-o", files.getLast()));
      arguments.addAll(List.of(options));
      assertThat(vigil.run(arguments.toArray(String[]::new)).status()).isZero();
    }
    return files;
  }

  private static Run merge(Path directory, String format, List<String> files) {
    return Run.of(
        directory,
        Stream.concat(Stream.of("merge", "--format=" + format), files.stream())
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({"1, text", "2, sarif", "4, json", "7, text"})
  void mergesToWhatOneRunGives(int count, String format) throws Exception {
    assertThat(merge(root, format, shards(count).reversed()))
        .isEqualTo(vigil.run("check", "--format=" + format));
  }

  @Test
  void findsFaultsAcrossShardsAndThoseOfAHeaderOnce(@TempDir Path elsewhere) throws Exception {
    write(elsewhere);
    assertThat(merge(elsewhere, "json", shards(4)).findings())
        .containsExactlyInAnyOrder(
            "J.java:1 division-by-zero", "a.c:2 use-after-free", "all.h:2 double-free");
  }

  @Test
  void linksWithWhatAnEarlierRoundExported(@TempDir Path exports) throws Exception {
    for (int i = 1; i <= 2; i++) {
      Run run =
          vigil.run("export", "--shard", i + "/2", "-o", exports.resolve(i + ".db").toString());
      assertThat(run).isEqualTo(new Run(0, "", ""));
    }
    assertThat(merge(root, "json", shards(4, "--import", exports.toString())))
        .isEqualTo(vigil.run("check", "--format=json"));
    new Project(root).write("z.c", "void drop(int *p) {}\n");
    assertThat(vigil.run("check", "--format=json", "--import", exports.toString()).findings())
        .doesNotContain("a.c:2 use-after-free");
  }

  @Test
  void refusesShardsThatDoNotMakeOneRun() throws Exception {
    List<String> files = shards(3);
    assertThat(merge(root, "text", files.subList(0, 2)).err()).contains("missing shards: 3/3");
    String other = shards(3, "--only=monitors").getLast();
    assertThat(merge(root, "text", List.of(files.get(0), files.get(1), other)).err())
        .contains("different runs");
    Path cut = Path.of(files.getFirst());
    Files.writeString(cut, Files.readString(cut).substring(0, 200));
    Run run = merge(root, "text", files);
    assertThat(run.err()).contains("not a whole file");
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void givesEachFileToOneShardAndEachShardAsMany() {
    List<String> files = IntStream.range(0, 100).mapToObj(i -> "f" + i).toList();
    List<List<String>> all =
        IntStream.rangeClosed(1, 7)
            .mapToObj(i -> new Shard(i, 7).select(files.reversed()))
            .toList();
    assertThat(all).allSatisfy(shard -> assertThat(shard).hasSizeBetween(14, 15));
    assertThat(all.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(files);
  }

  @ParameterizedTest
  @CsvSource({"0/2", "3/2", "1", "a/b"})
  void rejectsWhatIsNoShard(String shard) {
    assertThat(Run.of(root, "check", "--shard", shard).err()).contains("is not I/N");
  }
}
