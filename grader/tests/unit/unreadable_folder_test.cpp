#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "course/marks/marks_folder.hpp"
#include "intake/submission.hpp"
#include "temporary_folder.hpp"

namespace assay {
namespace {

constexpr uid_t unprivilegedUser = 65534;

// Root may read anything, so it is an ordinary user for as long as the test runs.
struct UnreadableFolder : testing::Test {
    void SetUp() override {
        if (wasRoot && ::setresuid(unprivilegedUser, unprivilegedUser, 0) != 0)
            GTEST_SKIP() << "there is no user but root";
        locked = top.emplace().path() / "marks/locked";
        fs::create_directories(locked);
        fs::permissions(locked, fs::perms::none);
    }

    void TearDown() override {
        if (top) fs::permissions(locked, fs::perms::owner_all);
        ASSERT_TRUE(!wasRoot || ::setresuid(0, 0, 0) == 0);
        ::prctl(PR_SET_DUMPABLE, 1);  // A change of user clears it, and LeakSanitizer needs it.
    }

    void expectNamedBy(const std::function<void()>& read) const {
        try {
            read();
            ADD_FAILURE() << "it was read";
        } catch (const GraderError& error) {
            EXPECT_EQ(error.what(), "cannot read " + locked.string() + ": Permission denied");
        }
    }

    bool wasRoot = ::geteuid() == 0;
    std::optional<TemporaryFolder> top;
    fs::path locked;
};

}  // namespace

TEST_F(UnreadableFolder, IsNamedByWhateverListsIt) {
    const fs::path above = locked.parent_path().parent_path();
    expectNamedBy([&] { filesUnder(above); });
    expectNamedBy([&] { filesUnder(locked); });
    expectNamedBy([&] { listFolder(locked, 10); });
    expectNamedBy([&] { readMarks(above, {}); });
}

}  // namespace assay
