package dev.orrery.jobs;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.orrery.stress.Backlog;
import dev.orrery.stress.StartLine;
import org.jspecify.annotations.Nullable;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/**
 * Races on {@link WorkDeque}. Items are numbered from 1, and 0 stands for none. Unlisted outcomes are forbidden. No
 * test on x86 guards the fence in {@code steal}: that hardware already orders the accesses around it.
 */
public final class DequeStress {
    private DequeStress() {}

    /** Its field is not final, so only the deque's own orderings publish it. */
    private static final class Item {
        int number;

        Item(int number) {
            this.number = number;
        }
    }

    private static WorkDeque<Item> dequeOf(int capacity, int items) {
        WorkDeque<Item> deque = new WorkDeque<>(capacity);
        for (int i = 1; i <= items; i++) {
            deque.push(new Item(i));
        }
        return deque;
    }

    private static int number(@Nullable Item item) {
        return item == null ? 0 : item.number;
    }

    /** Returns the numbers of the remaining items as decimal digits, oldest first. */
    private static int rest(WorkDeque<Item> deque) {
        int digits = 0;
        while (!deque.isEmpty()) {
            digits = digits * 10 + number(deque.steal());
        }
        return digits;
    }

    /**
     * The CAS on the top gives the last item to one thread. It fails if {@code pop} takes the last item without
     * comparing.
     */
    @JCStressTest
    @Outcome(id = "1, 0, 2", expect = ACCEPTABLE, desc = "The owner got it, and the deque still works.")
    @Outcome(id = "0, 1, 2", expect = ACCEPTABLE, desc = "The thief got it, and the deque still works.")
    @State
    public static class PopAgainstStealOfLastItem {
        private final WorkDeque<Item> deque = dequeOf(2, 1);
        private final StartLine line = new StartLine();

        @Actor
        public void owner(III_Result result) {
            line.meet();
            result.r1 = number(deque.pop());
        }

        @Actor
        public void thief(III_Result result) {
            line.meet();
            result.r2 = number(deque.steal());
        }

        @Arbiter
        public void check(III_Result result) {
            deque.push(new Item(2));
            result.r3 = rest(deque);
        }
    }

    /**
     * Above the last item, pop takes no CAS: only its fence keeps a fast thief from the same item. It fails if
     * {@code pop} has no fence between lowering the bottom and reading the top.
     */
    @JCStressTest
    @Outcome(id = "2, 1, 0", expect = ACCEPTABLE, desc = "One each.")
    @Outcome(id = "0, 1, 2", expect = ACCEPTABLE, desc = "The thief got both.")
    @State
    public static class PopAgainstTwoSteals {
        private final WorkDeque<Item> deque = dequeOf(2, 2);
        private final StartLine line = new StartLine();
        private final Backlog backlog = new Backlog();

        @Actor
        public void owner(III_Result result) {
            line.meet();
            backlog.delayNextStores();
            result.r1 = number(deque.pop());
        }

        @Actor
        public void thief(III_Result result) {
            backlog.takeLines();
            line.meet();
            Item first = deque.steal();
            Item second = deque.steal();
            result.r2 = number(first);
            result.r3 = number(second);
        }
    }

    /**
     * A grown array is filled before it is published, and the old one stays readable. It fails if {@code grow}
     * publishes the array before filling it.
     */
    @JCStressTest
    @Outcome(id = "1, 2, 345", expect = ACCEPTABLE, desc = "Every item came out once, in order.")
    @State
    public static class StealAgainstGrowth {
        private final WorkDeque<Item> deque = dequeOf(2, 2);
        private final StartLine line = new StartLine();

        @Actor
        public void owner() {
            line.meet();
            deque.push(new Item(3));
            deque.push(new Item(4));
            deque.push(new Item(5));
        }

        @Actor
        public void thief(III_Result result) {
            line.meet();
            result.r1 = number(deque.steal());
            result.r2 = number(deque.steal());
        }

        @Arbiter
        public void check(III_Result result) {
            result.r3 = rest(deque);
        }
    }

    /**
     * Guards the CAS between thieves, and the loser's retry. It fails if {@code steal} takes an item without comparing.
     */
    @JCStressTest
    @Outcome(
            id = {"1, 2, 0", "2, 1, 0"},
            expect = ACCEPTABLE,
            desc = "One each: the loser tried again.")
    @State
    public static class StealAgainstSteal {
        private final WorkDeque<Item> deque = dequeOf(2, 2);
        private final StartLine line = new StartLine();

        @Actor
        public void first(III_Result result) {
            line.meet();
            result.r1 = number(deque.steal());
        }

        @Actor
        public void second(III_Result result) {
            line.meet();
            result.r2 = number(deque.steal());
        }

        @Arbiter
        public void check(III_Result result) {
            result.r3 = rest(deque);
        }
    }

    /**
     * The one cell is filled, cleared if its item was stolen, and filled again. The release of the bottom must publish
     * the item.
     */
    @JCStressTest
    @Outcome(id = "0, 12", expect = ACCEPTABLE, desc = "The thief came too early.")
    @Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "The thief saw the whole item.")
    @State
    public static class StealAgainstPush {
        private final WorkDeque<Item> deque = dequeOf(1, 0);
        private final StartLine line = new StartLine();

        @Actor
        public void owner() {
            line.meet();
            deque.push(new Item(1));
            deque.forgetStolen();
            deque.push(new Item(2));
        }

        @Actor
        public void thief(II_Result result) {
            line.meet();
            result.r1 = number(deque.steal());
        }

        @Arbiter
        public void check(II_Result result) {
            result.r2 = rest(deque);
        }
    }
}
