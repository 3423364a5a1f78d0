#include "suite/frameworks.hpp"

#include <set>

#include "source/lexer.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

using Files = std::map<std::string, std::string>;

struct FrameworkRow {
    FrameworkKind kind;
    const char* folder;  ///< in a kit
    const char* package;
    const char* includes;   ///< a pattern of its headers' names
    const char* ownCopy;    ///< the name of its single header, if courses carry one
    const char* installed;  ///< its header, under the system's include folder
    const char* prelude;
    const char* driver;
    const char* canary;
    const char* innerCanary;  ///< the same in the macros that those stand for, if needed
};

constexpr const char* catchCanary =
    "TEST_CASE(\"assay canary {}\") {{ CHECK(1 == 2); CHECK_FALSE(true); REQUIRE(1 == 2); }}";

constexpr const char* innerCatchCanary =
    "INTERNAL_CATCH_TESTCASE(\"assay canary {}\") {{ for (int turn = 0; turn < 3; ++turn) "
    "INTERNAL_CATCH_TEST(\"CHECK\", Catch::ResultDisposition::ContinueOnFailure, 1 == 2); }}";

const std::vector<FrameworkRow>& frameworkRows() {
    static const std::vector<FrameworkRow> rows = {
        {FrameworkKind::GoogleTest, "googletest", "googletest", R"((?:^|/)(?:gtest|gmock)\.h$)", "",
         "gtest/gtest.h",
         "#include \"assay-suite/death_tests.hpp\"\n#include \"assay-suite/lean_macros.hpp\"\n",
         "googletest.cpp",
         "TEST(AssayCanary, Number{}) {{ EXPECT_EQ(1, 2); EXPECT_TRUE(false); ASSERT_EQ(1, 2); }}",
         "GTEST_TEST(AssayCanary, Number{}) {{ for (int turn = 0; turn < 3; ++turn) "
         "GTEST_NONFATAL_FAILURE_(\"\"); }}"},
        {FrameworkKind::Catch3, "catch3", "catch2 (version 3)",
         R"((?:^|/)(?:catch2/(?:\w+/)?catch_\w+|catch_amalgamated)\.hpp$)", "catch_amalgamated.hpp",
         "catch2/catch_all.hpp", "#include \"assay-suite/catch_session.hpp\"\n", "catch2.cpp",
         catchCanary, innerCatchCanary},
        {FrameworkKind::Catch2, "catch2", "catch2 (version 2)", R"((?:^|/)catch2?\.hpp$)",
         "catch.hpp", "catch2/catch.hpp", "#include \"assay-suite/catch_session.hpp\"\n",
         "catch2.cpp", catchCanary, innerCatchCanary},
        {FrameworkKind::Doctest, "doctest", "doctest-dev", R"((?:^|/)doctest\.h(?:pp)?$)",
         "doctest.h", "doctest/doctest.h", "", "doctest.cpp",
         "DOCTEST_TEST_CASE(\"assay canary {}\") {{ DOCTEST_CHECK(1 == 2); "
         "DOCTEST_CHECK_FALSE(true); "
         "DOCTEST_REQUIRE(1 == 2); }}",
         nullptr}};
    return rows;
}

const FrameworkRow& rowOf(FrameworkKind kind) {
    return *findBy(frameworkRows(), &FrameworkRow::kind, kind);
}

void addFolder(const fs::path& folder, const std::string& under, Files& files) {
    for (const fs::path& file : filesUnder(folder))
        files[under + file.string()] = readFile(folder / file);
}

// GoogleTest is built from its sources, so that a kit's copy suits any compiler.
Files installedFiles(const FrameworkRow& row) {
    Files files;
    if (row.kind == FrameworkKind::GoogleTest) {
        for (const char* part : {"googletest", "googlemock"}) {
            addFolder(fs::path("/usr/src/googletest") / part / "include", "include/", files);
            addFolder(fs::path("/usr/src/googletest") / part / "src", "src/", files);
        }
        // Captured output goes through a file, and only the working folder can take one.
        if (const auto port = files.find("src/gtest-port.cc"); port != files.end())
            port->second = replaceAll(port->second, R"("/tmp/")", R"("./")");
        return files;
    }
    for (const fs::path prefix : {"/usr/local", "/usr"}) {
        const fs::path header = prefix / "include" / row.installed;
        if (!fs::exists(header)) continue;
        if (row.kind != FrameworkKind::Catch3)
            return {{format("include/{}", row.installed), readFile(header)}};
        addFolder(header.parent_path(), "include/catch2/", files);
        for (const fs::path& folder : {prefix / "lib", prefix / "lib64"}) {
            if (const auto archive = readIfPresent(folder / "libCatch2.a"))
                files["libCatch2.a"] = *archive;
        }
        break;
    }
    return files;
}

// Empty if it is not to be had.
Files filesOf(const FrameworkRow& row, const FrameworkSources& sources) {
    Files files;
    if (sources.packed) {
        addFolder(*sources.packed / row.folder, "", files);
    } else if (const auto own = sources.ownCopies.find(row.ownCopy);
               own != sources.ownCopies.end()) {
        files[format("include/{}", row.installed)] = own->second;
        const auto source = sources.ownCopies.find("catch_amalgamated.cpp");
        if (row.kind == FrameworkKind::Catch3 && source != sources.ownCopies.end()) {
            files[row.ownCopy] = format("#include <{}>\n", row.installed);
            files["catch-all.cc"] = "#define CATCH_AMALGAMATED_CUSTOM_MAIN\n" + source->second;
        }
    } else {
        files = installedFiles(row);
    }
    return files.contains(format("include/{}", row.installed)) ? files : Files();
}

// A student's header may redefine an assertion, by design or by chance. This adds two headers that
// save the framework's macros before such a header, and restore them after it.
void addMacroGuards(Files& files) {
    static const Pattern definition(R"((?m)^\s*#\s*define\s+([A-Z]\w*))");
    std::set<std::string> names;
    for (const auto& [path, text] : files) {
        if (!path.starts_with("include/")) continue;
        for (const Match& match : definition.searchAll(text)) names.insert(match[1]);
    }
    for (const char* action : {"push", "pop"}) {
        std::string& text = files[format("include/assay-{}-macros.hpp", action)];
        for (const std::string& name : names)
            text += format("#pragma {}_macro(\"{}\")\n", action, name);
    }
}

}  // namespace

std::vector<FrameworkStatus> installedFrameworks() {
    const auto isInstalled = [](FrameworkKind kind) {
        return !filesOf(*findBy(frameworkRows(), &FrameworkRow::kind, kind), {}).empty();
    };
    return {{"GoogleTest", "googletest", isInstalled(FrameworkKind::GoogleTest)},
            {"Catch2", "catch2",
             isInstalled(FrameworkKind::Catch2) || isInstalled(FrameworkKind::Catch3)},
            {"doctest", "doctest-dev", isInstalled(FrameworkKind::Doctest)}};
}

std::optional<FrameworkKind> frameworkOfInclude(const std::string& name) {
    for (const FrameworkRow& row : frameworkRows()) {
        if (Pattern(row.includes).search(name)) return row.kind;
    }
    return std::nullopt;
}

std::vector<FrameworkKind> frameworksUsedBy(const std::vector<ProjectFile>& files) {
    std::vector<FrameworkKind> kinds;
    for (const ProjectFile& file : files) {
        for (const Include& include : includesOf(file.text)) {
            if (const auto kind = frameworkOfInclude(include.name)) addOnce(kinds, *kind);
        }
    }
    return kinds;
}

FrameworkKind chooseFramework(const std::vector<FrameworkKind>& kinds,
                              const FrameworkSources& sources) {
    return std::ranges::min(kinds, {}, [&](FrameworkKind kind) {
        return std::pair(!sources.ownCopies.contains(rowOf(kind).ownCopy),
                         kinds.size() > 1 && filesOf(rowOf(kind), sources).empty());
    });
}

std::string canaryTest(FrameworkKind kind, int number, const std::set<std::string>& suitesMacros) {
    const FrameworkRow& row = rowOf(kind);
    const bool lacksUsualMacros =
        std::ranges::any_of(tokenize(row.canary).code, [&](const Token& token) {
            return suitesMacros.contains(token.text) ||
                   suitesMacros.contains("GTEST_DONT_DEFINE_" + token.text) ||
                   suitesMacros.contains("CATCH_CONFIG_PREFIX_ALL");
        });
    return formatArguments(
        lacksUsualMacros && row.innerCanary != nullptr ? row.innerCanary : row.canary,
        fmt::make_format_args(number));
}

std::string canaryName(FrameworkKind kind, int number) {
    return (kind == FrameworkKind::GoogleTest ? "AssayCanary.Number" : "assay canary ") +
           std::to_string(number);
}

Framework loadFramework(FrameworkKind kind, const FrameworkSources& sources) {
    const FrameworkRow& row = rowOf(kind);
    Framework framework{filesOf(row, sources)};
    Files& files = framework.files;
    if (files.empty()) {
        throw GraderError(format(
            "a suite needs {}, which is not installed; install that package{}", row.package,
            *row.ownCopy == '\0' ? "" : format(", or put {} beside the suite", row.ownCopy)));
    }
    addMacroGuards(files);
    const bool usesMocks = has(sources.settings, "#define ASSAY_USES_GMOCK");
    // The runner explains crashes itself.
    const std::string settings =
        "#define CATCH_CONFIG_NO_POSIX_SIGNALS\n#define DOCTEST_CONFIG_NO_POSIX_SIGNALS\n" +
        std::string(kind == FrameworkKind::Catch2 ? "#define ASSAY_CATCH_2\n" : "") +
        join(sources.settings, "\n") + "\n";
    files["settings.hpp"] = settings;
    files[format("include/{}", Framework::header)] =
        format("#ifndef ASSAY_FRAMEWORK\n#define ASSAY_FRAMEWORK\n{}#include <{}>\n{}#endif\n",
               settings, usesMocks ? "gmock/gmock.h" : row.installed, row.prelude);
    addFolder(installation::library("runner/suite"), "include/assay-suite/", files);
    for (const char* unit :
         {"src/gtest-all.cc", "catch-all.cc", usesMocks ? "src/gmock-all.cc" : ""}) {
        if (files.contains(unit)) framework.units.emplace_back(unit);
    }
    for (const char* unit : {row.driver, "driver.cpp", "leak_finder.cpp"})
        framework.units.push_back(format("include/assay-suite/{}", unit));
    if (kind == FrameworkKind::GoogleTest)
        framework.units.emplace_back("include/assay-suite/lean_macros.cpp");
    if (files.contains("libCatch2.a")) framework.archive = "libCatch2.a";
    Hasher hasher;
    for (const auto& [path, text] : files) hasher.add(path).add(text);
    framework.hash = hasher.hex();
    return framework;
}

void packFramework(FrameworkKind kind, const Framework& framework, const fs::path& packed) {
    for (const auto& [path, text] : framework.files) {
        if (!path.starts_with("include/assay-") && path != "settings.hpp")
            writeFile(packed / rowOf(kind).folder / path, text);
    }
}

}  // namespace assay
