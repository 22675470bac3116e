package puyojudge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.*;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;

/**
 * Runs a solution on one board after another, each time in a new class loader. warm.rs has the
 * protocol. The arguments are the main class, or "-jar" and a jar that names it.
 */
public final class Serve {
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    /** Null until the solution has ended. */
    private static volatile Integer status;

    public static void main(String[] args) throws Exception {
        String main = args.length == 1 ? args[0] : mainClassOf(args[1]);
        BufferedReader requests = new BufferedReader(new InputStreamReader(java.lang.System.in));
        Properties properties = java.lang.System.getProperties();
        status = 0;
        while (true) {
            String reply = "\0\0" + status + " " + Runtime.getRuntime().totalMemory() + "\0\n";
            OUT.write(reply.getBytes(ISO_8859_1));
            String request = requests.readLine();
            if (request == null) return;
            java.lang.System.setProperties((Properties) properties.clone());
            play(main, request.replace(' ', '\n').getBytes(ISO_8859_1));
        }
    }

    private static String mainClassOf(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static void play(String main, byte[] input) throws InterruptedException {
        status = null;
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        System.setOut(new PrintStream(new BufferedOutputStream(new Output()), true));
        ThreadGroup group = new ThreadGroup("solution");
        new Thread(group, () -> invoke(main), "main").start();
        Thread[] running = new Thread[1];
        while (group.enumerate(running) > 0) running[0].join();
        end(0);
    }

    private static void invoke(String main) {
        try {
            Method method = new Loader().loadClass(main).getMethod("main", String[].class);
            method.setAccessible(true);
            method.invoke(null, (Object) new String[0]);
        } catch (Throwable error) {
            end(1);
        }
    }

    static synchronized void end(int code) {
        if (status == null) status = code;
    }

    /** Standard output, which takes nothing once the solution has exited and cannot be closed. */
    private static final class Output extends OutputStream {
        @Override
        public void write(int octet) throws IOException {
            write(new byte[] {(byte) octet}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (status == null) OUT.write(bytes, start, length);
        }
    }

    /** Defines the solution's classes anew. The libraries are shared. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            boolean isShared = name.startsWith("kotlin.") || name.startsWith("puyojudge.");
            if (isShared) return getSystemClassLoader().loadClass(name);
            byte[] bytes = CLASSES.computeIfAbsent(name, Loader::read);
            if (bytes == null) throw new ClassNotFoundException(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        private static byte[] read(String name) {
            try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                if (file == null) return null;
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                byte[] chunk = new byte[8192];
                for (int size; (size = file.read(chunk)) > 0; ) bytes.write(chunk, 0, size);
                String code = new String(bytes.toByteArray(), ISO_8859_1);
                // A class that can exit gets the System below. The two names are equally long, so
                // nothing else in the class file moves.
                if (code.contains("\1\0\4exit")) {
                    code = code.replace("\1\0\20java/lang/System", "\1\0\20puyojudge/System");
                }
                return code.getBytes(ISO_8859_1);
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }
}
