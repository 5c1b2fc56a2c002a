package dev.orrery.examples.samples;

import dev.orrery.ecs.ComponentType;
import dev.orrery.ecs.IntColumn;
import dev.orrery.ecs.Query;
import dev.orrery.ecs.World;
import dev.orrery.ecs.WorldSnapshot;
import dev.orrery.jobs.JobHandle;
import dev.orrery.loop.EngineLoop;
import dev.orrery.loop.EngineSystem;
import dev.orrery.loop.Phase;
import dev.orrery.loop.SystemAccess;
import dev.orrery.loop.SystemContext;
import dev.orrery.motion.Motion;
import dev.orrery.motion.Smoothed;
import dev.orrery.transform.LocalTransform;
import dev.orrery.transform.Transforms;
import java.time.Duration;
import java.util.Arrays;
import org.joml.Vector3f;

/** One player's copy of a duel, for {@link RollbackSample}. Only keys and digests cross the link. */
final class Peer implements AutoCloseable {
    static final int LEFT = 1;
    static final int RIGHT = 2;
    static final int FIRE = 4;
    static final int ALL_KEYS = LEFT | RIGHT | FIRE;

    private static final Duration STEP = Duration.ofNanos(16_666_667);
    /** How many steps are remembered. A real game would wait for a peer that falls further behind. */
    private static final int WINDOW = 32;

    /** The step in which a bullet ends. */
    private static final ComponentType<IntColumn> BULLET =
            ComponentType.ints("Bullet", 1).requiring(LocalTransform.TYPE);

    /** A player's keys in a step, and the digest as an earlier step began, for which the sender had all keys. */
    record Message(int step, int keys, int settledStep, long digest) {}

    final int player;
    final World world = new World();
    final long[] ships = {world.create(Smoothed.TYPE), world.create(Smoothed.TYPE)};

    int rollbacks;
    int replayedSteps;
    int compared;
    int different;
    int soundsPlayed;

    private final Transforms transforms = Transforms.of(world);
    private final Query bullets = world.query().all(BULLET).build();
    private final Vector3f position = new Vector3f();
    private final Step[] steps = new Step[WINDOW];
    private final EngineLoop loop;

    /** The other player's keys are known up to this step. */
    private int confirmed;
    /** The first step that ran with a wrong guess. */
    private int firstWrong = Integer.MAX_VALUE;

    private int guess;
    private Message unchecked = new Message(0, 0, 0, 0);

    Peer(int player) {
        this.player = player;
        Arrays.setAll(steps, unused -> new Step());
        EngineLoop.Builder builder =
                EngineLoop.builder().world(world).workers(0).fixedStep(STEP);
        builder.add(EngineSystem.of("Duel", Phase.FIXED_UPDATE, SystemAccess.EXCLUSIVE, this::simulate));
        Motion.install(builder);
        loop = builder.build();
    }

    private Step at(int number) {
        return steps[number % WINDOW];
    }

    void receive(Message message) {
        Step step = at(message.step);
        if (message.step <= loop.time().stepCount() && step.keys[1 - player] != message.keys) {
            firstWrong = Math.min(firstWrong, message.step);
        }
        step.keys[1 - player] = message.keys;
        step.knownFor = message.step;
        while (at(confirmed + 1).knownFor == confirmed + 1) {
            guess = at(++confirmed).keys[1 - player];
        }
        unchecked = unchecked.settledStep == 0 ? message : unchecked;
    }

    /** Puts wrong guesses right, runs one step, and returns what to send. */
    Message step(int keys) {
        int last = (int) loop.time().stepCount();
        if (firstWrong <= last) {
            world.restore(at(firstWrong).before);
            loop.replay(last - firstWrong + 1);
            rollbacks++;
            firstWrong = Integer.MAX_VALUE;
        }
        at(last + 1).keys[player] = keys;
        loop.tick(STEP.toNanos());

        int settled = Math.min(confirmed, last) + 1;
        if (unchecked.settledStep != 0 && unchecked.settledStep <= settled) {
            compared++;
            different += at(unchecked.settledStep).digest == unchecked.digest ? 0 : 1;
            unchecked = new Message(0, 0, 0, 0);
        }
        return new Message(last + 1, keys, settled, at(settled).digest);
    }

    /** A replay comes through here too, and so renews the snapshots and digests of its steps. */
    private JobHandle simulate(SystemContext context, JobHandle dependency) {
        int number = (int) context.time().stepCount();
        boolean replaying = context.time().isReplaying();
        Step step = at(number);
        world.snapshot(step.before);
        step.digest = world.digest();
        if (step.knownFor != number) {
            step.keys[1 - player] = guess;
        }
        replayedSteps += replaying ? 1 : 0;

        bullets.forEach((chunk, rows) -> {
            for (int row = 0; row < chunk.size(); row++) {
                long bullet = chunk.entity(row);
                transforms.setPosition(
                        bullet, transforms.position(bullet, position).add(0, 0, -0.5f));
                if (chunk.read(BULLET).get(row, 0) == number) {
                    context.commands().destroy(bullet);
                }
            }
        });
        for (int who = 0; who < ships.length; who++) {
            int keys = step.keys[who];
            float sideways = ((keys & RIGHT) != 0 ? 0.1f : 0) - ((keys & LEFT) != 0 ? 0.1f : 0);
            transforms.setPosition(
                    ships[who], transforms.position(ships[who], position).add(sideways, 0, 0));
            if ((keys & FIRE) != 0 && number % 4 == 0) {
                long bullet = world.create(BULLET);
                world.setInt(bullet, BULLET, 0, number + 30);
                transforms.setPosition(bullet, position);
                soundsPlayed += replaying ? 0 : 1;
            }
        }
        return dependency;
    }

    @Override
    public void close() {
        loop.close();
    }

    private static final class Step {
        final WorldSnapshot before = new WorldSnapshot();
        final int[] keys = new int[2];
        long digest;
        /** The number of the step, once the other player's keys for it have come. */
        int knownFor;
    }
}
