/** What the readers of zip archives share. */
@NullMarked
package org.tspec.core.archive;

import org.jspecify.annotations.NullMarked;
