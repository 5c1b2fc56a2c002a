package dev.orrery.loop;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        Map<SystemRunner, List<SystemRunner>> groups = new TreeMap<>(
                Comparator.comparing((SystemRunner runner) -> runner.phase).thenComparing(runner -> runner.turn));
        runners.forEach(runner ->
                groups.computeIfAbsent(runner, first -> new ArrayList<>()).add(runner));
        groups.forEach((first, members) -> {
            Ordering ordering = new Ordering(members, withStatedEdges(members, edges));
            orderings.add(ordering);
            slots.add(new SlotRunner(first.phase, first.slot, ordering));
        });
    }

    /** Adds the edges that the systems state themselves, unless the others already lead the opposite way. */
    private static List<List<SystemRunner>> withStatedEdges(
            List<SystemRunner> members, List<List<SystemRunner>> edges) {
        List<List<SystemRunner>> all = new ArrayList<>(edges);
        List<EngineSystem> systems =
                members.stream().map(runner -> runner.system).toList();
        for (SystemRunner second : members) {
            for (EngineSystem earlier : second.system.predecessorsAmong(systems)) {
                Set<SystemRunner> later = runnersAfter(second, all);
                members.stream()
                        .filter(first -> first.system == earlier && !later.contains(first))
                        .forEach(first -> all.add(List.of(first, second)));
            }
        }
        return all;
    }

    /** Returns a system and all that the edges put after it. */
    private static Set<SystemRunner> runnersAfter(SystemRunner start, List<List<SystemRunner>> edges) {
        Map<SystemRunner, List<List<SystemRunner>>> byFirst = edges.stream().collect(groupingBy(edge -> edge.get(0)));
        Set<SystemRunner> found = new HashSet<>(Set.of(start));
        for (ArrayDeque<SystemRunner> open = new ArrayDeque<>(found); !open.isEmpty(); ) {
            byFirst.getOrDefault(open.pop(), List.of()).stream()
                    .map(edge -> edge.get(1))
                    .filter(found::add)
                    .forEach(open::add);
        }
        return found;
    }

    List<SlotRunner> slots(Predicate<Phase> wanted) {
        return slots.stream().filter(group -> wanted.test(group.phase)).toList();
    }

    /** Returns the systems of a phase, in the order in which their {@code update} is called. */
    public List<EngineSystem> systems(Phase phase) {
        return slots(phase::equals).stream()
                .flatMap(group -> group.systems.stream())
                .map(runner -> runner.system)
                .toList();
    }

    /**
     * Returns the pairs of systems that conflict, and that nothing but the order of registration puts in order. Each
     * call looks at every pair of systems in a slot.
     */
    public List<Ambiguity> ambiguities() {
        return orderings.stream().flatMap(group -> group.ambiguous().stream()).toList();
    }

    /**
     * Returns a phase as a Mermaid flowchart, with an arrow from each system to those that wait for it directly. The
     * text is for drawing, and may change between versions.
     */
    public String toMermaid(Phase phase) {
        StringBuilder text = new StringBuilder("flowchart LR\n");
        List<SlotRunner> groups = slots(phase::equals);
        Map<SystemRunner, Integer> numbers = new HashMap<>();
        groups.forEach(group -> group.systems.forEach(system -> numbers.put(system, numbers.size())));
        for (int i = 0; i < groups.size(); i++) {
            SlotRunner group = groups.get(i);
            if (groups.size() > 1) {
                text.append("  subgraph ").append(title(groups, i)).append('\n');
            }
            for (SystemRunner system : group.systems) {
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
            if (groups.size() > 1) {
                text.append("  end\n");
            }
            if (i > 0) {
                text.append("  ")
                        .append(title(groups, i - 1))
                        .append(" --> ")
                        .append(title(groups, i))
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** A group of systems that encloses the phase has the same slot as its neighbour, if that has any systems. */
    private static String title(List<SlotRunner> groups, int index) {
        Slot slot = groups.get(index).slot;
        return index > 0 && groups.get(index - 1).slot == slot ? slot + "_2" : slot.name();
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
