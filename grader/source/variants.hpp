#pragma once

#include <optional>

#include "source/edit.hpp"

namespace assay::edits {

/// One source that holds several versions of some of its regions, among which the runner chooses
/// as it runs. One build then serves hundreds of edits.
class Variants {
public:
    /// Each region is a site, and this source may have `mostSites` of them, numbered from
    /// `firstSite`. `file` tells it from other sources.
    Variants(const std::string& source, const Dialect& dialect, std::size_t file, int firstSite,
             std::size_t mostSites)
        : source_(source),
          dialect_(dialect),
          file_(file),
          firstSite_(firstSite),
          mostSites_(mostSites) {}

    static constexpr std::size_t tokensAroundEach = 10;

    /// Returns the number by which a runner is asked for it; empty if there is no room.
    std::optional<int> add(const Edit& edit);
    /// Only has the runner note whether the region is reached. Returns its site.
    std::optional<int> watch(const Region& region);

    std::string text();
    /// The variant that a line of that text belongs to.
    std::optional<int> variantOnLine(int line) const;

private:
    /// An edit with repeats has versions at several sites, all under one number.
    struct Version {
        std::string text;
        int variant = 0;
    };
    struct Site {
        Region region;
        std::vector<Version> versions;
    };
    std::string testFor(int variant) const;
    void open(std::size_t site);
    void close(std::size_t site);
    void write(std::string_view text, int variant = 0);

    const std::string& source_;
    const Dialect& dialect_;
    std::size_t file_;
    int firstSite_;
    std::size_t mostSites_;
    std::vector<Site> sites_;
    std::string text_;
    std::vector<int> variantByLine_;
};

}  // namespace assay::edits
