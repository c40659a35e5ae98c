package dev.vigil.workspace.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** Tells builds of Vigil apart, even those of one version. */
public final class Builds {
  private Builds() {}

  /** The same for copies of one installation, on any machine. */
  public static String current() throws IOException {
    List<Object> parts = new ArrayList<>(List.of(Runtime.version(), System.getProperty("os.arch")));
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      String name = String.valueOf(path.getFileName());
      // An empty entry stands for the working directory, which holds nothing of Vigil.
      if (!entry.isEmpty() && Files.isDirectory(path)) {
        parts.add(Stamps.ofTree(path));
      } else if (name.startsWith("vigil")) {
        CRC32 sum = new CRC32();
        sum.update(Files.readAllBytes(path));
        parts.add(List.of(sum.getValue(), Files.size(path)));
      } else {
        // A library's name holds its version.
        parts.add(name);
      }
    }
    return Digest.of(parts);
  }
}
