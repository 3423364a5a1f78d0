#include "properties.hpp"
#include "temporary_folder.hpp"
#include "util/csv.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/lock.hpp"
#include "util/parallel.hpp"
#include "util/rational.hpp"
#include "util/timestamp.hpp"
#include "util/unicode.hpp"

namespace assay {

TEST(Rational, ThreeThirdsAreOne) {
    EXPECT_EQ(Rational(1, 3) + Rational(1, 3) + Rational(1, 3), 1);
}

TEST(Rational, TenthsDoNotDrift) {
    EXPECT_EQ(*Rational::parse("0.1") + *Rational::parse(".2"), Rational(3, 10));
}

TEST(Rational, NothingRoundsUp) {
    EXPECT_EQ(Rational(2'999'999, 100'000).decimal(), "29.9999");
    EXPECT_EQ(Rational(2, 3).decimal(), "0.6666");
    EXPECT_EQ(Rational(-5, 8).decimal(), "-0.625");
}

TEST(Rational, RefusesWhatIsNotANumber) {
    for (const char* text : {"", ".", "1,5", "1/0", "1e3", "--1", "1.2.3", "12345678901"})
        EXPECT_FALSE(Rational::parse(text)) << text;
}

RC_GTEST_PROP(Rational, ExactTextReadsBack, (short numerator, unsigned short denominator)) {
    const Rational value(numerator, denominator + 1);
    RC_ASSERT(Rational::parse(value.exact()).value() == value);
}

TEST(Text, SuggestsTheNearestChoice) {
    EXPECT_EQ(suggest("pionts", {"title", "points"}), "did you mean 'points'?");
    EXPECT_EQ(suggest("zebra", {"title", "points"}), "choose from: title, points");
}

TEST(Unicode, DecodesWhatEditorsSave) {
    using namespace std::string_literals;
    EXPECT_EQ(decodeText("\xef\xbb\xbf"
                         "a\r\nb\r")
                  .text,
              "a\nb\n");
    EXPECT_EQ(decodeText("\xff\xfe"
                         "a\0\xb2\0\x3d\xd8\x00\xde"s)
                  .text,
              "a²😀");
    EXPECT_EQ(decodeText("\xfe\xff\0a\0b\0c"s).text, "abc");
    EXPECT_EQ(decodeText("wait\x85").text, "wait…");
    EXPECT_TRUE(decodeText(std::string(100'000, 'a') + "é").text.ends_with("aé"));
    EXPECT_EQ(decodeText("é\x1a").text, "é\x1a");
    EXPECT_EQ(decodeText("caf\xe9 \x93n\xb2\x94").text, "café “n²”");
}

TEST(Unicode, SaysWhatItAssumedOfTextThatItMayHaveMisread) {
    using namespace std::string_literals;
    EXPECT_TRUE(contains(decodeText("\0a\0b\0c"s).encoding, "no byte order mark"));
    EXPECT_TRUE(contains(decodeText("Zo\xeb \x1a").encoding, "not text"));
    EXPECT_EQ(decodeText("Zoë, Zo\xeb, mixed").encoding, "Windows-1252 (Latin-1)");
    EXPECT_EQ(decodeText("a").encoding, "");
}

TEST(Unicode, TextWithFewAccentsIsNotMisread) {
    const std::string prose =
        "This is the one that was sent in on the morning after, and Zoë knows";
    EXPECT_EQ(decodeText(prose).text, prose);
    EXPECT_EQ(decodeText(prose).encoding, "");
    EXPECT_EQ(decodeText("Zo\xeb\n").text, "Zoë\n");
    EXPECT_EQ(decodeText("Zo\xeb").text, "Zoë");
    EXPECT_EQ(decodeText("N\xfa\xf1"
                         "ez \xe9\xa0x")
                  .text,
              "Núñez é\u00a0x");
}

RC_GTEST_PROP(Unicode, AsciiIsReadAsItIs, ()) {
    const auto text = *rc::gen::container<std::string>(rc::gen::inRange(' ', '~'));
    RC_ASSERT(decodeText(text).text == text);
}

TEST(Unicode, MeasuresColumns) {
    EXPECT_EQ(widthOf("Zoë"), 3U);
    EXPECT_EQ(widthOf("Zoe\u0308"), 3U);
    EXPECT_EQ(widthOf("王小明"), 6U);
    EXPECT_EQ(widthOf("✓ 😀"), 4U);
}

TEST(Unicode, SpellsOutWhatCouldControlATerminalOrALog) {
    EXPECT_EQ(printable("é\x1b[2J\xff\r\n##[error]"), "é\\x1b[2J\\xff\\x0d\n##\\x5berror]");
}

RC_GTEST_PROP(Unicode, AnyBytesBecomeValidText, (const std::string& bytes, unsigned char limit)) {
    RC_ASSERT(isValidUtf8(shorten(printable(bytes), limit)));
    RC_ASSERT(isValidUtf8(decodeText(bytes).text));
}

TEST(Unicode, FoldsAccentsHoweverTheyAreComposed) {
    EXPECT_EQ(foldedName("ZOË Łukasz Žák Őri Şen"), "zoe lukasz zak ori sen");
    EXPECT_EQ(foldedName("Zoe\u0308"), "zoe");
    EXPECT_EQ(foldedName("Nguyễn Thị Ưng, Ștefan, Søren\u00a0Groß"),
              "nguyen thi ung, stefan, soren gross");
    EXPECT_EQ(foldedName("ИВАН Ἀλέξης"), foldedName("иван αλεξης"));
    EXPECT_EQ(foldedName("か\u3099"), foldedName("が"));
    EXPECT_NE(foldedName("が"), foldedName("か"));
    EXPECT_EQ(foldedName(""), "");
}

RC_GTEST_PROP(Csv, ReadsWhatItWrites, (const std::string& first, const std::string& second)) {
    const Table table = {{first, second}, {second, "x"}};
    RC_ASSERT(parseCsv(writeCsv(table), ',') == table);
}

TEST(Csv, NamesTheLineOfAnOpenQuote) { EXPECT_THROW(parseCsv("a\n\"b,c\n", ','), InputError); }

TEST(Csv, FormulasStayText) {
    for (const std::string text : {"=1+1", "+x", "-x", "@x", " =x", "-1+1"})
        EXPECT_EQ(asSpreadsheetText(text), "'" + text);
    EXPECT_EQ(asSpreadsheetText("-1.5"), "-1.5");
}

TEST(Timestamp, HonoursOffsets) {
    EXPECT_EQ(parseTimestamp("2026-12-05 12:00:00.000000000 -08:00")->instant(),
              parseTimestamp("2026-12-05T20:00Z")->instant());
    EXPECT_EQ(toString(*parseTimestamp("2026-1-5 9:05 +0530")), "2026-01-05 09:05:00 +05:30");
    for (const char* text : {"2026-02-30 10:00", "2026-12-05", "05/12/2026 10:00"})
        EXPECT_FALSE(parseTimestamp(text)) << text;
}

TEST(Hash, IsSha256AndFramesItsParts) {
    EXPECT_TRUE(sha256("abc").starts_with("ba7816bf8f01cfea"));
    EXPECT_NE(Hasher().add("ab").add("c").hex(), Hasher().add("a").add("bc").hex());
}

TEST(FolderSlot, IsPrivateWhileHeldAndEmptyWhenReused) {
    const TemporaryFolder parent;
    writeFile(parent.path() / "0/left-by-a-killed-run", "x");
    const FolderSlot first(parent.path());
    const FolderSlot second(parent.path());
    EXPECT_NE(first.path(), second.path());
    EXPECT_TRUE(fs::is_empty(first.path()));
}

TEST(Parallel, RethrowsATasksError) {
    const auto task = [](std::size_t index) {
        if (index == 7) throw InputError("seven");
    };
    EXPECT_THROW(forEachInParallel(20, 4, task), InputError);
}

}  // namespace assay
