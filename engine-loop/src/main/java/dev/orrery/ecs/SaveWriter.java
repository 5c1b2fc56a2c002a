package dev.orrery.ecs;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/**
 * Takes the values of a {@link Codec}, during its call. A value that could not be loaded again throws
 * {@link IllegalArgumentException}, which fails the save.
 */
public final class SaveWriter {
    private final Saving saving;
    private ByteBuffer bytes = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);

    SaveWriter(Saving saving) {
        this.saving = saving;
    }

    /** Writes one byte, 0 or 1. */
    public void writeBoolean(boolean value) {
        room(1).put((byte) (value ? 1 : 0));
    }

    /** Writes four bytes. Use it for a count too, which {@link SaveReader#readCount} reads. */
    public void writeInt(int value) {
        room(Integer.BYTES).putInt(value);
    }

    /** Writes eight bytes. An entity needs {@link #writeEntity}. */
    public void writeLong(long value) {
        room(Long.BYTES).putLong(value);
    }

    /** Writes four bytes. NaN is refused. */
    public void writeFloat(float value) {
        checkNumber(value);
        room(Float.BYTES).putFloat(value);
    }

    /** Writes eight bytes. NaN is refused. */
    public void writeDouble(double value) {
        checkNumber(value);
        room(Double.BYTES).putDouble(value);
    }

    /** Writes a length, and the text in UTF-8. */
    public void writeString(String text) {
        try {
            writeBlock(StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text)));
        } catch (CharacterCodingException broken) {
            throw new IllegalArgumentException("A text holds half of a surrogate pair.", broken);
        }
    }

    /** Writes a length, and the bytes. */
    public void writeBytes(byte[] values) {
        writeBlock(ByteBuffer.wrap(values));
    }

    /**
     * Writes a reference in four bytes. A dead entity is loaded as {@link Entity#NONE}. One that lives outside the save is
     * refused, unless the format {@linkplain SaveFormat.Builder#cutOutsideReferences() cuts such references}.
     */
    public void writeEntity(long entity) {
        writeInt(saving.referenceTo(entity));
    }

    /** Writes the name under which an object is {@linkplain SaveFormat.Builder#asset registered}. Any other is refused. */
    public void writeAsset(Object asset) {
        writeString(saving.nameOf(asset));
    }

    /** Returns whether an entity is in the save. */
    public boolean isSaved(long entity) {
        return saving.includes(entity);
    }

    /** Returns whether the save is of a whole world, and not of listed subtrees, even if those are all that it has. */
    public boolean isWholeWorld() {
        return saving.wholeWorld;
    }

    void writeBlock(ByteBuffer block) {
        writeInt(block.remaining());
        room(block.remaining()).put(block);
    }

    /** Returns a view of all that was written. */
    ByteBuffer written() {
        return bytes.duplicate().flip();
    }

    private static void checkNumber(double value) {
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("A value is NaN.");
        }
    }

    private ByteBuffer room(int more) {
        if (more > bytes.remaining()) {
            long needed = (long) bytes.position() + more;
            SaveFile.checkLength(needed);
            bytes = ByteBuffer.allocate((int) Math.min(SaveFile.MOST_BYTES, needed + needed / 2))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(bytes.flip());
        }
        return bytes;
    }
}
