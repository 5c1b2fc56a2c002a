package dev.orrery.loop;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The order in which a loop runs its systems. It and all that it returns are immutable; any thread may read them. */
public final class Schedule {
    private final List<SlotRunner> slots = new ArrayList<>();
    private final List<Ordering> orderings = new ArrayList<>();

    /** Each edge is a pair, of which the first runs first. */
    Schedule(List<SystemRunner> runners, List<List<SystemRunner>> edges) {
        Comparator<SystemRunner> bySlot =
                Comparator.comparing((SystemRunner runner) -> runner.phase).thenComparing(runner -> runner.slot);
        for (List<SystemRunner> edge : edges) {
            SystemRunner first = edge.get(0);
            SystemRunner second = edge.get(1);
            if (bySlot.compare(first, second) > 0) {
                throw new IllegalArgumentException("System '" + first + "' (" + first.phase + ", " + first.slot
                        + ") cannot run before '" + second + "' (" + second.phase + ", " + second.slot
                        + "), which is earlier in the tick.");
            }
        }
        Map<SystemRunner, List<SystemRunner>> parts = new TreeMap<>(
                Comparator.comparing((SystemRunner runner) -> runner.phase).thenComparing(runner -> runner.part));
        runners.forEach(runner ->
                parts.computeIfAbsent(runner, first -> new ArrayList<>()).add(runner));
        parts.forEach((first, members) -> {
            Ordering ordering = new Ordering(members, edges);
            orderings.add(ordering);
            slots.add(new SlotRunner(first.phase, first.slot, ordering));
        });
    }

    List<SlotRunner> slots(Predicate<Phase> wanted) {
        return slots.stream().filter(part -> wanted.test(part.phase)).toList();
    }

    /** Returns the systems of a phase, in the order in which their {@code update} is called. */
    public List<EngineSystem> systems(Phase phase) {
        return slots(phase::equals).stream()
                .flatMap(part -> part.systems.stream())
                .map(runner -> runner.system)
                .toList();
    }

    /**
     * Returns the pairs of systems that conflict, and that nothing but the order of registration puts in order. Each
     * call looks at every pair of systems in a slot.
     */
    public List<Ambiguity> ambiguities() {
        return orderings.stream().flatMap(part -> part.ambiguous().stream()).toList();
    }

    /**
     * Returns a phase as a Mermaid flowchart, with an arrow from each system to those that wait for it directly. The
     * text is for drawing, and may change between versions.
     */
    public String toMermaid(Phase phase) {
        StringBuilder text = new StringBuilder("flowchart LR\n");
        List<SlotRunner> parts = slots(phase::equals);
        Map<SystemRunner, Integer> numbers = new HashMap<>();
        parts.forEach(part -> part.systems.forEach(system -> numbers.put(system, numbers.size())));
        for (int i = 0; i < parts.size(); i++) {
            SlotRunner part = parts.get(i);
            if (parts.size() > 1) {
                text.append("  subgraph ").append(title(parts, i)).append('\n');
            }
            for (SystemRunner system : part.systems) {
                text.append("  s")
                        .append(numbers.get(system))
                        .append("[\"")
                        .append(escape(system.name))
                        .append("\"]\n");
                for (SystemRunner earlier : system.predecessors) {
                    text.append("  s").append(numbers.get(earlier));
                    text.append(" --> s").append(numbers.get(system)).append('\n');
                }
            }
            if (parts.size() > 1) {
                text.append("  end\n");
            }
            if (i > 0) {
                text.append("  ")
                        .append(title(parts, i - 1))
                        .append(" --> ")
                        .append(title(parts, i))
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** A part that encloses the phase has the same slot as its neighbour, if that has any systems. */
    private static String title(List<SlotRunner> parts, int index) {
        Slot slot = parts.get(index).slot;
        return index > 0 && parts.get(index - 1).slot == slot ? slot + "_2" : slot.name();
    }

    /** Writes all but letters, digits and spaces as Mermaid's numeric entities, so that a name stays text. */
    private static String escape(String name) {
        StringBuilder escaped = new StringBuilder();
        name.codePoints().forEach(point -> {
            if (Character.isLetterOrDigit(point) || point == ' ') {
                escaped.appendCodePoint(point);
            } else {
                escaped.append('#').append(point).append(';');
            }
        });
        // Mermaid takes any line with "direction LR" in it for a statement, even inside quotes.
        return name.isEmpty() ? " " : escaped.toString().replace("direction ", "direction#32;");
    }

    /**
     * Two systems that conflict, and whose order only registration decides. {@link EngineLoop.Builder#order} settles
     * it.
     */
    public static final class Ambiguity {
        private final EngineSystem before;
        private final EngineSystem after;

        Ambiguity(EngineSystem before, EngineSystem after) {
            this.before = before;
            this.after = after;
        }

        /** Returns the one that runs first. */
        public EngineSystem before() {
            return before;
        }

        /** Returns the one that waits for it. */
        public EngineSystem after() {
            return after;
        }

        /** Returns the names of the two, for people to read. */
        @Override
        public String toString() {
            return "'" + before.name() + "' before '" + after.name() + "'";
        }
    }
}
