package dev.orrery.loop;

import dev.orrery.ecs.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Orders the systems of one slot, so that any two that conflict have a path between them.
 *
 * <p>After the explicit edges, two rules propose edges in order of registration, and one that would close a cycle is
 * dropped. Only an edge within a <i>knot</i>, a strongly connected component of all that a rule proposes, can do that.
 * So pairs are looked at only within knots, and all else takes a few edges for each declared resource.
 */
final class Ordering {
    /** In order of registration. An index here is the system's node in the graphs. */
    private final List<SystemRunner> systems;

    private final Graph explicit;
    /** The explicit edges, and those from writers to readers. Its further nodes are hubs. */
    private final Graph fed;

    private final int[] sorted;

    /** Gives each system its direct predecessors. Edges that name a system of another slot are left out. */
    Ordering(List<SystemRunner> systems, List<List<SystemRunner>> edges) {
        this.systems = systems;
        Map<SystemRunner, Integer> nodes = new HashMap<>();
        systems.forEach(system -> nodes.put(system, nodes.size()));
        List<int[]> pairs = edges.stream()
                .filter(nodes.keySet()::containsAll)
                .map(edge -> edge.stream().mapToInt(nodes::get).toArray())
                .toList();
        explicit = graphOf(pairs);
        int[] stated = explicit.sorted();
        if (stated.length < systems.size()) {
            throw firstCycle(pairs);
        }
        Map<Resource, Users> users = new LinkedHashMap<>();
        for (int i = 0; i < systems.size(); i++) {
            for (Resource resource : access(i).writes) {
                usersOf(users, resource).writers.add(i);
            }
            for (Resource resource : access(i).reads) {
                usersOf(users, resource).readers.add(i);
            }
        }
        fed = writersBeforeReaders(users, Graph.ranks(stated));
        Graph waits = waitsAlong(restByRegistration(users));
        sorted = waits.sorted();
        Graph direct = waits.reduced(sorted);
        for (int node : sorted) {
            direct.forEachNext(node, next -> systems.get(next).predecessors.add(systems.get(node)));
        }
    }

    private Graph graphOf(List<int[]> pairs) {
        Graph graph = new Graph(systems.size());
        pairs.forEach(pair -> graph.add(pair[0], pair[1]));
        return graph;
    }

    /** Describes the cycle of the first edge that closes one. */
    private IllegalArgumentException firstCycle(List<int[]> pairs) {
        int sound = 0;
        for (int cyclic = pairs.size(); cyclic - sound > 1; ) {
            int middle = (sound + cyclic) >>> 1;
            if (graphOf(pairs.subList(0, middle)).sorted().length < systems.size()) {
                cyclic = middle;
            } else {
                sound = middle;
            }
        }
        int goal = pairs.get(sound)[0];
        Graph graph = graphOf(pairs.subList(0, sound));
        int[] order = graph.sorted();
        int nowhere = systems.size();
        int[] toward = new int[systems.size()];
        Arrays.fill(toward, nowhere);
        for (int i = order.length - 1; i >= 0; i--) {
            int node = order[i];
            graph.forEachNext(node, next -> {
                if (next == goal || toward[next] != nowhere) {
                    toward[node] = Math.min(toward[node], next);
                }
            });
        }
        String name = systems.get(goal).name;
        StringJoiner cycle = new StringJoiner("' before '", "'", "'").add(name);
        for (int at = pairs.get(sound)[1]; at != goal; at = toward[at]) {
            cycle.add(systems.get(at).name);
        }
        return new IllegalArgumentException(
                "The explicit order has a cycle: " + cycle.add(name) + ". Remove one of these edges.");
    }

    private Graph writersBeforeReaders(Map<Resource, Users> users, int[] ranks) {
        Graph proposed = explicit.copy();
        users.values().forEach(each -> each.hub = proposed.addHub(each.writers, each.readers));
        Graph graph = explicit.copy();
        int[] knotOf = new int[proposed.size()];
        for (int[] component : proposed.components()) {
            for (int node : component) {
                knotOf[node] = component[0];
            }
            if (component.length > 1) {
                int[] knot = Arrays.stream(component).filter(this::isSystem).toArray();
                Closure closure = new Closure(explicit, ranks, knot);
                Map<Resource, BitSet> readers = index(knot, access -> access.reads);
                for (int i = 0; i < knot.length; i++) {
                    closure.putBefore(i, union(readers, access(knot[i]).writes));
                }
                closure.addTo(graph);
            }
        }
        // What is left are the pairs of which at most one is in the knot of the resource's hub.
        for (Users each : users.values()) {
            int knot = knotOf[each.hub];
            Map<Boolean, List<Integer>> writersInside =
                    each.writers.stream().collect(Collectors.partitioningBy(node -> knotOf[node] == knot));
            graph.addHub(writersInside.getOrDefault(false, List.of()), each.readers);
            graph.addHub(
                    writersInside.getOrDefault(true, List.of()),
                    each.readers.stream().filter(node -> knotOf[node] != knot).toList());
        }
        return graph;
    }

    /** Settles two writers, and an exclusive system with any other. Returns an order that agrees with all the rules. */
    private List<Integer> restByRegistration(Map<Resource, Users> users) {
        Graph proposed = fed.copy();
        users.forEach((resource, each) -> {
            Turns turns = new Turns(proposed);
            // One that writes last is a reader too, and so already has its order with every other writer.
            each.writers.stream()
                    .filter(node -> !access(node).reads.contains(resource))
                    .forEach(node -> turns.take(node, true));
        });
        Turns turns = new Turns(proposed);
        for (int node = 0; node < systems.size(); node++) {
            turns.take(node, access(node).exclusive);
        }
        int[] ranks = Graph.ranks(fed.sorted());
        List<int[]> components = proposed.components();
        List<Integer> order = new ArrayList<>();
        for (int i = components.size() - 1; i >= 0; i--) {
            int[] component = components.get(i);
            for (int node : component.length == 1 ? component : untie(component, ranks)) {
                if (isSystem(node)) {
                    order.add(node);
                }
            }
        }
        return order;
    }

    private int[] untie(int[] knot, int[] ranks) {
        Closure closure = new Closure(fed, ranks, knot);
        // Hubs have the highest numbers, so a system has the same index in both arrays.
        int[] members = Arrays.stream(knot).filter(this::isSystem).toArray();
        Map<Resource, BitSet> writers = index(members, access -> access.writes);
        BitSet exclusive = new BitSet();
        for (int i = 0; i < members.length; i++) {
            exclusive.set(i, access(members[i]).exclusive);
        }
        for (int i = 0; i < members.length; i++) {
            BitSet rivals = union(writers, access(members[i]).writes);
            rivals.or(exclusive);
            if (exclusive.get(i)) {
                rivals.set(i, members.length);
            }
            closure.putBefore(i, rivals);
        }
        return Arrays.stream(closure.sorted()).map(i -> knot[i]).toArray();
    }

    /** Returns the explicit edges, and a path along the order between any two systems that conflict. */
    private Graph waitsAlong(List<Integer> order) {
        Graph graph = explicit.copy();
        Turns atWorld = new Turns(graph);
        Map<Resource, Turns> atResource = new HashMap<>();
        Function<Resource, Turns> create = unused -> new Turns(graph);
        for (int node : order) {
            SystemAccess access = access(node);
            atWorld.take(node, access.exclusive);
            for (Resource resource : access.writes) {
                atResource.computeIfAbsent(resource, create).take(node, true);
            }
            for (Resource resource : access.reads) {
                if (!access.writes.contains(resource)) {
                    atResource.computeIfAbsent(resource, create).take(node, false);
                }
            }
        }
        return graph;
    }

    /** Returns the systems in the order of their updates. */
    List<SystemRunner> sorted() {
        return Arrays.stream(sorted).mapToObj(systems::get).toList();
    }

    /** Finds the ambiguous pairs, each in the order in which it runs. It changes nothing, so any thread may call it. */
    List<Schedule.Ambiguity> ambiguous() {
        Closure stated = Closure.of(explicit);
        Closure implied = Closure.of(fed);
        int[] ranks = Graph.ranks(sorted);
        List<Schedule.Ambiguity> pairs = new ArrayList<>();
        for (int a = 0; a < systems.size(); a++) {
            for (int b = 0; b < systems.size(); b++) {
                // Either a reader goes first only because registration broke a cycle, or no rule orders the two.
                boolean ambiguous = implied.precedes(a, b)
                        ? !stated.precedes(a, b) && access(b).writesWhatIsReadBy(access(a))
                        : a < b && !implied.precedes(b, a) && access(a).conflictsWith(access(b));
                if (ambiguous) {
                    pairs.add(ranks[a] < ranks[b] ? pairOf(a, b) : pairOf(b, a));
                }
            }
        }
        return pairs;
    }

    private Schedule.Ambiguity pairOf(int first, int second) {
        return new Schedule.Ambiguity(systems.get(first).system, systems.get(second).system);
    }

    private boolean isSystem(int node) {
        return node < systems.size();
    }

    private SystemAccess access(int node) {
        return systems.get(node).access;
    }

    /** Returns, for each resource, the indices of the members that declare it. */
    private Map<Resource, BitSet> index(int[] members, Function<SystemAccess, Set<Resource>> declared) {
        Map<Resource, BitSet> index = new HashMap<>();
        for (int i = 0; i < members.length; i++) {
            for (Resource resource : declared.apply(access(members[i]))) {
                index.computeIfAbsent(resource, unused -> new BitSet()).set(i);
            }
        }
        return index;
    }

    private static BitSet union(Map<Resource, BitSet> index, Set<Resource> resources) {
        BitSet union = new BitSet();
        resources.stream().filter(index::containsKey).map(index::get).forEach(union::or);
        return union;
    }

    private static Users usersOf(Map<Resource, Users> users, Resource resource) {
        return users.computeIfAbsent(resource, unused -> new Users());
    }

    /** The systems that declare one resource, in order of registration. */
    private static final class Users {
        final List<Integer> writers = new ArrayList<>();
        final List<Integer> readers = new ArrayList<>();
        int hub;
    }

    /** Adds the edges that make systems take turns at one thing, which each either shares or has alone. */
    private static final class Turns {
        private final Graph graph;
        private final List<Integer> sharers = new ArrayList<>();
        private int lastAlone = -1;

        Turns(Graph graph) {
            this.graph = graph;
        }

        void take(int node, boolean alone) {
            if (lastAlone >= 0) {
                graph.add(lastAlone, node);
            }
            if (alone) {
                sharers.forEach(sharer -> graph.add(sharer, node));
                sharers.clear();
                lastAlone = node;
            } else {
                sharers.add(node);
            }
        }
    }
}
