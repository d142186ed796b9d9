/** Reads Apache Parquet. */
@NullMarked
package org.tspec.io.internal.parquet;

import org.jspecify.annotations.NullMarked;
