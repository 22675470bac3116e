package puyojudge;

import java.io.InputStream;
import java.io.PrintStream;

/**
 * What solutions use of java.lang.System, with an exit that ends only the run. One that needs more
 * fails here and not in a new process, and so is judged cold.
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

    public static long currentTimeMillis() {
        return java.lang.System.currentTimeMillis();
    }

    public static long nanoTime() {
        return java.lang.System.nanoTime();
    }
}
