package dev.vigil.analysis.shape.view;

import dev.vigil.analysis.shape.run.Space;
import dev.vigil.report.Property;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A property with its evidence.
 *
 * @param space null if the formula could not be checked
 */
public record Answer(Property property, @Nullable Space space, List<Story> counterexamples) {}
