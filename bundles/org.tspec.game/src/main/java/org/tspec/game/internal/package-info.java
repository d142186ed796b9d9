/** Game graphs on packed arrays, their solvers, the tree search and the monitor of a play. */
@NullMarked
package org.tspec.game.internal;

import org.jspecify.annotations.NullMarked;
