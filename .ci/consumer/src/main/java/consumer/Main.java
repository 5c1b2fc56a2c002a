package consumer;

import dev.orrery.animation.AnimationSystem;
import dev.orrery.animation.Animators;
import dev.orrery.ecs.World;
import dev.orrery.gltf.GltfMesh;
import dev.orrery.gltf.GltfMeshes;
import dev.orrery.gltf.GltfModel;
import dev.orrery.gltf.GltfReader;
import dev.orrery.jobs.JobHandle;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.Lane;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.motion.Interpolated;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.DrawList;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Names;
import dev.orrery.transform.TransformSystem;
import dev.orrery.transform.Transforms;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.joml.Matrix4x3f;
import org.joml.Quaternionf;

/** Uses each library as another project would, and prints what came of it. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        for (Class<?> type : List.of(JobScheduler.class, World.class, Transforms.class, GltfReader.class)) {
            Module module = type.getModule();
            System.out.println("module: " + (module.isNamed() ? module.getDescriptor().toNameAndVersion() : "none"));
        }
        System.out.println("kernel: " + new TransformSystem().kernel());
        useEveryLane();
        resolveMatrices();
        drawAFrame();
        playAModel(Path.of(arguments[0]));
    }

    private static void useEveryLane() {
        try (JobScheduler jobs = JobScheduler.create(2)) {
            long[] numbers = new long[100_000];
            JobOptions background = JobOptions.named("fill").withLane(Lane.BACKGROUND);
            JobOptions main = JobOptions.named("print").withLane(Lane.MAIN);

            JobHandle filled = jobs.schedule(background, () -> Arrays.setAll(numbers, i -> i), JobHandle.DONE);
            JobHandle doubled = jobs.scheduleParallel(numbers.length, (from, to) -> {
                for (int i = from; i < to; i++) {
                    numbers[i] *= 2;
                }
            }, filled);
            jobs.schedule(main, () -> {
                System.out.println("sum: " + Arrays.stream(numbers).sum() + " on " + Thread.currentThread().getName());
            }, doubled).complete();
        }
    }

    private static void resolveMatrices() {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        long sun = transforms.create();
        long planet = transforms.create();
        Hierarchy.of(world).setParent(planet, sun);
        transforms.setPosition(sun, 10, 1, 2);
        transforms.setRotation(sun, new Quaternionf().rotationZ((float) Math.PI / 2));
        transforms.setScale(sun, 2, 2, 2);
        transforms.setPosition(planet, 0, 3, 0);

        new TransformSystem().resolve(world);
        print("planet", transforms.worldMatrix(planet, new Matrix4x3f()));
        Hierarchy.of(world).setParentKeepingWorld(planet, transforms.create());
        new TransformSystem().resolve(world);
        print("reparented", transforms.worldMatrix(planet, new Matrix4x3f()));
    }

    private static void drawAFrame() {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        long ship = world.create(Interpolated.TYPE);
        transforms.setPosition(ship, 0, 0, 0); // where its first step starts
        // Enough crates for the stages to run as jobs. Every other one is behind the camera.
        for (int i = 0; i < 6_000; i++) {
            long crate = transforms.create();
            Hierarchy.of(world).setParent(crate, ship);
            transforms.setPosition(crate, 1, 2, i % 2 == 0 ? -10 : 10);
            Renderables.of(world).add(crate, 7);
        }
        Cameras cameras = Cameras.of(world);
        long camera = cameras.create();
        cameras.setPerspective(camera, 1, 16f / 9, 0.1f, 500, DepthRange.NEGATIVE_ONE_TO_ONE);

        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(2).fixedRate(50);
        RenderChain.install(builder.add(new Thruster(transforms, ship)));
        try (EngineLoop loop = builder.build()) {
            loop.tick(25_000_000); // One step and a quarter.
        }

        DrawList list = cameras.drawList(camera);
        System.out.println("drawn: " + list.instanceCount() + " of mesh " + list.batchMesh(0));
        System.out.println("first instance's x: " + list.matrices().get(9));
        print("simulated crate", transforms.worldMatrix(list.entity(0), new Matrix4x3f()));
        print("drawn crate", transforms.renderMatrix(list.entity(0), new Matrix4x3f()));
    }

    private static void playAModel(Path file) {
        World world = new World();
        GltfModel model = GltfReader.read(file);
        long robot = model.instantiate(world);
        Transforms.of(world).setPosition(robot, 3, 0, 0);
        Animators.of(world).play(robot, "Idle");
        Animators.of(world).crossFade(robot, "Walk", 1);
        new AnimationSystem().advance(world, 0.5);
        new TransformSystem().resolve(world);

        long head = Names.of(world).find(robot, "Hips/Head");
        GltfMesh body = GltfMeshes.of(world).mesh(Renderables.of(world).mesh(Names.of(world).find(robot, "Body")));
        System.out.println("clips: " + model.clips().names());
        print("head halfway through a fade", Transforms.of(world).worldMatrix(head, new Matrix4x3f()));
        System.out.println("vertices of the body: " + body.primitives().get(0).vertexCount());
    }

    private static void print(String name, Matrix4x3f matrix) {
        System.out.printf(Locale.ROOT, "%s: %.2f %.2f %.2f%n", name, matrix.m30(), matrix.m31(), matrix.m32());
    }

    private record Thruster(Transforms transforms, long ship) implements EngineSystem {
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
            return context.jobs().schedule(() -> transforms.setPosition(ship, 2, 0, 0), dependency);
        }
    }
}
