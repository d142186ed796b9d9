/** The writers of the result files. */
@NullMarked
package org.tspec.report.internal;

import org.jspecify.annotations.NullMarked;
