/** The subcommands, and what they print. */
@NullMarked
package org.tspec.cli.internal;

import org.jspecify.annotations.NullMarked;
