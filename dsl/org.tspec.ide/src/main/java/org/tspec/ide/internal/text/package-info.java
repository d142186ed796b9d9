/** The services that need only the text of a spec and the grammar. */
@NullMarked
package org.tspec.ide.internal.text;

import org.jspecify.annotations.NullMarked;
