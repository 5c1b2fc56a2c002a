/** The JMH suite: Orrery beside its peers. Start at {@link dev.orrery.bench.Report}. */
@NullMarked
package dev.orrery.bench;

import org.jspecify.annotations.NullMarked;
