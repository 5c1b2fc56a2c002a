package dev.orrery.saves;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Writes saves from the manual's description, with none of the library's code. */
final class Handwritten {
    private Handwritten() {}

    /** An array of bytes becomes a block, and one of objects is spliced in. */
    static byte[] bytes(Object... values) {
        ByteBuffer out = ByteBuffer.allocate(1 << 12).order(ByteOrder.LITTLE_ENDIAN);
        for (Object value : values) {
            if (value instanceof Integer number) {
                out.putInt(number);
            } else if (value instanceof Long number) {
                out.putLong(number);
            } else if (value instanceof Float number) {
                out.putFloat(number);
            } else if (value instanceof Double number) {
                out.putDouble(number);
            } else if (value instanceof Boolean flag) {
                out.put((byte) (flag ? 1 : 0));
            } else if (value instanceof Object[] more) {
                out.put(bytes(more));
            } else {
                byte[] block = value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
                out.putInt(block.length).put(block);
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    static Object[] all(Object... values) {
        return values;
    }

    static byte[] file(Object... values) {
        byte[] body = bytes(values);
        return sealed(ByteBuffer.allocate(24 + body.length)
                .put(new byte[] {(byte) 0x89, 'O', 'R', 'R', 13, 10, 26, 10, 1, 0, 0, 0})
                .put(20, body)
                .array());
    }

    /** Makes a file's length and checksum right. */
    static byte[] sealed(byte[] file) {
        ByteBuffer fields = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).putLong(12, file.length);
        CRC32 sum = new CRC32();
        sum.update(file, 0, file.length - 4);
        return fields.putInt(file.length - 4, (int) sum.getValue()).array();
    }
}
