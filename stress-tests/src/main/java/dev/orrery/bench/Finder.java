package dev.orrery.bench;

import java.util.SplittableRandom;

/** One implementation of spatial queries, over the unit boxes of a frame. All but the props move. */
abstract class Finder {
    static final int BATCH = 1000;
    static final float RAY_LENGTH = 100;
    static final float RADIUS = 20;
    static final int NEIGHBOURS = 8;

    /** Enough that a large world's queries do not all stay in the cache. */
    private static final int PLACES = 64 * BATCH;

    /** The kinds of query. Each gives one number, by which implementations are compared. */
    enum Kind {
        /** The distance to the first hit along the ground, or -1. */
        RAY("Ray"),
        /** The number of boxes. */
        SPHERE("Sphere"),
        /** The distance to the last. */
        NEAREST("8 nearest");

        final String title;

        Kind(String title) {
            this.title = title;
        }
    }

    private static final Kind[] KINDS = Kind.values();

    /** Where each box is now. */
    final float[] x;

    final float[] z;
    final int firstMover;

    /** Keeps the compiler from dropping a query. */
    double sum;

    private final FrameScript script;
    private final float[] places = new float[4 * PLACES];
    private int next;

    Finder(FrameScene scene) {
        script = new FrameScript(scene);
        x = script.x.clone();
        z = script.z.clone();
        firstMover = scene.props();
        SplittableRandom random = new SplittableRandom(11);
        for (int at = 0; at < places.length; at += 4) {
            double angle = random.nextDouble(2 * Math.PI);
            places[at] = random.nextFloat(-0.5f, 0.5f) * scene.side();
            places[at + 1] = random.nextFloat(-0.5f, 0.5f) * scene.side();
            places[at + 2] = (float) Math.cos(angle);
            places[at + 3] = (float) Math.sin(angle);
        }
    }

    abstract double ray(float fromX, float fromZ, float towardX, float towardZ);

    abstract int sphere(float atX, float atZ);

    abstract double nearest(float atX, float atZ);

    /** Takes in a box's new place, while the arrays still hold the old one. */
    abstract void move(int box, float toX, float toZ);

    void endMoves() {}

    /** Asks at the next place. */
    final double ask(Kind kind) {
        int at = next;
        next = (next + 4) % places.length;
        return switch (kind) {
            case RAY -> ray(places[at], places[at + 1], places[at + 2], places[at + 3]);
            case SPHERE -> sphere(places[at], places[at + 1]);
            case NEAREST -> nearest(places[at], places[at + 1]);
        };
    }

    final void askBatch(Kind kind) {
        for (int i = 0; i < BATCH; i++) {
            sum += ask(kind);
        }
    }

    /** Makes a tick's moves, and then a batch of queries, a third of each kind. */
    final void tick() {
        script.advance();
        for (int box = firstMover; box < x.length; box++) {
            float toX = script.x[box] + script.moverX;
            float toZ = script.z[box] + script.moverZ;
            move(box, toX, toZ);
            x[box] = toX;
            z[box] = toZ;
        }
        endMoves();
        for (int i = 0; i < BATCH; i++) {
            sum += ask(KINDS[i % KINDS.length]);
        }
    }

    /** For the peers: returns the square of the distance from a point to a box. */
    final double squaredGap(int box, float atX, float atZ) {
        double gapX = Math.max(Math.abs((double) x[box] - atX) - 0.5, 0);
        double gapZ = Math.max(Math.abs((double) z[box] - atZ) - 0.5, 0);
        return gapX * gapX + gapZ * gapZ;
    }

    /** For the peers: returns where a ray along the ground enters a box, or infinity. */
    final double enter(int box, float fromX, float fromZ, float towardX, float towardZ) {
        double middleX = ((double) x[box] - fromX) / towardX;
        double middleZ = ((double) z[box] - fromZ) / towardZ;
        double spanX = 0.5 / Math.abs(towardX);
        double spanZ = 0.5 / Math.abs(towardZ);
        double in = Math.max(Math.max(middleX - spanX, middleZ - spanZ), 0);
        return in <= Math.min(middleX + spanX, middleZ + spanZ) ? in : Double.POSITIVE_INFINITY;
    }
}
