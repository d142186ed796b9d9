/** What each name refers to. */
@NullMarked
package org.tspec.dsl.internal.scoping;

import org.jspecify.annotations.NullMarked;
