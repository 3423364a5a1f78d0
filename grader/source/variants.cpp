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
    // A version is plain text with no sites in it, so it makes every change within its region.
    std::vector<const Edit*> places = edit.places();
    std::ranges::stable_sort(places, {}, [&](const Edit* place) {
        return std::pair(place->region.begin, source_.size() - place->region.end);
    });
    std::vector<std::pair<int, std::string>> texts;
    for (auto first = places.begin(); first != places.end();) {
        const Region& region = (*first)->region;
        const auto beyond = std::find_if(
            first, places.end(), [&](const Edit* place) { return place->region.end > region.end; });
        const std::optional<int> site = watch(region);
        if (!site) return std::nullopt;
        texts.emplace_back(*site, textWith({first, beyond}, source_, region.begin, region.end));
        first = beyond;
    }
    const int owner = texts[0].first;
    const int version = static_cast<int>(sites_[owner - firstSite_].versions.size()) + 1;
    if (version >= protocol::variantsPerSite) return std::nullopt;
    const int variant = owner * protocol::variantsPerSite + version;
    for (auto& [site, text] : texts)
        sites_[site - firstSite_].versions.push_back({std::move(text), variant});
    return variant;
}

std::string Variants::testFor(int variant) const {
    return format("{}({}) == {}", replaceAll(dialect_.chooser, "@", std::to_string(file_)),
                  variant / protocol::variantsPerSite, variant % protocol::variantsPerSite);
}

void Variants::write(std::string_view text, int variant) {
    text_ += text;
    variantByLine_.resize(variantByLine_.size() + std::ranges::count(text, '\n'), variant);
}

void Variants::open(std::size_t site) {
    const auto& [region, versions] = sites_[site];
    const int number = firstSite_ + static_cast<int>(site);
    std::string isOwn = testFor(number * protocol::variantsPerSite);
    for (const Version& version : versions) {
        if (version.variant / protocol::variantsPerSite != number)
            isOwn += format(" && !({})", testFor(version.variant));
    }
    write(isExpression(region) ? format("({} ? {}(", isOwn, conversionFor(region))
                               : format("{{ if ({}) {{ ", isOwn));
}

// Each version has lines of its own, so that a compiler's error can be traced to one version.
void Variants::close(std::size_t site) {
    const auto& [region, versions] = sites_[site];
    write(isExpression(region) ? ")\n" : " }\n");
    for (const auto& [version, variant] : versions) {
        const std::string test = testFor(variant);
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
