package dev.orrery.animation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.ecs.World;
import dev.orrery.transform.Hierarchy;
import dev.orrery.transform.Names;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.List;

/** A world with one character: hips, with a leg and a spine, and an arm on the spine. */
final class Puppet {
    static final List<String> BONES = List.of("hips", "leg", "spine", "arm");

    final World world = new World();
    final Transforms transforms = Transforms.of(world);
    final Hierarchy hierarchy = Hierarchy.of(world);
    final Names names = Names.of(world);
    final Animators animators = Animators.of(world);
    final AnimationSystem system = new AnimationSystem();
    final long root = transforms.create();
    final long hips = bone(root, "hips");
    final long leg = bone(hips, "leg");
    final long spine = bone(hips, "spine");
    final long arm = bone(spine, "arm");

    Puppet() {}

    Puppet(ClipSet clips) {
        animators.add(root, clips);
    }

    Puppet(Clip... clips) {
        this(ClipSet.of(clips));
    }

    static float[] floats(double... values) {
        float[] floats = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            floats[i] = (float) values[i];
        }
        return floats;
    }

    /** Starts a clip in which a bone goes steadily along X from zero. */
    static Clip.Builder slide(String clip, String bone, double seconds, double distance) {
        return Clip.builder(clip)
                .position(bone, Interpolation.LINEAR, floats(0, seconds), floats(0, 0, 0, distance, 0, 0));
    }

    long bone(long parent, String name) {
        long bone = transforms.create(parent);
        names.set(bone, name);
        transforms.setPosition(bone, 0, 1, 0);
        return bone;
    }

    void advance(double seconds) {
        system.advance(world, seconds);
    }

    float[] pose(long entity) {
        return transforms.pose(entity, new float[10], 0);
    }

    float x(long entity) {
        return pose(entity)[0];
    }

    void assertPose(String bone, Pose expected) {
        float[] found = pose(names.find(root, bone));
        assertThat(found).as(bone).containsExactly(expected.floatsNear(found), within(3e-6f));
    }

    /** Returns the poses of a whole character. */
    List<Float> bits(long character) {
        List<Float> bits = new ArrayList<>();
        for (long e = character; e != 0; e = hierarchy.nextInSubtree(character, e)) {
            for (float value : pose(e)) {
                bits.add(value);
            }
        }
        return bits;
    }

    static List<String> drain(AnimationEvents events) {
        List<String> names = new ArrayList<>();
        while (events.next()) {
            names.add(events.name());
        }
        return names;
    }
}
