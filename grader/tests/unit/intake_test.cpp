#include <gtest/gtest.h>

#include "intake/archive.hpp"
#include "intake/file_names.hpp"
#include "intake/find_answer.hpp"

namespace assay {
namespace {

Answer answerAmong(const std::vector<SubmittedSource>& sources) {
    Problem problem;
    problem.deliverables = {{Language::Cpp, {"sum.cpp"}}, {Language::Java, {"Sum.java"}}};
    const TemplateFiles given{{{"sum.hpp", "ours"}}, {{"sum.cpp", "stub"}}};
    return findAnswer({sources, {}, {}}, problem,
                      [&](const Deliverable&) -> const TemplateFiles& { return given; });
}

}  // namespace

TEST(FileNames, TheUsualDamageIsUndone) {
    for (const char* name : {"Sum.CPP", "sum.cc", "sum (1).cpp", "sum-2.cpp", "sum.cpp.txt",
                             "sum - Copy.cpp", "Copy of sum.cpp", "sum.cpp.cpp",
                             "sum-0a1b2c3d-0000-1111-2222-333344445555.cpp", "ann_sum.cpp"}) {
        EXPECT_NE(fitOf(name, "sum.cpp"), NameFit::None) << name;
    }
    for (const char* name : {"sum.hpp", "summary.cpp", "sum_test.cpp", "sum.o", "Sum.java"})
        EXPECT_EQ(fitOf(name, "sum.cpp"), NameFit::None) << name;
}

TEST(FileNames, NumberedProblemsAreNotCopiesOfEachOther) {
    EXPECT_EQ(fitOf("part-2.cpp", "part-1.cpp"), NameFit::None);
    EXPECT_EQ(fitOf("part12.cpp", "part1.cpp"), NameFit::None);
    EXPECT_EQ(fitOf("Part-1 (2).cpp", "part-1.cpp"), NameFit::Respelled);
}

TEST(FileNames, PathsCannotEscape) { EXPECT_EQ(cleanPath("/../a\\..\\.\\b.cpp"), "a/b.cpp"); }

TEST(Answers, RivalsAreFlaggedButCopiesAndStubsAreNot) {
    const Answer rivals = answerAmong({{"old/sum.cpp", "one"}, {"sum.cpp", "two"}});
    EXPECT_EQ(sentencesOf(rivals.flags),
              Strings{"sum.cpp was graded, but old/sum.cpp could be the answer too"});
    EXPECT_TRUE(answerAmong({{"sum (1).cpp", "one"}, {"sum.cpp", "one"}, {"build/sum.cpp", "two"}})
                    .flags.empty());
    const Answer java = answerAmong({{"java/Sum.java", "work"}, {"sum.cpp", "stub"}});
    EXPECT_EQ(java.language, Language::Java);
    EXPECT_TRUE(java.flags.empty());
}

TEST(Answers, HelpersAreFoundAndProvidedHeadersStayOurs) {
    const Answer answer = answerAmong(
        {{"include/Sum.hpp", "edited"},
         {"include/util.h", "x"},
         {"include/util.cpp", "y"},
         {"src/sum.cpp", "#include \"../include/Sum.hpp\"\n#include \"../include/util.h\"\n"}});
    ASSERT_EQ(answer.files.size(), 3U);
    EXPECT_EQ(answer.files[0].text, "#include \"sum.hpp\"\n#include \"util.h\"\n");
    EXPECT_EQ(answer.files[1].use, Use::Included);
    EXPECT_EQ(answer.files[2].use, Use::Compiled);
    EXPECT_EQ(answer.notes[0],
              "include/Sum.hpp differs from the provided sum.hpp; the original was used.");
}

TEST(Answers, EachFileComesFromTheLatestAttemptThatHasIt) {
    const Answer answer = answerAmong({{"sum.cpp", "old", "", 0, 1},
                                       {"util.h", "old", "", 0, 1},
                                       {"hw.zip/ann_sum.cpp", "#include \"util.h\"\n", "", 0, 2},
                                       {"util.h", "fixed", "", 0, 3},
                                       {"sum.cpp", "stub", "", 0, 3}});
    ASSERT_EQ(answer.files.size(), 2U);
    EXPECT_EQ(answer.files[0].path, "hw.zip/ann_sum.cpp");
    EXPECT_EQ(answer.files[1].text, "fixed");
    EXPECT_TRUE(answer.flags.empty());
}

TEST(Archives, EachKindThatIsWrittenReadsBack) {
    for (const char* name :
         {"a.ZIP", "a.jar", "a.7z", "a.tar", "a.tgz", "a.tar.gz", "a.tar.bz2", "a.tar.xz"}) {
        const std::string bytes = pack(name, {{"Zoë/页.html", "text"}});
        ArchiveAllowance allowance{10, kibibyte};
        ArchiveReader reader(std::string_view{bytes}, allowance);
        EXPECT_EQ(reader.next().value_or(ArchiveReader::Entry()).path, "Zoë/页.html") << name;
        std::string text;
        reader.read([&](std::string_view piece) { text += piece; });
        EXPECT_EQ(text, "text") << name;
    }
    EXPECT_FALSE(canPackAs("a.rar"));
}

}  // namespace assay
