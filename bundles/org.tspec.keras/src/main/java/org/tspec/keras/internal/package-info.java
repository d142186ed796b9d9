/** The localization in a network, from its files to the ranking. */
@NullMarked
package org.tspec.keras.internal;

import org.jspecify.annotations.NullMarked;
