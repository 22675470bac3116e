package puyojudge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.*;
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * Runs a solution on one input after another, each time in a new class loader. warm.rs has the
 * protocol. The arguments are the main class, or "-jar" and a jar that names it.
 */
public final class Serve {
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();

    /**
     * In a class file, the names of whatever could outlast a run, or tell it from a new JVM: the
     * libraries but for a few packages, some classes in those, and some methods.
     */
    private static final Pattern UNSURE =
            Pattern.compile(
                    "(?<!/)java/(?!(lang(/invoke|/runtime)?|io|math|text|nio/charset"
                            + "|util(/function|/regex|/stream|/concurrent/atomic)?)/[A-Z]"
                            + "|util/concurrent/(Array|Concurrent|Linked)|awt/Point\\b)"
                            + "|(?<!/)(javax|jdk|sun|com/sun|puyojudge)/"
                            + "|kotlin/(concurrent|io/File|io/path|reflect/(full|jvm))"
                            + "|java/\\w+/(ClassLoader|Console|File(?!NotFound)|IO\\b|Locale|Module"
                            + "|Process|RandomAccessFile|Runtime\\b|SecurityManager|ServiceLoader"
                            + "|StackWalker|Thread(Group|\\$)|Timer|TimeZone)"
                            + "|\1\\x00.((clear|set)Propert|getProperties|getenv|getLogger|setErr"
                            + "|loadLibrary|forName|find(Static|Virtual)|finalize|getStackTrace"
                            + "|parallel|setDaemon|startVirtual|set\\w*UncaughtException)",
                    Pattern.DOTALL);

    /** Null until the solution has ended. */
    private static volatile Integer status;

    public static void main(String[] args) throws Exception {
        String main = args.length == 1 ? args[0] : mainClassOf(args[1]);
        BufferedReader requests = new BufferedReader(new InputStreamReader(java.lang.System.in));
        status = 0;
        while (true) {
            reply(status.toString());
            String request = requests.readLine();
            if (request == null) return;
            play(main, fromHex(request));
        }
    }

    private static void reply(String status) throws IOException {
        String reply = "\0\0" + status + " " + Runtime.getRuntime().totalMemory() + "\0\n";
        OUT.write(reply.getBytes(ISO_8859_1));
    }

    private static byte[] fromHex(String digits) {
        byte[] bytes = new byte[digits.length() / 2];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) Integer.parseInt(digits.substring(2 * at, 2 * at + 2), 16);
        }
        return bytes;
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
            // The trace tells one crash from another.
            if (status == null) error.printStackTrace();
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
                if (UNSURE.matcher(code).find()) {
                    reply("?");
                    Runtime.getRuntime().halt(0);
                }
                // The class gets our own System. The two names are equally long, so nothing else in
                // the class file moves.
                return code.replace("\1\0\20java/lang/System", "\1\0\20puyojudge/System")
                        .getBytes(ISO_8859_1);
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }
}
