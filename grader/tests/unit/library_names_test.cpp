#include <gtest/gtest.h>

#include "source/forbidden.hpp"
#include "toolchain/cpp/symbols.hpp"

namespace assay {
namespace {

bool isBanned(LibraryUse::Kind kind, const std::string& name, const Strings& headers,
              const Strings& functions) {
    LibraryUses seen{{{kind, name, {"a", 1}}}};
    for (const Strings& bans : {headers, functions}) {
        for (const std::string& ban : bans) seen.words.insert(lastWordOf(ban));
    }
    return !findForbidden(seen, {}, headers, functions).empty();
}

}  // namespace

TEST(LibraryNames, AreThoseThatAProgramWrites) {
    const std::map<std::string, std::string> names = {
        {"pow", "std::pow"},
        {"__isoc99_scanf", "std::scanf"},
        {"_ZSt3maxIiERKT_S2_S2_", "std::max"},
        {"_ZSt5__gcdIiET_S0_S0_", "std::__gcd"},
        {"_ZNSt6vectorIiSaIiEE9push_backEOi", "std::vector::push_back"},
        {"_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE4findEcm", "std::string::find"},
        {"_ZNSt3mapIiiSt4lessIiESaISt4pairIKiiEEEixEOi", "std::map::operator"},
        {"_ZNKSt6ranges9__sort_fnclIPiS2_NS_4lessESt8identityEET_S5_T0_T1_T2_", "std::sort"},
        {"_Z4slowB5cxx11i", "slow"}};
    for (const auto& [symbol, name] : names) EXPECT_EQ(cpp::libraryNameOf(symbol), name);
}

TEST(Forbidden, AFunctionIsKnownWithOrWithoutItsNamespaceButAMethodOnlyWithItsClass) {
    using enum LibraryUse::Kind;
    for (const char* ban : {"sort", "std::sort", "std::ranges::sort"}) {
        EXPECT_TRUE(isBanned(Function, "std::sort", {}, {ban})) << ban;
        EXPECT_FALSE(isBanned(Function, "std::list::sort", {}, {ban})) << ban;
        EXPECT_FALSE(isBanned(Method, "java.util.List.sort", {}, {ban})) << ban;
    }
    EXPECT_FALSE(isBanned(Function, "sort", {}, {"std::sort"}));
    EXPECT_TRUE(isBanned(Function, "std::list::sort", {}, {"std::list"}));
    EXPECT_TRUE(isBanned(Function, "java.util.Arrays.sort", {}, {"Arrays.sort"}));
    EXPECT_FALSE(isBanned(Function, "java.util.Arrays.parallelSort", {}, {"Arrays.sort"}));
}

TEST(Forbidden, AHeaderCountsAlsoThroughTheOneThatHasThemAll) {
    using enum LibraryUse::Kind;
    for (const char* name : {"map", "bits/stdc++.h", "../12/map"})
        EXPECT_TRUE(isBanned(Include, name, {"<map>"}, {})) << name;
    EXPECT_FALSE(isBanned(Include, "unordered_map", {"map"}, {}));
    EXPECT_FALSE(isBanned(Include, "sys/time.h", {"time.h"}, {}));
    EXPECT_FALSE(isBanned(Include, "bits/stdc++.h", {"java.util.TreeMap"}, {}));
    EXPECT_TRUE(isBanned(Class, "java.util.HashSet", {"HashSet"}, {}));
    EXPECT_TRUE(isBanned(Function, "java.util.stream.IntStream.range", {}, {"java.util.stream.*"}));
    EXPECT_TRUE(isBanned(Class, "java.util.stream.IntStream", {"java.util.stream"}, {}));
}

}  // namespace assay
