#include "course/time_zone.hpp"

#include <date/tz.h>

#include "rubric/yaml_file.hpp"
#include "util/format.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// Debian 13 installs no files for older names such as US/Eastern, but still lists what they mean.
std::string currentNameOf(const std::string& zone) {
    static const std::map<std::string, std::string> links = [] {
        std::map<std::string, std::string> found;
        const std::string rules = readIfPresent("/usr/share/zoneinfo/tzdata.zi").value_or("");
        for (const Match& link : Pattern(R"((?m)^L (\S+) (\S+)$)").searchAll(rules))
            found[link[2]] = link[1];
        return found;
    }();
    const auto link = links.find(zone);
    return link != links.end() ? link->second : zone;
}

}  // namespace

void checkTimeZone(const Rubric& rubric) {
    if (!rubric.late || rubric.late->timeZone.empty()) return;
    const std::string wanted = currentNameOf(rubric.late->timeZone);
    Strings known;
    for (const date::time_zone& zone : date::get_tzdb().zones) {
        if (zone.name() == wanted) return;
        known.push_back(zone.name());
    }
    YamlFile file(rubric.path);
    file.fault(rubric.late->position, format("'{}' is not a time zone; {}", rubric.late->timeZone,
                                             suggest(rubric.late->timeZone, known)));
    file.throwFaults();
}

Instant resolveTime(const Timestamp& time, const LatePolicy& policy) {
    if (time.offset) return time.instant();
    if (policy.timeZone.empty()) return Timestamp{time.wallClock, policy.due->offset}.instant();
    return date::locate_zone(currentNameOf(policy.timeZone))
        ->to_sys(date::local_seconds(time.wallClock), date::choose::latest);
}

Timestamp courseTime(Instant moment, const std::optional<LatePolicy>& policy) {
    std::chrono::seconds offset{};
    if (!policy) {
        const std::time_t seconds = moment.time_since_epoch().count();
        std::tm local{};
        ::localtime_r(&seconds, &local);
        offset = std::chrono::seconds(local.tm_gmtoff);
    } else if (policy->timeZone.empty()) {
        offset = policy->due.value_or(Timestamp()).offset.value_or(offset);
    } else {
        offset = date::locate_zone(currentNameOf(policy->timeZone))->get_info(moment).offset;
    }
    return {moment.time_since_epoch() + offset, offset};
}

}  // namespace assay
