"""Calls that may start threads."""

import pytest

from support import check, check_answer, criteria, edit, rest_slow, small_assignment, write

INCLUDES = "".join(f"#include <{name}>\n" for name in (
    "atomic chrono condition_variable cstring future mutex thread vector pthread.h threads.h unistd.h").split())
FIRST_LINE = 2 + INCLUDES.count("\n")
RIGHT = """
int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
thread_local std::vector<int> own;
int f(int n) {
    std::atomic<int> sum = 0;
    std::vector<std::thread> threads;
    for (int at = 0; at < 4; ++at) threads.emplace_back([&] {
        for (int turn = 0; turn < 20; ++turn) own = std::vector<int>(100, down(600));
        sum += n;
    });
    while (sum < 4 * n) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    for (std::thread& thread : threads) thread.join();
    pthread_t posix;
    pthread_create(&posix, nullptr, [](void*) -> void* { pthread_exit(nullptr); }, nullptr);
    pthread_join(posix, nullptr);
    thrd_t c11;
    int seven = 0;
    thrd_create(&c11, [](void*) { return 7; }, nullptr);
    thrd_join(c11, &seven);
    std::promise<int> never;
    never.get_future().wait_for(std::chrono::milliseconds(1));
    return std::async(std::launch::async, [&] { return sum / 4 + seven - 7; }).get();
}
"""
CHECKS = """TEST(P, One) {
    for (int n = 1; n < 20; ++n) {
        measure([&] { expectEqual(student::f(n), n); });
        expectNoLeak();
    }
}"""
ADAPTER = """class Adapter {
    static int f(int n) throws Exception { return (int) assay.Student.member("P", "static int f(int n)").call(n); }
}"""


@pytest.fixture(scope="module")
def threaded(tmp_path_factory):
    folder = small_assignment(tmp_path_factory.mktemp("threads"), "int f(int n);", "int f(int n) { return n; }", CHECKS,
                              **{"testcases/p/Adapter.java": ADAPTER, "student_template/java/P.java": "class P {}"})
    edit(folder / "rubric.yaml", "problems:\n- id: p\n",
         "limits: {threads: 4, wait_seconds: 1}\nproblems:\n- id: p\n  java: P.java\n")
    return folder


@pytest.mark.parametrize("code", rest_slow([RIGHT, """
    std::atomic<int> asked, answered;
    int f(int n) {
        std::thread([] { for (int turn = 0; turn < 9000; ++turn) answered = asked.load(), usleep(1000); }).detach();
        for (asked = n; answered != n;) usleep(100);
        return n;
    }"""]), ids=["joined", "detached"])
def test_right_answers_with_threads_pass(threaded, code):
    one = check_answer(threaded, INCLUDES + code)["One"]
    assert one["status"] == "passed", one


@pytest.mark.parametrize("action, kind, said", rest_slow([
    ("int* cells = new int[2]; cells[n + 1] = 0;", "memory-error", "outside an array"),
    ("*(volatile int*)64 = 0;", "crash", "segmentation fault"),
    ('throw std::runtime_error("no");', "exception", "threw std::runtime_error: no"),
    ("for (volatile long i = 0; i < 5000000000; i = i + 1) {}", "step-limit", "did not finish in 100 million"),
    ("struct Deep { static int go(int k) { volatile char a[9999]; return k ? go(k - 1) + a[0] : 0; } };"
     "Deep::go(99999);", "stack-overflow", "ran out of stack"),
    ("std::timed_mutex lock; lock.lock(); lock.try_lock_for(std::chrono::seconds(30));", "blocked", "waiting"),
    ("new int;", "leak", "leaked 8 bytes")]))
def test_a_failure_in_a_thread_has_its_line(threaded, action, kind, said):
    one = check_answer(threaded, INCLUDES + f"""void work(int n) {{
        {action}
    }}
    int f(int n) {{ std::thread first(work, n), second(work, n); first.join(); second.join(); return n; }}""")["One"]
    assert (one["kind"], one["location"]["line"]) == (kind, FIRST_LINE + 1) and said in one["message"]


@pytest.mark.parametrize("action, said", [
    ("std::vector<std::jthread> all; while (all.size() < 5) all.emplace_back([] {});", "started more than 4 threads"),
    ("if (!fork()) _exit(0);", "another process, which")])
def test_the_limit_holds(threaded, action, said):
    assert said in check_answer(threaded, INCLUDES + f"int f(int n) {{ {action} return n; }}")["One"]["message"]


@pytest.mark.parametrize("count, action, said", rest_slow([
    (4, "for (int i = 0; i < 200; i++) down(500);", None),
    (4, "java.util.concurrent.Executors.newFixedThreadPool(1).execute(() -> {});", None),
    (5, "", "started more than 4 threads"),
    (2, "int[] none = {}; none[0] = 1;", "ArrayIndexOutOfBounds"),
    (2, "for (long i = 0; i < 5000000000L; i++) {}", "did not finish")]))
def test_java_threads(threaded, count, action, said):
    work = write(threaded / "java-work", {"P.java": f"""class P {{
        static int down(int n) {{ return n == 0 ? 0 : 1 + down(n - 1); }}
        static int f(int n) throws Exception {{
            java.util.concurrent.CountDownLatch done = new java.util.concurrent.CountDownLatch({count});
            Thread[] all = new Thread[{count}];
            for (int at = 0; at < all.length; at++) all[at] = new Thread(() -> {{ {action} done.countDown(); }});
            for (Thread thread : all) thread.start();
            done.await();
            for (Thread thread : all) thread.join();
            return n;
        }}}}"""})
    one = criteria(check(work, cwd=threaded))["p.One"]
    assert one["status"] == "passed" if said is None else said in one["message"], one
