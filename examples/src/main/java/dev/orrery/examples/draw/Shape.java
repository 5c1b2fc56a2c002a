package dev.orrery.examples.draw;

import java.util.List;
import org.joml.Matrix4x3f;
import org.joml.Matrix4x3fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What is drawn for a mesh key: at least one part. */
public record Shape(List<Part> parts) {
    /** A form in a colour, placed in the entity's space by a matrix that does not mirror. */
    public record Part(Form form, Vector3fc colour, Matrix4x3fc placement) {
        /** Creates a part, with a colour given as 0xRRGGBB. */
        public Part(Form form, int rgb, Matrix4x3fc placement) {
            this(form, new Vector3f(rgb >> 16, rgb >> 8 & 255, rgb & 255).div(255), placement);
        }

        /** Creates a part of that radius, around the entity's origin. */
        public Part(Form form, int rgb, float radius) {
            this(form, rgb, new Matrix4x3f().scale(radius));
        }
    }

    /** Returns the box around all the parts, in the entity's space. */
    public Box bounds() {
        return parts.stream()
                .map(part -> Box.UNIT.transformed(part.placement()))
                .reduce(Box::union)
                .orElseThrow();
    }
}
