/** The translation between the protocol and the editor services. */
@NullMarked
package org.tspec.ide.lsp.internal;

import org.jspecify.annotations.NullMarked;
