/** Text files and their checksums. */
@NullMarked
package org.tspec.io.text;

import org.jspecify.annotations.NullMarked;
