package dev.orrery.jobs;

import java.util.ArrayDeque;
import org.junit.jupiter.api.Test;

/**
 * Model-checks {@link WorkDeque}: an owner and two thieves must get results that a plain deque could give. It fails if
 * {@code steal} takes an item without comparing.
 */
class DequeModelCheck {
    /** The operations, on the real deque. It starts with one cell, so that it grows and wraps. */
    public static class Real {
        private final WorkDeque<Integer> deque = new WorkDeque<>(1);
        private int pushed;

        public void push() {
            deque.push(++pushed);
        }

        public Integer pop() {
            return deque.pop();
        }

        public Integer steal() {
            return deque.steal();
        }

        public void forget() {
            deque.forgetStolen();
        }
    }

    /** What they mean. */
    public static class Specification {
        private final ArrayDeque<Integer> deque = new ArrayDeque<>();
        private int pushed;

        public void push() {
            deque.addLast(++pushed);
        }

        public Integer pop() {
            return deque.pollLast();
        }

        public Integer steal() {
            return deque.pollFirst();
        }

        public void forget() {}
    }

    @Test
    void anOwnerAndTwoThievesAreLinearizable() {
        ModelChecking.options(
                        Real.class,
                        500,
                        "push       | pop push pop         | steal       | steal | steal pop",
                        "push push  | pop pop              | steal steal | steal | push steal",
                        "push push  | push push push       | steal steal | steal | steal pop pop",
                        "push steal | push forget push pop | steal       | steal | steal pop")
                .sequentialSpecification(Specification.class)
                .check(Real.class);
    }
}
