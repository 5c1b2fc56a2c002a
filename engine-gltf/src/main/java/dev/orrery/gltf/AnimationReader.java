package dev.orrery.gltf;

import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.impl.v2.Animation;
import de.javagl.jgltf.impl.v2.AnimationChannel;
import de.javagl.jgltf.impl.v2.AnimationChannelTarget;
import de.javagl.jgltf.impl.v2.AnimationSampler;
import de.javagl.jgltf.impl.v2.GlTF;
import dev.orrery.animation.Clip;
import dev.orrery.animation.Interpolation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a clip of each animation, from the channels that move or morph nodes of the scene. */
final class AnimationReader {
    private final GlTF gltf;
    private final SceneTree tree;
    private final NodeReader nodes;
    private final MorphWeights weights;
    private final AccessorReader accessors;
    /** A clip copies its keys, so those that channels share count each time. */
    private final Budget tracks = newBudget();

    AnimationReader(GlTF gltf, SceneTree tree, NodeReader nodes, MorphWeights weights, BufferStore buffers) {
        this.gltf = gltf;
        this.tree = tree;
        this.nodes = nodes;
        this.weights = weights;
        accessors = new AccessorReader(gltf, buffers, newBudget());
    }

    private static Budget newBudget() {
        return new Budget("the animations", GltfReader.MAX_ANIMATION_NUMBERS, "numbers");
    }

    List<Clip> read() {
        List<Animation> declared = Defect.orEmpty(gltf.getAnimations());
        List<String> names = UniqueNames.of(declared, Animation::getName);
        List<Clip> clips = new ArrayList<>();
        for (int index = 0; index < declared.size(); index++) {
            clips.add(clip(declared.get(index), Clip.builder(names.get(index)), "animations[" + index + "]"));
        }
        return clips;
    }

    private Clip clip(Animation animation, Clip.Builder clip, String name) {
        Set<String> targets = new HashSet<>();
        List<AnimationChannel> channels = Defect.orEmpty(animation.getChannels());
        for (int index = 0; index < channels.size(); index++) {
            AnimationChannel channel = channels.get(index);
            String where = name + ".channels[" + index + "]";
            AnimationChannelTarget target = Defect.required(channel.getTarget(), where + ".target");
            String path = Defect.required(target.getPath(), where + ".target.path");
            Integer node = target.getNode();
            if (node == null) {
                continue;
            }
            Defect.element(gltf.getNodes(), "nodes", node, where + ".target.node");
            AnimationSampler sampler =
                    Defect.element(animation.getSamplers(), "samplers", channel.getSampler(), where + ".sampler");
            String property = "nodes[" + node + "]." + path;
            if (!targets.add(property)) {
                throw new Defect(name + " has two channels for " + property);
            }
            if (tree.contains(node) && (!path.equals("weights") || weightCountOf(node) > 0)) {
                addTrack(clip, node, path, sampler, name + ".samplers[" + channel.getSampler() + "]");
            }
        }
        return clip.build();
    }

    private int weightCountOf(int node) {
        return weights.atRest(nodes.targetOf(node)).length;
    }

    private void addTrack(Clip.Builder clip, int node, String path, AnimationSampler sampler, String where) {
        Interpolation interpolation = switch (requireNonNullElse(sampler.getInterpolation(), "LINEAR")) {
            case "STEP" -> Interpolation.STEP;
            case "CUBICSPLINE" -> Interpolation.CUBIC;
            default -> Interpolation.LINEAR;
        };
        String type = path.equals("weights") ? "SCALAR" : path.equals("rotation") ? "VEC4" : "VEC3";
        float[] times = accessors.read(sampler.getInput(), "SCALAR", where + ".input");
        float[] values = accessors.read(sampler.getOutput(), type, where + ".output");
        tracks.charge((long) times.length + values.length, where + " has " + times.length + " keys");

        long perKey =
                (interpolation == Interpolation.CUBIC ? 3L : 1L) * (path.equals("weights") ? weightCountOf(node) : 1);
        int outputs = accessors.count(sampler.getOutput(), where + ".output");
        if (outputs != perKey * times.length) {
            throw new Defect(where + " has " + outputs + " output values, but " + times.length + " "
                    + requireNonNullElse(sampler.getInterpolation(), "LINEAR") + " keys need " + perKey * times.length);
        }
        String target = nodes.targetOf(node);
        try {
            switch (path) {
                case "translation" -> clip.position(target, interpolation, times, values);
                case "rotation" -> clip.rotation(target, interpolation, times, values);
                case "scale" -> clip.scale(target, interpolation, times, values);
                default -> {
                    clip.floats(target, interpolation, times, values);
                    weights.markAnimated(target);
                }
            }
        } catch (IllegalArgumentException refused) {
            throw Defect.from(refused, where);
        }
    }
}
