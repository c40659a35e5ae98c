package dev.vigil.workspace;

import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Detail;
import dev.vigil.report.FileResult;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import dev.vigil.workspace.cache.Digest;
import dev.vigil.workspace.cache.DiskCache;
import dev.vigil.workspace.engine.Choices;
import dev.vigil.workspace.java.JavaLanguage;
import dev.vigil.workspace.link.Layout;
import dev.vigil.workspace.link.Links;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The results of whole files from earlier runs. What is known before a file is analysed is in the
 * key. What the analysis then consulted is in the entry, and is checked before that is used.
 */
record SavedResults(DiskCache cache, SavedParses parses, CodeDigests digests, Choices choices) {
  /**
   * @param read a digest of each text that the analyses asked for, such as a grammar
   */
  private record Entry(
      FileResult result, Links.Trail trail, String linked, Map<String, String> read) {}

  /** Reads files for the analyses, and notes what they held. */
  static final class Reading implements Texts {
    private final Map<String, String> digests = new HashMap<>();

    @Override
    public String read(Path file) throws IOException {
      digests.put(file.toString(), "");
      String text = SourceText.read(file);
      digests.put(file.toString(), Digest.of(text));
      return text;
    }
  }

  /**
   * One file's place in the cache.
   *
   * @param linker empty if the file is analysed alone
   */
  record Subject(Path file, Setup setup, Language language, Optional<BatchLinker> linker) {}

  Optional<FileResult> find(Subject subject) {
    return key(subject)
        .flatMap(key -> cache.get(key, Entry.class))
        .filter(entry -> linked(subject, entry.trail()).equals(Optional.of(entry.linked())))
        .filter(
            entry ->
                entry.read().entrySet().stream()
                    .allMatch(text -> digest(Path.of(text.getKey())).equals(text.getValue())))
        .map(Entry::result);
  }

  void save(Subject subject, Links links, Reading reading, FileResult result) {
    Optional<String> key = key(subject).filter(_ -> links.isWhole());
    if (key.isPresent()) {
      Links.Trail trail = links.trail();
      linked(subject, trail)
          .ifPresent(it -> cache.put(key.get(), new Entry(result, trail, it, reading.digests)));
    }
  }

  /** Empty where offers are wanted, as they are made for one text. */
  Optional<SavedFunctions> functions(Subject subject, Program program, Links links) {
    List<Function> own = program.functions();
    if (!cache.isOn()
        || choices.details().contains(Detail.OFFERS)
        || own.stream().map(Function::symbol).distinct().count() < own.size()) {
      return Optional.empty();
    }
    if (subject.language() instanceof JavaLanguage java) {
      return java.frame(subject.file())
          .map(
              frame ->
                  functions(
                      subject, frame, program, file -> java.text(subject.file(), Path.of(file))));
    }
    Map<Path, Collection<Function>> files = new TreeMap<>(Map.of(subject.file(), own));
    links.objects().forEach(object -> files.put(object.file(), object.functions()));
    Map<String, SourceText> texts = new HashMap<>();
    List<String> context = new ArrayList<>();
    for (Map.Entry<Path, Collection<Function>> file : files.entrySet()) {
      Optional<SavedParses.Fingerprint> fingerprint = parses.fingerprint(file.getKey());
      Optional<Layout> layout = parses.layout(file.getKey(), file.getValue());
      if (fingerprint.isEmpty() || layout.isEmpty()) {
        return Optional.empty();
      }
      texts.put(file.getKey().toString(), layout.get().source());
      context.add(fingerprint.get().surroundings() + layout.get().frame());
    }
    return Optional.of(
        functions(
            subject, Digest.of(context), program, file -> Optional.ofNullable(texts.get(file))));
  }

  private SavedFunctions functions(
      Subject subject, String context, Program program, CodeDigests.Sources sources) {
    String key = Digest.of(subject.file(), circumstances(subject.setup()));
    return new SavedFunctions(cache, key, context, symbol -> digests.of(symbol, program, sources));
  }

  /** A digest of all that the user has chosen and that bears on an analysis. */
  private String circumstances(Setup setup) {
    return Digest.of(
        setup.root(),
        setup.top(),
        setup.settings(),
        List.copyOf(setup.checkerTexts().entrySet()),
        setup.settings().invariantGrammar().map(SavedResults::digest),
        choices.analyses(),
        choices.entryPoints(),
        choices.soundness(),
        choices.details());
  }

  private Optional<String> key(Subject subject) {
    if (!cache.isOn()) {
      return Optional.empty();
    }
    Path file = subject.file();
    Language language = subject.language();
    Optional<?> code =
        language instanceof JavaLanguage java ? java.fingerprint(file) : parses.fingerprint(file);
    return code.map(
        it ->
            Digest.of(
                file,
                it,
                circumstances(subject.setup()),
                subject.linker().isPresent(),
                subject.setup().errors(),
                language.errors(file),
                language.notes(file)));
  }

  private static Optional<String> linked(Subject subject, Links.Trail trail) {
    return subject.linker().isPresent() ? subject.linker().get().digest(trail) : Optional.of("");
  }

  private static String digest(Path file) {
    try {
      return Digest.of(SourceText.read(file));
    } catch (IOException e) {
      return "";
    }
  }
}
