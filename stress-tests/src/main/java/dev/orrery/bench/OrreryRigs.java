package dev.orrery.bench;

import dev.orrery.animation.AnimationChain;
import dev.orrery.animation.Animators;
import dev.orrery.animation.Clip;
import dev.orrery.animation.ClipSet;
import dev.orrery.animation.Interpolation;
import dev.orrery.animation.Skin;
import dev.orrery.animation.Skins;
import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.Names;
import dev.orrery.transform.Transforms;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Rigs in Orrery, all in view, on two threads. A tick also fits their bounds, culls them and fills a draw list. */
final class OrreryRigs implements AutoCloseable {
    final EngineLoop loop;

    private final World world = new World();
    private final Animators animators = Animators.of(world);
    private final Skins skins = Skins.of(world);
    private final long[] rigs;
    private final boolean fading;
    private int ticks;

    OrreryRigs(int count, boolean fading) {
        this.fading = fading;
        World prefabs = new World();
        long prefab = prefab(prefabs);
        rigs = new long[count];
        Arrays.setAll(rigs, rig -> Hierarchy.of(world).instantiate(prefabs, prefab));
        start(0, 0);
        Cameras cameras = Cameras.of(world);
        cameras.setOrthographic(cameras.create(), 10, 10, -10, 10, DepthRange.ZERO_TO_ONE);
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(1);
        AnimationChain.install(builder, RenderChain.install(builder));
        loop = builder.build();
    }

    private static long prefab(World world) {
        Transforms transforms = Transforms.of(world);
        long root = transforms.create();
        long[] bones = new long[RigScript.BONES];
        float[] inverseBinds = new float[16 * bones.length];
        for (int bone = 0; bone < bones.length; bone++) {
            bones[bone] = transforms.create(bone == 0 ? root : bones[RigScript.parent(bone)]);
            Names.of(world).set(bones[bone], RigScript.name(bone));
            for (int diagonal = 0; diagonal < 16; diagonal += 5) {
                inverseBinds[16 * bone + diagonal] = 1;
            }
            inverseBinds[16 * bone + 13] = RigScript.unbind(bone);
        }
        Animators.of(world).add(root, ClipSet.of(clip(0), clip(1)));
        Renderables.of(world).add(root, 0);
        Skins.of(world).add(root, Skin.of(inverseBinds, new Vector3f(-1), new Vector3f(1)), bones);
        return root;
    }

    private static Clip clip(int clip) {
        Clip.Builder builder = Clip.builder(RigScript.CLIPS[clip]);
        float[] times = new float[RigScript.KEYS];
        float[] positions = new float[3 * times.length];
        float[] rotations = new float[4 * times.length];
        for (int bone = 0; bone < RigScript.BONES; bone++) {
            for (int key = 0; key < times.length; key++) {
                times[key] = RigScript.time(key);
                Vector3f p = RigScript.position(clip, bone, key);
                Quaternionf q = RigScript.rotation(clip, bone, key);
                System.arraycopy(new float[] {p.x, p.y, p.z}, 0, positions, 3 * key, 3);
                System.arraycopy(new float[] {q.x, q.y, q.z, q.w}, 0, rotations, 4 * key, 4);
            }
            builder.position(RigScript.name(bone), Interpolation.LINEAR, times, positions)
                    .rotation(RigScript.name(bone), Interpolation.LINEAR, times, rotations);
        }
        return builder.build();
    }

    private void start(int clip, float fadeSeconds) {
        for (int rig = 0; rig < rigs.length; rig++) {
            animators.crossFade(rigs[rig], RigScript.CLIPS[clip], fadeSeconds);
            animators.seek(rigs[rig], RigScript.offset(rig));
        }
    }

    void tick() {
        if (fading && ticks % RigScript.FADE_TICKS == 0) {
            start((ticks / RigScript.FADE_TICKS + 1) % 2, RigScript.FADE_SECONDS);
        }
        ticks++;
        loop.tick((long) (RigScript.TICK_SECONDS * 1e9));
    }

    float palette(int rig, int bone, int column, int row) {
        return skins.palette().get(12 * (skins.paletteOffset(rigs[rig]) + bone) + 3 * column + row);
    }

    @Override
    public void close() {
        loop.close();
    }
}
