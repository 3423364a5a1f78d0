#include "toolchain/toolkits.hpp"

#include "toolchain/java/jdk.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay {
namespace {

AssetValues cppAssetValues(const Rubric& /*rubric*/) {
    return {{"PACKAGE", "g++"}, {"SETUP", "g++ is there already."}, {"JDK", ""}};
}

AssetValues javaAssetValues(const Rubric& rubric) {
    const int version = Jdk::versionFor(rubric.javaRelease);
    constexpr int oldestInImage = 21;
    return {{"PACKAGE", format("openjdk-{}-jdk-headless", std::max(version, oldestInImage))},
            {"SETUP", format("The runner's own JDK may be too old.\n"
                             "      - uses: actions/setup-java@v6\n"
                             "        with: {{distribution: temurin, java-version: {}}}",
                             version)},
            {"JDK", std::to_string(version)}};
}

AssetValues shellAssetValues(const Rubric& /*rubric*/) {
    return {{"PACKAGE", "bash"}, {"SETUP", "The rubric's commands need no compiler."}, {"JDK", ""}};
}

}  // namespace

const std::vector<ToolkitRow>& toolkitTable() {
    static const std::vector<ToolkitRow> table = {
        {"cpp",
         makeCppToolkit,
         [](const std::string& cxx) { return cxx; },
         "needed for C and C++: sudo apt install g++",
         {"runner/cpp", "runner/suite", "include"},
         cppAssetValues},
        {"java",
         makeJavaToolkit,
         [](const std::string& /*cxx*/) { return std::string("javac"); },
         "needed only for Java: sudo apt install default-jdk-headless",
         {"runner/java", "runner/junit"},
         javaAssetValues},
        {"shell",
         makeShellToolkit,
         [](const std::string& /*cxx*/) { return std::string("bash"); },
         "needed for a course's own commands: sudo apt install bash",
         {},
         shellAssetValues}};
    return table;
}

const ToolkitRow& toolkitRowOf(Language language) {
    return *findBy(toolkitTable(), &ToolkitRow::name, rowOf(language).toolkit);
}

AssetValues assetValuesFor(const Rubric& rubric, Language language) {
    AssetValues values = toolkitRowOf(language).assetValues(rubric);
    const std::string packages = values["PACKAGES"] = join(rubric.packages, " ");
    if (packages.empty()) return values;
    values["PACKAGE"] += " " + packages;
    values["SETUP"] +=
        "\n      - run: sudo apt-get update -qq && sudo apt-get install -y -qq " + packages;
    return values;
}

Toolkit& Toolkits::of(Language language) {
    const ToolkitRow& row = toolkitRowOf(language);
    return *made_.get(row.name, [&] { return row.make(assignment_, machine_); });
}

}  // namespace assay
