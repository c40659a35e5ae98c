package dev.vigil.source;

import java.nio.file.Path;
import java.util.Locale;

/** Vigil's place in the user's cache folder. */
public final class UserCache {
  private UserCache() {}

  public static Path folder() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String chosen = System.getenv(system.startsWith("windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
    if (chosen != null && Path.of(chosen).isAbsolute()) {
      return Path.of(chosen, "vigil");
    }
    String usual = system.startsWith("mac") ? "Library/Caches" : ".cache";
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return Path.of(home, usual, "vigil").toAbsolutePath();
  }
}
