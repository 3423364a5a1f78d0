#include "properties.hpp"
#include "temporary_folder.hpp"
#include "toolchain/compile_cache.hpp"
#include "toolchain/depfile.hpp"
#include "util/error.hpp"

namespace assay {
namespace {

using Damage = std::function<void(const fs::path&)>;

class Caching : public testing::Test {
protected:
    // Each use is a run of its own.
    fs::path obtain() {
        return Cache(cacheFolder(), mebibyte).obtain("thing", {"key"}, [&](const fs::path& folder) {
            ++builds;
            writeFile(folder / "sub/file", "content");
            makeExecutable(folder / "sub/file");
        });
    }

    /// A fake compiler, whose output is the text of the files that the source names, a line each.
    std::string compile(const Damage& meanwhile = {}) {
        Cache cache(cacheFolder(), mebibyte);
        CompileCache compiles(cache, root(), filesUnder(root()), top.path() / "library");
        const Compiled compiled =
            compiles.obtain("object", {"source"}, [&](const fs::path& folder) {
                ++builds;
                Strings inputs = {"source"};
                std::string output;
                for (const std::string& name : linesOf(readFile(root() / "source"))) {
                    inputs.push_back(fs::exists(root() / "first" / name) ? "first/" + name : name);
                    output += readFile(root() / inputs.back());
                }
                writeFile(folder / "output", output);
                if (meanwhile) meanwhile(root());
                return inputs;
            });
        return readFile(compiled.folder / "output");
    }

    fs::path cacheFolder() const { return top.path() / "cache"; }
    fs::path root() const { return top.path() / "assignment"; }
    void put(const std::string& name, const std::string& text) const {
        writeFile(root() / name, text);
        fs::last_write_time(root() / name,
                            fs::file_time_type::clock::now() - std::chrono::hours(1));
    }

    TemporaryFolder top;
    int builds = 0;
};

}  // namespace

TEST_F(Caching, BuildsOnce) {
    EXPECT_EQ(obtain(), obtain());
    EXPECT_EQ(builds, 1);
}

TEST_F(Caching, RebuildsAfterAnyDamage) {
    const std::vector<Damage> damages = {
        [](const fs::path& entry) { fs::resize_file(entry / "sub/file", 0); },
        [](const fs::path& entry) { writeFile(entry / "sub/file", "contend"); },
        [](const fs::path& entry) { fs::remove(entry / "sub/file"); },
        [](const fs::path& entry) { fs::permissions(entry / "sub/file", fs::perms::owner_read); },
        [](const fs::path& entry) { writeFile(entry / "stray", ""); },
        [](const fs::path& entry) { fs::resize_file(entry / ".seal", 0); },
        [](const fs::path& entry) { fs::remove(entry / ".seal"); },
        [](const fs::path& entry) { fs::remove_all(entry), writeFile(entry, ""); }};
    for (const Damage& damage : damages) {
        damage(obtain());
        builds = 0;
        EXPECT_EQ(readFile(obtain() / "sub/file"), "content");
        EXPECT_EQ(builds, 1);
    }
}

TEST_F(Caching, AFailedBuildLeavesNothing) {
    Cache cache(cacheFolder(), mebibyte);
    const auto failing = [](const fs::path& folder) {
        writeFile(folder / "half", "");
        throw GraderError("killed");
    };
    EXPECT_THROW(cache.obtain("thing", {"key"}, failing), GraderError);
    EXPECT_FALSE(cache.find("thing", {"key"}));
}

RC_GTEST_PROP(Notes, ReadBackUnlessDamaged, (const std::string& text)) {
    const TemporaryFolder top;
    Cache cache(top.path(), mebibyte);
    cache.writeNote("note", {"key"}, text);
    RC_ASSERT(cache.readNote("note", {"key"}).value() == text);
    const fs::path file = cache.folder() / "store" / filesUnder(cache.folder() / "store").at(0);
    std::string bytes = readFile(file);
    const std::size_t place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
    if (*rc::gen::arbitrary<bool>()) {
        bytes.resize(place);
    } else {
        bytes[place] ^= 1;
    }
    writeFile(file, bytes);
    RC_ASSERT(!cache.readNote("note", {"key"}));
}

TEST_F(Caching, FollowsWhateverTheCompilerRead) {
    put("source", "cases.inc\n");
    put("cases.inc", "1");
    EXPECT_EQ(compile(), "1");
    put("unrelated.hpp", "");
    EXPECT_EQ(compile(), "1");
    EXPECT_EQ(builds, 1);
    put("cases.inc", "2");
    EXPECT_EQ(compile(), "2");
    put("more.def", "3");
    put("source", "cases.inc\nmore.def\n");
    EXPECT_EQ(compile(), "23");
    put("first/more.def", "4");
    EXPECT_EQ(compile(), "24");
}

TEST_F(Caching, AFileSavedDuringTheBuildIsNotTakenForWhatWasRead) {
    put("source", "cases.inc\n");
    put("cases.inc", "1");
    const auto save = [](const fs::path& root) {
        writeFile(root / "cases.inc", "2");
        fs::last_write_time(root / "cases.inc", fs::file_time_type::clock::now());
    };
    EXPECT_THROW(compile(save), GraderError);
    EXPECT_EQ(compile(), "2");
}

TEST_F(Caching, ManySmallRunsKeepItCloseToItsLimit) {
    constexpr std::size_t limit = 100'000;
    for (int run = 0; run < 200; ++run) {
        Cache(cacheFolder(), limit).obtain("thing", {std::to_string(run)}, [](const fs::path& to) {
            writeFile(to / "file", std::string(700, 'x'));
        });
    }
    const fs::path store = cacheFolder() / "v1/store";
    std::size_t bytes = 0;
    for (const fs::path& file : filesUnder(store)) bytes += fs::file_size(store / file);
    EXPECT_GT(bytes, limit * 9 / 10);
    EXPECT_LE(bytes, limit);
}

TEST(Depfile, UndoesMakesEscapes) {
    EXPECT_EQ(parseDepfile("it: a.cpp my\\ cases.inc \\\n /usr/x:y.h a\\#b$$c\n"),
              (Strings{"a.cpp", "my cases.inc", "/usr/x:y.h", "a#b$c"}));
}

}  // namespace assay
