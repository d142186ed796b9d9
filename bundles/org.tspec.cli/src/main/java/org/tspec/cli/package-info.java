/** The entry point of the tspec command. */
@NullMarked
package org.tspec.cli;

import org.jspecify.annotations.NullMarked;
