/** What each name refers to. */
@NullMarked
package org.tspec.semantics.scoping;

import org.jspecify.annotations.NullMarked;
