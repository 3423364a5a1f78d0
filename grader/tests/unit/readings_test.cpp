#include "engine/readings.hpp"

#include <gtest/gtest.h>

#include "util/lists.hpp"

namespace assay {
namespace {

// Of a1.c to a3.c and of b1.c to b3.c, the first that is compiled is used. Check `a` wants a3.c,
// and check `b` wants b2.c.
class Readings : public testing::Test {
protected:
    Readings() {
        problem.id = "p";
        problem.deliverables = {{Language::C, {"*.c"}}};
        for (const std::string name : {"a", "b"}) {
            problem.criteria.push_back({.id = "p." + name, .points = 1, .checks = {name}});
            for (const char* rest : {"1.c", "2.c", "3.c"})
                answer.files.push_back({name + rest, "mine/" + name + rest});
        }
    }

    Examined best() {
        return bestReadingOf(answer, [&](const Answer& reading) {
            Evidence evidence;
            for (const std::string name : {"a", "b"}) {
                Duplicate& duplicate = evidence.duplicates.emplace_back(Duplicate{name});
                for (const SourceFile& file : reading.files) {
                    if (!file.name.starts_with(name)) continue;
                    if (file.use == Use::Compiled && duplicate.used.empty()) {
                        duplicate.used = file.name;
                    } else {
                        duplicate.others.push_back(file.name);
                    }
                }
                if (duplicate.used == ungradable) evidence.error = "the disk is full";
                evidence.checks.push_back(
                    {name, has(right, duplicate.used) ? Verdict::Passed : Verdict::Failed});
            }
            return Examined{problem, reading, evidence};
        });
    }

    Problem problem;
    Answer answer{Language::C};
    Strings right = {"a3.c", "b2.c"};
    std::string ungradable = "none";
};

}  // namespace

TEST_F(Readings, EachDuplicateGetsItsBestFile) {
    EXPECT_EQ(sentencesOf(best().answer.flags),
              (Strings{"the a of mine/a3.c was graded, but it is in mine/a1.c and mine/a2.c too",
                       "the b of mine/b2.c was graded, but it is in mine/b1.c and mine/b3.c too"}));
}

TEST_F(Readings, OfEqualsTheFirstIsKeptAndFlagged) {
    right.clear();
    const Examined chosen = best();
    ASSERT_EQ(chosen.answer.flags.size(), 2U);
    EXPECT_EQ(chosen.answer.flags[0].subject[1], "mine/a1.c");
}

TEST_F(Readings, OneThatCannotBeGradedIsNeverPassedOver) {
    ungradable = "a2.c";
    EXPECT_EQ(best().evidence.error, "the disk is full");
}

}  // namespace assay
