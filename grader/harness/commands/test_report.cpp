#include "harness/commands/test_report.hpp"

#include <map>
#include <pugixml.hpp>

#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/unicode.hpp"

namespace assay {
namespace {

ReportedTest testOf(const pugi::xml_node& node) {
    const std::string owner = node.attribute("classname").value(),
                      own = node.attribute("name").value();
    ReportedTest test{printableLine(owner.empty() || owner == own ? own : owner + "." + own)};
    // GoogleTest and CTest report a skip or a failure in the `status` attribute.
    const std::string_view status = node.attribute("status").value();
    if (!node.child("skipped").empty() || isOneOf(status, {"notrun", "disabled", "skipped"})) {
        test.fate = ReportedTest::Fate::Skipped;
        test.message = node.child("skipped").attribute("message").value();
    }
    if (isOneOf(status, {"fail", "failed"})) test.fate = ReportedTest::Fate::Failed;
    for (const char* kind : {"error", "failure"}) {
        const pugi::xml_node failure = node.child(kind);
        if (failure.empty()) continue;
        test.fate = ReportedTest::Fate::Failed;
        test.message = failure.attribute("message").value();
        test.details = failure.text().get();
    }
    test.printed = node.child("system-out").text().get();
    return test;
}

std::string stemOf(const std::string& name) { return name.substr(0, name.find('[')); }

}  // namespace

std::optional<std::vector<ReportedTest>> readTestReport(const std::string& xml) {
    pugi::xml_document document;
    if (!document.load_buffer(xml.data(), xml.size()) ||
        !isOneOf(document.document_element().name(), {"testsuites", "testsuite"}))
        return std::nullopt;
    std::vector<ReportedTest> tests;
    std::map<std::string, int> counts;
    for (const pugi::xpath_node& found : document.select_nodes("//testcase[@name]")) {
        ReportedTest& test = tests.emplace_back(testOf(found.node()));
        if (const int count = ++counts[test.name]; count > 1) test.name += format(" #{}", count);
    }
    return tests;
}

void renameVariants(std::vector<ReportedTest>& tests, const Strings& listed) {
    std::map<std::string, Strings> wanted;
    std::map<std::string, std::vector<ReportedTest*>> found;
    for (const std::string& name : listed) wanted[stemOf(name)].push_back(name);
    for (ReportedTest& test : tests) {
        if (test.fate != ReportedTest::Fate::Skipped || has(listed, test.name))
            found[stemOf(test.name)].push_back(&test);
    }
    for (auto& [stem, variants] : found) {
        const Strings& names = wanted[stem];
        const auto isListed = [&](const ReportedTest* test) { return has(names, test->name); };
        // A failed case that only this answer gives rise to is reported under the name of the
        // test's last listed case.
        const auto extra = std::ranges::find_if(variants, [&](const ReportedTest* test) {
            return test->fate == ReportedTest::Fate::Failed && !isListed(test);
        });
        if (!names.empty() && variants.size() > names.size() && extra != variants.end()) {
            for (ReportedTest* test : variants) {
                if (test->name == names.back()) test->name.clear();
            }
            (*extra)->name = names.back();
        }
        if (names.size() != variants.size() || std::ranges::all_of(variants, isListed)) continue;
        for (std::size_t at = 0; at < names.size(); ++at) variants[at]->name = names[at];
    }
}

std::optional<std::string> firstUnreported(const std::vector<ReportedTest>& tests,
                                           const Strings& listed) {
    std::map<std::string, int> renamed;
    for (const ReportedTest& test : tests) {
        if (test.fate != ReportedTest::Fate::Skipped && !has(listed, test.name))
            ++renamed[stemOf(test.name)];
    }
    for (const std::string& name : listed) {
        if (findBy(tests, &ReportedTest::name, name) == nullptr && --renamed[stemOf(name)] < 0)
            return name;
    }
    return std::nullopt;
}

}  // namespace assay
