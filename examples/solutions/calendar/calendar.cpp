#include "calendar.hpp"

#include <cassert>

namespace calendar {

bool isLeapYear(int year) { return year % 400 == 0 || (year % 4 == 0 && year % 100 != 0); }

int daysIn(int year, int month) {
    assert(month >= 1 && month <= 12);
    if (month == 2) return isLeapYear(year) ? 29 : 28;
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

bool isValid(const Date& date) {
    if (date.month < 1 || date.month > 12) return false;
    return date.day >= 1 && date.day <= daysIn(date.year, date.month);
}

}  // namespace calendar
