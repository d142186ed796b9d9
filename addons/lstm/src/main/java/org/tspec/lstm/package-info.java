/** The reference forecaster. It is a program like a user's, and knows nothing of TSpec but the protocol. */
@NullMarked
package org.tspec.lstm;

import org.jspecify.annotations.NullMarked;
