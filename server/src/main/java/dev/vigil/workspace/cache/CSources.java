package dev.vigil.workspace.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** C sources and headers as one run finds them, each looked at once. Thread-safe. */
public final class CSources {
  /** The kernel dates files by a clock that lags by up to a tick. */
  private static final Duration CLOCK_LAG = Duration.ofMillis(20);

  private static final List<String> DIRECTIVES = List.of("include", "import", "embed");
  private static final Pattern NAMED_FILE =
      Pattern.compile("\\w+[\\s(\\\\]*+(?:<([^>\\n]+)>|\"([^\"\\n]+)\")");

  /**
   * @param named the files that it seems to include or to test for, under any condition
   * @param beside where those are found next to it
   * @param mayCompute whether it seems to include a file that a macro names
   */
  private record Text(String digest, List<String> named, List<String> beside, boolean mayCompute) {}

  private final Instant start = Instant.now().minus(CLOCK_LAG);
  private final Map<Path, Text> texts = new ConcurrentHashMap<>();
  private final Map<Path, Map<String, String>> foundByFolder = new ConcurrentHashMap<>();

  /** Empty if it cannot be read. */
  public String digest(Path file) {
    return text(file).digest();
  }

  /**
   * A digest of the headers that a parse read, and of every place where the search for one could
   * end. So it changes too when a header appears that hides another, or that was missing.
   *
   * @param folders those that are searched
   */
  public String surroundings(Path main, List<Path> headers, List<Path> folders) {
    StringBuilder all = new StringBuilder();
    Set<String> names = new LinkedHashSet<>();
    List<Path> computing = new ArrayList<>();
    for (Path file : Stream.concat(Stream.of(main), headers.stream()).toList()) {
      Text text = text(file);
      all.append(file).append('\0').append(file.equals(main) ? "" : text.digest());
      text.beside().forEach(place -> all.append(place).append('\0'));
      names.addAll(text.named());
      if (text.mayCompute()) {
        computing.add(file.resolveSibling(""));
      }
    }
    List<Path> searched = Stream.concat(folders.stream(), computing.stream()).distinct().toList();
    for (Path folder : searched) {
      String prefix = folder + File.separator;
      for (Path header : headers) {
        if (header.toString().startsWith(prefix)) {
          names.add(header.toString().substring(prefix.length()));
        }
      }
    }
    searched.forEach(
        folder -> find(folder, names).forEach(place -> all.append(place).append('\0')));
    return Digest.of(all);
  }

  /** Whether a parse during this run must have seen the files as they are seen here. */
  public boolean areSettled(List<Path> files) {
    try {
      for (Path file : files) {
        if (digest(file).isEmpty() || !Stamps.changed(file).isBefore(start)) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private List<String> find(Path folder, Collection<String> names) {
    Map<String, String> found =
        foundByFolder.computeIfAbsent(folder, _ -> new ConcurrentHashMap<>());
    List<String> places = new ArrayList<>();
    for (String name : names) {
      String place =
          found.computeIfAbsent(
              name,
              _ ->
                  look(
                      new File(name).isAbsolute()
                          ? new File(name)
                          : new File(folder.toFile(), name)));
      if (!place.isEmpty()) {
        places.add(place);
      }
    }
    return places;
  }

  /** Empty if there is no such file. One that came during the run is like no other. */
  private String look(File file) {
    if (!file.isFile()) {
      return "";
    }
    try {
      Path real = file.toPath().toRealPath();
      return file + "\0" + (Stamps.changed(real).isBefore(start) ? real : start);
    } catch (IOException e) {
      return start.toString();
    }
  }

  private Text text(Path file) {
    Text known = texts.get(file);
    return known != null ? known : texts.computeIfAbsent(file, this::read);
  }

  private Text read(Path file) {
    byte[] bytes;
    try {
      bytes = Files.isRegularFile(file) ? Files.readAllBytes(file) : null;
    } catch (IOException e) {
      bytes = null;
    }
    if (bytes == null) {
      return new Text("", List.of(), List.of(), false);
    }
    String text = new String(bytes, ISO_8859_1);
    Matcher named = NAMED_FILE.matcher(text);
    List<String> names = new ArrayList<>();
    boolean mayCompute = false;
    for (String word : DIRECTIVES) {
      for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
        if (named.region(at, text.length()).lookingAt()) {
          String name = named.group(named.start(1) >= 0 ? 1 : 2);
          names.add(new String(name.getBytes(ISO_8859_1), UTF_8));
        } else {
          mayCompute |= text.substring(Math.max(0, at - 16), at).stripTrailing().endsWith("#");
        }
      }
    }
    return new Text(
        Digest.of((Object) bytes), names, find(file.resolveSibling(""), names), mayCompute);
  }
}
