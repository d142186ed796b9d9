/** From what mutants do to tests, to ranked elements. It knows neither networks nor systems. */
@NullMarked
package org.tspec.localize.scoring;

import org.jspecify.annotations.NullMarked;
