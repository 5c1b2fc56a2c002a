package dev.orrery.jobs;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Describes the unfinished jobs. It reads the graph without stopping it, so it is exact only while nothing moves. */
final class JobDump {
    private static final int MOST_LINES = 1000;

    private final Map<Node, String> reasons = new LinkedHashMap<>();
    private final List<Node> found = new ArrayList<>();

    private JobDump() {}

    static String of(Graph graph) {
        JobDump dump = new JobDump();
        for (Runner runner : graph.runners.all()) {
            runner.stack.peekAll(node -> {
                if (node.graph == graph) {
                    dump.add(node, "is running on thread '" + runner.thread.getName() + "'");
                }
            });
        }
        graph.frameLane.peekAll(node -> dump.addReady(node, Lane.FRAME, "a worker, or a thread in complete()"));
        graph.mainLane.peekAll(node -> dump.addReady(node, Lane.MAIN, "the main thread to drain its lane"));
        graph.backgroundLane.peekAll(node -> dump.addReady(node, Lane.BACKGROUND, "a background thread"));
        graph.bridge.pending().forEach(node -> dump.add(node, "waits for its CompletionStage"));
        dump.addDependents();
        return dump.text(graph);
    }

    private void addReady(Node node, Lane lane, String needs) {
        if (node.state() == Node.inLane(Node.READY, lane)) {
            add(node, "is ready, and waits for " + needs);
        }
    }

    private void add(Node node, String reason) {
        if (!node.isFinal() && reasons.putIfAbsent(node, reason) == null) {
            found.add(node);
        }
    }

    private void addDependents() {
        for (int i = 0; i < found.size(); i++) {
            Node node = found.get(i);
            for (Node next = node.firstDependent(); next != null; next = node.dependentAfter(next)) {
                add(next, waitsFor(next));
            }
            Node groupNode = node.groupNode();
            if (groupNode != null) {
                add(groupNode, waitsFor(groupNode));
            }
        }
    }

    private static String waitsFor(Node node) {
        StringJoiner text =
                new StringJoiner(" and ", node.state() == Node.CLAIMED ? "continues with " : "waits for ", "");
        for (Node dependency : Arrays.<@Nullable Node>asList(node.first, node.second)) {
            if (dependency != null) {
                text.add(dependency.toString());
            }
        }
        if (node.kind == Node.GROUP) {
            text.add("the jobs of its group");
        }
        return text.toString();
    }

    private String text(Graph graph) {
        StringBuilder text = new StringBuilder();
        text.append("Scheduler '").append(graph.settings.name()).append("': ");
        text.append(found.size())
                .append(" unfinished; ")
                .append(graph.runners.counters())
                .append('\n');
        for (Node node : found.subList(0, Math.min(found.size(), MOST_LINES))) {
            text.append("  ").append(node).append(' ').append(reasons.get(node)).append('\n');
        }
        if (found.size() > MOST_LINES) {
            text.append("  and ").append(found.size() - MOST_LINES).append(" more\n");
        }
        for (Runner runner : graph.runners.all()) {
            Node awaited = runner.awaiting;
            if (awaited != null) {
                text.append("  Thread '").append(runner.thread.getName()).append("' is parked until ");
                text.append(awaited).append(" is final\n");
            }
        }
        for (Failure failure : graph.failures.unseen()) {
            text.append("  Not yet seen: ").append(failure).append('\n');
        }
        return text.toString();
    }
}
