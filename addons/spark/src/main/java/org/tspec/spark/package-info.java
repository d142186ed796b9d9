/**
 * A Spark driver that carries tasks to executors and answers back, both as bytes. It knows nothing of TSpec but the
 * {@link org.tspec.spark.DriverProtocol}, and no other program uses its classes.
 */
@NullMarked
package org.tspec.spark;

import org.jspecify.annotations.NullMarked;
