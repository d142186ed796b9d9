/** Games between a subject and testers: the merge of scenarios into one test, and agents that play it. */
@NullMarked
package org.tspec.game;

import org.jspecify.annotations.NullMarked;
