package dev.vigil.frontend.c;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** The folder into which libclang and its built-in headers are unpacked, once for each user. */
record ClangInstallation(Path folder) {
  /** {@link Node} and its kin read the memory of this very version. */
  private static final String VERSION = "20.1.7";

  private static final String RESOURCES = "lib/clang/20";
  private static final String SYSTEM = system();
  private static final String PLATFORM =
      SYSTEM + (System.getProperty("os.arch").equals("aarch64") ? "-arm64" : "-x86_64");
  private static final String LIBCLANG =
      SYSTEM.equals("windows") ? "libclang.dll" : System.mapLibraryName("clang");

  /** In the order in which they must be loaded. On Windows, libclang has LLVM linked in. */
  private static final List<String> LIBRARIES =
      SYSTEM.equals("windows")
          ? List.of(LIBCLANG)
          : List.of(System.mapLibraryName("LLVM"), LIBCLANG);

  static ClangInstallation at(Path cache) {
    return new ClangInstallation(cache.resolve("clang-" + VERSION + "-" + PLATFORM));
  }

  /** Unpacks into {@code cache} unless that was done before. Processes may race to do so. */
  static synchronized ClangInstallation in(Path cache) throws IOException {
    ClangInstallation installation = at(cache);
    Path folder = installation.folder();
    if (!installation.isComplete()) {
      Files.createDirectories(folder);
      try (FileChannel lock =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        if (!installation.isComplete()) {
          unpack(folder);
        }
      }
      if (!installation.isComplete()) {
        throw new IOException("the libclang in this build of Vigil is not version " + VERSION);
      }
    }
    return installation;
  }

  /** Whatever tidies a cache folder may have taken only a part. */
  boolean isComplete() {
    return libraries().stream().allMatch(Files::exists)
        && Files.exists(resources().resolve("include/stddef.h"));
  }

  List<Path> libraries() {
    return LIBRARIES.stream().map(folder::resolve).toList();
  }

  Path resources() {
    return folder.resolve(RESOURCES);
  }

  /** libclang gets its name last, so that its presence says that all the rest is complete. */
  private static void unpack(Path folder) throws IOException {
    String prefix = "org/bytedeco/llvm/" + PLATFORM + "/";
    URL library = ClangInstallation.class.getResource("/" + prefix + LIBCLANG);
    if (library == null) {
      throw new IOException("this build of Vigil has no libclang for " + PLATFORM);
    }
    JarURLConnection connection = (JarURLConnection) library.openConnection();
    connection.setUseCaches(false);
    Path unfinished = folder.resolve(LIBCLANG + ".part");
    Files.deleteIfExists(folder.resolve(LIBCLANG));
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.isDirectory() || !entry.getName().startsWith(prefix)) {
          continue;
        }
        String name = entry.getName().substring(prefix.length());
        if (LIBRARIES.contains(name) || name.startsWith(RESOURCES + "/include/")) {
          Path target = name.equals(LIBCLANG) ? unfinished : folder.resolve(name);
          Files.createDirectories(target.getParent());
          try (InputStream content = jar.getInputStream(entry)) {
            Files.copy(content, target, StandardCopyOption.REPLACE_EXISTING);
          }
        }
      }
    }
    Files.move(unfinished, folder.resolve(LIBCLANG), StandardCopyOption.ATOMIC_MOVE);
  }

  private static String system() {
    String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    return name.startsWith("windows") ? "windows" : name.startsWith("mac") ? "macosx" : "linux";
  }
}
