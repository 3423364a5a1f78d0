"""Data files, and the files that checks and calls write."""

import pytest

from support import IS_ROOT, check, check_answer, criteria, edit, rest_slow, small_assignment, write
from test_sandbox import LAYERS, require

DECLARATIONS = """#include <string>
std::string fRead(std::string path);
void fAppend(std::string path, std::string text);
bool fShuffle();
"""
INCLUDES = "".join(f"#include <{name}>\n" for name in "cstdio filesystem fstream fcntl.h poll.h unistd.h".split())
READ = "std::string fRead(std::string path) { std::string word; std::ifstream(path) >> word; return word; }\n"
OTHERS = """
void fAppend(std::string path, std::string text) { std::ofstream(path, std::ios::app) << text; }
bool fShuffle() {
    std::filesystem::create_directories("made/deep/");
    std::filesystem::rename("data/word.txt", "made/deep/moved");
    std::fstream("data/more/other.txt") << "OTHER";
    return std::filesystem::remove_all("data/gone") == 2 && std::ofstream("/dev/null") && chdir("made") == 0;
}
"""
CHECKS = """
TEST(P, Reads) { expectEqual(student::fRead("data/word.txt"), "hello"); expectNoLeak(); }
TEST(P, Shuffles) {
    forCases(3, [] {
        expectEqual(student::fRead("data/more/other.txt"), "other");
        expectEqual(student::fShuffle(), true);
        expectEqual(student::fRead("made/deep/moved"), "hello");
        expectEqual(working_folder::read("data/word.txt"), std::nullopt);
        expectEqual(working_folder::read("made"), std::nullopt);
    });
}
RC_GTEST_PROP(P, Appends, ()) {
    student::fAppend("data/word.txt", "!");
    expectEqual(working_folder::read("data/word.txt"), "hello!");
}
RC_GTEST_PROP(P, Given, ()) {
    const std::string word = std::to_string(*rc::gen::inRange(0, 1000));
    working_folder::write("in/put.txt", word);
    student::fAppend("in/put.txt", "x");
    expectEqual(student::fRead("in/put.txt"), word + "x");
}
TEST(P, ManyReads) { for (int turn = 0; turn < 400; ++turn) expectEqual(student::fRead("data/word.txt"), "hello"); }
"""
ADAPTER = """import assay.Student;
class Adapter {
    static String fRead(String path) throws Exception {
        return (String) Student.member("P", "static String read(String path)").call(path);
    }
    static void fAppend(String path, String text) throws Exception {
        Student.member("P", "static void append(String path, String text)").call(path, text);
    }
    static boolean fShuffle() throws Exception {
        return (boolean) Student.member("P", "static boolean shuffle()").call();
    }
}
"""
JAVA = """import java.io.*;
import java.nio.file.*;
class P {
    static String read(String path) throws IOException { return new java.util.Scanner(new File(path)).next(); }
    static void append(String path, String text) throws IOException {
        try (Writer out = new FileWriter(path, true)) { out.write(text); }
    }
    static boolean shuffle() throws IOException {
        Files.move(Paths.get("data/word.txt"), Files.createDirectories(Paths.get("made/deep")).resolve("moved"));
        Files.write(Paths.get("data/more/other.txt"), "OTHER".getBytes());
        return new File("data/gone/file").delete() && new File("data/gone").delete();
    }
}
"""
DATA = {"testcases/p/data/word.txt": "hello", "testcases/p/data/more/other.txt": "other",
        "testcases/p/data/gone/file": ""}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = small_assignment(tmp_path_factory.mktemp("files"), DECLARATIONS, INCLUDES + READ + OTHERS, CHECKS, **DATA,
                              **{"testcases/p/Adapter.java": ADAPTER, "student_template/java/P.java": "class P {}"})
    edit(folder / "rubric.yaml", "problems:\n- id: p\n",
         "limits: {wait_seconds: 1}\nproblems:\n- id: p\n  java: P.java\n")
    return folder


def check_java(assignment, code, *arguments):
    found = criteria(check(write(assignment / "java-work", {"P.java": code}), *arguments, cwd=assignment))
    return {name.removeprefix("p."): each for name, each in found.items()}


def failures(found):
    return {name: each.get("message") for name, each in found.items() if each["status"] != "passed"}


@pytest.mark.parametrize("layer", rest_slow(LAYERS))
def test_calls_read_and_change_a_fresh_copy(files, layer):
    require(layer)
    assert failures(check_answer(files, INCLUDES + READ + OTHERS, "--sandbox", layer)) == {}
    assert failures(check_java(files, JAVA, "--sandbox", layer)) == {}
    assert {name: (files / name).read_text() for name in DATA} == DATA


@pytest.mark.slow
def test_files_left_open_do_not_add_up(files):
    careless = READ.replace("std::ifstream(path)", "*new std::ifstream(path)")
    assert list(failures(check_answer(files, INCLUDES + careless + OTHERS))) == ["Reads"]  # for its leak


def test_a_file_that_the_check_wrote_is_shrunk_and_shown(files):
    given = check_answer(files, INCLUDES + READ.replace("return word", "return word.substr(0, 2)") + OTHERS)["Given"]
    assert given["earlier_calls"][0] == 'assay::working_folder::write("in/put.txt", "10")'
    assert given["message"] == 'expected "10x", got "10"'


LOOKED = ('; it looked for "{}", which is not there; the working folder has: '
          "data/gone/file, data/more/other.txt, data/word.txt")


@pytest.mark.parametrize("body, path, kind", rest_slow([
    ('std::ifstream in("word.txt"); return "";', "word.txt", "wrong-answer"),
    # A newer glibc declares that the stream may not be null, so the sanitizer stops the call first.
    ('return {char(fgetc(fopen("/no/such/word.txt", "r")))};', "/no/such/word.txt", "crash or memory-error"),
    ('std::ifstream in("word.txt"); poll(nullptr, 0, 30000); return "";', "word.txt", "blocked"),
    ('if (open("word.txt", O_RDONLY) < 0) throw 1; return "";', "word.txt", "exception")]))
def test_a_failure_names_the_file_that_was_not_there(files, body, path, kind):
    reads = check_answer(files, INCLUDES + f"std::string fRead(std::string) {{ {body} }}" + OTHERS)["Reads"]
    assert reads["kind"] in kind.split(" or ") and reads["message"].endswith(LOOKED.format(path))


@pytest.mark.parametrize("body", [
    'new FileReader("word.txt");',
    'try { Files.readAllLines(Paths.get("word.txt")); } catch (IOException absent) { return ""; }'])
def test_a_java_failure_names_it_too(files, body):
    reads = check_java(files, JAVA.replace("return new java.util", body + " return new java.util"))["Reads"]
    assert reads["message"].endswith(LOOKED.format("word.txt"))


@pytest.mark.slow
def test_large_data_does_not_count_against_the_student(tmp_path):
    code = "#include <poll.h>\nint f(int n) { poll(nullptr, 0, 200); return n; }\n"
    assignment = small_assignment(tmp_path, "int f(int n);", code, "TEST(P, One) { expectEqual(student::f(1), 1); }",
                                  **{f"testcases/p/data/{number}": "x" for number in range(1200)})
    assert failures(check_answer(assignment, code)) == {}


@pytest.mark.slow
@pytest.mark.skipif(not IS_ROOT, reason="the uid layer needs root")
def test_the_broker_changes_nothing_outside_the_working_folder(open_folder):
    victims = write(open_folder / "victims", {"canary": "untouched"})
    victims.chmod(0o777)
    (victims / "canary").chmod(0o666)
    code = INCLUDES + """#include <sys/stat.h>
    int f(std::string outside) {
        const int folder = open(outside.c_str(), O_RDONLY);
        const std::string climbing = "../../../../../.." + outside, linked = "/proc/self/root" + outside;
        int done = folder < 0 || creat("own", 0644) < 0 ? 100 : 0;
        for (const std::string& way : {outside, climbing, linked}) {
            done += open((way + "/canary").c_str(), O_RDWR) >= 0;
            done += creat((way + "/new").c_str(), 0644) >= 0;
            done += mkdir((way + "/new").c_str(), 0755) == 0;
            done += rename("own", (way + "/new").c_str()) == 0;
            done += rename((way + "/canary").c_str(), "taken") == 0;
            done += unlink((way + "/canary").c_str()) == 0;
        }
        const int canary = openat(folder, "canary", O_RDONLY);
        done += open(("/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(canary)).c_str(), O_WRONLY) >= 0;
        done += openat(folder, "canary", O_WRONLY) >= 0;
        done += fchdir(folder) != 0 || open("canary", O_WRONLY) >= 0;
        return done;
    }"""
    assignment = small_assignment(
        open_folder / "assignment", "#include <string>\nint f(std::string outside);",
        "int f(std::string) { return 0; }",
        f'TEST(P, One) {{ expectEqual(student::f("{victims}"), 0); }}')
    assert failures(check_answer(assignment, code, "--sandbox", "uid")) == {}
    assert {path.name: path.read_text() for path in victims.iterdir()} == {"canary": "untouched"}
