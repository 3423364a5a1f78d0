#include <map>
#include <set>

#include "assay/codec.hpp"
#include "assay/compare.hpp"
#include "assay/show.hpp"
#include "assay/signature_hash.hpp"
#include "calls/judge_run.hpp"
#include "checker/assertion.hpp"
#include "properties.hpp"
#include "tests/fuzz/targets.hpp"
#include "util/files.hpp"
#include "util/json.hpp"

namespace assay {
namespace {

using Nested =
    std::tuple<std::map<std::string, std::vector<long long>>, std::set<unsigned long long>,
               std::vector<bool>, std::array<std::pair<char, double>, 2>>;

template <class T>
T roundTrip(const T& value) {
    wire::Writer writer;
    wire::encode(writer, value);
    wire::Reader reader(writer.bytes);
    T copy{};
    wire::decode(reader, copy);
    reader.expectEnd();
    return copy;
}

}  // namespace

enum class Suit { Hearts, Spades };

struct Card {
    Suit suit;
    std::optional<int> rank;
    std::array<double, 2> odds;
};

RC_GTEST_PROP(Wire, ValuesSurviveTheTrip, (const Nested& value)) {
    RC_ASSERT(roundTrip(value) == value);
}

TEST(Wire, StructsNeedNoDeclaration) {
    const Card card{Suit::Spades, 3, {0.5, 1}};
    EXPECT_EQ(show(roundTrip(card)), "{assay::Suit::Spades, 3, {0.5, 1.0}}");
    EXPECT_TRUE(same(card, Card{Suit::Spades, 3, {0.5 + 1e-12, 1}}));
    EXPECT_FALSE(same(card, Card{Suit::Spades, std::nullopt, {0.5, 1}}));
    EXPECT_FALSE(same(1.0, 1.001));
}

TEST(Wire, ACountCannotExceedTheBytesThatFollow) {
    wire::Writer writer;
    writer.natural(1ULL << 40);
    wire::Reader reader(writer.bytes);
    std::vector<int> values;
    EXPECT_THROW(wire::decode(reader, values), wire::Malformed);
}

TEST(Wire, SignaturesHashByHowTheyTravel) {
    using shapes::hashOfSignature;
    using Numbers = std::vector<int>;
    struct Point {
        int x, y;
    };
    struct Tree {
        int value;
        std::vector<Tree> children;
    };
    struct Renamed {
        long key;
        std::vector<Renamed> below;
    };
    EXPECT_EQ((hashOfSignature<long, const Numbers&, float, std::string_view>()),
              (hashOfSignature<Suit, std::set<char>, double, const std::string&>()));
    EXPECT_EQ(hashOfSignature<Tree>(), hashOfSignature<Renamed>());
    EXPECT_EQ(hashOfSignature<Point>(), (hashOfSignature<std::array<int, 2>>()));
    const std::vector<std::uint64_t> distinct = {hashOfSignature<void>(),
                                                 hashOfSignature<int>(),
                                                 hashOfSignature<double>(),
                                                 hashOfSignature<std::string>(),
                                                 hashOfSignature<void, int>(),
                                                 hashOfSignature<void, int&>(),
                                                 hashOfSignature<void, int, double>(),
                                                 hashOfSignature<void, double, int>(),
                                                 hashOfSignature<Numbers>(),
                                                 hashOfSignature<std::optional<int>>(),
                                                 hashOfSignature<Point>(),
                                                 hashOfSignature<std::array<int, 3>>(),
                                                 hashOfSignature<std::array<int, 300'000>>(),
                                                 hashOfSignature<std::array<int, 300'001>>(),
                                                 hashOfSignature<Tree>(),
                                                 hashOfSignature<std::pair<int, Numbers>>(),
                                                 hashOfSignature<Card>()};
    EXPECT_EQ(std::set(distinct.begin(), distinct.end()).size(), distinct.size());
}

TEST(FailureKinds, KeepTheirNamesInStoredResults) {
    EXPECT_EQ(namesOf(FailureKind()).size(), static_cast<std::size_t>(FailureKind::MissedBug) + 1);
    EXPECT_EQ(json::read<Failure>(R"({"kind": "step-limit"})")->kind, FailureKind::StepLimit);
    EXPECT_EQ(json::read<Failure>("{}")->kind, FailureKind::None);
    EXPECT_FALSE(contains(json::write(Failure()), "kind"));
}

TEST(Show, TextIsALiteral) {
    EXPECT_EQ(show(std::string("a\"\n\x01"
                               "1")),
              R"("a\"\n\0011")");
}

TEST(Assertions, GiveUpTheirTwoSides) {
    const Assertion rapid =
        parseAssertion("checks.cpp:3:\nRC_ASSERT(f(x) == 2)\n\nExpands to:\n1 == 2");
    EXPECT_EQ(rapid.left + rapid.right, "12");
    const Assertion google =
        parseAssertion("Expected equality of these values:\n  f(x)\n    Which is: 1\n  2");
    EXPECT_EQ(google.left + google.right, "12");
}

TEST(Fuzzing, EveryKeptInputStillPasses) {
    for (const auto& [name, target] : fuzzTargets()) {
        const fs::path corpus = fs::path(ASSAY_FUZZ_CORPUS) / name;
        ASSERT_FALSE(filesUnder(corpus).empty()) << corpus;
        for (const fs::path& file : filesUnder(corpus))
            EXPECT_NO_THROW(target(readFile(corpus / file))) << name << "/" << file;
    }
}

}  // namespace assay
