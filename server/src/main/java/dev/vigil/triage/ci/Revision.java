package dev.vigil.triage.ci;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vigil.triage.trace.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The files of a Git revision, to compare with those on disk.
 *
 * <p>Any Git command that looks at the work tree can run a program that the repository's
 * configuration names: a filter, a file-system monitor, a hook. So Git only lists the revision's
 * tree, with every transport forbidden, and the files on disk are hashed here.
 */
final class Revision {
  private static final int SHA1_DIGITS = 40;

  private final Map<Path, String> blobs = new HashMap<>();

  Revision(Path repository, String revision) throws IOException, InterruptedException {
    add(repository, revision);
  }

  private void add(Path repository, String revision) throws IOException, InterruptedException {
    for (String entry : listTree(repository, revision).split("\0", -1)) {
      String[] fields = entry.split("[ \t]", 4);
      if (fields.length < 4) {
        continue;
      }
      Path path = repository.resolve(fields[3]);
      if (fields[1].equals("blob")) {
        blobs.put(path, fields[2]);
      } else if (Files.exists(path.resolve(".git"))) {
        try {
          add(path, fields[2]);
        } catch (IOException lacksThatCommit) {
          // All of the submodule's files then count as new.
        }
      }
    }
  }

  private static String listTree(Path repository, String revision)
      throws IOException, InterruptedException {
    ProcessBuilder git =
        new ProcessBuilder(
            "git",
            "--no-pager",
            "-c",
            "core.fsmonitor=false",
            "-C",
            repository.toString(),
            "ls-tree",
            "-r",
            "-z",
            "--full-tree",
            "--end-of-options",
            revision);
    // A partial clone would fetch what it lacks, through a command of its own choosing.
    git.environment().put("GIT_NO_LAZY_FETCH", "1");
    git.environment().put("GIT_ALLOW_PROTOCOL", "");
    git.environment().keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE"));
    Process process = git.start();
    process.getOutputStream().close();
    try (InputStream out = process.getInputStream();
        InputStream err = process.getErrorStream()) {
      String listing = new String(out.readAllBytes(), UTF_8);
      String complaint = new String(err.readAllBytes(), UTF_8).strip().replaceAll("\\s+", " ");
      if (process.waitFor() != 0) {
        throw new IOException("git cannot read the revision '" + revision + "': " + complaint);
      }
      return listing;
    }
  }

  Set<Path> files() {
    return blobs.keySet();
  }

  /** Whether the file is new, gone or other than it was. Line endings do not count. */
  boolean differs(Path file) {
    String blob = blobs.get(file);
    if (blob == null) {
      return true;
    }
    try {
      if (Files.isSymbolicLink(file)) {
        return !isBlob(Files.readSymbolicLink(file).toString().getBytes(UTF_8), blob)
            || differs(file.toRealPath());
      }
      if (!Files.isRegularFile(file)) {
        return true;
      }
      byte[] bytes = Files.readAllBytes(file);
      return !isBlob(bytes, blob)
          && !isBlob(
              new String(bytes, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1), blob);
    } catch (IOException e) {
      return true;
    }
  }

  private static boolean isBlob(byte[] bytes, String name) {
    byte[] header = ("blob " + bytes.length + "\0").getBytes(UTF_8);
    return Digests.hex(name.length() == SHA1_DIGITS ? "SHA-1" : "SHA-256", header, bytes)
        .equals(name);
  }
}
