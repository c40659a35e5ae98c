package dev.vigil.workspace;

import dev.vigil.frontend.Lowered;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.c.CompileCommand;
import dev.vigil.workspace.c.SearchPath;
import dev.vigil.workspace.cache.CSources;
import dev.vigil.workspace.cache.Digest;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.link.Layout;
import dev.vigil.workspace.link.ObjectFile;
import dev.vigil.workspace.link.ObjectFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Parses the saved C files of one run, and can tell without parsing what a parse would be made
 * from. For that it keeps the list of the headers that each read last time. The list may be out of
 * date: if the files on it give the {@link Fingerprint} of an earlier parse, clang would read the
 * same ones again. Thread-safe.
 */
public final class SavedParses {
  /**
   * @param text a digest of the file
   * @param surroundings a digest of its name, flags and headers
   */
  record Fingerprint(String text, String surroundings) {}

  /**
   * @param missed the names of the headers that were not found at first, parse by parse
   */
  private record Trail(List<String> headers, List<List<String>> missed) {}

  private final DiskCache cache;
  private final Function<Path, CLanguage> languages;
  private final CSources sources = new CSources();
  private final Map<Path, Optional<Fingerprint>> known = new ConcurrentHashMap<>();
  private final Map<Path, Optional<Layout>> layouts = new ConcurrentHashMap<>();

  public SavedParses(DiskCache cache, Function<Path, CLanguage> languages) {
    this.cache = cache;
    this.languages = languages;
  }

  /** Empty if it was never parsed, or if what it is made from was written during this run. */
  Optional<Fingerprint> fingerprint(Path file) {
    if (cache.isOn() && !known.containsKey(file)) {
      known.putIfAbsent(file, trail(file).map(it -> follow(file, it)));
    }
    return known.getOrDefault(file, Optional.empty());
  }

  /** The file and the headers that it read when it was last parsed, if that is known. */
  public Optional<List<Path>> inputs(Path file) {
    return trail(file)
        .map(it -> Stream.concat(Stream.of(file), it.headers().stream().map(Path::of)).toList());
  }

  private Optional<Trail> trail(Path file) {
    return cache.get(key(file), Trail.class);
  }

  <T> T lower(Path file, Function<Lowered, T> use) {
    return languages
        .apply(file)
        .lowerNotingMisses(
            file,
            Map.of(),
            (lowered, missed) -> {
              if (cache.isOn()) {
                note(file, lowered, missed);
              }
              return use.apply(lowered);
            });
  }

  private void note(Path file, Lowered lowered, List<List<String>> missed) {
    List<String> headers =
        lowered.inputs().stream().filter(it -> !it.equals(file)).map(Path::toString).toList();
    Trail trail = new Trail(headers, missed);
    Optional<Fingerprint> fingerprint =
        Optional.of(follow(file, trail))
            .filter(_ -> sources.areSettled(List.copyOf(lowered.inputs())));
    known.put(file, fingerprint);
    cache.put(key(file), trail);
  }

  /** Empty if the file is no longer as in its fingerprint. */
  Optional<Layout> layout(Path file, Collection<dev.vigil.ir.Function> functions) {
    return layouts.computeIfAbsent(
        file,
        _ -> {
          try {
            return Optional.of(new SourceText(file, SourceText.read(file)))
                .filter(_ -> sources.areSettled(List.of(file)))
                .map(text -> Layout.of(text, functions, Extents::code));
          } catch (IOException e) {
            return Optional.empty();
          }
        });
  }

  /**
   * A file as others link with it: from an earlier parse, or else from a new one, which is kept.
   *
   * @param names those that it seems to define
   */
  ObjectFile object(Path file, Set<String> names) {
    return kept(file, names).orElseGet(() -> make(file, names, _ -> {}));
  }

  /**
   * Parses a file, and keeps its object file.
   *
   * @param inputs is given the files that the parse read
   */
  public ObjectFile make(Path file, Set<String> names, Consumer<Set<Path>> inputs) {
    ObjectFile object =
        lower(
            file,
            lowered -> {
              inputs.accept(lowered.inputs());
              return ObjectFile.asDefiner(file, lowered, names);
            });
    keep(object, names);
    return object;
  }

  public Optional<ObjectFile> kept(Path file, Set<String> names) {
    return objectKey(file, names)
        .flatMap(cache::getBytes)
        .flatMap(it -> ObjectFormat.read(file, it));
  }

  /** As {@link #lower}, but parses the file only if its object file does not suffice. */
  <T> T lower(ObjectFile object, Function<Lowered, T> use) {
    return languages
        .apply(object.file())
        .lowerIfAsked(object.file(), parse -> use.apply(object.lowered(parse)));
  }

  /** For one that was made from this run's parse. */
  void keep(ObjectFile object, Set<String> names) {
    objectKey(object.file(), names)
        .ifPresent(key -> cache.putBytes(key, ObjectFormat.write(object)));
  }

  private Optional<String> objectKey(Path file, Set<String> names) {
    return fingerprint(file).map(it -> Digest.of(it, names));
  }

  private Fingerprint follow(Path file, Trail trail) {
    CLanguage language = languages.apply(file);
    CompileCommand command = language.command(file);
    List<String> flags = new ArrayList<>(command.arguments());
    trail.missed().forEach(names -> flags.addAll(language.project().flagsToFind(file, names)));
    String headers =
        sources.surroundings(
            file,
            trail.headers().stream().map(Path::of).toList(),
            SearchPath.all(flags, command.directory()));
    return new Fingerprint(
        sources.digest(file), Digest.of(command.directory(), flags, command.hint(), headers));
  }

  private String key(Path file) {
    return Digest.of(file, languages.apply(file).command(file).arguments());
  }
}
