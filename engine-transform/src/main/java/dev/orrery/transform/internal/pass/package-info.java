/** The pass: which rows are out of date, and computing them level by level. Not API, and not exported. */
@NullMarked
package dev.orrery.transform.internal.pass;

import org.jspecify.annotations.NullMarked;
