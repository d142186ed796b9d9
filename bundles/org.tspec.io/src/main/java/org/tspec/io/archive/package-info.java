/** What the readers of zip archives share. */
@NullMarked
package org.tspec.io.archive;

import org.jspecify.annotations.NullMarked;
