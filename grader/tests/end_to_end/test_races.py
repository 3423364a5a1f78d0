"""Answers that start threads are run again under ThreadSanitizer."""

import shutil

import pytest

from support import edit, flag_kinds, grade_all, small_assignment, write
from test_plain_suites import GTEST, assignment_of
from test_sandbox import LAYERS, require

HEAD = '#include "p.hpp"\n' + "".join(f"#include <{name}>\n" for name in (
    "atomic barrier condition_variable future iostream latch mutex semaphore shared_mutex thread pthread.h "
    "semaphore.h threads.h unistd.h").split()) + """using namespace std::chrono_literals;
template <class First, class Second> void together(First first, Second second) { std::jthread a(first), b(second); }
template <class Both> void together(Both both) { together(both, both); }
"""
FIRST_LINE = 1 + HEAD.count("\n")


def answer(body):
    """A right result, after work on `shared`."""
    return {"p.cpp": f"{HEAD}int f(int n) {{ int shared = 0;\n{body}\nreturn n; }}\n"}


ORDERED = """
{ std::mutex lock; together([&] { for (int i = 0; i < 3000; ++i) { std::lock_guard hold(lock); ++shared; } }); }
{ std::timed_mutex lock; together([&] { while (!lock.try_lock_for(1s)) {} ++shared; lock.unlock(); }); }
{ std::shared_timed_mutex lock; together([&] { std::shared_lock hold(lock, 9s); n += 0 * shared; },
                                         [&] { std::unique_lock hold(lock, 9s); ++shared; }); }
{ std::mutex lock; std::condition_variable changed; bool ready = false;
  together([&] { std::unique_lock hold(lock); changed.wait_for(hold, 9s, [&] { return ready; }); ++shared; },
           [&] { ++shared; std::lock_guard hold(lock); ready = true; changed.notify_one(); }); }
{ std::atomic<bool> ready = false; together([&] { while (!ready) {} ++shared; }, [&] { ++shared; ready = true; }); }
{ std::latch done(1); together([&] { done.wait(); ++shared; }, [&] { ++shared; done.count_down(); }); }
{ std::barrier met(2); together([&] { met.arrive_and_wait(); ++shared; }, [&] { ++shared; met.arrive_and_wait(); }); }
{ std::binary_semaphore go(0); together([&] { go.acquire(); ++shared; }, [&] { ++shared; go.release(); }); }
{ std::promise<void> done; auto wait = done.get_future();
  together([&] { wait.get(); ++shared; }, [&] { ++shared; usleep(500); done.set_value(); }); }
{ std::once_flag once; together([&] { std::call_once(once, [&] { ++shared; }); static int kept = n; }); }
{ auto text = std::make_shared<std::string>(99, 65); together([text] { std::cout << text->size() << std::endl; }); }
{ std::promise<void> done; auto wait = done.get_future();
  together([&] { try { wait.get(); } catch (const std::exception& error) { shared += *error.what(); } },
           [&] { auto own = std::move(done); own.set_exception(std::make_exception_ptr(std::runtime_error("no")));
                 usleep(2000); }); }
{ struct Own { std::string why = std::string(99, 65); }; std::promise<void> done; auto wait = done.get_future();
  together([&] { try { wait.get(); } catch (const Own& error) { shared += error.why[0]; } },
           [&] { auto own = std::move(done); own.set_exception(std::make_exception_ptr(Own())); usleep(2000); }); }
shared += std::async(std::launch::async, [&] { return ++shared; }).get();
{ sem_t go; sem_init(&go, 0, 0); together([&] { sem_wait(&go); ++shared; }, [&] { ++shared; sem_post(&go); }); }
{ pthread_barrier_t met; pthread_barrier_init(&met, nullptr, 2);
  together([&] { pthread_barrier_wait(&met); ++shared; }, [&] { ++shared; pthread_barrier_wait(&met); });
  pthread_barrier_destroy(&met); }
{ const auto add = [&] { flockfile(stdout); ++shared; funlockfile(stdout); }; together(add, add); }
{ mtx_t lock; cnd_t changed; mtx_init(&lock, mtx_plain); cnd_init(&changed); bool ready = false;
  together([&] { mtx_lock(&lock); while (!ready) cnd_wait(&changed, &lock); ++shared; mtx_unlock(&lock); },
           [&] { ++shared; mtx_lock(&lock); ready = true; cnd_signal(&changed); mtx_unlock(&lock); }); }
"""
PIPED = """int ends[2]; char byte = 0; pipe(ends);
together([&] { char got; read(ends[0], &got, 1); ++shared; }, [&] { ++shared; write(ends[1], &byte, 1); });"""
FENCED = """std::atomic<bool> ready = false; constexpr auto relaxed = std::memory_order_relaxed;
together([&] { while (!ready.load(relaxed)) {} std::atomic_thread_fence(std::memory_order_acquire); ++shared; },
         [&] { ++shared; std::atomic_thread_fence(std::memory_order_release); ready.store(true, relaxed); });"""
RACES = {
    "plain": "together([&] { ++shared; },\n[&] { shared = 2; });",
    "container": "std::vector<int> all; all.reserve(9);"
                 "together([&] { all.push_back(1); },\n[&] { shared = all.size(); });",
    "before-lock": "std::mutex lock; together([&] { ++shared; std::lock_guard hold(lock); },\n"
                   "[&] { ++shared; std::lock_guard hold(lock); });",
    "sleep": "together([&] { usleep(3000); ++shared; },\n[&] { ++shared; });",
    "flag": "volatile bool ready = false; together([&] { while (!ready) {} },\n[&] { ready = true; });"}


def threaded(folder, reference="int f(int n) { return n; }"):
    small_assignment(folder, "int f(int n);", reference,
                     "TEST(P, One) { expectEqual(student::f(3), 3); expectNoLeak(); }")
    edit(folder / "rubric.yaml", "problems:\n", "limits: {threads: 4}\nproblems:\n")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("options", ["--sandbox " + layer for layer in LAYERS] + ["--cxx clang++"])
def test_a_race_loses_the_check_and_every_kind_of_order_keeps_it(open_folder, options):
    if "sandbox" in options:
        require(options.split()[1])
    right = {"ordered": ORDERED, "piped": PIPED, "fenced": FENCED}
    found = grade_all(threaded(open_folder / "a"), {name: answer(body) for name, body in {**right, **RACES}.items()},
                      *options.split())
    assert {name: each["One"].get("kind") for name, each in found.items()} == {
        **dict.fromkeys(right), **dict.fromkeys(RACES, "data-race")}
    for name in RACES:
        assert all(f"p.cpp:{FIRST_LINE + line}" in found[name]["One"]["message"] for line in (1, 2)), found[name]
    flags = {name: flag_kinds(open_folder / "out", name) for name in found}
    assert {name: kinds for name, kinds in flags.items() if kinds} == {"fenced": ["races-unchecked"]}


@pytest.mark.slow
def test_a_race_that_hangs_on_the_order_of_threads_gets_one_verdict(tmp_path):
    """It shows only if the second thread takes the lock first, which is about as likely as not."""
    body = ("std::mutex lock; std::latch start(2);"
            "together([&] { start.arrive_and_wait(); ++shared; std::lock_guard hold(lock); },"
            "[&] { start.arrive_and_wait(); { std::lock_guard hold(lock); } ++shared; });")
    found = grade_all(threaded(tmp_path / "a"), {f"s{copy}": answer(f"{body} // {copy}") for copy in range(8)})
    assert len({each["One"].get("message") for each in found.values()}) == 1


def test_a_race_that_the_reference_has_too_is_only_flagged(tmp_path):
    racy = answer(RACES["plain"])
    found = grade_all(threaded(tmp_path / "a", racy["p.cpp"]), {"one": racy})
    assert (found["one"]["One"]["score"], flag_kinds(tmp_path / "out", "one")) == (1, ["races-unchecked"])


@pytest.mark.slow
def test_a_machine_without_the_sanitizer_flags_and_takes_nothing(tmp_path):
    compiler = write(tmp_path / "tools", {"bin/g++": '#!/bin/sh\ncase "$*" in *-fsanitize=thread*) exit 1;; esac\n'
                                                     f'exec {shutil.which("g++")} "$@"\n'}) / "bin/g++"
    compiler.chmod(0o755)
    found = grade_all(threaded(tmp_path / "a"), {"one": answer(RACES["plain"])}, "--cxx", compiler, "--sandbox", "none")
    assert (found["one"]["One"]["score"], flag_kinds(tmp_path / "out", "one")) == (1, ["races-unchecked"])


@pytest.mark.slow
def test_a_suites_own_threads_show_a_race_in_the_answer(tmp_path):
    suite = GTEST + """#include <thread>
    int next();
    TEST(T, Counts) { std::thread other([] { EXPECT_GT(next(), 0); }); EXPECT_GT(next(), 0); other.join(); }"""
    right = "#include <atomic>\nstd::atomic<int> count;\nint next() { return ++count; }\n"
    assignment = assignment_of(tmp_path, suite, right, ["Counts"])
    edit(assignment / "rubric.yaml", "problems:\n", "limits: {threads: 4}\nproblems:\n")
    racy = right.replace("std::atomic<int>", "int")
    found = grade_all(assignment, {"right": {"p.cpp": right}, "racy": {"p.cpp": racy}})
    assert (found["right"]["Counts"]["score"], flag_kinds(tmp_path / "out", "right")) == (1, [])
    assert "(p.cpp:3 and p.cpp:3)" in found["racy"]["Counts"]["message"]


def test_a_whole_program_in_c(tmp_path):
    right = """#include <pthread.h>
        #include <stdio.h>
        _Atomic int count;
        void* work(void* unused) { ++count; return unused; }
        int main(void) { pthread_t other; pthread_create(&other, 0, work, 0);
                         work(0); pthread_join(other, 0); puts("ok"); }"""
    assignment = write(tmp_path / "a", {
        "rubric.yaml": "format: 1\nlimits: {threads: 2}\nproblems:\n"
                       "- {id: p, files: [p.c], program: true, criteria: [{id: One, points: 1, checks: cases/1}]}\n",
        "testcases/p/cases/1.in": "", "testcases/p/cases/1.ans": "ok\n", "reference/p.c": right})
    found = grade_all(assignment, {"right": {"p.c": right}, "racy": {"p.c": right.replace("_Atomic", "")}})
    assert (found["right"]["One"]["score"], flag_kinds(tmp_path / "out", "right")) == (1, [])
    assert "(p.c:4 and p.c:4)" in found["racy"]["One"]["message"]
