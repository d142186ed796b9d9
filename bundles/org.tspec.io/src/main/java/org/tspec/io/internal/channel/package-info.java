/** What the readers of binary logs give: groups of channels, whose samples are read on demand. */
@NullMarked
package org.tspec.io.internal.channel;

import org.jspecify.annotations.NullMarked;
