#include "build/cpp/lookup_tables.hpp"

#include <gtest/gtest.h>

namespace assay {
namespace {

Strings typesIn(const std::string& code, const Strings& included = {"bits/stdc++.h"}) {
    Strings types;
    for (const LookupTable& table : lookupTablesOf({Language::Cpp, {{"a", "a", code}}}, included))
        types.push_back(table.type);
    return types;
}

}  // namespace

TEST(LookupTables, AreFoundHoweverTheyAreSpaced) {
    const Strings memo = {"std::map<std::pair<int,int>,long long>"};
    EXPECT_EQ(typesIn("map<pair<int,int>,long long> a, b;"), memo);
    EXPECT_EQ(typesIn("static std::map< std::pair<int, int>,\n long  long > a;"), memo);
    EXPECT_EQ(typesIn("unordered_set<int> a; unordered_set<int> b;"),
              Strings{"std::unordered_set<int>"});
}

TEST(LookupTables, AreLeftAloneUnlessPlain) {
    for (const char* code :
         {"// set<int> a;", "map<int, Cell> a;", "set<int, greater<int>> a;",
          "set<int> a; bool operator<(P, P);", "set<int> a; template <> struct hash<int> {};"})
        EXPECT_EQ(typesIn(code), Strings()) << code;
    EXPECT_EQ(typesIn("set<int> a;", {"map"}), Strings());
}

TEST(LookupTables, AreFewHoweverManyAreNamed) {
    EXPECT_EQ(typesIn("set<int> a; map<int, int> b; map<int, bool> c;").size(), 2U);
}

}  // namespace assay
