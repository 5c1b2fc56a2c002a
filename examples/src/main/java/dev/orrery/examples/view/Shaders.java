package dev.orrery.examples.view;

import dev.orrery.examples.draw.Form;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.lwjgl.opengl.GL33C;

/** Builds programs from the shaders among the resources. */
final class Shaders {
    private Shaders() {}

    static int link(String name) {
        int program = GL33C.glCreateProgram();
        GL33C.glAttachShader(program, compile(GL33C.GL_VERTEX_SHADER, name + ".vert"));
        GL33C.glAttachShader(program, compile(GL33C.GL_FRAGMENT_SHADER, name + ".frag"));
        GL33C.glLinkProgram(program);
        if (GL33C.glGetProgrami(program, GL33C.GL_LINK_STATUS) == GL33C.GL_FALSE) {
            throw new IllegalStateException("The shaders did not link: " + GL33C.glGetProgramInfoLog(program));
        }
        return program;
    }

    /** Returns the number that a form's name stands for in the shaders. */
    @SuppressWarnings("EnumOrdinal") // The shaders are compiled with these numbers in every run.
    static int code(Form form) {
        return form.ordinal();
    }

    private static int compile(int type, String name) {
        StringBuilder source = new StringBuilder("#version 330 core\n");
        for (Form form : Form.values()) {
            source.append("#define " + form + " " + code(form) + "\n");
        }
        try (InputStream in = Objects.requireNonNull(Shaders.class.getResourceAsStream(name), name)) {
            source.append(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        int shader = GL33C.glCreateShader(type);
        GL33C.glShaderSource(shader, source);
        GL33C.glCompileShader(shader);
        if (GL33C.glGetShaderi(shader, GL33C.GL_COMPILE_STATUS) == GL33C.GL_FALSE) {
            throw new IllegalStateException(name + " did not compile: " + GL33C.glGetShaderInfoLog(shader));
        }
        return shader;
    }
}
