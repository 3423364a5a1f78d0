#include "course/time_zone.hpp"

#include <date/tz.h>

#include "rubric/yaml_file.hpp"
#include "util/format.hpp"

namespace assay {

void checkTimeZone(const Rubric& rubric) {
    if (!rubric.late || rubric.late->timeZone.empty()) return;
    Strings known;
    for (const date::time_zone& zone : date::get_tzdb().zones) {
        if (zone.name() == rubric.late->timeZone) return;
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
    return date::locate_zone(policy.timeZone)
        ->to_sys(date::local_seconds(time.wallClock), date::choose::latest);
}

}  // namespace assay
