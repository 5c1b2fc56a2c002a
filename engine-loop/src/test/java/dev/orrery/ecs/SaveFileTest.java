package dev.orrery.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveFileTest {
    private static final ComponentType<FloatColumn> HEALTH = ComponentType.floats("Health", 1);

    private final SaveFormat format =
            SaveFormat.builder().component("health", HEALTH).build();
    private final World world = new World();
    private final long entity = world.create(HEALTH);

    @TempDir
    private Path folder;

    private Path file;
    private byte[] good;

    @BeforeEach
    void saveOnce() throws IOException {
        file = folder.resolve("game.save");
        format.save(world, file);
        good = Files.readAllBytes(file);
    }

    private void assertRefused(String words) {
        assertThatThrownBy(() -> format.load(world, file))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll(file.toString(), words);
        assertThat(world.entityCount()).isOne();
    }

    private void assertRefused(byte[] bytes, String words) throws IOException {
        Files.write(file, bytes);
        assertRefused(words);
    }

    @Test
    void aLargerSaveReplacesTheFileAndLeavesNoOther() throws IOException {
        for (int i = 1; i < 100_000; i++) {
            world.setFloat(world.create(HEALTH), HEALTH, 0, (float) i);
        }
        format.save(world, file);
        World other = new World();
        assertThat(other.getFloat(format.load(other, file)[99_999], HEALTH, 0)).isEqualTo(99_999);
        assertThat(folder.toFile().list()).containsExactly("game.save");
    }

    @Test
    void anEmptyWorldIsSavedToo() throws IOException {
        format.save(new World(), file);
        assertThat(format.load(world, file)).isEmpty();
    }

    @Test
    void aFailedSaveLeavesTheOldFileWhole() {
        world.setFloat(entity, HEALTH, 0, Float.NaN);
        assertThatIOException().isThrownBy(() -> format.save(world, file));
        assertThat(file).hasBinaryContent(good);
    }

    @Test
    void aSaveThatFailsWhileWritingLeavesTheOldFileWholeAndNoOther() {
        world.create(HEALTH);
        // The file's channel closes itself when an interrupted thread writes.
        Thread.currentThread().interrupt();
        try {
            assertThatIOException().isThrownBy(() -> format.save(world, file));
        } finally {
            Thread.interrupted();
        }
        assertThat(file).hasBinaryContent(good);
        assertThat(folder.toFile().list()).containsExactly("game.save");
    }

    @Test
    void aFolderOrAMissingOneIsRefusedByTheGivenPath() {
        assertThatIOException().isThrownBy(() -> format.save(world, folder)).withMessageContaining("plain file");
        assertThatIOException().isThrownBy(() -> format.load(world, folder)).withMessageContaining("plain file");
        assertThatIOException()
                .isThrownBy(() -> format.save(world, folder.resolve("none/slot.save")))
                .withMessageContainingAll("slot.save", "folder does not exist");
    }

    @Test
    void savingThroughALinkKeepsItAndThePermissions() throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("latest"), file);
        world.create(HEALTH);
        format.save(world, link);
        assertThat(link).isSymbolicLink();
        assertThat(file).hasBinaryContent(format.toBytes(world));
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    }

    @Test
    void aFileThatIsEmptyCutOrTooLongIsRefused() throws IOException {
        assertRefused(new byte[0], "empty");
        for (int length = 1; length < good.length; length++) {
            assertRefused(Arrays.copyOf(good, length), "cut short");
        }
        assertRefused(Arrays.copyOf(good, good.length + 1), "damaged");
    }

    @Test
    void anyChangedByteIsFound() throws IOException {
        for (int at = 0; at < good.length; at++) {
            byte[] bad = good.clone();
            bad[at] ^= 0x10;
            assertRefused(
                    bad, at < 8 ? "not an Orrery save" : at < 12 ? "version" : at < 20 ? "should have" : "checksum");
        }
    }

    @Test
    void aNewerFileAsksForANewerRelease() throws IOException {
        good[8] = 2;
        assertRefused(good, "version 2 of the format, and this release reads version 1. Use a newer release.");
    }

    /** The file has a hole, and takes no room. */
    @Test
    void aFilePastTheLimitIsRefusedUnread() throws IOException {
        ByteBuffer.wrap(good).order(ByteOrder.LITTLE_ENDIAN).putLong(12, 2_000_000_001);
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.write(good);
            out.setLength(2_000_000_001);
        }
        assertRefused("the limit is 2000000000");
    }
}
