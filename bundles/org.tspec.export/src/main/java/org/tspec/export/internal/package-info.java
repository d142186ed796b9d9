/** The writers that the parts of an export share. Not API. */
@NullMarked
package org.tspec.export.internal;

import org.jspecify.annotations.NullMarked;
