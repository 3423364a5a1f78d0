#include "intake/renamed_files.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "intake/find_answer.hpp"

namespace assay {
namespace {

constexpr const char* oldMain = "int main() { return 1; }";
constexpr const char* newMain = "int main() { return 0; }";

SubmittedSource inAttempt(std::size_t attempt, const std::string& path, const std::string& text) {
    return {path, text, "", 0, attempt};
}

Answer answerByGlobs(const Strings& globs, const std::vector<SubmittedSource>& sources,
                     Language language = Language::C) {
    Problem problem;
    problem.deliverables = {{language, globs}};
    const TemplateFiles given;
    return findAnswer({sources, {}, {}}, problem,
                      [&](const Deliverable&) -> const TemplateFiles& { return given; });
}

// Each as "name=path".
Strings placesIn(const Answer& answer) {
    Strings places;
    for (const SourceFile& file : answer.files) places.push_back(file.name + "=" + file.path);
    std::ranges::sort(places);
    return places;
}

}  // namespace

TEST(RenamedFiles, MarksComeOffOneAtATimeButNotInArchives) {
    EXPECT_EQ(pathsBeforeRenaming("d-1/a-2 (1).c"),
              (Strings{"d-1/a-2 (1).c", "d-1/a-2.c", "d-1/a.c"}));
    EXPECT_EQ(pathsBeforeRenaming("a-0a1b2c3d-0000-1111-2222-333344445555.c"),
              (Strings{"a-0a1b2c3d-0000-1111-2222-333344445555.c", "a.c"}));
    for (const char* path : {"hw.zip/a-1.c", "input-1.txt", "d/-1.c", "a1.c"})
        EXPECT_EQ(pathsBeforeRenaming(path), Strings{path});
}

TEST(RenamedFiles, ALaterAttemptReplacesAFileWhateverTheirMarks) {
    for (const auto& [before, after] : {std::pair("main.c", "main-1.c"),
                                        {"main.c", "main (1).c"},
                                        {"main-1.c", "main-2.c"},
                                        {"main-1.c", "main.c"}}) {
        const Answer answer =
            answerByGlobs({"*.c"}, {inAttempt(1, before, oldMain), inAttempt(2, after, newMain)});
        ASSERT_EQ(answer.files.size(), 1U) << after;
        EXPECT_EQ(answer.files[0].path, after);
        EXPECT_EQ(answer.flags, Doubts()) << after;
    }
}

TEST(RenamedFiles, AHeaderGetsTheNameByWhichItIsIncluded) {
    const Answer answer = answerByGlobs(
        {"*.c", "*.h"}, {inAttempt(1, "main.c", "#include \"size.h\"\n#include \"part-1.h\"\n"),
                         inAttempt(1, "part-1.h", "old"), inAttempt(2, "part-1-1.h", "new"),
                         inAttempt(2, "size-1.h", "new"), inAttempt(1, "size.h", "old")});
    EXPECT_EQ(placesIn(answer),
              (Strings{"main.c=main.c", "part-1.h=part-1-1.h", "size.h=size-1.h"}));
    EXPECT_EQ(answer.notes,
              (Strings{"Took size-1.h for size.h.", "Took part-1-1.h for part-1.h."}));
    EXPECT_EQ(answer.flags, Doubts());
}

TEST(RenamedFiles, AClassAndAFileThatNoGlobListsGetTheirNamesBack) {
    EXPECT_EQ(placesIn(answerByGlobs({"*.java"}, {inAttempt(1, "Main-1.java", "class Main {}")},
                                     Language::Java)),
              Strings{"Main.java=Main-1.java"});
    EXPECT_EQ(placesIn(answerByGlobs({"*_impl.c"}, {inAttempt(1, "a_impl-1.c", "int a;")})),
              Strings{"a_impl.c=a_impl-1.c"});
}

TEST(RenamedFiles, NumberedPartsStayApart) {
    const std::string helper = "int shared();\nstatic void swap() {}\n";
    const std::vector<SubmittedSource> parts = {{"part-1.c", helper + "void one() {}", "", 1, 1},
                                                {"part-2.c", helper + "void two() {}", "", 2, 1}};
    const Answer together = answerByGlobs({"*.c"}, parts);
    EXPECT_EQ(placesIn(together), (Strings{"part-1.c=part-1.c", "part-2.c=part-2.c"}));
    EXPECT_EQ(together.flags, Doubts());
    const Answer again =
        answerByGlobs({"*.c"}, {parts[0], inAttempt(2, "part-2-1.c", "void two() { }"), parts[1]});
    EXPECT_EQ(placesIn(again), (Strings{"part-1.c=part-1.c", "part-2.c=part-2-1.c"}));
    EXPECT_EQ(again.flags, Doubts());
}

TEST(RenamedFiles, WhatRemainsAGuessIsFlagged) {
    const Answer unrelated = answerByGlobs(
        {"*.c"},
        {inAttempt(2, "main-1.c", "int other() { return 0; }"), inAttempt(1, "main.c", oldMain)});
    EXPECT_EQ(unrelated.files.size(), 2U);
    EXPECT_EQ(unrelated.flags, (Doubts{{DoubtKind::PossibleResubmission, {"main-1.c", "main.c"}}}));

    const Doubts rivals = {{DoubtKind::RivalFiles, {"main-1.c", "main.c"}}};
    const Answer uploads =
        answerByGlobs({"*.c"}, {{"main-1.c", newMain, "", 2, 1}, {"main.c", oldMain, "", 1, 1}});
    EXPECT_EQ(placesIn(uploads), Strings{"main.c=main-1.c"});
    EXPECT_EQ(uploads.flags, rivals);
    EXPECT_EQ(answerByGlobs({"*.c"}, {inAttempt(2, "main-1.c", newMain),
                                      inAttempt(1, "main.c",
                                                std::string(oldMain) + "void a() {} void b() {}")})
                  .flags,
              rivals);
}

TEST(RenamedFiles, ACopyDoesNotDisplaceTheFileThatCameWithIt) {
    const Answer answer = answerByGlobs(
        {"*.java"}, {inAttempt(1, "Main (1).java", "copy"), inAttempt(1, "Main.java", "own")},
        Language::Java);
    EXPECT_EQ(placesIn(answer), Strings{"Main.java=Main.java"});
    EXPECT_EQ(answer.flags, (Doubts{{DoubtKind::RivalFiles, {"Main.java", "Main (1).java"}}}));
}

}  // namespace assay
