package dev.vigil.workspace.c;

import dev.vigil.source.Problem;
import dev.vigil.workspace.Folders;
import dev.vigil.workspace.c.CompilationDatabase.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says how C files are compiled. It remembers what it has read, so make a new one when one of a
 * command's {@linkplain CompileCommand#inputs inputs} changes. Paths are absolute and normalised.
 * Thread-safe.
 */
public final class CProject {
  private static final String DATABASE = "compile_commands.json";
  private static final Pattern BUILD_FOLDER =
      Pattern.compile("(?i)[._]?build.*|cmake-build-.*|.*[-_]build|out");

  /** Deep enough for {@code out/build/<preset>}, which CMake's presets use. */
  private static final int BUILD_FOLDER_DEPTH = 2;

  /**
   * The C files under a folder.
   *
   * @param problems what is wrong with the database, and the files that it lists but are gone
   */
  public record Sources(List<Path> files, List<Problem> problems) {}

  private record Search(
      Optional<CompilationDatabase> database, List<Problem> problems, Set<Path> lookedAt) {}

  private final Path root;
  private final @Nullable Path chosenDatabase;
  private final Map<Path, CompilationDatabase> databases = new HashMap<>();
  private final Map<Path, Search> searches = new HashMap<>();
  private final Map<Path, PlainFolder> plainFolders = new HashMap<>();
  private final Map<Path, HeaderSearch> headerSearches = new HashMap<>();

  /**
   * Reads nothing until it is asked.
   *
   * @param root the folder that the user opened or named
   * @param database a database or its folder, to be used for every file; null to search
   */
  public CProject(Path root, @Nullable Path database) {
    this.root = root;
    chosenDatabase =
        database == null || Files.isRegularFile(database) ? database : database.resolve(DATABASE);
  }

  /**
   * The command for a source or a header, which need not exist.
   *
   * @param userFlags as {@link CompilerFlags#of} gives them
   */
  public synchronized CompileCommand command(Path file, List<String> userFlags) {
    Path folder = Folders.of(file);
    Search search = search(folder);
    Optional<Entry> own = search.database().flatMap(database -> database.entry(file));
    Optional<Entry> entry = own.or(() -> search.database().flatMap(all -> all.neighbour(file)));
    List<String> arguments = new ArrayList<>();
    List<Problem> problems = new ArrayList<>(search.problems());
    Set<Path> inputs = new HashSet<>(search.lookedAt());
    Path directory =
        entry
            .map(Entry::directory)
            .filter(Files::isDirectory)
            .orElseGet(
                () -> Folders.upFrom(folder).filter(Files::isDirectory).findFirst().orElse(folder));
    String hint;
    if (entry.isPresent()) {
      ResponseFiles command = ResponseFiles.expand(entry.get().command(), directory);
      arguments.addAll(Toolchain.arguments(command.words(), directory));
      inputs.addAll(command.files());
      for (Path lost : command.unreadable()) {
        problems.add(new Problem(entry.get().location(), "cannot read the response file " + lost));
      }
      hint = DATABASE + " lacks this file, so it has the flags of " + entry.get().file();
    } else {
      PlainFolder plain = plainFolder(folder);
      // A build folder of any name may appear in these, and bring a database.
      inputs.addAll(plain.project());
      arguments.addAll(plain.arguments());
      hint = plain.hint();
    }
    // The user's include folders come before guessed ones, but their macros override a build's.
    arguments.addAll(entry.isPresent() ? arguments.size() : 0, userFlags);
    return new CompileCommand(
        directory,
        List.copyOf(arguments),
        own.isPresent(),
        List.copyOf(problems),
        own.isPresent() ? Optional.empty() : Optional.of(hint),
        Set.copyOf(inputs));
  }

  /**
   * Flags for the nearest folders of the project that hold headers which a file includes in vain.
   * None where a database gives the flags.
   */
  public synchronized List<String> flagsToFind(Path file, List<String> headers) {
    return headers.stream()
        .flatMap(
            header ->
                headerSearches(file)
                    .flatMap(search -> search.includeFolder(header).stream())
                    .limit(1))
        .distinct()
        .flatMap(folder -> PlainFolder.lastResort(folder).stream())
        .toList();
  }

  /** The folders on which {@link #flagsToFind} depends. */
  public synchronized List<Path> searchedForHeaders(Path file) {
    return headerSearches(file).flatMap(search -> search.folders().stream()).distinct().toList();
  }

  public synchronized void forgetHeaders() {
    headerSearches.clear();
  }

  /** How to make a database, for a build that can and has none. */
  public synchronized Optional<Problem> note(Path file) {
    return guessed(file).flatMap(PlainFolder::note);
  }

  private Stream<HeaderSearch> headerSearches(Path file) {
    return guessed(file).stream()
        .flatMap(plain -> plain.searchedForHeaders().stream())
        .map(folder -> headerSearches.computeIfAbsent(folder, HeaderSearch::new));
  }

  private Optional<PlainFolder> guessed(Path file) {
    Path folder = Folders.of(file);
    return search(folder).database().flatMap(all -> all.neighbour(file)).isPresent()
        ? Optional.empty()
        : Optional.of(plainFolder(folder));
  }

  private PlainFolder plainFolder(Path folder) {
    return plainFolders.computeIfAbsent(folder, _ -> PlainFolder.guess(folder, root));
  }

  /**
   * The C files that a database lists under a folder. Where none lists any, all that are there,
   * except behind hidden folders and links to folders.
   */
  public Sources sourcesUnder(Path folder) {
    List<Path> files = new ArrayList<>();
    List<Problem> problems = new ArrayList<>();
    collect(folder, files, problems);
    return new Sources(List.copyOf(files), problems.stream().distinct().toList());
  }

  /** The folder under which a file's program is: all that its database covers, or else the root. */
  public synchronized Path programFolder(Path file) {
    Optional<CompilationDatabase> database = search(Folders.of(file)).database();
    return Folders.upFrom(Folders.of(file))
        .takeWhile(folder -> database.isPresent() && search(folder).database().equals(database))
        .reduce((_, above) -> above)
        .orElse(root);
  }

  /**
   * The C files to link with under a {@link #programFolder}, each under one name. A folder such as
   * the user's home holds unrelated projects, so it is not searched in depth.
   */
  public List<Path> linkableUnder(Path folder) {
    boolean isListed;
    synchronized (this) {
      isListed = search(folder).database().isPresent();
    }
    List<Path> files =
        isListed || !PlainFolder.holdsEverything(folder)
            ? sourcesUnder(folder).files()
            : Folders.children(folder).stream().filter(CProject::isSource).toList();
    Map<Path, Path> byRealName = new LinkedHashMap<>();
    for (Path file : files) {
      try {
        if (Files.isRegularFile(file)) {
          byRealName.putIfAbsent(file.toRealPath(), file);
        }
      } catch (IOException e) {
        // It has gone since it was listed.
      }
    }
    return List.copyOf(byRealName.values());
  }

  private void collect(Path folder, List<Path> files, List<Problem> problems) {
    Map<Path, Entry> listed;
    // The lock is not held while walking the disk, since every parse needs it.
    synchronized (this) {
      Search search = search(folder);
      problems.addAll(search.problems());
      listed = search.database().map(all -> all.entriesUnder(folder)).orElse(Map.of());
    }
    listed.forEach(
        (file, entry) -> {
          if (Files.exists(file)) {
            files.add(file);
          } else {
            problems.add(new Problem(entry.location(), file + " is listed, but does not exist"));
          }
        });
    if (!listed.isEmpty()) {
      return;
    }
    for (Path child : Folders.children(folder)) {
      if (Folders.isSearched(child)) {
        collect(child, files, problems);
      } else if (!Folders.isHidden(child) && isSource(child) && Files.isRegularFile(child)) {
        files.add(child);
      }
    }
  }

  static boolean isSource(Path file) {
    return Folders.hasEnding(file, ".c") || Folders.hasEnding(file, ".i");
  }

  private Search search(Path folder) {
    Search known = searches.get(folder);
    if (known == null) {
      known = chosenDatabase == null ? searchUpFrom(folder) : found(chosenDatabase, Set.of());
      searches.put(folder, known);
    }
    return known;
  }

  /** A database counts only if it lists something under the folder at which it was found. */
  private Search searchUpFrom(Path folder) {
    Set<Path> lookedAt = new HashSet<>();
    List<Problem> problems = new ArrayList<>();
    for (Path place : candidates(folder)) {
      Path candidate = place.resolve(DATABASE);
      lookedAt.add(candidate);
      if (Files.isRegularFile(candidate)) {
        CompilationDatabase database = database(candidate);
        if (database.listsFilesUnder(folder)) {
          return found(candidate, lookedAt);
        }
        problems.addAll(database.problems());
      }
    }
    Optional<Search> above = Optional.ofNullable(folder.getParent()).map(this::search);
    above.ifPresent(
        search -> {
          problems.addAll(search.problems());
          lookedAt.addAll(search.lookedAt());
        });
    return new Search(
        above.flatMap(Search::database), problems.stream().distinct().toList(), lookedAt);
  }

  private Search found(Path file, Set<Path> lookedAt) {
    Set<Path> inputs = new HashSet<>(lookedAt);
    inputs.add(file);
    CompilationDatabase database = database(file);
    return new Search(Optional.of(database), database.problems(), inputs);
  }

  private CompilationDatabase database(Path file) {
    return databases.computeIfAbsent(file, DatabaseReader::read);
  }

  private static List<Path> candidates(Path folder) {
    Stream<Path> buildFolders =
        Folders.children(folder).stream()
            .filter(child -> BUILD_FOLDER.matcher(Folders.name(child)).matches())
            .filter(Files::isDirectory)
            .flatMap(build -> withSubfolders(build, BUILD_FOLDER_DEPTH));
    return Stream.concat(Stream.of(folder, folder.resolve("build")), buildFolders)
        .distinct()
        .toList();
  }

  /** A build folder counts even while it has no database; of those below it, the ones that do. */
  private static Stream<Path> withSubfolders(Path folder, int depth) {
    if (depth == 0 || Files.exists(folder.resolve(DATABASE))) {
      return Stream.of(folder);
    }
    return Stream.concat(
        Stream.of(folder),
        Folders.children(folder).stream()
            .flatMap(child -> withSubfolders(child, depth - 1))
            .filter(below -> Files.exists(below.resolve(DATABASE))));
  }
}
