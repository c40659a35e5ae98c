package dev.vigil.lsp;

import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Between the client's URIs and the paths that the engine uses. */
final class Uris {
  /** Legal in a file's name and, for some clients, not worth escaping; but not legal in a URI. */
  private static final Pattern UNESCAPED = Pattern.compile("[ \"<>\\[\\]^`{|}]");

  private Uris() {}

  /** Empty for what is not a file, such as an untitled buffer. */
  static Optional<String> file(String uri) {
    try {
      URI parsed =
          new URI(
              UNESCAPED
                  .matcher(uri)
                  .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0))));
      if (!"file".equalsIgnoreCase(parsed.getScheme()) || parsed.getPath() == null) {
        return Optional.empty();
      }
      String host = parsed.getAuthority();
      String share = host == null || host.equals("localhost") ? "" : "//" + host;
      return Optional.of(
          new File(share + parsed.getPath()).toPath().toAbsolutePath().normalize().toString());
    } catch (URISyntaxException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  static String of(String file) {
    return Path.of(file).toUri().toString();
  }
}
