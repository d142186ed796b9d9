/** The output folder of a run. */
@NullMarked
package org.tspec.report;

import org.jspecify.annotations.NullMarked;
