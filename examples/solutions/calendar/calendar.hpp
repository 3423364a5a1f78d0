#pragma once

namespace calendar {

struct Date {
    int year;
    int month;
    int day;
};

bool isLeapYear(int year);
int daysIn(int year, int month);
bool isValid(const Date& date);

}  // namespace calendar
