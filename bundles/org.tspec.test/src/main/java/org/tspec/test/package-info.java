/** The {@code test} job, and the test cases that other jobs run too. */
@NullMarked
package org.tspec.test;

import org.jspecify.annotations.NullMarked;
