#include "source/variants.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "assay/protocol.hpp"
#include "source/tokens.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::edits {
namespace {

bool isExpression(const Region& region) {
    return region.kind == Region::Kind::Condition || region.kind == Region::Kind::Value;
}

// So that conditions of any two types can stand side by side.
const char* conversionFor(const Region& region) {
    return region.kind == Region::Kind::Condition ? "!!" : "";
}

}  // namespace

std::optional<int> Variants::watch(const Region& region) {
    const Site* site = findBy(sites_, &Site::region, region);
    if (site == nullptr && sites_.size() == mostSites_) return std::nullopt;
    if (site == nullptr) site = &sites_.emplace_back(Site{region, {}});
    return firstSite_ + static_cast<int>(site - sites_.data());
}

std::optional<int> Variants::add(const Edit& edit) {
    const Region& region = edit.region;
    const std::optional<int> site = watch(region);
    if (!site) return std::nullopt;
    Strings& versions = sites_[*site - firstSite_].versions;
    if (std::ssize(versions) + 1 == protocol::variantsPerSite) return std::nullopt;
    versions.push_back(source_.substr(region.begin, edit.begin - region.begin) + edit.replacement +
                       source_.substr(edit.end, region.end - edit.end));
    return *site * protocol::variantsPerSite + static_cast<int>(versions.size());
}

std::string Variants::choiceAt(std::size_t site) const {
    return format("{}({})", replaceAll(dialect_.chooser, "@", std::to_string(file_)),
                  firstSite_ + site);
}

void Variants::write(std::string_view text, int variant) {
    text_ += text;
    variantByLine_.resize(variantByLine_.size() + std::ranges::count(text, '\n'), variant);
}

void Variants::open(std::size_t site) {
    const Region& region = sites_[site].region;
    write(isExpression(region) ? format("({} == 0 ? {}(", choiceAt(site), conversionFor(region))
                               : format("{{ if ({} == 0) {{ ", choiceAt(site)));
}

// Each version has lines of its own, so that the compiler's errors can be laid at its door.
void Variants::close(std::size_t site) {
    const auto& [region, versions] = sites_[site];
    write(isExpression(region) ? ")\n" : " }\n");
    int variant = (firstSite_ + static_cast<int>(site)) * protocol::variantsPerSite;
    for (const std::string& version : versions) {
        const std::string test =
            format("{} == {}", choiceAt(site), ++variant % protocol::variantsPerSite);
        if (isExpression(region)) {
            write(format(": {} ? {}({})\n", test, conversionFor(region), version), variant);
        } else if (region.kind == Region::Kind::BodyWithValue && dialect_.checksFlow) {
            write(format("else if ({}) {{ if (true) {{ {} }} {} }}\n", test, version,
                         dialect_.deadEnd),
                  variant);
        } else {
            write(format("else if ({}) {{ {} }}\n", test, version), variant);
        }
    }
    write(isExpression(region)
              ? format(": {})", region.kind == Region::Kind::Value ? "0" : "!!(0 > 1)")
              : format("else {{ {} }} }}", dialect_.deadEnd));
}

std::string Variants::text() {
    if (sites_.empty()) return source_;
    text_.clear();
    variantByLine_.clear();
    std::vector<std::size_t> order(sites_.size()), around;
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t site) {
        const Region& region = sites_[site].region;
        return std::tuple(region.begin, source_.size() - region.end, region.kind);
    });
    const std::string declaration =
        replaceAll(dialect_.chooserDeclaration, "@", std::to_string(file_));
    std::size_t copied = 0;
    const auto copyUpTo = [&](std::size_t end) {
        if (end > copied) write(std::string_view(source_).substr(copied, end - copied));
        copied = std::max(copied, end);
    };
    const auto closeBefore = [&](std::size_t position) {
        for (; !around.empty() && sites_[around.back()].region.end <= position; around.pop_back()) {
            copyUpTo(sites_[around.back()].region.end);
            close(around.back());
        }
    };
    if (dialect_.declaresBeforeUse) {
        // After the includes, which may be precompiled only if they come first.
        copyUpTo(Tokens(source_).beginOf(0));
        write(declaration);
    }
    for (const std::size_t site : order) {
        closeBefore(sites_[site].region.begin);
        copyUpTo(sites_[site].region.begin);
        open(site);
        around.push_back(site);
    }
    closeBefore(source_.size());
    copyUpTo(source_.size());
    if (!dialect_.declaresBeforeUse) write(declaration);
    return text_;
}

std::optional<int> Variants::variantOnLine(int line) const {
    if (line < 1 || line > std::ssize(variantByLine_) || variantByLine_[line - 1] == 0)
        return std::nullopt;
    return variantByLine_[line - 1];
}

}  // namespace assay::edits
