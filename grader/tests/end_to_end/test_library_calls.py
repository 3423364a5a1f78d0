"""What the C, C++ and Java libraries may do in the sandbox, and what their work costs."""

import socket

import pytest

from support import edit, flag_kinds, grade_all, rest_slow, result_of, small_assignment
from test_sandbox import LAYERS, require

HEAD = '#include "p.hpp"\n' + "".join(f"#include <{name}>\n" for name in (
    "cstdio cstdlib cstring cwchar dlfcn.h dirent.h fcntl.h sys/file.h sys/socket.h sys/stat.h unistd.h").split())
ADAPTER = """class Adapter {
    static int f(int n) throws Exception { return (int) assay.Student.member("P", "static int f(int n)").call(n); }
}"""

# Each returns 0, or else the number of the line that failed.
FILES_IN_CPP = HEAD + """#include <filesystem>
#include <fstream>
#define MUST(...) if (!(__VA_ARGS__)) return __LINE__
namespace fs = std::filesystem;
std::string wordIn(fs::path path) { std::string word; std::ifstream(path) >> word; return word; }
int f(int n) {
    if (n > 0) return 0;
    FILE* nameless = tmpfile();
    MUST(nameless && fputs("7", nameless) >= 0 && (rewind(nameless), fgetc(nameless) == '7') && !fclose(nameless));
    char name[L_tmpnam], pattern[] = "/tmp/pXXXXXX", folder[] = "/tmp/dXXXXXX", typed[] = P_tmpdir "/tXXXXXX.txt";
    MUST(tmpnam(name) && std::ofstream(name) << "a" << std::flush && wordIn(name) == "a" && !remove(name));
    const int file = mkstemp(pattern);
    MUST(write(file, "word", 4) == 4 && !flock(file, LOCK_EX) && !lockf(file, F_LOCK, 0) && !fsync(file));
    MUST(!posix_fallocate(file, 0, 4) && !close(file) && wordIn(pattern) == "word");
    MUST(mkdtemp(folder) && !rmdir(folder) && !close(mkstemps(typed, 4)) && !unlink(typed));
    MUST(!close(open("touched", O_RDONLY | O_CREAT, 0644)) && !close(creat("made", 0644)));
    const fs::path tree = fs::temp_directory_path() / "tree";
    MUST(fs::create_directories(tree / "deep") && std::ofstream(tree / "deep/one") << "one");
    MUST(fs::copy_file(tree / "deep/one", "copy") && wordIn("copy") == "one");
    MUST(fs::status("copy").permissions() == fs::status(tree / "deep/one").permissions());
    MUST(fs::copy_file(pattern, "copy", fs::copy_options::overwrite_existing) && wordIn("copy") == "word");
    fs::copy(tree, "second", fs::copy_options::recursive);
    fs::rename("second/deep/one", "second/moved");
    fs::resize_file("second/moved", 2);
    fs::permissions("copy", fs::perms::owner_exec, fs::perm_options::add);
    fs::last_write_time("copy", fs::last_write_time("made"));
    MUST(wordIn(fs::canonical("second/moved")) == "on" && fs::space(".").capacity > 0);
    MUST(std::distance(fs::recursive_directory_iterator("second"), {}) == 2 && fs::remove_all("second") == 3);
    DIR* listing = opendir("tree");
    MUST(listing && readdir(listing) && !closedir(listing));
    return 0;
}"""


def java(body):
    return {"P.java": "import java.io.*;\nimport java.nio.channels.*;\nimport java.nio.file.*;\n"
                      f"class P {{ static int f(int n) throws Exception {{ {body} }} }}"}


FILES_IN_JAVA = java("""
    if (n > 0) return 0;
    File old = File.createTempFile("old", ".txt");
    old.deleteOnExit();
    Path folder = Files.createTempDirectory("folder"), file = Files.createTempFile(folder, "new", ".txt");
    Files.writeString(file, "word");
    Path copy = Files.copy(file, Paths.get("copy"), StandardCopyOption.COPY_ATTRIBUTES);
    Files.copy(copy, old.toPath(), StandardCopyOption.REPLACE_EXISTING);
    Path moved = Files.move(copy, folder.resolve("moved"), StandardCopyOption.ATOMIC_MOVE);
    try (FileChannel from = FileChannel.open(moved); RandomAccessFile to = new RandomAccessFile("sent", "rw")) {
        to.getChannel().lock().release();
        from.transferTo(0, 4, to.getChannel());
        to.setLength(3);
        to.getFD().sync();
        if (to.getChannel().map(FileChannel.MapMode.READ_ONLY, 0, 3).get() != 'w') return 1;
    }
    if (!old.renameTo(new File("renamed")) || !Files.readString(Paths.get("renamed")).equals("word")) return 2;
    if (!new File("sent").setLastModified(0) || !new File("sent").setReadable(true)) return 5;
    if (Files.walk(folder).count() != 3 || folder.toFile().list().length != 2) return 3;
    return new File("empty").createNewFile() && new File("empty").delete() && Files.size(moved) == 4 ? 0 : 4;""")


def cpp(body, before=""):
    return {"p.cpp": f"{HEAD}{before}\nint f(int n) {{ {body} }}\n"}


def returning_zero(folder):
    small_assignment(folder, "int f(int n);", "int f(int) { return 0; }",
                     "TEST(P, One) { expectEqual(student::f(0), 0); expectEqual(student::f(1), 0); }",
                     **{"testcases/p/Adapter.java": ADAPTER, "student_template/java/P.java": "class P {}"})
    edit(folder / "rubric.yaml", "- id: p\n", "- id: p\n  java: P.java\n")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("layer", LAYERS)
def test_files_work_as_in_a_plain_folder_and_a_refusal_is_flagged(open_folder, layer):
    require(layer)
    outside = open_folder / "outside"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        refused = {
            "path": (cpp(f'return !fopen("{outside}", "w");'), "outside its working folder"),
            "folder": (cpp(f'return mkdir("{outside}", 0755);'), "outside its working folder"),
            "link": (cpp('return symlink("a", "b");'), "make a link"),
            "socket": (cpp("return socket(AF_INET, SOCK_STREAM, 0) < 0;"), "use the network"),
            "mode": (cpp('close(creat("a", 0644)); chmod("a", 0700); return access("a", X_OK);'), "permissions"),
            "size": (cpp('return ftruncate(creat("a", 0644), 2 << 20);'), "so large a file"),
            "process": (cpp('return system("true");'), "start a process"),
            "earlier": (cpp("if (n == 0) syncfs(1); return n;"), "one of its system calls"),
            "java-path": (java(f'new FileWriter("{outside}").close(); return 0;'), "outside its working folder"),
            "java-quiet": (java(f'return new File("{outside}").mkdir() ? 0 : 1;'), "outside its working folder"),
            "java-mode": (java('File a = new File("a"); a.createNewFile(); a.setExecutable(true);'
                               "return a.canExecute() ? 0 : 1;"), "permissions"),
            "java-swallowed": (java('try (PrintWriter out = new PrintWriter("a")) { out.print("x".repeat(1 << 21)); }'
                                    'return new File("a").length() == 1 << 21 ? 0 : 1;'), "so large a file"),
            "java-link": (java('Files.createSymbolicLink(Paths.get("a"), Paths.get("b")); return 0;'), "system calls"),
            "java-socket": (java(f'new java.net.Socket("127.0.0.1", {listener.getsockname()[1]}); return 0;'),
                            "use the network")}
        right = {"cpp": {"p.cpp": FILES_IN_CPP}, "java": FILES_IN_JAVA, "harmless": cpp('symlink("a", "b"); return 0;')}
        wrong = {"wrong": cpp('fclose(tmpfile()); return !fopen("absent", "r");'),
                 "java-wrong": java('File.createTempFile("old", null); new FileReader("absent"); return 1;')}
        found = grade_all(returning_zero(open_folder / "a"),
                          {**right, **wrong, **{name: files for name, (files, _) in refused.items()}},
                          "--sandbox", layer)
    out = open_folder / "out"
    assert {name: found[name]["One"].get("message") for name in right if found[name]["One"]["score"] != 1} == {}
    assert {name: flag_kinds(out, name) for name in [*right, *wrong]} == dict.fromkeys([*right, *wrong], [])
    assert [name for name in found if found[name]["One"]["score"] == 0] == [*wrong, *refused]
    flags = {name: str(result_of(out, name)["problems"][0].get("flags")) for name in refused}
    assert {name: flags[name] for name, (_, said) in refused.items() if said not in flags[name]} == {}
    assert not outside.exists()


@pytest.mark.slow
def test_an_answer_may_replace_operator_new_but_not_use_the_runner(tmp_path):
    own_new = """#include <sstream>
        void* operator new(size_t size) { return (char*)malloc(size + 16) + 16; }
        void operator delete(void* block) noexcept { if (block) free((char*)block - 16); }"""
    trespassers = {
        "ends": cpp("assayEndCall(); return 0;", 'extern "C" void assayEndCall();'),
        "begins": cpp("assayBeginCall(); return 0;", 'extern "C" void assayBeginCall();'),
        "private": cpp("assay::runner::meter::stop(); return 0;", "namespace assay::runner::meter { void stop(); }"),
        "looks": cpp('dlsym(RTLD_DEFAULT, "assayCounts"); return 0;'),
        "java": java('Class.forName("assay.Meter"); return 0;')}
    found = grade_all(returning_zero(tmp_path / "a"), {
        **trespassers,
        "own-new": cpp("delete new int; delete[] new long[2]; std::ostringstream text; text << std::string(99, 65);"
                       "return text.str().size() - 99;", own_new),
        "from-malloc": cpp("delete new long; delete[] new long[2]; return 0;", own_new.replace("16", "0")),
        "twice": cpp("int* one = new int; delete one; delete one; return 0;", own_new),
        "library": cpp('return !dlsym(RTLD_DEFAULT, "puts");'),
        "java-library": java('Class.forName("java.util.List"); Class.forName("P"); return 0;')})
    assert {name: each["One"].get("kind") for name, each in found.items()} == {
        **dict.fromkeys(trespassers, "tampering"), "own-new": None, "twice": "memory-error", "library": None,
        "java-library": None, "from-malloc": None}
    assert [name for name in found if "reached-grader" in flag_kinds(tmp_path / "out", name)] == list(trespassers)


# Each goes through `text` or `wide`, which hold n letters a, and so does `same`.
SCANS = """strlen(text); strnlen(text, n); wcslen(wide); memchr(text, 98, n); memrchr(text, 98, n); rawmemchr(text, 0);
    wmemchr(wide, 98, n); strchr(text, 98); index(text, 98); strchrnul(text, 98); wcschr(wide, 98); strrchr(text, 97);
    wcsrchr(wide, 97); strpbrk(text, "bc"); strspn(text, "ab"); strcspn(text, "bc"); strtok(same, "bc");
    strstr(text, "ab"); strcasestr(text, "ab"); wcsstr(wide, L"ab"); memmem(text, n, "ab", 2); memcmp(text, same, n);
    strcmp(text, same); strncmp(text, same, n); strcasecmp(text, same); strcoll(text, same); strcpy(same, text);
    stpcpy(same, text); strncpy(same, text, n); strncat(same, text + n, 1); strcat(same, text + n);
    mempcpy(same, text, n); memccpy(same, text, 98, n); wmemset(wide, 97, n); snprintf(same, n + 1, "%s%s", text, "");
    sprintf(same, "%s%s", text, ""); string.find(98); string.find("b"); string.compare(other); (string == other);
    std::string_view(text).size(); std::hash<std::string>()(string)"""
# These stop at once, however long the text.
GLANCES = """strchr(text, 97); memchr(text, 97, n); memrchr(text, 97, n); strcmp(text, "b"); strstr(text, "aa");
    memcmp(text, wide, n); strspn(text, "b"); strnlen(text, 2); string.find(97); string.size()"""


@pytest.mark.parametrize("standard", rest_slow(["c++20", "c++17"]))
def test_the_library_is_charged_for_the_bytes_that_it_looks_at(tmp_path, standard):
    scans, glances = ([call.strip() for call in calls.split(";")] for calls in (SCANS, GLANCES))
    code = HEAD + """#include <string>
        #include <string_view>
        int f(int which, int n) {
            static char text[5000], same[5000];
            static wchar_t wide[5000];
            for (int at = 0; at < n; ++at) text[at] = same[at] = wide[at] = 97;
            const std::string string(n, 97), other(n, 97);
            volatile long used = 0;
        """
    code += "".join(f"if (which == {at}) used = (long){call};\n" for at, call in enumerate(scans + glances))
    code += "return 0; }"
    checks = "std::uint64_t bytesOf(int which) { return measure([&] { student::f(which, 4000); }).bytes; }\n" + "".join(
        f"TEST(P, C{at}) {{ EXPECT_{'GE' if call in scans else 'LT'}(bytesOf({at}) - bytesOf(-1), "
        f"{4000 if call in scans else 16}); }}\n" for at, call in enumerate(scans + glances))
    assignment = small_assignment(tmp_path / "a", "int f(int which, int n);", code, checks)
    edit(assignment / "rubric.yaml", "- id: p\n", f"- id: p\n  compile: {{standard: {standard}}}\n")
    found = grade_all(assignment, {"one": {"p.cpp": code}})["one"]
    assert [call for at, call in enumerate(scans + glances) if found[f"C{at}"]["status"] != "passed"] == []


def test_a_students_own_string_function_is_the_one_that_is_called(tmp_path):
    assignment = returning_zero(tmp_path / "a")
    edit(assignment / "rubric.yaml", "  java: P.java\n", '  files: ["*.cpp"]\n')
    found = grade_all(assignment, {"one": {
        "p.cpp": 'extern "C" long strspn(int, int);\nextern int index;\nint f(int n) { return strspn(n, index); }',
        "own.cpp": 'int index = 7;\nextern "C" long strspn(int, int seven) { return seven - 7; }'}})
    assert found["one"]["One"]["status"] == "passed"
