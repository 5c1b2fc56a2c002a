package dev.orrery.examples.view;

/** There is no display, or none with OpenGL 3.3. The message is one line, with the cause and the way out. */
public final class NoWindowException extends Exception {
    private static final long serialVersionUID = 1L;

    NoWindowException(String cause) {
        super("view cannot open a window: " + cause + ". Use 'orrery run --png OUT', which needs no display.");
    }
}
