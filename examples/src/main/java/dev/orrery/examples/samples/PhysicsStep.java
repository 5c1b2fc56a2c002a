package dev.orrery.examples.samples;

import com.bulletphysics.collision.broadphase.DbvtBroadphase;
import com.bulletphysics.collision.dispatch.CollisionDispatcher;
import com.bulletphysics.collision.dispatch.DefaultCollisionConfiguration;
import com.bulletphysics.collision.shapes.BoxShape;
import com.bulletphysics.collision.shapes.StaticPlaneShape;
import com.bulletphysics.dynamics.DiscreteDynamicsWorld;
import com.bulletphysics.dynamics.RigidBody;
import com.bulletphysics.dynamics.constraintsolver.SequentialImpulseConstraintSolver;
import com.bulletphysics.linearmath.Transform;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.motion.PoseWriteBack;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.nio.FloatBuffer;
import javax.vecmath.Quat4f;
import javax.vecmath.Vector3f;

/** Steps JBullet in the fixed step, with a spinning unit cube for each entity, and writes the poses back. */
final class PhysicsStep implements EngineSystem {
    private final DiscreteDynamicsWorld physics;
    private final long[] entities;
    private final RigidBody[] bodies;
    private final PoseWriteBack writeBack;
    private final FloatBuffer poses;
    private final Transform pose = new Transform();
    private final Quat4f rotation = new Quat4f();

    PhysicsStep(World world, long[] entities) {
        this.entities = entities;
        writeBack = new PoseWriteBack(world);
        poses = FloatBuffer.allocate(entities.length * PoseWriteBack.FLOATS);

        DefaultCollisionConfiguration configuration = new DefaultCollisionConfiguration();
        physics = new DiscreteDynamicsWorld(
                new CollisionDispatcher(configuration),
                new DbvtBroadphase(),
                new SequentialImpulseConstraintSolver(),
                configuration);
        physics.addRigidBody(new RigidBody(0, null, new StaticPlaneShape(new Vector3f(0, 1, 0), 0)));

        BoxShape cube = new BoxShape(new Vector3f(0.5f, 0.5f, 0.5f));
        Vector3f inertia = new Vector3f();
        cube.calculateLocalInertia(1, inertia);
        bodies = new RigidBody[entities.length];
        for (int i = 0; i < bodies.length; i++) {
            var start = Transforms.of(world).worldPosition(entities[i], new org.joml.Vector3f());
            pose.setIdentity();
            pose.origin.set(start.x, start.y, start.z);
            bodies[i] = new RigidBody(1, null, cube, inertia);
            bodies[i].setCenterOfMassTransform(pose);
            bodies[i].setAngularVelocity(new Vector3f(1, 2, 3));
            physics.addRigidBody(bodies[i]);
        }
    }

    @Override
    public Phase phase() {
        return Phase.FIXED_UPDATE;
    }

    @Override
    public SystemAccess access() {
        return SystemAccess.builder().write(LocalTransform.TYPE).build();
    }

    @Override
    public JobHandle update(SystemContext context, JobHandle dependency) {
        // With no substeps, JBullet takes exactly this step and leaves the interpolation to the loop.
        physics.stepSimulation((float) context.time().deltaSeconds(), 0);
        poses.clear();
        for (RigidBody body : bodies) {
            body.getWorldTransform(pose).getRotation(rotation);
            poses.put(pose.origin.x).put(pose.origin.y).put(pose.origin.z);
            poses.put(rotation.x).put(rotation.y).put(rotation.z).put(rotation.w);
        }
        writeBack.write(entities, poses, entities.length, context.jobs());
        return dependency;
    }
}
