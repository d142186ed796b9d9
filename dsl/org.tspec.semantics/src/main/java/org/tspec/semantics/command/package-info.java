/** What {@code record}, {@code save} and {@code export} need from specs, as plain data and text. */
@NullMarked
package org.tspec.semantics.command;

import org.jspecify.annotations.NullMarked;
