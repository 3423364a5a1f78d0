#include <gtest/gtest.h>

#include "import/java_stubs.hpp"
#include "source/java_members.hpp"
#include "source/lexer.hpp"
#include "suite/junit_text.hpp"
#include "toolchain/java/pruning.hpp"

namespace assay {
namespace {

std::string javaWords(const std::string& source) { return wordsOf(tokenize(source).code); }

TEST(JavaMembers, AreFoundWithTheirNames) {
    Strings seen;
    for (const JavaMember& member : javaMembersOf(R"(package p; import a.B; import static c.D.*;
        @Marked(kind = X.class) class A<T> extends B {
            static Map<String, int[]> first = new HashMap<>(), second;
            int[] numbers = {1, 2};
            String text = """
                } \""" {
                """;
            static { run(); }
            @org.junit.Test(timeout = 1) public <U> void test(int a) throws E { new B() { int inner; }; }
            enum Colour { RED { }, BLUE; void mix() {} }
            record Pair(int left) { Pair { } }
        })"))
        seen.push_back(join(member.names, "+") +
                       (member.annotations.empty() ? "" : "@" + member.annotations[0]));
    EXPECT_EQ(seen, (Strings{"B", "*", "A@Marked", "first+second", "numbers", "text", "",
                             "test@Test", "Colour", "mix", "Pair", "Pair"}));
    EXPECT_TRUE(javaMembersOf("class A { void f() { }").empty());
}

TEST(JunitText, KeepsOnlyWhatTheWantedTestsNeed) {
    std::vector<ProjectFile> files = {
        {"T.java", R"(import x.Shown; import x.Secret; class T {
        int used, spare = 1; int answers = 42;
        @Before void prepare() { used = 1; }
        static List<Shown> cases() { return null; }
        @ParameterizedTest @MethodSource("cases") void open() { Aid.help(); }
        @Test void closed() { new Secret(answers); Aid.hint(); Key.get(); }
        @Nested class Inner { @Test void deep() {} } })"},
        {"Aid.java", "class Aid { static void help() {} static void hint() {} }"},
        {"Key.java", "class Key { static void get() {} }"}};
    const std::vector<suite::Test> tests = {{"T.open/0", "T.java", 5},
                                            {"T.open/1", "T.java", 5},
                                            {"T.closed", "T.java", 6},
                                            {"T.Inner.deep", "T.java", 7}};
    EXPECT_EQ(junit::keepOnly(files, tests, {"T.open/0"}), Strings{"T.open/1"});
    ASSERT_EQ(files.size(), 2);
    EXPECT_EQ(javaWords(files[0].text), javaWords(R"(import x.Shown; class T { int used, spare = 1;
        @Before void prepare() { used = 1; } static List<Shown> cases() { return null; }
        @ParameterizedTest @MethodSource("cases") void open() { Aid.help(); } })"));
    EXPECT_EQ(javaWords(files[1].text), javaWords("class Aid { static void help() {} }"));
}

TEST(JunitText, ANamesakeKeepsNothing) {
    std::vector<ProjectFile> files = {
        {"T.java", R"(class T { int[] expected = {7}; int gcd() { return 7; } int own;
        @Test void open() { int expected = Num.gcd(); check(expected, this.own); } })"}};
    junit::keepOnly(files, {{"T.open", "T.java", 2}}, {"T.open"});
    EXPECT_TRUE(javaWords(files.at(0).text).starts_with("class T { int own ; @ Test"))
        << files[0].text;
}

TEST(JunitText, SpellsOutWhatAWildcardImports) {
    EXPECT_EQ(junit::withExplicitImports("import org.junit.*; import my.Rule; @Test Rule Other",
                                         {"org.junit.Test", "org.junit.Rule", "org.junit.After"}),
              "import org.junit.Test; import org.junit.*; import my.Rule; @Test Rule Other");
}

TEST(JavaPruning, StopsABodyAndDropsADeclaration) {
    Build build;
    build.built.files = {
        {"T.java", "class T { void a() { x(); } void b() {}\nGone field; }", FileOwner::Harness}};
    ASSERT_TRUE(
        java::pruneErrors("harness/T.java:1: error: no x\n...\n                     ^\n"
                          "harness/T.java:2: error: no Gone\n...\n^\n",
                          build));
    EXPECT_EQ(
        build.built.files[0].text,
        "class T { void a() {throw new java.lang.Error(\"assay: not built 0\");} void b() {}\n }");
    EXPECT_FALSE(java::pruneErrors("error: out of memory", build));
}

TEST(JavaStubs, HaveNoCodeInFieldsOrConstants) {
    const std::string stub = importing::javaStubOf(R"(class A { static final int MOST = 9;
        public static final Comparator<A> ORDER = (a, b) -> secret(a);
        enum Op { ADD("+") { int of() { return secret; } }, MUL((a, b) -> secret, 2); } })",
                                                   importing::PrivateParts::Dropped);
    EXPECT_FALSE(contains(stub, "secret")) << stub;
    for (const char* kept : {"MOST = 9;", "public static Comparator<A> ORDER;",
                             "ADD(\"+\") { int of() {", "MUL(null, 2)"})
        EXPECT_TRUE(contains(stub, kept)) << stub;
}

TEST(JavaStubs, CallTheSameConstructorWithNoneOfItsWork) {
    const std::string stub = importing::javaStubOf(
        R"(class A { A(int n) { this(n, 16, 0.75f, n * 12, "a" + n, new TreeSet<>(), "ab".length()); } })",
        importing::PrivateParts::Dropped);
    EXPECT_TRUE(contains(
        stub,
        R"(this(n, 0, 0.0f, 0, "", (TreeSet) null, java.util.Objects.requireNonNull(null));)"))
        << stub;
}

TEST(JavaStubs, KeepTheInterfaceAndItsJavadoc) {
    const std::string stub =
        importing::javaStubOf(R"(import java.util.List; import java.util.TreeMap;
        /** Doc. */ public class A extends B { // trick
            private TreeMap memo;
            A(int n) { super(n); memo = null; }
            /* how */ List<A> all() { return aid(); }
            private List<A> aid() { return null; } })",
                              importing::PrivateParts::Dropped);
    EXPECT_EQ(javaWords(stub), javaWords(R"(import java.util.List; public class A extends B {
        A(int n) { super(n); throw new UnsupportedOperationException("A is not written yet"); }
        List<A> all() { throw new UnsupportedOperationException("all is not written yet"); } })"));
    EXPECT_EQ(lexSource(stub).comments.size(), 1);
}

}  // namespace
}  // namespace assay
