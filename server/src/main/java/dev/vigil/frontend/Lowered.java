package dev.vigil.frontend;

import dev.vigil.ir.Program;
import dev.vigil.source.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What a front end made of one file. The program is for one thread, and is valid until the file is
 * parsed again or closed.
 *
 * @param problems compile errors; the code around them is lowered all the same
 * @param inputs every file whose text it depends on
 */
public record Lowered(Program program, List<Problem> problems, Set<Path> inputs) {}
