/** How analyses get simulations without knowing what runs them. */
@NullMarked
package org.tspec.core.simulation;

import org.jspecify.annotations.NullMarked;
