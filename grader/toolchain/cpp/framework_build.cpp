#include "toolchain/cpp/framework_build.hpp"

#include <iostream>

#include "toolchain/cpp/runner_policy.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/recipe.hpp"
#include "util/format.hpp"

namespace assay::cpp {

fs::path buildFramework(const Framework& framework, const Machine& machine,
                        const Compiler& compiler) {
    const fs::path sdk = installation::library("include");
    Recipe recipe;
    Strings link = {compiler.path(),
                    "-shared",
                    "-pthread",
                    "-s",
                    "-Wl,-Bsymbolic-functions",
                    hidingFlag(),
                    format("-Wl,-soname,{}", frameworkLibrary),
                    "-o",
                    format("../{}", frameworkLibrary)};
    for (const std::string& unit : framework.units) {
        // Only the leak finder is on the path of every allocation, and worth optimising.
        recipe.steps.push_back(
            {{compiler.path(), "-std=c++17", contains(unit, "leak") ? "-O2" : "-O0", "-w", "-fPIC",
              "-pipe", "-Iinclude", "-I.", "-I" + sdk.string(), "-include", "settings.hpp", "-c",
              unit, "-o", unit + ".o"},
             "the test framework does not compile",
             "sources"});
        link.push_back(unit + ".o");
    }
    recipe.steps.push_back({link, "the test framework does not link", "sources"});
    const auto make = [&](const fs::path& folder) {
        std::cerr << "Building the test framework; this happens only once.\n";
        const fs::path sources = folder / "sources";
        for (const auto& [path, text] : framework.files) writeFile(sources / path, text);
        forEachInParallel(framework.units.size(), machine.jobs(),
                          [&](std::size_t unit) { recipe.steps[unit].run(machine, folder); });
        recipe.steps.back().run(machine, folder);
        fs::rename(sources / "include", folder / "include");
        if (!framework.archive.empty())
            fs::rename(sources / framework.archive, folder / framework.archive);
        fs::remove_all(sources);
    };
    return machine.cache().obtain(
        "framework",
        recipe.key({compiler.identity(), framework.hash, hashOfFolder(sdk),
                    readFile(installation::library(privateSymbols))},
                   machine.cache()),
        make);
}

Strings archiveFlags(const Framework& framework, const fs::path& built) {
    const fs::path own = built / "include/assay-suite";
    return {own / "prebuilt_catch.cpp", "-T",
            own / "prebuilt_catch.ld",  "-Wl,--allow-multiple-definition,--whole-archive",
            built / framework.archive,  "-Wl,--no-whole-archive"};
}

}  // namespace assay::cpp
