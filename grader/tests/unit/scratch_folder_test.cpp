#include "calls/scratch_folder.hpp"

#include <gtest/gtest.h>

#include "temporary_folder.hpp"

namespace assay {
namespace {

bool changesIn(ScratchFolder& folder) {
    folder.noteCall();
    return folder.hasChanged();
}

TEST(ScratchFolder, SeesAFileHoweverSoonItComesAfterALook) {
    const TemporaryFolder temporary;
    ScratchFolder folder(temporary.path(), {});
    for (int round = 0; round < 50; ++round) {
        folder.restore();
        ASSERT_TRUE(fs::is_empty(temporary.path()));
        for (int quietCalls = round % 3; quietCalls > 0; --quietCalls)
            ASSERT_FALSE(changesIn(folder));
        writeFile(temporary.path() / "left.txt", "");
        ASSERT_TRUE(changesIn(folder));
    }
}

TEST(ScratchFolder, AFileThatWasRemovedAgainIsNoChange) {
    const TemporaryFolder temporary;
    ScratchFolder folder(temporary.path(), {});
    folder.restore();
    ASSERT_FALSE(changesIn(folder));
    writeFile(temporary.path() / "brief.txt", "");
    fs::remove(temporary.path() / "brief.txt");
    EXPECT_FALSE(changesIn(folder));
}

TEST(ScratchFolder, ClearsWhatAnEarlierUseLeft) {
    const TemporaryFolder temporary;
    ScratchFolder earlier(temporary.path(), {});
    earlier.restore();
    writeFile(temporary.path() / "left.txt", "");
    ASSERT_TRUE(changesIn(earlier));
    ScratchFolder(temporary.path(), {}).restore();
    EXPECT_TRUE(fs::is_empty(temporary.path()));
}

TEST(ScratchFolder, SeesAChangeInsideTheData) {
    const TemporaryFolder temporary, data;
    fs::create_directory(data.path() / "words");
    ScratchFolder folder(temporary.path(), data.path());
    folder.restore();
    ASSERT_FALSE(changesIn(folder));
    writeFile(temporary.path() / "words/more.txt", "");
    EXPECT_TRUE(changesIn(folder));
}

}  // namespace
}  // namespace assay
