#include <gtest/gtest.h>

#include <future>

#include "course/inbox/inbox.hpp"
#include "score/check_limit.hpp"
#include "serve/fair_queue.hpp"
#include "serve/request_limit.hpp"
#include "temporary_folder.hpp"
#include "util/error.hpp"
#include "util/json.hpp"
#include "web/work_queue.hpp"

namespace assay {
namespace {

Strings jobsTakenFrom(FairQueue& queue) {
    Strings ids;
    while (const auto job = queue.take()) {
        ids.push_back(job->id);
        queue.finish(*job);
    }
    return ids;
}

TEST(FairQueue, NobodyWaitsForMoreThanOneJobOfAnother) {
    FairQueue queue;
    for (const char* id : {"a1", "a2", "a3"}) queue.add({id, "a"}, Urgency::Awaited);
    const CheckJob running = queue.take().value_or(CheckJob());
    EXPECT_FALSE(queue.take());
    queue.add({"old", "c"}, Urgency::Background);
    for (const char* id : {"b1", "b2"}) queue.add({id, "b"}, Urgency::Awaited);
    const Strings order = {"a1", "b1", "a2", "b2", "a3", "old"};
    for (std::size_t place = 0; place < order.size(); ++place)
        EXPECT_EQ(queue.placeOf(order[place]), place) << order[place];
    queue.finish(running);
    EXPECT_EQ(jobsTakenFrom(queue), Strings(order.begin() + 1, order.end()));
}

TEST(FairQueue, KeepsTheLastFewOfAPartyAndEachJobOnce) {
    FairQueue queue;
    queue.add({"first", "b"}, Urgency::Background);
    queue.add({"promoted", "c"}, Urgency::Background);
    for (const char* id : {"1", "2", "3", "4", "4"}) queue.add({id, "a"}, Urgency::Awaited);
    queue.add({"promoted", "c"}, Urgency::Awaited);
    EXPECT_FALSE(queue.holds("1"));
    EXPECT_EQ(jobsTakenFrom(queue), (Strings{"2", "promoted", "3", "4", "first"}));
}

// In minutes, with -1 for never.
std::vector<long> minutesOfChecks(const std::vector<long>& handedIn, PastLimit rule) {
    std::vector<Instant> times;
    times.reserve(handedIn.size());
    for (const long minute : handedIn) times.emplace_back(std::chrono::minutes(minute));
    std::vector<long> minutes;
    for (const auto& time : checkTimes(times, 2, rule))
        minutes.push_back(time ? time->time_since_epoch().count() / 60 : -1);
    return minutes;
}

TEST(CheckLimit, CountsOnlyChecksThatWereMade) {
    EXPECT_EQ(minutesOfChecks({0, 10, 20, 30, 65, 200}, PastLimit::WaitsItsTurn),
              (std::vector<long>{0, 10, -1, 60, 70, 200}));
    EXPECT_EQ(minutesOfChecks({0, 10, 20, 30, 65, 66}, PastLimit::IsNotChecked),
              (std::vector<long>{0, 10, -1, -1, 65, 70}));
}

TEST(RequestLimit, LimitsEachLinkByItself) {
    RequestLimit limit(1, 2, 1);
    const auto start = RequestLimit::Clock::now();
    auto going = limit.start("a", start);
    EXPECT_TRUE(going && limit.start("b", start));
    EXPECT_FALSE(limit.start("a", start));
    going.reset();
    EXPECT_TRUE(limit.start("a", start));
    EXPECT_FALSE(limit.start("a", start));
    EXPECT_TRUE(limit.start("a", start + std::chrono::seconds(1)));
}

TEST(WorkQueue, OnePartysSlowRequestsTakeOnlyOneThread) {
    std::promise<void> release, answered;
    const std::shared_future<void> released = release.get_future();
    std::atomic<int> ended = 0;
    WorkQueue queue(2);
    for (int request = 0; request < 16; ++request) {
        queue.add("slow", [&] {
            released.wait();
            ++ended;
        });
    }
    queue.add("other", [&] { answered.set_value(); });
    EXPECT_EQ(answered.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
    release.set_value();
    queue.finish();
    EXPECT_EQ(ended, 16);
}

// The tokens that the second roster's students have, after the first's were given 1, 2, and so on.
std::string tokensAfter(const std::string& first, const std::string& second) {
    std::vector<Account> accounts;
    enrol(accounts, parseRoster(first, {}));
    for (std::size_t at = 0; at < accounts.size(); ++at)
        accounts[at].token = std::to_string(at + 1);
    enrol(accounts, parseRoster(second, {}));
    std::string tokens;
    for (const Account& account : accounts) {
        if (account.isEnrolled) tokens += account.token.empty() ? "new" : account.token;
    }
    return tokens;
}

TEST(Accounts, FollowTheirStudents) {
    const std::string listed = "Name,ID,Email\nAnn Lee,007,a@x.invalid\nBob Roy,8,b@x.invalid\n";
    EXPECT_EQ(tokensAfter(listed, "Name,ID\n\"Roy, Bob\",8\nAnn Park,7\n"), "12");
    EXPECT_EQ(tokensAfter(listed, "Name,ID,Email\nAnn Lee,70,a@x.invalid\nBob Roy,8,c@x.invalid\n"),
              "12");
    EXPECT_EQ(tokensAfter("Name\nAnn Lee\nBob Roy\n", listed), "12");
    EXPECT_EQ(tokensAfter("Email\na@x.invalid\n", "Name,Username\nAnn Lee,A@x.invalid\n"), "1");
}

TEST(Accounts, NeverPassToSomebodyElse) {
    EXPECT_EQ(tokensAfter("Name,Email\nAnn Lee,a@x.invalid\n", "Name,Email\nAnn Lee,b@x.invalid\n"),
              "new");
    EXPECT_EQ(tokensAfter("Name,ID\nAnn Lee,1\nBob Roy,2\n", "Name,ID\nBob Roy,1\n"), "new");
    EXPECT_EQ(tokensAfter("Name,ID,Email\nAnn M Lee,1,home@x.invalid\n",
                          "Name,ID,Email\nBob M Lee,2,home@x.invalid\n"),
              "new");
    EXPECT_THROW(tokensAfter("Name\nAnn Lee\n", "Name,ID\nAnn Lee,1\nAnn Lee,2\n"), InputError);
}

TEST(Inbox, AnAttemptStaysWithThoseWhomItWasHandedInFor) {
    const TemporaryFolder folder;
    ReceiptIndex inbox(folder.path());
    const auto attemptsWithTeams = [&](const Strings& teams) {
        Register registered;
        for (const std::string& team : teams) {
            const std::string key(1, static_cast<char>('a' + registered.accounts.size()));
            registered.accounts.push_back({{key}, team, "", team != "left"});
        }
        inbox.setAccounts(registered.accounts);
        Strings each;
        for (const Account& account : registered.accounts) {
            std::string& senders = each.emplace_back();
            for (const auto& receipt : inbox.attemptsOf(account)) senders += receipt->sender;
        }
        return each;
    };
    EXPECT_EQ(attemptsWithTeams({"", "", ""}), Strings(3));
    for (Receipt receipt : {Receipt{.sender = "c", .microseconds = 2},
                            Receipt{.sender = "a", .team = {"a", "b"}, .microseconds = 1}}) {
        receipt.time.offset.emplace();
        fs::create_directories(folder.path() / receipt.folder());
        writeAtomically(folder.path() / receipt.folder() / Receipt::fileName, json::write(receipt));
        inbox.add(receipt);
    }
    EXPECT_EQ(attemptsWithTeams({"red", "red", ""}), (Strings{"a", "a", "c"}));
    EXPECT_EQ(attemptsWithTeams({"red", "red", "Red"}), (Strings{"ac", "ac", "ac"}));
    EXPECT_EQ(attemptsWithTeams({"blue", "red", "red"}), (Strings{"a", "ac", "c"}));
    EXPECT_EQ(attemptsWithTeams({"left", "red", "red"}), (Strings{"a", "ac", "ac"}));
}

}  // namespace
}  // namespace assay
