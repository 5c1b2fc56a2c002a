package dev.orrery.ecs;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Gives a {@link Codec} its values, during its call, in the order in which a {@link SaveWriter} took them. A value that
 * is missing or cannot be right throws {@link IllegalArgumentException}, which fails the load.
 */
public final class SaveReader {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final Loading loading;
    private final byte[] bytes;
    private final int end;
    private int position;

    SaveReader(Loading loading, byte[] bytes, int start, int end) {
        this.loading = loading;
        this.bytes = bytes;
        this.end = end;
        position = start;
    }

    /** Reads a boolean. */
    public boolean readBoolean() {
        byte value = bytes[take(1)];
        if (value != 0 && value != 1) {
            throw new IllegalArgumentException("A boolean is " + value + ".");
        }
        return value == 1;
    }

    /** Reads an int. For the size of something that you allocate, use {@link #readCount}. */
    public int readInt() {
        return (int) INTS.get(bytes, take(Integer.BYTES));
    }

    /**
     * Reads an int that counts what follows, and refuses one that is negative or more than the save has room for.
     *
     * @param bytesEach the least size of one of the counted things, from 1 up
     */
    public int readCount(int bytesEach) {
        if (bytesEach < 1) {
            throw new IllegalArgumentException("What is counted must take at least one byte.");
        }
        int count = readInt();
        if (count < 0 || (long) count * bytesEach > end - position) {
            throw new IllegalArgumentException(
                    "A count is " + count + ", but there is room for " + (end - position) / bytesEach + ".");
        }
        return count;
    }

    /** Reads a long. */
    public long readLong() {
        return (long) LONGS.get(bytes, take(Long.BYTES));
    }

    /** Reads a float, which may be infinite but is not NaN. */
    public float readFloat() {
        float value = Float.intBitsToFloat(readInt());
        if (Float.isNaN(value)) {
            throw notANumber();
        }
        return value;
    }

    /** Reads a double, which may be infinite but is not NaN. */
    public double readDouble() {
        double value = Double.longBitsToDouble(readLong());
        if (Double.isNaN(value)) {
            throw notANumber();
        }
        return value;
    }

    /** Reads a text. */
    public String readString() {
        int length = readCount(1);
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes, take(length), length))
                    .toString();
        } catch (CharacterCodingException broken) {
            throw new IllegalArgumentException("A text is not UTF-8.", broken);
        }
    }

    /** Reads bytes into a new array. */
    public byte[] readBytes() {
        int start = take(readCount(1));
        return Arrays.copyOfRange(bytes, start, position);
    }

    /** Reads a reference: {@link Entity#NONE}, or the id that its entity will have once the load is through. */
    public long readEntity() {
        int number = loading.readNumber(this);
        return number < 0 ? Entity.NONE : loading.entity(number);
    }

    /** Reads a name, and returns the object that is {@linkplain SaveFormat.Builder#asset registered} under it. */
    public <T> T readAsset(Class<T> type) {
        String name = readString();
        Object asset = loading.format.assets.get(name);
        if (!type.isInstance(asset)) {
            throw new IllegalArgumentException("No " + type.getSimpleName() + " is called " + SaveFile.quote(name)
                    + ". Register it with SaveFormat.Builder.asset.");
        }
        return type.cast(asset);
    }

    /** Passes over a length and that many bytes, and returns a reader of those. */
    SaveReader readBlock() {
        int start = take(readCount(1));
        return new SaveReader(loading, bytes, start, position);
    }

    void checkEnd() {
        if (position != end) {
            throw new IllegalArgumentException((end - position) + " bytes are left over after the last value.");
        }
    }

    private static IllegalArgumentException notANumber() {
        return new IllegalArgumentException("A value is NaN.");
    }

    private int take(int count) {
        int start = position;
        if (count > end - start) {
            throw new IllegalArgumentException("The data ends before the last value.");
        }
        position = start + count;
        return start;
    }
}
