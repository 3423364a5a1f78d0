"""Files as students really hand them in."""

import io
import struct
import tarfile
import zipfile
import zlib

import pytest

from support import HEAD, PASCAL, RIGHT, ROOT, assay, check, grade_all, java_choose, run, sample, write, write_zip


def zipped(files):
    return write_zip(io.BytesIO(), files).getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text.encode())
            archive.addfile(info, io.BytesIO(text.encode()))
    return buffer.getvalue()


def rarred(name, text):
    """One file in RAR 4, stored without compression."""
    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xffff) + header
    data = text.encode()
    file = struct.pack("<IIBIIBBHI", len(data), len(data), 2, zlib.crc32(data), 0x21, 20, 0x30, len(name), 0x20)
    return (b"Rar!\x1a\x07\0" + block(0x73, 0, bytes(6)) + block(0x74, 0x8000, file + name.encode()) + data
            + block(0x7b, 0, b""))


def zipped_by_windows(name, text):
    return zipped({"#" * len(name): text}).replace(b"#" * len(name), name.encode("cp437"))


WRONG = sample("choose/loop.cpp")
WITH_HELPER = ('#include "../lib/My Table.h"\n' + HEAD + "long long choose(int n, int k) {\n"
               "    return edge(n, k) ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);\n}\n")
AS_HANDED_IN = {
    "bom": ({"choose.cpp": "\ufeff" + RIGHT}, ""),
    "crlf": ({"choose.cpp": RIGHT.replace("\n", "\r\n")}, ""),
    "utf16": ({"choose.cpp": RIGHT.encode("utf-16")}, "as UTF-16"),
    "latin1": ({"choose.cpp": ("// Zoë\n" + RIGHT).encode("latin-1")}, "Latin-1"),
    "capitals": ({"Choose.CPP": RIGHT}, "Took Choose.CPP for choose.cpp"),
    "cc": ({"choose.cc": RIGHT}, "Took choose.cc"),
    "download": ({"choose (1).cpp": RIGHT}, "Took choose (1).cpp"),
    "resubmitted": ({"choose-2.cpp": RIGHT}, "Took choose-2.cpp"),
    "notepad": ({"choose.cpp.txt": RIGHT}, "Took choose.cpp.txt"),
    "nested": ({"my work/Übung 12/-o/choose.cpp": RIGHT}, ""),
    "zip": ({"hw.zip": zipped({"Übung/choose.cpp": RIGHT})}, ""),
    "tar": ({"hw.tar.gz": tarred({"hw/choose.cpp": RIGHT})}, ""),
    "rar": ({"hw.rar": rarred("hw\\choose.cpp", RIGHT)}, ""),
    "cp437": ({"hw.zip": zipped_by_windows("Übung ñ/Choose.cpp", RIGHT)}, "Took hw.zip/Übung ñ/Choose.cpp"),
    "zip_in_zip": ({"hw.zip": zipped({"inner.tgz": tarred({"choose.cpp": RIGHT})})}, ""),
    "clutter": ({"src/choose.cpp": RIGHT, "__MACOSX/choose.cpp": "x", "._choose.cpp": "x",
                 ".git/choose.cpp": WRONG, "build/choose.cpp": WRONG}, ""),
    "edited_header": ({"choose.cpp": RIGHT, "choose.hpp": "#error edited\n"}, "original was used"),
    "own_helper": ({"src/choose.cpp": WITH_HELPER, "lib/My Table.h": "bool edge(int, int);\n",
                    "lib/My Table.cpp": "bool edge(int n, int k) { return !k || k == n; }\n"},
                   "Used the helper lib/My Table.h"),
}


@pytest.mark.parametrize("kind", AS_HANDED_IN)
def test_it_gets_the_mark_of_a_clean_file(tmp_path, kind):
    files, assumption = AS_HANDED_IN[kind]
    problem = check(write(tmp_path, files), "--only", "choose", status=0)["problems"][0]
    assert problem["score"] == 4 and "flags" not in problem
    assert assumption in " ".join(problem.get("notes", []))


def test_two_different_candidates_are_flagged(tmp_path):
    write(tmp_path, {"choose.cpp": RIGHT, "choose (1).cpp": WRONG})
    assert check(tmp_path, "--only", "choose")["problems"][0]["flags"] == [
        "choose.cpp was graded, but choose (1).cpp could be the answer too"]


def test_entries_never_escape(tmp_path):
    canary = write(tmp_path, {"canary/choose.cpp": "untouched"}) / "canary/choose.cpp"
    entries = {str(canary): RIGHT, "../" * 12 + str(canary): RIGHT}
    write(tmp_path, {"one.tar.gz": tarred(entries)})
    assert check(tmp_path / "one.tar.gz", "--only", "choose")["score"] == 4
    assay("grade", write_zip(tmp_path / "class.zip", entries), "-o", tmp_path / "out",
          "--only", "choose", status=0)
    assert canary.read_text() == "untouched"


def zip_bomb():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("zeros", "w") as entry:
            for _ in range(257):
                entry.write(bytes(1 << 20))
    return buffer.getvalue()


@pytest.mark.parametrize("make, said", [
    (zip_bomb, "limit of 256 MiB"),
    (lambda: zipped({f"{number}.txt": "" for number in range(20001)}), "limit of 20000 files"),
    (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"choose.cpp": RIGHT})})})}),
     "limit of 3 archives"),
    (lambda: zipped({"choose.cpp": RIGHT + " " * (1 << 20)}), "limit of 1 MiB"),
    (lambda: b"not a zip at all", "cannot be unpacked")])
def test_archives_past_a_limit_are_refused(tmp_path, make, said):
    write(tmp_path, {"hw.zip": make()})
    message = assay("check", tmp_path / "hw.zip", status=2).stderr
    assert "hw.zip" in message and said in message


@pytest.mark.slow
def test_a_rubric_in_two_encodings_is_warned_of(starter):
    assert "Windows-1252" not in assay("check", "reference", cwd=starter, status=0).stderr
    rubric = starter / "rubric.yaml"
    rubric.write_bytes(rubric.read_bytes() + "# Zoë\n".encode() + "# Søren\n".encode("cp1252"))
    assert "rubric.yaml was read as Windows-1252" in assay("check", "reference", cwd=starter, status=0).stderr


def test_a_real_java_file_works_unedited(tmp_path):
    code = "package cs111.hw12;\n// Zoë\n" + java_choose(
        "return Helper.edge(n, k) ? 1 : choose(n - 1, k - 1) + choose(n - 1, k);",
        "static java.util.Scanner in = new java.util.Scanner(System.in);\n"
        'public static void main(String[] a) { System.out.print("n? "); in.nextInt(); }')
    write(tmp_path, {"src/cs111/hw12/Choose-1.java": code.encode("latin-1"),
                     "src/cs111/hw12/Helper.java": "package cs111.hw12;\nclass Helper { static boolean"
                     " edge(int n, int k) { return k == 0 || k == n; } }".encode("utf-16")})
    assert check(tmp_path, "--only", "choose", status=0)["score"] == 4


def test_java_failures_name_their_line(assignment):
    failures = [
        (java_choose("System.exit(0); return 1;"), "ended the program with exit status 0", 4),
        (java_choose("int[] none = {};\nreturn none[n];"), "ArrayIndexOutOfBoundsException", 5),
        ("", "there is no class Choose", None),
        (java_choose("return choose(n, k) + 1;"), "ran out of stack", 4),
        (java_choose("for (long i = 0; i < 9000000000L; i++) try { n++; } catch (Throwable t) {}\n"
                     "return 1;"), "did not finish", 4),
        (java_choose(PASCAL).replace("static long", "static int"),
         "Choose.choose returns int, not long; declare it as public static long choose(int n, int k)", None)]
    found = grade_all(assignment, {f"s{at}": {"Choose.java": code} for at, (code, _, _) in enumerate(failures)},
                      "--only", "choose.edges")
    for (_, said, line), own in zip(failures, found.values()):
        assert said in own["edges"]["message"]
        assert own["edges"].get("location", {}).get("line") == line


@pytest.mark.slow
def test_a_java_failure_can_be_repeated_for_a_debugger(tmp_path):
    write(tmp_path / "work", {"Choose.java": java_choose("return 1 / n;")})
    debugger = assay("debug", "choose.edges", "work", "--rubric", ROOT, cwd=tmp_path,
                     status=0).stdout.split()
    assert debugger[0] == "jdb"
    assert "Choose.choose(Choose.java:4)" in run(["java", *debugger[-3:]], cwd=tmp_path).stderr
