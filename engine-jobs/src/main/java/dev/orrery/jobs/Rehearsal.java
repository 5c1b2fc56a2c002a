package dev.orrery.jobs;

import java.time.Duration;

/** Takes the steps that end a job, and those of a wait, once, on objects that nobody else sees, before any real job runs. */
final class Rehearsal {
    /*
     * Those steps allocate nothing, so that a job that has filled the heap still ends and wakes its waiters. But the
     * JVM allocates when it first links a VarHandle call or resolves a class or a string. An error there would leave a
     * node half finished for good, or end a wait while its job is still running.
     */

    private Rehearsal() {}

    static void run() {
        // It has no thread, and so needs no closing. It never spins, so that a wait gets as far as parking.
        JobScheduler scheduler =
                new JobScheduler(new Settings(0, 1, "rehearsal", null, Failures::toUncaughtHandler, false, 0, 2, 1, 0));
        JobScope scope = scheduler.newScope();
        scope.combine().complete();
        scope.completeAll();

        Graph graph = scheduler.graph;
        Runner runner = graph.enter();
        graph.frameLane.lendDeque(runner);
        ParallelNode loop = new ParallelNode(graph);
        loop.blocking = true;
        loop.setLength(2, null);
        loop.prepare(Node.PARALLEL, JobOptions.DEFAULT, null, null, 0);
        loop.open(Lane.FRAME, 1, 2);
        Node join = new Node(graph);
        join.prepare(Node.JOIN, JobOptions.DEFAULT, null, null, 0);
        graph.waitsFor(join, loop, null);
        join.expectAnother();
        join.pin(1);
        Node frameJob = after(graph, join, Lane.FRAME);
        after(graph, after(graph, join, Lane.MAIN), Lane.MAIN);

        loop.takeInvitation();
        loop.entryTaken();
        loop.claimBatch();
        loop.dropBatches();
        loop.leave();
        loop.markAwaited();
        graph.finish(runner, loop);
        graph.arrive(runner, join, null);
        graph.settle(runner);
        frameJob.fail(Failure.cancelled(frameJob));
        frameJob.expire();

        WorkDeque<Node> deque = new WorkDeque<>(2);
        deque.pushInOrder(join);
        deque.push(join);
        deque.take();
        deque.steal();
        deque.push(join);
        deque.pop();
        deque.forgetStolen();
        deque.countBypass();
        deque.announce();
        deque.endAnnouncement();
        deque.hasOrExpectsItem();
        // An error between claiming a cell of the ring and filling it would block the ring for good.
        SharedQueue shared = new SharedQueue(2);
        for (int i = 0; i < 3; i++) {
            shared.add(join);
        }
        shared.addedCount();
        while (!shared.isEmpty()) {
            shared.poll();
        }

        runner.countJob();
        runner.countSteal();

        graph.frameLane.searchers.aboutToPark(runner);
        graph.frameLane.searchers.workAdded();
        graph.parkIdle(runner, 0);
        runner.spin(1, 0);
        Runner.giveWay();
        // That takes the expired job's entry, so the wait below finds nothing to help with.
        graph.frameLane.runOne(runner);
        graph.waiting.stopHelping(runner);

        Node unfinished = new Node(graph);
        unfinished.prepare(Node.EXTERNAL, JobOptions.DEFAULT, null, null, 0);
        unfinished.tryComplete(Duration.ofNanos(1));
        new NearSearch().seesAllBehind(unfinished);
        boolean unused = FlightRecording.isOn();
    }

    private static Node after(Graph graph, Node dependency, Lane lane) {
        Node node = new Node(graph);
        node.prepare(Node.SINGLE, JobOptions.DEFAULT.withLane(lane), null, null, 0);
        graph.waitsFor(node, dependency, null);
        return node;
    }
}
