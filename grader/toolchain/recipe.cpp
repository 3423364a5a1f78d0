#include "toolchain/recipe.hpp"

#include "toolchain/installation.hpp"
#include "util/hash.hpp"

namespace assay {

Strings Recipe::key(Strings inputs, const Cache& cache) const {
    const std::string home = installation::program().parent_path().parent_path() / "lib";
    for (const Step& step : steps) {
        Hasher hasher;
        for (const std::string& word : step.command)
            hasher.add(replaceAll(replaceAll(word, cache.folder().string(), ""), home, ""));
        inputs.push_back(hasher.add(step.folder.string()).hex());
    }
    return inputs;
}

void Recipe::follow(const Machine& machine, const fs::path& folder) const {
    for (const Step& step : steps) step.run(machine, folder);
}

}  // namespace assay
