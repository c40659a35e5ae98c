/**
 * Keeps the results of open documents current. Nothing outside knows more of it than {@link
 * dev.vigil.workspace.editor.Scheduler}.
 */
@NullMarked
package dev.vigil.workspace.editor;

import org.jspecify.annotations.NullMarked;
