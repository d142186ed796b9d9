/** The editor services over the Language Server Protocol. */
@NullMarked
package org.tspec.dsl.ide.lsp;

import org.jspecify.annotations.NullMarked;
