package dev.orrery.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.ecs.Entity;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SpineTest {
    @Test
    void aSunAndItsPlanetGoFromCreationThroughATickToDestruction() {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        Hierarchy hierarchy = Hierarchy.of(world);

        long sun = transforms.create();
        long planet = transforms.create();
        hierarchy.setParent(planet, sun);
        transforms.setPosition(sun, 10, 0, 0);
        transforms.setRotation(sun, new Quaternionf());
        transforms.setScale(sun, 1, 1, 1);
        transforms.setPosition(planet, 0, 5, 0);

        TransformSystem pass = new TransformSystem();
        pass.resolve(world);
        Matrix4x3f matrix = transforms.worldMatrix(planet, new Matrix4x3f());
        int computed = pass.resolvedCount();

        EngineSystem mover = new EngineSystem() {
            @Override
            public Phase phase() {
                return Phase.UPDATE;
            }

            @Override
            public SystemAccess access() {
                return SystemAccess.builder().write(LocalTransform.TYPE).build();
            }

            @Override
            public JobHandle update(SystemContext context, JobHandle dependency) {
                return context.jobs().schedule(() -> transforms.setPosition(sun, 20, 0, 0), dependency);
            }
        };
        try (EngineLoop loop = EngineLoop.builder()
                .world(world)
                .workers(1)
                .add(mover)
                .add(pass)
                .build()) {
            loop.tick(16_666_667L);
        }
        hierarchy.setParentKeepingWorld(planet, Entity.NONE);
        world.destroy(sun);
        boolean alive = world.isAlive(planet);

        assertThat(matrix).isEqualTo(new Matrix4x3f().translation(10, 5, 0));
        assertThat(computed).isEqualTo(2);
        assertThat(alive).isTrue();
        assertThat(transforms.position(planet, new Vector3f())).isEqualTo(new Vector3f(20, 5, 0));
        assertThat(transforms.worldMatrix(planet, matrix).m30()).isEqualTo(20);
    }
}
