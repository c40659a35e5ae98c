package dev.vigil.workspace;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.vigil.frontend.Lowered;
import dev.vigil.ir.Program;
import dev.vigil.source.SourceText;
import dev.vigil.workspace.cache.Digest;
import dev.vigil.workspace.link.Index;
import dev.vigil.workspace.link.Links;
import dev.vigil.workspace.link.ObjectFile;
import dev.vigil.workspace.link.ObjectFormat;
import dev.vigil.workspace.link.Outline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Links the C files of one command-line run. Each is parsed once, for whoever needs it first, and
 * leaves its {@link ObjectFile} behind for the others and for its own analysis. Thread-safe.
 */
final class BatchLinker {
  private static final int MAX_OBJECTS_HELD = 96;
  private static final long MAX_BYTES_PACKED = 400 << 20;

  private final Index index;
  private final SavedParses parses;
  private final Links.Loader parser;

  /** Those that others mention. */
  private final Set<Path> wanted = new HashSet<>();

  /**
   * Those of them that are to be analysed and that nobody has begun, which is work for any wait.
   */
  private final Set<Path> untouched = new ConcurrentSkipListSet<>();

  /** Those that no longer fit among the objects. Unpacking one costs a tenth of a parse. */
  private final Cache<Path, byte[]> packed =
      Caffeine.newBuilder()
          .maximumWeight(MAX_BYTES_PACKED)
          .<Path, byte[]>weigher((_, bytes) -> bytes.length)
          .executor(Runnable::run)
          .build();

  private final Cache<Path, CompletableFuture<Optional<ObjectFile>>> objects =
      Caffeine.newBuilder()
          .maximumSize(MAX_OBJECTS_HELD)
          .executor(Runnable::run)
          .<Path, CompletableFuture<Optional<ObjectFile>>>removalListener(
              (_, object, _) -> pack(object))
          .build();

  /**
   * @param files those to be analysed
   * @param definers those in which definitions are looked for
   * @param parser makes an object file, given the names that a file seems to define
   */
  BatchLinker(
      List<Path> files,
      Collection<Path> definers,
      SavedParses parses,
      BiFunction<Path, Set<String>, Optional<ObjectFile>> parser) {
    Map<Path, Outline> outlines = new HashMap<>();
    definers.forEach(file -> outlines.put(file, Outline.of(SourceText.readOrEmpty(file))));
    Index all = new Index(outlines);
    this.index = all;
    this.parses = parses;
    this.parser = file -> parser.apply(file, all.definedIn(file));
    for (Path file : files) {
      Set<String> names = new HashSet<>();
      Outline.mentions(SourceText.readOrEmpty(file), names::add);
      names.removeAll(all.definedIn(file));
      names.forEach(name -> all.definer(name, file).ifPresent(wanted::add));
    }
    files.stream().filter(wanted::contains).forEach(untouched::add);
  }

  /** Lowers a file, and gives what {@code use} makes of it with its links. */
  <T> T lower(Path file, BiFunction<Lowered, Links, T> use) {
    Function<Lowered, T> linked =
        lowered -> {
          Program own = lowered.program();
          Links links = Links.of(ObjectFile.asUser(file, own), index, this::load);
          return use.apply(
              new Lowered(links.around(own), lowered.problems(), lowered.inputs()), links);
        };
    untouched.remove(file);
    Set<String> names = index.definedIn(file);
    CompletableFuture<Optional<ObjectFile>> promise = new CompletableFuture<>();
    CompletableFuture<Optional<ObjectFile>> earlier =
        wanted.contains(file) ? objects.asMap().putIfAbsent(file, promise) : null;
    try {
      Optional<ObjectFile> made =
          earlier != null ? await(earlier) : unpacked(file).or(() -> parses.kept(file, names));
      if (made.isPresent()) {
        promise.complete(made);
        return parses.lower(made.get(), linked);
      }
      return parses.lower(
          file,
          lowered -> {
            if (wanted.contains(file) && earlier == null) {
              ObjectFile object = ObjectFile.asDefiner(file, lowered, names);
              promise.complete(Optional.of(object));
              parses.keep(object, names);
            }
            return linked.apply(lowered);
          });
    } finally {
      promise.complete(Optional.empty());
    }
  }

  private Optional<ObjectFile> unpacked(Path file) {
    return Optional.ofNullable(packed.getIfPresent(file))
        .flatMap(bytes -> ObjectFormat.read(file, bytes));
  }

  /** A digest of what following a trail finds today; empty if that is not known without a parse. */
  Optional<String> digest(Links.Trail trail) {
    List<Object> found = new ArrayList<>();
    new TreeMap<>(trail.asked())
        .forEach(
            (user, names) -> {
              Path asking = Path.of(user);
              for (String name : new TreeSet<>(names)) {
                index
                    .definer(name, asking)
                    .ifPresent(it -> found.add(user + " " + name + " " + it));
              }
            });
    for (String name : trail.loaded()) {
      Optional<SavedParses.Fingerprint> definer = parses.fingerprint(Path.of(name));
      if (definer.isEmpty()) {
        return Optional.empty();
      }
      found.add(definer.get());
    }
    return Optional.of(Digest.of(found));
  }

  private Optional<ObjectFile> load(Path file) {
    return await(begin(file));
  }

  /** Makes the object file now, unless it is there or another thread is making it. */
  private CompletableFuture<Optional<ObjectFile>> begin(Path file) {
    untouched.remove(file);
    CompletableFuture<Optional<ObjectFile>> promise = new CompletableFuture<>();
    CompletableFuture<Optional<ObjectFile>> earlier = objects.asMap().putIfAbsent(file, promise);
    if (earlier != null) {
      return earlier;
    }
    try {
      promise.complete(unpacked(file).or(() -> parser.load(file)));
    } finally {
      promise.complete(Optional.empty());
    }
    return promise;
  }

  /** Neighbours want the same files in the same order, so waiting idly would use one thread. */
  private Optional<ObjectFile> await(CompletableFuture<Optional<ObjectFile>> object) {
    for (Iterator<Path> spare = untouched.iterator(); !object.isDone() && spare.hasNext(); ) {
      var _ = begin(spare.next());
    }
    return object.join();
  }

  /** One that is dropped as soon as it is promised is packed when it is there. */
  private void pack(@Nullable CompletableFuture<Optional<ObjectFile>> dropped) {
    if (dropped != null) {
      var _ =
          dropped.thenAccept(
              made ->
                  made.ifPresent(
                      it ->
                          packed.asMap().computeIfAbsent(it.file(), _ -> ObjectFormat.write(it))));
    }
  }
}
