/** Text as people's tools save it. */
@NullMarked
package org.tspec.core.text;

import org.jspecify.annotations.NullMarked;
