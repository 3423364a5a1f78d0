#pragma once

#include <string>

enum Kind { Checking, Savings };

class Account {
public:
    Account(std::string owner, Kind kind);

    void deposit(int amount);
    bool withdraw(int amount);
    int balance() const;
    void print() const;

private:
    std::string owner_;
    Kind kind_;
    int balance_ = 0;
};
