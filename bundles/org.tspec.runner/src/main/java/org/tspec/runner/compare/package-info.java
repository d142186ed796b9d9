/** What changed between two runs. */
@NullMarked
package org.tspec.runner.compare;

import org.jspecify.annotations.NullMarked;
