package puyojudge;

import java.io.InputStream;
import java.io.PrintStream;

/**
 * What solutions use of java.lang.System, with an exit that ends only the run. Serve leaves a
 * solution that needs more to a new process.
 */
public final class System {
    public static InputStream in;
    public static PrintStream out;
    public static final PrintStream err = java.lang.System.err;

    public static void exit(int status) {
        Serve.end(status);
        throw new Error("exit");
    }

    public static void setIn(InputStream stream) {
        java.lang.System.setIn(in = stream);
    }

    public static void setOut(PrintStream stream) {
        java.lang.System.setOut(out = stream);
    }

    public static void arraycopy(Object from, int start, Object to, int place, int length) {
        java.lang.System.arraycopy(from, start, to, place, length);
    }

    public static String getProperty(String key) {
        return java.lang.System.getProperty(key);
    }

    public static String getProperty(String key, String otherwise) {
        return java.lang.System.getProperty(key, otherwise);
    }

    public static String lineSeparator() {
        return java.lang.System.lineSeparator();
    }

    public static int identityHashCode(Object object) {
        return java.lang.System.identityHashCode(object);
    }

    public static void gc() {}

    public static long currentTimeMillis() {
        return java.lang.System.currentTimeMillis();
    }

    public static long nanoTime() {
        return java.lang.System.nanoTime();
    }
}
