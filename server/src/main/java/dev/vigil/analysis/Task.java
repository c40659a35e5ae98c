package dev.vigil.analysis;

import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.report.Detail;
import dev.vigil.source.Cancellation;
import dev.vigil.source.SourceText;
import dev.vigil.source.Texts;
import dev.vigil.spec.Contracts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a {@link DeepAnalysis} is to do for one file. The program is for the calling thread alone,
 * and only until the run ends.
 *
 * @param functions those of the program to report on, the most urgent first; others are to be
 *     analysed only as far as these call them
 * @param invariantGrammar the file that the settings name, to be read through {@code texts}
 */
public record Task(
    Program program,
    List<Function> functions,
    SourceText source,
    Contracts contracts,
    Budget budget,
    Set<Detail> details,
    Optional<Path> invariantGrammar,
    Texts texts,
    Cancellation cancellation) {}
