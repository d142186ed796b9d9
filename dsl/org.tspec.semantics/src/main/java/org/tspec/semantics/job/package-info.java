/** What all kinds of job have in common. */
@NullMarked
package org.tspec.semantics.job;

import org.jspecify.annotations.NullMarked;
