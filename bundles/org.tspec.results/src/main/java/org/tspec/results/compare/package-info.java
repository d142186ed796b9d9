/** What changed between two runs. */
@NullMarked
package org.tspec.results.compare;

import org.jspecify.annotations.NullMarked;
