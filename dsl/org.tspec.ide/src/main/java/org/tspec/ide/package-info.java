/** The editor services of the language, free of any editor. Offsets count UTF-16 units of the text given. */
@NullMarked
package org.tspec.ide;

import org.jspecify.annotations.NullMarked;
