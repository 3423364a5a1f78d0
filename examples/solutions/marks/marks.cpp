#include <iostream>
#include <vector>

double mean(const std::vector<double>& marks) {
    if (marks.empty()) return 0;
    double sum = 0;
    for (const double mark : marks) sum += mark;
    return sum / static_cast<double>(marks.size());
}

char letter(int mark) {
    if (mark >= 85) return 'A';
    if (mark >= 70) return 'B';
    return mark >= 50 ? 'C' : 'F';
}

void printBar(unsigned char length) {
    for (int at = 1; at <= length; ++at) std::cout << (at % 5 == 0 ? '|' : '-');
    std::cout << '\n';
}
