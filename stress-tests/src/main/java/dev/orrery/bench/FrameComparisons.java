package dev.orrery.bench;

import dev.orrery.ecs.World;
import dev.orrery.loop.EngineLoop;
import dev.orrery.render.Cameras;
import dev.orrery.render.DepthRange;
import dev.orrery.render.RenderChain;
import dev.orrery.render.Renderables;
import dev.orrery.transform.Transforms;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The line-ups that measure whole frames, from the game's writes to a filled instance buffer. */
final class FrameComparisons {
    static final String ORRERY = TransformComparisons.ORRERY;
    static final String JOML = "hand-written JOML";

    /** Code that runs once in a tick is fully compiled only after some 15,000 ticks. */
    private static final int COMPILING_TICKS = 18_000;

    private FrameComparisons() {}

    static List<Comparison> all() {
        List<Comparison> all = new ArrayList<>();
        for (FrameScene scene : FrameScene.ALL) {
            all.add(new Comparison(name(scene), List.of(ORRERY, JOML), false, lineup -> frame(lineup, scene)));
        }
        all.add(new Comparison("frame-workers", List.of("15", "1"), false, FrameComparisons::workers));
        all.add(new Comparison("frame-still", List.of("200000", "2000"), false, FrameComparisons::still));
        return all;
    }

    static String name(FrameScene scene) {
        return "frame-" + scene.name();
    }

    /** Ticks both, and throws unless they draw the same in each tick. Returns the number of instances compared. */
    static int checkAgreement(OrreryFrame orrery, JomlFrame peer, int ticks) {
        int compared = 0;
        for (int tick = 0; tick < ticks; tick++) {
            orrery.tick();
            peer.tick();
            Sight sight = orrery.sight();
            sight.checkSame(peer.sight(), peer::isOnTheEdge);
            compared += sight.count();
        }
        return compared;
    }

    private static void frame(Lineup lineup, FrameScene scene) {
        OrreryFrame orrery = new OrreryFrame(scene);
        lineup.onClose(orrery::close);
        JomlFrame peer = new JomlFrame(scene);
        checkAgreement(orrery, peer, 2);
        lineup.add(ORRERY, warm(orrery::tick));
        lineup.add(JOML, TransformComparisons.warm(Lineup.NOTHING, peer::tick));
    }

    /** Ticks until all of a tick's code is compiled, but for 1.5 s at least, and for about 6 s at most. */
    static Runnable warm(Runnable tick) {
        long end = System.nanoTime() + 4_500_000_000L;
        for (int i = 0; i < COMPILING_TICKS && System.nanoTime() - end < 0; i++) {
            tick.run();
        }
        return TransformComparisons.warm(Lineup.NOTHING, tick);
    }

    private static void workers(Lineup lineup) {
        for (int workers : new int[] {1, 15}) {
            OrreryFrame orrery = new OrreryFrame(FrameScene.GAME.withWorkers(workers));
            lineup.onClose(orrery::close);
            lineup.add(Integer.toString(workers), warm(orrery::tick));
        }
    }

    private static void still(Lineup lineup) {
        for (int visible : new int[] {2_000, 200_000}) {
            lineup.add(Integer.toString(visible), warm(oneMoves(lineup, visible)));
        }
    }

    /** Returns a tick in which one entity moves, under a still camera that sees them all. */
    private static Runnable oneMoves(Lineup lineup, int visible) {
        World world = new World();
        Transforms transforms = Transforms.of(world);
        SplittableRandom random = new SplittableRandom(7);
        long[] entities = new long[visible];
        for (int i = 0; i < visible; i++) {
            entities[i] = transforms.create();
            transforms.setPosition(entities[i], random.nextFloat(-400, 400), random.nextFloat(-400, 400), -1000);
            Renderables.of(world).add(entities[i], random.nextInt(FrameScript.MESHES));
        }
        Cameras cameras = Cameras.of(world);
        long camera = cameras.create();
        cameras.setPerspective(camera, FrameScript.FOV, FrameScript.ASPECT, 1, 2000, DepthRange.NEGATIVE_ONE_TO_ONE);
        EngineLoop.Builder builder = EngineLoop.builder().world(world).workers(1);
        RenderChain.install(builder);
        EngineLoop loop = builder.build();
        lineup.onClose(loop::close);
        return () -> {
            transforms.setPosition(entities[visible / 2], (float) (loop.time().tickCount() % 100), 0, -1000);
            OrreryTree.tick(loop);
            if (cameras.drawList(camera).instanceCount() != visible) {
                throw new IllegalStateException("The still camera does not see all " + visible + " entities.");
            }
        };
    }
}
