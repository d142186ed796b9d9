/** The documents of requirements that specs import, and what covers their identifiers. */
@NullMarked
package org.tspec.semantics.document;

import org.jspecify.annotations.NullMarked;
