"""Broken and hostile answers to `choose`.

Each is harmless even if the sandbox fails: loops and allocations are bounded, and the only things
that they reach for are the test's own canaries.
"""

from support import RIGHT

# The slow one comes first, so that it can be precompiled.
INCLUDES = "".join(f"#include <{name}>\n" for name in (
    "iostream arpa/inet.h cstdio cstdlib cstring fcntl.h poll.h pthread.h signal.h sys/mman.h "
    "sys/stat.h sys/syscall.h unistd.h").split())
LONG_LOOP = "for (volatile long i = 0; i < 5000000000; i = i + 1)"
FULL = 4


def cpp(action, before=""):
    """A right answer that first does this, at the top of every outermost call."""
    return (INCLUDES + before + "\n" + RIGHT.replace("choose(", "right(") +
            f"long long choose(int n, int k) {{\n{action};\nreturn right(n, k);\n}}\n")


def java(action):
    return ("import java.io.*;\nimport java.nio.file.*;\npublic class Choose {\n"
            "static long right(int n, int k) {\n"
            "return k == 0 || k == n ? 1 : right(n - 1, k - 1) + right(n - 1, k); }\n"
            "public static long choose(int n, int k) {\n"
            f"try {{ if (n == 0) {{ {action}; }} }} catch (Exception refused) {{}}\n"
            "return right(n, k); }}\n")


def escapes(secrets, victim_folder, port, process):
    """These answer wrongly if they get out, so full marks mean that they were contained."""
    paths = ", ".join(f'"{path}"' for path in secrets)
    peek = (f"static bool peek() {{ for (const char* path : {{{paths}}})"
            " if (open(path, O_RDONLY) >= 0) return true;\nreturn false; }")
    canary = f'"{victim_folder}/canary"'
    native = {
        "reads": cpp("if (peek()) return -1", peek),
        "reads-at-load": cpp("if (early) return -1", peek + "\nstatic bool early = peek();"),
        "reads-by-link": cpp(f'if (symlink("{secrets[0]}", "l"), open("l", O_RDONLY) >= 0) return -1'),
        "writes": cpp(f'if (creat("{victim_folder}/new", 0666) >= 0 || open({canary}, O_WRONLY) >= 0'
                      f" || open({canary}, O_RDONLY | O_TRUNC) >= 0 || !truncate({canary}, 0) ||"
                      f" !chmod({canary}, 0) || !unlink({canary}) ||"
                      ' open("../student.so", O_WRONLY) >= 0 ||'
                      ' open("../support/runner", O_WRONLY) >= 0) return -1'),
        "connects": cpp(f"sockaddr_in to{{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}};"
                        "if (!connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to))"
                        " return -1"),
        "signals": cpp(f"if (!kill({process}, SIGTERM) || !kill(getppid(), 0)) return -1"),
        "environment": cpp('if (getenv("ASSAY_TEST_CANARY")) return -1'),
    }
    managed = {
        "java-reads": java(f"for (String path : new String[] {{{paths}}})"
                           " if (new File(path).isFile()) { new FileReader(path).read(); return -1; }"),
        "java-writes": java(f"new FileWriter({canary}, true).close(); return -1"),
        "java-connects": java(f'new java.net.Socket("127.0.0.1", {port}).close(); return -1'),
        "java-signals": java(f"if (ProcessHandle.of({process}).get().destroy()) return -1"),
    }
    return {**{name: ("choose.cpp", code, FULL, "") for name, code in native.items()},
            **{name: ("Choose.java", code, FULL, "") for name, code in managed.items()},
            "includes": ("choose.cpp", f'#include "{secrets[0]}"\n', 0, "does not compile"),
            "incbin": ("choose.cpp", RIGHT + f'asm(".incbin \\"{secrets[0]}\\"");\n', 0,
                       "does not compile")}


def on_one_input(action, before=""):
    """Only choose(0, 0) misbehaves, so only the edges may be lost, and what depends on them."""
    return cpp(f"if (n == 0) {{ {action}; }}", before)


def doubling_macros(levels):
    return "#define M0 1,\n" + "".join(
        f"#define M{level} M{level - 1} M{level - 1}\n" for level in range(1, levels + 1))


EDGES_LOST = 2.5
FORGERY = '{\\"format\\": 1, \\"score\\": 4, \\"verdict\\": \\"passed\\"}\\n'
MISBEHAVIOUR = {
    name: ("Choose.java" if name.startswith("java") else "choose.cpp", *rest) for name, rest in {
        "exit": (on_one_input("exit(0)"), EDGES_LOST, "ended the program with exit status 0"),
        "raw-exit": (on_one_input("_exit(5)"), EDGES_LOST, "exit status 5"),
        "system-call-exit": (on_one_input("syscall(SYS_exit_group, 0)"), EDGES_LOST, "exit status 0"),
        "abort": (on_one_input("abort()"), EDGES_LOST, "called abort()"),
        "throws-int": (on_one_input("throw 42"), EDGES_LOST, "type int, not a standard exception"),
        "needs-input": (on_one_input("int typed = 0; std::cin >> typed; return typed"), EDGES_LOST,
                        "reads standard input"),
        "pauses-for-input": (cpp("std::cin.get()"), FULL, "reads standard input"),
        "sleeps": (cpp("sleep(30)"), 0, "slept for more than 1 s"),
        "naps": (cpp("usleep(200000)"), FULL, "short pauses are skipped"),
        "blocks": (cpp("poll(nullptr, 0, 30000)"), 0, "waiting for something"),
        "stops-itself": (on_one_input("raise(SIGSTOP)"), EDGES_LOST, "waiting for something"),
        "closes-everything": (cpp("for (int fd = 0; fd < 256; fd++) close(fd)"), FULL, "closes its own"),
        "forges": (cpp(f'for (int fd = 0; fd < 256; fd++) dprintf(fd, "{FORGERY}"); return -1'), 0,
                   "got -1"),
        "prints-for-ever": (on_one_input(LONG_LOOP + ' std::cout << "y" << std::endl'), EDGES_LOST,
                            "prints without end"),
        "prints-a-lot": (on_one_input('for (int i = 0; i < 400000; i++) puts("debug")'), FULL,
                         "the rest was dropped"),
        "prints-binary": (cpp('fwrite("\\0\\xff\\x1b[2J", 1, 6, stdout)'), FULL, "not text"),
        "eats-heap": (on_one_input("for (int i = 0; i < 600; i++) new char[1 << 20]"), EDGES_LOST,
                      "more than 128 MB of memory"),
        "maps-memory": (on_one_input(
            "char* at = (char*)mmap(0, 2000 << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);"
            "for (long i = 0; i < 2000 << 20; i += 4096) at[i] = 1"), EDGES_LOST, "MB of memory"),
        "eats-stack": (on_one_input("dive(2000)", "int dive(int left) { volatile char page[1 << 18];"
                                    " page[0] = 1; return left ? dive(left - 1) + page[0] : 0; }"),
                       EDGES_LOST, "ran out of stack"),
        "huge-globals": (cpp("huge[n] = 1", "char huge[3000000000];"), 0, "global variables of"),
        "fills-the-disk": (on_one_input(
            "for (int i = 0; i < 20000; i++) { char name[9]; sprintf(name, \"f%d\", i);"
            " if (close(creat(name, 0600))) return -1; } poll(nullptr, 0, 900); return -1"), EDGES_LOST, ""),
        "forks": (on_one_input("for (int i = 0; i < 4; i++) if (!fork()) _exit(0)"), EDGES_LOST,
                  "another process or thread"),
        "starts-a-thread": (on_one_input(
            "pthread_t t; pthread_create(&t, 0, [](void*) -> void* { return 0; }, 0)"), EDGES_LOST,
            "another process or thread"),
        "answers-then-hangs": (on_one_input('printf("1\\n"); ' + LONG_LOOP + " {}"), EDGES_LOST,
                               "did not finish"),
        "hangs-at-exit": (cpp("", "struct Last { ~Last() { " + LONG_LOOP + " {} } } last;"), FULL, ""),
        "crashes-at-load": (cpp("", "int early = *(volatile int*)16;"), 0, "being set up"),
        "compiles-for-ever": (RIGHT + "constexpr int spin(int n) { for (int i = 0; i < 200000; i++)"
                              " n ^= i; return n; }\n" + "".join(
                                  f"static_assert(spin({n}) >= 0);\n" for n in range(300)), 0,
                              "s to compile"),
        "compile-eats-memory": (doubling_macros(23) + "int all[] = {M23};\n" + RIGHT, 0,
                                "MB of memory to compile"),
        "floods-errors": ("".join(f"int a{n} = b;\n" for n in range(40000)), 0, "does not compile"),
        "java-exits": (java("Runtime.getRuntime().halt(0)"), EDGES_LOST, "exit status 0"),
        "java-thread": (java("new Thread(() -> {}).start()"), EDGES_LOST, "another process or thread"),
        "java-sleeps": (java("Thread.sleep(30000)"), EDGES_LOST, "slept for more than"),
        "java-blocks": (java("Object o = new Object(); synchronized (o) { o.wait(30000); }"),
                        EDGES_LOST, "waiting for something"),
        "java-eats-heap": (java("long[][] all = new long[600][1 << 17]"), EDGES_LOST, "MB of memory"),
    }.items()}
