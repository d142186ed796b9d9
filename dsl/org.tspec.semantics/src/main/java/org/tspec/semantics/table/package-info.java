/** Tables as drives and as baselines. */
@NullMarked
package org.tspec.semantics.table;

import org.jspecify.annotations.NullMarked;
