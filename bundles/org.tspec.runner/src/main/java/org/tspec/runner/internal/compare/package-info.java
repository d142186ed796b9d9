/** Reads stored results, and pairs those of two runs. */
@NullMarked
package org.tspec.runner.internal.compare;

import org.jspecify.annotations.NullMarked;
