#include <gtest/gtest.h>

#include "source/probes.hpp"

namespace assay::edits {
namespace {

std::string probed(const std::string& source, const std::string& stub = "",
                   Language language = Language::Cpp) {
    Dialect dialect = rowOf(language).dialect;
    dialect.chooser = "P";
    dialect.chooserDeclaration = "";
    std::map<int, Probe> sites;
    for (const Probe& probe : probesOf(source, stub)) sites.emplace(sites.size(), probe);
    return withProbes(source, sites, dialect, 0);
}

TEST(Probes, StandBeforeEachStatementThatWorks) {
    EXPECT_EQ(probed("int f(int n) { int a; int b = n; if (n) b++; else return 1; return b; }"),
              "int f(int n) { int a; P(0); int b = n; P(1); if (n) if (P(2) != 0) {  } else b++; "
              "else if (P(3) != 0) {  } else return 1; P(4); return b; }");
    EXPECT_EQ(probed("void f(int n) { switch (n) { case 1: g(); default: ; } }"),
              "void f(int n) { P(0); switch (n) { case 1: P(1); g(); default: ; } }");
}

TEST(Probes, LeaveGivenAndConstantFunctionsAlone) {
    const std::string given = "int g() { return 2; } constexpr int h() { return 3; }";
    EXPECT_EQ(probed(given + " int f() { return 1; }", "int g() {return 2;} int f() {}"),
              given + " int f() { P(0); return 1; }");
}

TEST(Probes, KeepJavaValid) {
    EXPECT_EQ(probed("class A { A() { this(1); out: for (;;) break out; } }", "", Language::Java),
              "class A { A() { this(1); out: for (;;) if (P(0) != 0) { throw null; } else break "
              "out; } }");
}

TEST(Probes, TellAMainThatTakesInputFromADemonstration) {
    EXPECT_TRUE(probesOf("int main() { show(f(2)); }", "").at(0).isInDemo);
    EXPECT_FALSE(probesOf("int main() { std::cin >> n; }", "").at(0).isInDemo);
}

}  // namespace
}  // namespace assay::edits
