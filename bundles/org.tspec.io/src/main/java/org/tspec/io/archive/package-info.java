/** Safe reading of zip archives and of the XML files in them. */
@NullMarked
package org.tspec.io.archive;

import org.jspecify.annotations.NullMarked;
