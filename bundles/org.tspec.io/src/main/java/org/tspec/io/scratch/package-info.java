/** Temporary folders that do not outlive the process, however it ends. */
@NullMarked
package org.tspec.io.scratch;

import org.jspecify.annotations.NullMarked;
