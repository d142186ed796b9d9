/** Writing into a folder that may also hold files of the user. */
@NullMarked
package org.tspec.io.output;

import org.jspecify.annotations.NullMarked;
