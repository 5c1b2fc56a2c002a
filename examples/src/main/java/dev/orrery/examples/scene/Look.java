package dev.orrery.examples.scene;

import dev.orrery.examples.draw.Form;
import dev.orrery.examples.draw.Shape;
import dev.orrery.examples.draw.Shape.Part;
import java.util.Arrays;
import java.util.List;

/** The mesh keys of the built-in scene. */
@SuppressWarnings({"ImmutableEnumChecker", "EnumOrdinal"}) // A shape is never changed, and its place here is its key.
enum Look {
    SUN(new Part(Form.LAMP, 0xffd27a, 1), new Part(Form.GLOW, 0xff9838, 5.5f)),
    ASHEN_PLANET(new Part(Form.BALL, 0xc9b8a8, 1)),
    GOLDEN_PLANET(new Part(Form.BALL, 0xf2c879, 1)),
    BLUE_PLANET(new Part(Form.BALL, 0x4f9dff, 1)),
    RED_PLANET(new Part(Form.BALL, 0xf0704a, 1)),
    AMBER_PLANET(new Part(Form.BALL, 0xe8b088, 1)),
    GREEN_PLANET(new Part(Form.BALL, 0x6fe0cf, 1)),
    MOON(new Part(Form.BALL, 0xe6e6ee, 1)),
    PLANET_ORBIT(new Part(Form.RING, 0x6e5832, 1)),
    MOON_ORBIT(new Part(Form.RING, 0x2c3850, 1)),
    OLD_STAR(new Part(Form.GLOW, 0xffd9a0, 3)),
    YOUNG_STAR(new Part(Form.GLOW, 0xb8d0ff, 3)),
    WARM_DUST(new Part(Form.SPECK, 0x0a0704, 1)),
    COLD_DUST(new Part(Form.SPECK, 0x04070e, 1)),
    ROSY_DUST(new Part(Form.SPECK, 0x0c0409, 1));

    static final List<Look> HOME_PLANETS =
            List.of(ASHEN_PLANET, GOLDEN_PLANET, BLUE_PLANET, RED_PLANET, AMBER_PLANET, GREEN_PLANET);

    private final Shape shape;

    Look(Part... parts) {
        shape = new Shape(List.of(parts));
    }

    static List<Shape> shapes() {
        return Arrays.stream(values()).map(look -> look.shape).toList();
    }

    byte key() {
        return (byte) ordinal();
    }
}
