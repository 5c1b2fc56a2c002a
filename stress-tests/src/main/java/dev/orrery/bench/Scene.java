package dev.orrery.bench;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The shape of a hierarchy: each node's parent, which is an earlier node, or -1. */
final class Scene {
    static final List<String> NAMES = List.of("flat", "crowd", "tree", "random", "wide", "binary", "chain", "small");

    private static final int MILLION = 1_000_000;

    final int[] parents;

    private Scene(int[] parents) {
        this.parents = parents;
    }

    /** Returns a scene, cut off after at most that many nodes. */
    static Scene named(String name, int limit) {
        SplittableRandom random = new SplittableRandom(1);
        int[] parents = switch (name) {
            case "flat" -> generate(MILLION, limit, i -> -1);
            case "crowd" -> crowd(Math.min(MILLION, limit)).parents;
            case "tree" -> generate(MILLION, limit, i -> Math.floorDiv(i - 1, 4));
            case "random" -> generate(MILLION, limit, i -> i < Math.min(MILLION, limit) / 100 ? -1 : random.nextInt(i));
            case "wide" -> generate(250_501, limit, i -> i == 0 ? -1 : i <= 500 ? 0 : 1 + (i - 501) / 500);
            case "binary" -> generate(262_143, limit, i -> Math.floorDiv(i - 1, 2));
            case "chain" -> generate(2_500, limit, i -> i - 1);
            case "small" -> crowd(100).parents;
            default -> throw new IllegalArgumentException("No scene is called " + name + ". Use one of " + NAMES);
        };
        return new Scene(parents);
    }

    static Scene named(String name) {
        return named(name, Integer.MAX_VALUE);
    }

    /** Returns rigs of 50 bones, created rig by rig. */
    static Scene crowd(int nodes) {
        int[] rig = new int[50];
        int next = limb(rig, 0, -1, 6);
        for (int side = 0; side < 2; side++) {
            next = limb(rig, next, 0, 3);
            next = limb(rig, next, 3, 4);
            for (int finger = 0, hand = next - 1; finger < 5; finger++) {
                next = limb(rig, next, hand, 3);
            }
        }
        return new Scene(generate(nodes, nodes, i -> i % 50 == 0 ? -1 : i - i % 50 + rig[i % 50]));
    }

    private static int limb(int[] rig, int first, int parent, int bones) {
        for (int i = 0; i < bones; i++) {
            rig[first + i] = i == 0 ? parent : first + i - 1;
        }
        return first + bones;
    }

    private static int[] generate(int count, int limit, IntUnaryOperator parentOf) {
        int[] parents = new int[Math.min(count, limit)];
        Arrays.setAll(parents, parentOf);
        return parents;
    }

    int size() {
        return parents.length;
    }

    int[] roots() {
        return IntStream.range(0, size()).filter(i -> parents[i] < 0).toArray();
    }

    int[] leaves() {
        BitSet inner = new BitSet();
        Arrays.stream(parents).filter(parent -> parent >= 0).forEach(inner::set);
        return IntStream.range(0, size()).filter(i -> !inner.get(i)).toArray();
    }
}
