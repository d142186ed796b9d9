/** Zip and XML reading behind the archive. */
@NullMarked
package org.tspec.fmi.internal;

import org.jspecify.annotations.NullMarked;
