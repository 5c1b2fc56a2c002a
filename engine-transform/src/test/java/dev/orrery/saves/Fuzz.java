package dev.orrery.saves;

import dev.orrery.ecs.SaveException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.joml.Vector3d;

/**
 * Loads changed copies of the kept file, most with their length and checksum made right again. Each must be refused with no
 * trace, or give a world that ticks, and whose save loads. It takes a seed and a number of rounds.
 */
final class Fuzz {
    private static final int[] AWKWARD = {
        0,
        1,
        2,
        3,
        7,
        -1,
        1 << 20,
        31_999_999,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        0x7FC00000,
        0x7F800000,
        0x7F7FFFFF,
        0x7FEFFFFF
    };

    private Fuzz() {}

    @SuppressWarnings("SystemOut")
    public static void main(String[] arguments) throws IOException {
        Random random = new Random(Long.parseLong(arguments[0]));
        int rounds = Integer.parseInt(arguments[1]);
        byte[] good = KeptSavesTest.resource("version-1.save");
        int loaded = 0;
        Game game = new Game();
        for (int round = 0; round < rounds; round++) {
            byte[] file = good.clone();
            for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
                file = changed(file, random);
            }
            boolean sealed = random.nextInt(10) > 0;
            try {
                if (loads(game, sealed ? Handwritten.sealed(file) : file)) {
                    check(sealed || Arrays.equals(file, good), "A wrong checksum was accepted.");
                    game.tick();
                    game.tick();
                    saveAndLoad(game);
                    game.close();
                    game = new Game();
                    loaded++;
                }
            } catch (RuntimeException | IOException | Error failure) {
                throw new AssertionError("Round " + round + " failed.", failure);
            }
        }
        game.close();
        System.out.println(loaded + " loaded, " + (rounds - loaded) + " refused");
    }

    private static void saveAndLoad(Game game) throws SaveException {
        byte[] save;
        try {
            save = Game.FORMAT.toBytes(game.world);
        } catch (SaveException refused) {
            check(game.large.origin(new Vector3d()).length() > 1e38, refused.getMessage());
            return;
        }
        Game.FORMAT.load(game.world, save);
    }

    private static boolean loads(Game game, byte[] file) {
        try {
            Game.FORMAT.load(game.world, file);
            return true;
        } catch (SaveException refused) {
            check(game.world.rowVersion() == 0 && game.world.entityCount() == 0, "A refused load touched the world.");
            check(!refused.getMessage().contains("Exception"), "A check is missing: " + refused.getMessage());
            return false;
        }
    }

    private static byte[] changed(byte[] file, Random random) {
        int at = 20 + random.nextInt(file.length - 28);
        int length = Math.min(1 + random.nextInt(24), file.length - 4 - at);
        switch (random.nextInt(8)) {
            case 0, 1 -> file[at] ^= (byte) (1 << random.nextInt(8));
            case 2, 3 -> file[at] = (byte) random.nextInt(12);
            case 4, 5 ->
                ByteBuffer.wrap(file)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(at, AWKWARD[random.nextInt(AWKWARD.length)]);
            case 6 -> System.arraycopy(file, random.nextInt(file.length - length), file, at, length);
            default -> {
                System.arraycopy(file, at + length, file, at, file.length - at - length);
                return Arrays.copyOf(file, file.length - length);
            }
        }
        return file;
    }

    private static void check(boolean holds, String failure) {
        if (!holds) {
            throw new AssertionError(failure);
        }
    }
}
