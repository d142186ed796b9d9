/** The editor of specs: the language services in Eclipse's text framework. */
@NullMarked
package org.tspec.ui.internal.editor;

import org.jspecify.annotations.NullMarked;
