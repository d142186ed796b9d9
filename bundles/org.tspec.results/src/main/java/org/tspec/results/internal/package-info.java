/** The writers of the result files. */
@NullMarked
package org.tspec.results.internal;

import org.jspecify.annotations.NullMarked;
