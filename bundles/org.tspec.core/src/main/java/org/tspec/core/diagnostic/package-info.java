/** What is wrong with a user's input, in one form for the terminal, the editor and the language server. */
@NullMarked
package org.tspec.core.diagnostic;

import org.jspecify.annotations.NullMarked;
