/** Checks and translates games, {@code merge} and {@code play}. */
@NullMarked
package org.tspec.semantics.game;

import org.jspecify.annotations.NullMarked;
