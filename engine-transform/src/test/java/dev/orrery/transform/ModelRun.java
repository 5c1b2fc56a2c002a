package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.Phase;
import dev.orrery.transform.SceneModel.Node;
import dev.orrery.transform.SceneModel.Result;
import java.util.HashMap;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3f;

/** Runs the passes over an edited world, in one of the ways that there are, and compares it with its model. */
final class ModelRun implements AutoCloseable {
    enum Way {
        SERIAL,
        RESOLVE,
        SCHEDULE,
        LOOP
    }

    final RandomEdits edits;

    private final World world;
    private final Transforms transforms;
    private final Hierarchy hierarchy;
    private final JobScheduler jobs;
    private final Way way;
    private final TransformSystem pass;
    private final RenderTransformSystem renderPass;
    private final EngineLoop loop;
    private final String name;
    private int round;

    ModelRun(long seed, boolean renderPoses, JobScheduler jobs, TransformKernel kernel, Way way) {
        edits = new RandomEdits(seed, renderPoses);
        world = edits.world;
        transforms = Transforms.of(world);
        hierarchy = Hierarchy.of(world);
        this.jobs = jobs;
        this.way = way;
        pass = new TransformSystem(Phase.PRE_RENDER, kernel);
        renderPass = new RenderTransformSystem(kernel);
        loop = EngineLoop.builder()
                .world(world)
                .scheduler(jobs)
                .add(renderPass)
                .add(pass)
                .build();
        name = "seed " + seed;
    }

    void passAndCompare() {
        edits.model.clock = ++round % 5;
        runPasses();
        Map<Node, Result> known = new HashMap<>();
        int outOfDate = 0;
        int drawnElsewhere = 0;
        for (Node node : edits.model.nodes) {
            compareStructure(node);
            if (node.pose != null) {
                Result expected = edits.model.result(node, known);
                compareMatrices(node, expected);
                outOfDate += expected.outOfDate() ? 1 : 0;
                drawnElsewhere += expected.drawnElsewhere() ? 1 : 0;
            }
        }
        edits.model.nodes.forEach(node -> node.written = false);
        assertThat(world.entityCount()).as(name).isEqualTo(edits.model.nodes.size() + edits.padding.length);
        assertThat(pass.resolvedCount()).as("%s, round %d", name, round).isEqualTo(outOfDate);
        assertThat(renderPass.resolvedCount()).as(name).isLessThanOrEqualTo(drawnElsewhere);
    }

    private void runPasses() {
        switch (way) {
            case SERIAL -> {
                pass.resolve(world);
                renderPass.resolve(world);
            }
            case RESOLVE -> {
                pass.resolve(world, jobs);
                renderPass.resolve(world, jobs);
            }
            case SCHEDULE ->
                renderPass
                        .schedule(world, jobs, pass.schedule(world, jobs, JobHandle.DONE))
                        .complete();
            case LOOP -> loop.tick(1);
        }
    }

    private void compareStructure(Node node) {
        check(node, "parent", hierarchy.parent(node.id) == (node.parent == null ? Entity.NONE : node.parent.id));
        long child = hierarchy.firstChild(node.id);
        for (Node expected : node.children) {
            check(node, "children", child == expected.id);
            child = hierarchy.nextSibling(child);
        }
        check(node, "child count", child == Entity.NONE && hierarchy.childCount(node.id) == node.children.size());
        check(node, "function", ComputedTransforms.of(world).isComputed(node.id) == (node.references != null));
        check(node, "transform", world.has(node.id, RenderTransform.TYPE) == (node.pose != null));
        for (int i = 0; i < RandomEdits.EXTRAS.size(); i++) {
            check(node, "components", world.has(node.id, RandomEdits.EXTRAS.get(i)) == ((node.extras >> i & 1) != 0));
        }
    }

    private void compareMatrices(Node node, Result expected) {
        Matrix4x3f matrix = transforms.worldMatrix(node.id, new Matrix4x3f());
        Matrix4x3f drawn = transforms.renderMatrix(node.id, new Matrix4x3f());
        check(node, "world matrix", new Matrix4x3d(matrix).equals(expected.world(), 1e-3));
        check(node, "render matrix", new Matrix4x3d(drawn).equals(expected.render(), 1e-3));
        check(node, "shared render matrix", expected.drawnElsewhere() || drawn.equals(matrix));
        // Fresh matrices come from the scalar kernel on this thread, so this ties every kernel and way to one result.
        if (node.position < 300) {
            check(
                    node,
                    "fresh bits",
                    transforms.freshWorldMatrix(node.id, drawn).equals(matrix));
        }
    }

    private void check(Node node, String what, boolean right) {
        if (!right) {
            throw new AssertionError(
                    "Wrong " + what + " of " + Entity.toString(node.id) + ": " + name + ", round " + round);
        }
    }

    @Override
    public void close() {
        loop.close();
    }
}
