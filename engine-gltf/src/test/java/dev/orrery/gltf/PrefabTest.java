package dev.orrery.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.animation.AnimationChain;
import dev.orrery.animation.AnimationSystem;
import dev.orrery.animation.Animators;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.SaveFormat;
import dev.orrery.ecs.World;
import dev.orrery.jobs.JobOptions;
import dev.orrery.jobs.JobScheduler;
import dev.orrery.jobs.Lane;
import dev.orrery.loop.EngineLoop;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.Names;
import dev.orrery.transform.Transforms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefabTest {
    @TempDir
    Path folder;

    private final World world = new World();
    private final Transforms transforms = Transforms.of(world);
    private final Animators animators = Animators.of(world);
    private final GltfModel robot = GltfReader.read(Models.ROBOT);

    private long find(long root, String path) {
        return Names.of(world).find(root, path);
    }

    private Vector3f placeOf(long entity) {
        return transforms.worldPosition(entity, new Vector3f());
    }

    private GltfMesh meshOf(long entity) {
        return GltfMeshes.of(world).mesh(Renderables.of(world).mesh(entity));
    }

    @Test
    void eachCopyIsPlacedAndAnimatedOnItsOwn() {
        long walker = robot.instantiate(world);
        long still = robot.instantiate(world);
        transforms.setPosition(walker, 3, 0, 0);
        animators.play(walker, "Walk");
        new AnimationSystem().advance(world, 0.5);
        assertThat(placeOf(find(walker, "Hips/Head"))).isEqualTo(new Vector3f(3, 1.25f, 0));
        assertThat(placeOf(find(still, "Hips/Head"))).isEqualTo(new Vector3f(0, 1.375f, 0));
    }

    @Test
    void aModelLoadsOnTheBackgroundLaneWhileItsWorldTicksAndIsThenSkinnedWhereItsJointsAre() {
        long camera = Cameras.of(world).create();
        Cameras.of(world).setPerspective(camera, 1, 1, 0.1f, 100, DepthRange.ZERO_TO_ONE);
        try (JobScheduler jobs = JobScheduler.create(1)) {
            EngineLoop.Builder builder = EngineLoop.builder().world(world).scheduler(jobs);
            AnimationChain.install(builder, RenderChain.install(builder));
            try (EngineLoop loop = builder.build()) {
                AtomicReference<GltfModel> loaded = new AtomicReference<>();
                var loading = jobs.schedule(
                        JobOptions.named("load").withLane(Lane.BACKGROUND),
                        () -> loaded.set(GltfReader.read(Models.ROBOT)));
                loop.tick(1);
                loading.complete();
                long root = loaded.get().instantiate(world);
                transforms.setPosition(root, 1, 0, -10);
                loop.tick(1);

                long body = find(root, "Body");
                assertThat(Cameras.of(world).drawList(camera).instanceCount()).isEqualTo(2);
                assertThat(Skins.of(world)
                                .jointMatrix(body, 3, new Matrix4x3f())
                                .getTranslation(new Vector3f()))
                        .isEqualTo(new Vector3f(1, 0, -10));
                assertThat(Renderables.of(world).worldBoundsHalfSize(body, new Vector3f()).y)
                        .isCloseTo(0.875f, within(0.01f));
            }
        }
    }

    @Test
    void morphWeightsRestAsTheFileSaysAndAreAnimatedAsFloats() throws Exception {
        long idle = robot.instantiate(world);
        long walking = robot.instantiate(world);
        GltfModel still = Models.readRobot(folder, "/animations=", "/nodes/6/weights=[0.75]");
        GltfNode visor = robot.nodes().get(2);
        animators.play(idle, "Idle");
        animators.play(walking, "Walk");
        new AnimationSystem().advance(world, 0.25);
        assertThat(robot.morphWeight(world, idle, visor, 0)).isEqualTo(0.5f);
        assertThat(animators.getFloat(idle, "Visor", 0)).isEqualTo(0.5f);
        assertThat(robot.morphWeight(world, walking, visor, 0)).isEqualTo(0.25f);
        assertThat(still.morphWeight(
                        world, still.instantiate(world), still.nodes().get(2), 0))
                .isEqualTo(0.75f);
    }

    @Test
    void missingAndRepeatedNamesStillMoveTheRightNodes() throws Exception {
        GltfModel model = Models.readArm(
                folder,
                "/nodes=[{'name':'a','children':[1,2,3]},{'name':'a','translation':[1,0,0]},{'name':'a#1'},{}]",
                "/animations/1/name=",
                "/animations/2/name='swing'");
        assertThat(model.nodes()).extracting(GltfNode::target).containsExactly("a", "a#1#1", "a#1", "#3");
        assertThat(model.clips().names()).containsExactly("swing", "#1", "swing#2");
        assertThat(Models.world(model, 2, 2).get(0)[12]).isZero();
        assertThat(Models.world(model, 2, 2).get(1)[12]).isEqualTo(3);
    }

    @Test
    void modelsInOneWorldNeverShareAMeshKey() {
        GltfModel other = GltfReader.read(Models.ROBOT);
        long first = find(robot.instantiate(world), "Body");
        long second = find(other.instantiate(world), "Body");
        assertThat(meshOf(first)).isSameAs(robot.meshes().get(1));
        assertThat(meshOf(second)).isSameAs(other.meshes().get(1));
        assertThat(meshOf(find(robot.instantiate(world), "Visor")))
                .isSameAs(robot.meshes().get(0));
        assertThat(GltfMeshes.of(world).mesh(7)).isNull();
    }

    @Test
    void aRemovedModelsKeysGoToTheNextThatFitsThem() throws Exception {
        GltfMeshes meshes = GltfMeshes.of(world);
        GltfModel small = Models.readRobot(folder, "/nodes/7/mesh=");
        int freed = meshes.add(small);
        int kept = meshes.add(robot);
        meshes.remove(small);
        assertThat(meshes.mesh(freed)).isNull();
        assertThat(meshes.add(GltfReader.read(Models.ROBOT))).isEqualTo(kept - 2);
        assertThat(meshes.add(small)).isEqualTo(freed);
        assertThat(meshes.mesh(kept + 1)).isSameAs(robot.meshes().get(1));
    }

    @Test
    void instancesAreDrawnUnderTheirNodeInItsPlaceAndItsChildrenAreNotRepeated() throws Exception {
        GltfModel model = Models.readRobot(
                folder,
                Models.robotWith(
                        Models.floats(1, 2, 3, 4, 5, 6, 0, 0, 0, 1, 0, 0, 2, 0),
                        "/animations=",
                        "/accessors/9={'bufferView':'DATA','componentType':5126,'count':2,'type':'VEC3'}",
                        "/accessors/10={'bufferView':'DATA','byteOffset':24,'componentType':5126,'count':2,'type':'VEC4'}",
                        "/scenes/0/nodes=[0]",
                        "/skins=",
                        "/nodes=[{'mesh':1,'scale':[10,10,10],'children':[1],'extensions':{'EXT_mesh_gpu_instancing':"
                                + "{'attributes':{'TRANSLATION':9,'ROTATION':10,'SCALE':9}}}},{'mesh':1}]"));
        List<Vector3f> tips = new ArrayList<>();
        model.instantiate(world, (node, entity) -> {
            if (node.mesh() != null) {
                tips.add(transforms.pointToWorld(entity, new Vector3f(1, 0, 0), new Vector3f()));
            }
        });
        assertThat(tips).containsExactly(new Vector3f(20, 20, 30), new Vector3f(0, 50, 60), new Vector3f(10, 0, 0));
    }

    @Test
    void aSavedCopyGoesOnInMidFadeAndShowsItsMeshesInAWorldWhereItsKeysAreTaken() throws IOException {
        World first = new World();
        long saved = robot.instantiate(first);
        Animators.of(first).play(saved, "Idle");
        Animators.of(first).crossFade(saved, "Walk", 1);
        new AnimationSystem().advance(first, 0.25);
        byte[] save = robot.register(SaveFormat.builder(), "robot").build().toBytes(first, new long[] {saved});

        GltfModel again = GltfReader.read(Models.ROBOT);
        long bystander = robot.instantiate(world);
        long loaded = again.register(SaveFormat.builder(), "robot").build().load(world, save)[0];
        new AnimationSystem().advance(first, 0.25);
        new AnimationSystem().advance(world, 0.25);

        assertThat(placeOf(find(loaded, "Head")))
                .isEqualTo(Transforms.of(first).worldPosition(Names.of(first).find(saved, "Head"), new Vector3f()))
                .isNotEqualTo(placeOf(find(bystander, "Head")));
        GltfMesh body = meshOf(find(bystander, "Body"));
        assertThat(meshOf(find(loaded, "Body")))
                .isSameAs(again.meshes().get(robot.meshes().indexOf(body)));
        assertThat(Skins.of(world).joint(find(loaded, "Body"), 0)).isEqualTo(find(loaded, "Hips"));
    }

    @Test
    void aMeshIsNotSavedWithoutItsModelsNameNorLoadedFromAModelThatLacksIt() throws IOException {
        long prop = transforms.create();
        Renderables.of(world).add(prop, GltfMeshes.of(world).add(robot));
        assertThatThrownBy(() -> SaveFormat.builder().build().toBytes(world))
                .hasMessageContainingAll("GltfModel", "no name");

        byte[] save = robot.register(SaveFormat.builder(), "robot").build().toBytes(world);
        SaveFormat other = GltfReader.read(Models.ARM)
                .register(SaveFormat.builder(), "robot")
                .build();
        assertThatThrownBy(() -> other.load(world, save)).hasMessageContaining("no longer has");
        assertThat(world.entityCount()).isOne();
    }

    @Test
    void aCopyThatIsMadeIntoAPrefabShowsItsMeshesInTheNextWorld() {
        World prefabs = new World();
        GltfMeshes.of(prefabs).add(GltfReader.read(Models.ROBOT));
        long armed = robot.instantiate(prefabs);
        long sword = Transforms.of(prefabs).create(Names.of(prefabs).find(armed, "Head"));
        Names.of(prefabs).set(sword, "Sword");
        Renderables.of(prefabs).add(sword, 7);

        long copy = Hierarchy.of(world).instantiate(prefabs, armed);

        assertThat(meshOf(find(copy, "Body"))).isNotNull().isSameAs(meshOf(find(robot.instantiate(world), "Body")));
        assertThat(Renderables.of(world).mesh(find(copy, "Sword"))).isEqualTo(7);
    }
}
