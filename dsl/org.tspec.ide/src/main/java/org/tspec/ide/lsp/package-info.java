/** The editor services over the Language Server Protocol. */
@NullMarked
package org.tspec.ide.lsp;

import org.jspecify.annotations.NullMarked;
