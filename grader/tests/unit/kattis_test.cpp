#include <gtest/gtest.h>

#include "import/kattis_package.hpp"
#include "temporary_folder.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

using PackageFiles = std::map<std::string, std::string>;

constexpr const char* scoredProblem = "problem_format_version: 2025-09\ntype: scoring\n";

KattisPackage packageWith(PackageFiles files) {
    const TemporaryFolder folder;
    for (const char* name : {"sample/1", "secret/a/easy/1", "secret/a/hard/1", "secret/b/1"})
        files.emplace(std::string("data/") + name + ".in", "");
    for (const auto& [path, text] : files) writeFile(folder.path() / path, text);
    return readKattisPackage(folder.path());
}

Strings groupsWith(const PackageFiles& files) {
    Strings rows;
    for (const KattisGroup& group : packageWith(files).groups) {
        rows.push_back(
            trim(join({group.cases.at(0), group.points.exact(),
                       group.scoring == KattisGroup::Scoring::ByCase ? "shared" : "whole",
                       join(group.prerequisites, " ")},
                      " ")));
    }
    return rows;
}

}  // namespace

TEST(Kattis, OnlyAFolderWithSettingsIsAGroup) {
    EXPECT_EQ(groupsWith({{"problem.yaml", scoredProblem}}),
              (Strings{"sample/* 0 whole", "secret/* 100 shared"}));
    EXPECT_EQ(groupsWith({{"problem.yaml", scoredProblem},
                          {"data/secret/test_group.yaml", "require_pass: sample"},
                          {"data/secret/a/test_group.yaml", "max_score: 30"},
                          {"data/secret/b/test_group.yaml",
                           "{max_score: 70, score_aggregation: sum, require_pass: secret/a}"}}),
              (Strings{"sample/* 0 whole", "secret/a/* 30 whole sample",
                       "secret/b/* 70 shared sample secret/a"}));
}

TEST(Kattis, TheTimeLimitMayBeDomjudges) {
    EXPECT_EQ(packageWith({{"problem.yaml", ""},
                           {"domjudge-problem.ini", "name='A'\r\ntimelimit='2.5'\r\n"}})
                  .seconds,
              Rational(5, 2));
    EXPECT_FALSE(packageWith({{"problem.yaml", ""}}).seconds);
}

TEST(Kattis, WhatCouldChangeAMarkIsFollowedOrRefused) {
    const std::vector<std::pair<PackageFiles, std::string>> refused = {
        {{{"problem.yaml", "constants: {n: 1}"}}, "'constants'"},
        {{{"problem.yaml", "type: scoring"}}, "on_reject: continue"},
        {{{"problem.yaml", "type: scoring"}, {"data/secret/testdata.yaml", "grader_flags: min"}},
         "the min"},
        {{{"data/secret/test_group.yaml", "static_validation_score: 5"}},
         "static_validation_score"},
        {{{"data/testdata.yaml", ""}, {"data/secret/test_group.yaml", ""}}, "another format"},
        {{{"data/secret/a/test_group.yaml", "max_score: 30"}}, "cases outside them"},
        {{{"data/secret/a/test_group.yaml", ""}, {"data/secret/b/test_group.yaml", ""}},
         "no max_score"},
        {{{"output_validator/v.c", R"(open("score.txt"))"}}, "gives scores"}};
    for (auto [files, said] : refused) {
        files.emplace("problem.yaml", scoredProblem);
        try {
            packageWith(files);
            ADD_FAILURE() << said;
        } catch (const InputError& error) {
            EXPECT_TRUE(contains(error.what(), said)) << error.what();
        }
    }
}

}  // namespace assay
